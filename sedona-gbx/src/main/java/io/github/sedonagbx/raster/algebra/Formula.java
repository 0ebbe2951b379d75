package io.github.sedonagbx.raster.algebra;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A map-algebra expression over the variables A to Z, held as steps in postfix order. The text is
 * parsed, never run as code: only the steps' own Java reaches the {@link PixelLoop}.
 */
public final class Formula {
  /** A larger part becomes a method of its own, because the JIT leaves huge ones interpreted. */
  private static final int STEPS_PER_METHOD = 64;

  /** Pushes a variable, pushes a number, or applies an operator. */
  record Step(@Nullable Operator operator, int variable, double number) {
    static Step of(Operator operator) {
      return new Step(operator, -1, 0);
    }
  }

  /** Java for a part of the formula, which is a boolean if it is a condition. */
  private record Term(String java, boolean isCondition, int steps) {
    String as(boolean condition) {
      return condition == isCondition
          ? java
          : "(" + java + (condition ? " != 0)" : " ? 1.0 : 0.0)");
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
    double[] numbers =
        steps.stream()
            .filter(step -> step.operator() == null && step.variable() < 0)
            .mapToDouble(Step::number)
            .toArray();
    return loop(used).run(used.stream().map(variables::apply).toList(), result, numbers);
  }

  private PixelLoop loop(List<Integer> used) {
    StringBuilder methods = new StringBuilder(Operator.METHODS);
    List<Term> stack = new ArrayList<>();
    int numbers = 0;
    for (Step step : steps) {
      Operator operator = step.operator();
      if (operator != null) {
        Term term = apply(operator, stack);
        stack.add(term.steps > STEPS_PER_METHOD ? extract(term, used.size(), methods) : term);
      } else if (step.variable() >= 0) {
        stack.add(new Term("v" + used.indexOf(step.variable()), false, 1));
      } else {
        stack.add(new Term("a0[" + numbers++ + "]", false, 1));
      }
    }
    return new PixelLoop(
        "",
        "value = true%s ? %s : Double.NaN;"
            .formatted(each(" && ok", used.size()), stack.get(0).as(false)),
        methods.toString(),
        PixelLoop.Store.IF_IN_RANGE);
  }

  /** Takes the operands off the stack. */
  private static Term apply(Operator operator, List<Term> stack) {
    List<Term> operands = stack.subList(stack.size() - operator.operands, stack.size());
    Object[] java = new Object[operands.size()];
    Arrays.setAll(java, i -> operands.get(i).as(operator.takesCondition(i)));
    int size = 1 + operands.stream().mapToInt(Term::steps).sum();
    operands.clear();
    return new Term(operator.java.formatted(java), operator.givesCondition(), size);
  }

  private static Term extract(Term term, int variables, StringBuilder methods) {
    String name = "part" + methods.length();
    methods.append(
        "static double %s(double[] a0%s) { return %s; }"
            .formatted(name, each(", double v", variables), term.as(false)));
    return new Term(name + "(a0" + each(", v", variables) + ")", false, 1);
  }

  private static String each(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(n -> prefix + n).collect(Collectors.joining());
  }
}
