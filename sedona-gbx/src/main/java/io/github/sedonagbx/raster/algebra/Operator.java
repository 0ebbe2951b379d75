package io.github.sedonagbx.raster.algebra;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The operations of a formula, each with the Java for it. */
enum Operator {
  ADD(2, "(%s + %s)"),
  SUBTRACT(2, "(%s - %s)"),
  MULTIPLY(2, "(%s * %s)"),
  DIVIDE(2, "(%s / %s)"),
  NEGATIVE(1, "(-%s)"),
  MODULO(2, "modulo(%s, %s)"),
  WHERE(3, "(%s ? %s : %s)"),
  SQRT(1, "Math.sqrt(%s)"),
  ABS(1, "Math.abs(%s)"),
  MINIMUM(2, "Math.min(%s, %s)"),
  MAXIMUM(2, "Math.max(%s, %s)"),
  FLOOR(1, "Math.floor(%s)"),
  CEIL(1, "Math.ceil(%s)"),
  POWER(2, "power(%s, %s)"),
  ARCTAN2(2, "Math.atan2(%s, %s)"),
  EXP(1, "Math.exp(%s)"),
  LOG(1, "Math.log(%s)"),
  LOG10(1, "Math.log10(%s)"),
  SIN(1, "Math.sin(%s)"),
  COS(1, "Math.cos(%s)"),
  TAN(1, "Math.tan(%s)"),
  ARCSIN(1, "Math.asin(%s)"),
  ARCCOS(1, "Math.acos(%s)"),
  ARCTAN(1, "Math.atan(%s)"),
  SINH(1, "Math.sinh(%s)"),
  COSH(1, "Math.cosh(%s)"),
  TANH(1, "Math.tanh(%s)"),
  LESS(2, "(%s < %s)"),
  LESS_EQUAL(2, "(%s <= %s)"),
  GREATER(2, "(%s > %s)"),
  GREATER_EQUAL(2, "(%s >= %s)"),
  EQUAL(2, "(%s == %s)"),
  NOT_EQUAL(2, "(%s != %s)"),
  AND(2, "(%s & %s)"),
  OR(2, "(%s | %s)"),
  NOT(1, "(!%s)");

  /** Those that a formula calls by name. */
  static final Set<Operator> FUNCTIONS = Collections.unmodifiableSet(EnumSet.range(WHERE, TANH));

  /** What the Java calls beyond Math. A remainder has the divisor's sign, as in Python. */
  static final String METHODS =
      """
      static double power(double a, double b) { return b == 2 ? a * a : Math.pow(a, b); }
      static double modulo(double a, double b) {
        double rest = a % b;
        return rest != 0 && (a < 0) != (b < 0) ? rest + b : rest;
      }
      """;

  final int operands;
  final String java;

  Operator(int operands, String java) {
    this.operands = operands;
    this.java = java;
  }

  boolean givesCondition() {
    return compareTo(LESS) >= 0;
  }

  boolean takesCondition(int operand) {
    return compareTo(AND) >= 0 || (this == WHERE && operand == 0);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
