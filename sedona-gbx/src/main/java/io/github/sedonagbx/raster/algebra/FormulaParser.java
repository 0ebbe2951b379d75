package io.github.sedonagbx.raster.algebra;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.algebra.Formula.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a formula with Python's precedence, lowest first: comparisons, |, &amp;, + -, * / %,
 * unary, **.
 */
final class FormulaParser {
  private static final Pattern TOKEN =
      Pattern.compile(
          "[\\s\\h]*+((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|[A-Za-z_][\\w.]*|\\*\\*|[<>=!]=|.|\\z)",
          Pattern.DOTALL);
  private static final List<Map<String, Operator>> LEVELS =
      List.of(
          Map.of(
              "<",
              Operator.LESS,
              "<=",
              Operator.LESS_EQUAL,
              ">",
              Operator.GREATER,
              ">=",
              Operator.GREATER_EQUAL,
              "==",
              Operator.EQUAL,
              "!=",
              Operator.NOT_EQUAL),
          Map.of("|", Operator.OR),
          Map.of("&", Operator.AND),
          Map.of("+", Operator.ADD, "-", Operator.SUBTRACT),
          Map.of("*", Operator.MULTIPLY, "/", Operator.DIVIDE, "%", Operator.MODULO));
  private static final Map<String, Double> CONSTANTS = Map.of("pi", Math.PI, "nan", Double.NaN);

  /** Far more than anyone writes, and few enough to compile in a second. */
  private static final int MOST_TOKENS = 50_000;

  private final String text;
  private final Limit depthLimit;
  private final Matcher matcher;
  private final List<Step> steps = new ArrayList<>();
  private String token = "";
  private int position;
  private int depth;
  private int tokens;

  FormulaParser(String text, Limit depthLimit) {
    this.text = text;
    this.depthLimit = depthLimit;
    this.matcher = TOKEN.matcher(text);
  }

  List<Step> parse() {
    advance();
    binary(0);
    if (!token.isEmpty()) {
      throw error("expected an operator");
    }
    return steps;
  }

  private void advance() {
    boolean found = matcher.find();
    token = found ? matcher.group(1) : "";
    position = found ? matcher.start(1) : text.length();
    if (!token.isEmpty() && ++tokens > MOST_TOKENS) {
      throw error(
          "it has over " + MOST_TOKENS + " numbers, names and signs; compute it in several steps");
    }
  }

  private boolean accept(String wanted) {
    boolean found = token.equals(wanted);
    if (found) {
      advance();
    }
    return found;
  }

  private void expect(String wanted) {
    if (!accept(wanted)) {
      throw error("expected '" + wanted + "'");
    }
  }

  private void binary(int level) {
    if (level == LEVELS.size()) {
      unary();
      return;
    }
    binary(level + 1);
    for (int seen = 0; LEVELS.get(level).containsKey(token); seen++) {
      if (level == 0 && seen > 0) {
        throw error("comparisons cannot be chained; bracket each, as in (A > 0) & (A < 5)");
      }
      Operator operator = requireNonNull(LEVELS.get(level).get(token));
      advance();
      binary(level + 1);
      steps.add(Step.of(operator));
    }
  }

  /** Every kind of nesting passes through here. */
  private void unary() {
    depthLimit.check(depth++, "levels of nesting in the formula", "Compute it in several steps");
    if (accept("+")) {
      unary();
    } else if (token.equals("-") || token.equals("~")) {
      Operator operator = token.equals("-") ? Operator.NEGATIVE : Operator.NOT;
      advance();
      unary();
      steps.add(Step.of(operator));
    } else {
      operand();
      if (accept("**")) {
        unary();
        steps.add(Step.of(Operator.POWER));
      }
    }
    depth--;
  }

  private void operand() {
    char first = token.isEmpty() ? ' ' : token.charAt(0);
    if (accept("(")) {
      binary(0);
      expect(")");
    } else if ((first >= '0' && first <= '9') || (first == '.' && token.length() > 1)) {
      push(-1, Double.parseDouble(token));
    } else if (token.length() == 1 && first >= 'A' && first <= 'Z') {
      push(first - 'A', 0);
    } else if (Character.isLetter(first)) {
      named(token.replaceFirst("^(np|numpy)\\.", ""));
    } else {
      throw error("expected a number, a variable from A to Z, or '('");
    }
  }

  private void push(int variable, double number) {
    steps.add(new Step(null, variable, number));
    advance();
  }

  private void named(String name) {
    Double constant = CONSTANTS.get(name);
    if (constant != null) {
      push(-1, constant);
      return;
    }
    Operator function =
        Operator.FUNCTIONS.stream()
            .filter(known -> known.toString().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    error(
                        "variables are the capitals A to Z, and the functions are "
                            + Operator.FUNCTIONS));
    advance();
    for (int operand = 0; operand < function.operands; operand++) {
      expect(operand == 0 ? "(" : ",");
      binary(0);
    }
    expect(")");
    steps.add(Step.of(function));
  }

  private BadArgumentException error(String problem) {
    return new BadArgumentException(
        "the formula '%.200s' does not parse at character %d (%s): %s.",
        text, position + 1, token.isEmpty() ? "its end" : "'" + token + "'", problem);
  }
}
