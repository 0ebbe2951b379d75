package io.github.sedonagbx.bytes;

/** Turns a double into a long that sorts as it does, and back. */
public final class OrderedBits {
  private OrderedBits() {}

  public static long of(double value) {
    return flipNegative(Double.doubleToRawLongBits(value));
  }

  public static double toDouble(long bits) {
    return Double.longBitsToDouble(flipNegative(bits));
  }

  private static long flipNegative(long bits) {
    return bits ^ bits >> 63 >>> 1;
  }
}
