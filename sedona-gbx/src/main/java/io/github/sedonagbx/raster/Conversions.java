package io.github.sedonagbx.raster;

/**
 * The loops behind {@link Band#read} and {@link Band#write}. Each is a method, so that the JIT
 * compiles it equally well whichever types came before. A write stops at the first value that has
 * to be clamped or moved off NoData, and returns how many it stored.
 */
final class Conversions {
  /** Added to a double, this leaves the nearest whole number in its low bits. */
  static final double ROUNDER = 0x1.8p52;

  static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

  private Conversions() {}

  private static int small(double noData) {
    return Double.isNaN(noData) ? Integer.MIN_VALUE : (int) noData;
  }

  static void read(byte[] in, int from, int count, double[] into, int at, double noData) {
    int missing = small(noData);
    for (int i = 0; i < count; i++) {
      int value = in[from + i] & 0xFF;
      into[at + i] = value == missing ? Double.NaN : value;
    }
  }

  static void read(
      short[] in, int from, int count, double[] into, int at, double noData, int mask) {
    int missing = small(noData);
    for (int i = 0; i < count; i++) {
      int value = in[from + i] & mask;
      into[at + i] = value == missing ? Double.NaN : value;
    }
  }

  static void read(int[] in, int from, int count, double[] into, int at, double noData) {

    for (int i = 0; i < count; i++) {
      double value = in[from + i];
      into[at + i] = value == noData ? Double.NaN : value;
    }
  }

  static void read(float[] in, int from, int count, double[] into, int at, double noData) {

    for (int i = 0; i < count; i++) {
      double value = in[from + i];
      into[at + i] = value == noData ? Double.NaN : value;
    }
  }

  static void read(double[] in, int from, int count, double[] into, int at, double noData) {

    for (int i = 0; i < count; i++) {
      double value = in[from + i];
      into[at + i] = value == noData ? Double.NaN : value;
    }
  }

  static int write(byte[] out, int to, int count, double[] values, int at, double noData) {
    long least = ROUNDER_BITS + (long) PixelType.BYTE.min();
    long missing = Double.isNaN(noData) ? 0 : ROUNDER_BITS + (long) noData;
    for (int i = 0; i < count; i++) {
      double value = values[at + i];
      long whole = Double.doubleToRawLongBits(value + ROUNDER);
      if (whole - least >>> Byte.SIZE == 0 && whole != missing) {
        out[to + i] = (byte) whole;
      } else if (Double.isNaN(value)) {
        out[to + i] = (byte) missing;
      } else {
        return i;
      }
    }
    return count;
  }

  static int write(
      short[] out, int to, int count, double[] values, int at, double noData, PixelType type) {
    long least = ROUNDER_BITS + (long) type.min();
    long missing = Double.isNaN(noData) ? 0 : ROUNDER_BITS + (long) noData;
    for (int i = 0; i < count; i++) {
      double value = values[at + i];
      long whole = Double.doubleToRawLongBits(value + ROUNDER);
      if (whole - least >>> Short.SIZE == 0 && whole != missing) {
        out[to + i] = (short) whole;
      } else if (Double.isNaN(value)) {
        out[to + i] = (short) missing;
      } else {
        return i;
      }
    }
    return count;
  }

  static int write(int[] out, int to, int count, double[] values, int at, double noData) {
    long least = ROUNDER_BITS + (long) PixelType.INT32.min();
    long missing = Double.isNaN(noData) ? 0 : ROUNDER_BITS + (long) noData;
    for (int i = 0; i < count; i++) {
      double value = values[at + i];
      long whole = Double.doubleToRawLongBits(value + ROUNDER);
      if (whole - least >>> Integer.SIZE == 0 && whole != missing) {
        out[to + i] = (int) whole;
      } else if (Double.isNaN(value)) {
        out[to + i] = (int) missing;
      } else {
        return i;
      }
    }
    return count;
  }

  static int write(float[] out, int to, int count, double[] values, int at, double noData) {
    float missing = (float) noData;
    float below = Double.isNaN(noData) ? Float.NEGATIVE_INFINITY : missing;
    for (int i = 0; i < count; i++) {
      float value = (float) values[at + i];
      if (value > below || value < below) {
        out[to + i] = value;
      } else if (Float.isNaN(value)) {
        out[to + i] = missing;
      } else {
        return i;
      }
    }
    return count;
  }

  static int write(double[] out, int to, int count, double[] values, int at, double noData) {
    double missing = noData;
    double below = Double.isNaN(noData) ? Double.NEGATIVE_INFINITY : missing;
    for (int i = 0; i < count; i++) {
      double value = values[at + i];
      if (value > below || value < below) {
        out[to + i] = value;
      } else if (Double.isNaN(value)) {
        out[to + i] = missing;
      } else {
        return i;
      }
    }
    return count;
  }
}
