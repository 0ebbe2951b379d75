package io.github.sedonagbx.raster.algebra;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Blocks;
import io.github.sedonagbx.raster.PixelType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A map-algebra expression over the variables A to Z, held as steps in postfix order. The text is
 * parsed, never run as code.
 */
public final class Formula {
  /** Pushes a variable, pushes a number, or applies an operator. */
  record Step(@Nullable Operator operator, int variable, double number) {
    static Step of(Operator operator) {
      return new Step(operator, -1, 0);
    }
  }

  private final List<Step> steps;

  private Formula(List<Step> steps) {
    this.steps = steps;
  }

  public static Formula parse(String text, Limit depth) {
    return new Formula(new FormulaParser(text, depth).parse());
  }

  /** Returns the variables that it uses, by their place in the alphabet, from 0. */
  public List<Integer> variables() {
    return steps.stream().map(Step::variable).filter(variable -> variable >= 0).distinct().toList();
  }

  /**
   * Evaluates the formula in doubles. The result is NoData wherever a variable that it uses is not
   * valid, or its value is not finite in the result's type.
   *
   * @param variables gives a variable's band by its place in the alphabet, from 0
   */
  public Band evaluate(IntFunction<Band> variables, Band result) {
    List<Integer> used = variables();
    boolean hidesNaN =
        steps.stream()
            .map(Step::operator)
            .anyMatch(operator -> operator != null && operator.hidesNaN());
    Machine machine = new Machine(used);
    // Times this, the values overflow that are beyond the result's type.
    double toOverflow = result.type() == PixelType.FLOAT32 ? Double.MAX_VALUE / Float.MAX_VALUE : 1;
    return Blocks.map(
        used.stream().map(variables::apply).toList(),
        result,
        (inputs, count) -> {
          double[] values = machine.run(inputs, count);
          for (int input = 0; hidesNaN && input < inputs.length; input++) {
            keepMissing(inputs[input], values, count);
          }
          dropInfinite(values, count, toOverflow);
          return values;
        });
  }

  // These two let arithmetic carry the NaN, because the JIT vectorises that and not a comparison.

  private static void keepMissing(double[] input, double[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] -= Math.min(Math.abs(input[i]), 0);
    }
  }

  private static void dropInfinite(double[] values, int count, double toOverflow) {
    for (int i = 0; i < count; i++) {
      values[i] += values[i] * toOverflow * 0;
    }
  }

  /**
   * A stack of blocks. A variable is pushed by reference; each level has a block of its own for
   * results.
   */
  private final class Machine {
    private final int[] inputOf;
    private final double[][] stack;
    private final double[][] own;
    private final double[] holds;

    Machine(List<Integer> used) {
      inputOf = steps.stream().mapToInt(step -> used.indexOf(step.variable())).toArray();
      int deepest = 0;
      int depth = 0;
      for (Step step : steps) {
        depth += 1 - (step.operator() == null ? 0 : step.operator().operands);
        deepest = Math.max(deepest, depth);
      }
      stack = new double[deepest][];
      own = new double[deepest][Blocks.SIZE];
      holds = new double[deepest]; // The number that a level's block is filled with, or NaN.
    }

    double[] run(double[][] inputs, int count) {
      holds[0] = Double.NaN; // The caller may have changed the last result.
      int top = -1;
      for (int i = 0; i < inputOf.length; i++) {
        Step step = steps.get(i);
        Operator operator = step.operator();
        if (operator != null) {
          int last = top;
          top -= operator.operands - 1;
          operator.apply(stack[top], stack[Math.min(top + 1, last)], stack[last], own[top], count);
          stack[top] = own[top];
          holds[top] = Double.NaN;
        } else if (inputOf[i] >= 0) {
          stack[++top] = inputs[inputOf[i]];
        } else {
          top++;
          if (holds[top] != step.number()) {
            Arrays.fill(own[top], step.number());
            holds[top] = step.number();
          }
          stack[top] = own[top];
        }
      }
      return stack[0];
    }
  }
}
