package io.github.sedonagbx.raster;

import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * One band's samples, row by row from the top left, with no gaps.
 *
 * <p>Kernels {@link #read} a stretch into doubles, where NaN means "not valid", compute, and {@link
 * #write} it back. That way each is written once for all pixel types.
 *
 * @param samples the array of {@link PixelType#allocate}
 * @param noData NaN if the band has none; otherwise held at the type's own precision
 */
public record Band(PixelType type, Object samples, double noData) {
  /** The NoData value of computed floating-point bands. */
  public static final double COMPUTED_NO_DATA = -9999;

  public Band {
    if (!type.holds(noData)) {
      noData = Double.NaN;
    } else if (type == PixelType.FLOAT32) {
      float narrowed = (float) noData;
      noData = narrowed;
    }
  }

  public static Band allocate(PixelType type, int length, double noData) {
    return new Band(type, type.allocate(length), noData);
  }

  /** Returns a band in which every sample is the NoData value. */
  public static Band filled(PixelType type, int length, double noData) {
    Band band = allocate(type, length, noData);
    if (noData != 0) {
      band.fill(0, length, Double.NaN);
    }
    return band;
  }

  public int length() {
    return Array.getLength(samples);
  }

  public boolean hasNoData() {
    return !Double.isNaN(noData);
  }

  /** Whether another band has the same type and NoData value. */
  public boolean isStoredAs(Band other) {
    return type == other.type && Double.compare(noData, other.noData) == 0;
  }

  /** Whether some valid sample is from {@code min} to {@code max}. */
  public boolean hasValueIn(double min, double max) {
    Sieve sieve = new Sieve(this);
    for (int from = 0, count; from < length(); from += count) {
      count = Math.min(sieve.blockSize(), length() - from);
      if (sieve.at(from, count).within(min, max).pickedAny()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the same samples under another NoData value. */
  public Band withNoData(double value) {
    return new Band(type, samples, value);
  }

  /** Returns one sample, or NaN if it is not valid. For scattered access; loops use read. */
  public double get(int index) {
    double value =
        switch (type) {
          case BYTE -> ((byte[]) samples)[index] & 0xFF;
          case INT16 -> ((short[]) samples)[index];
          case UINT16 -> ((short[]) samples)[index] & 0xFFFF;
          case INT32 -> ((int[]) samples)[index];
          case FLOAT32 -> ((float[]) samples)[index];
          case FLOAT64 -> ((double[]) samples)[index];
        };
    return value == noData ? Double.NaN : value;
  }

  /**
   * Copies {@code count} samples to {@code into}, from position {@code at}; invalid ones as NaN.
   */
  public void read(int from, int count, double[] into, int at) {
    switch (type) {
      case BYTE -> Conversions.read((byte[]) samples, from, count, into, at, noData);
      case INT16, UINT16 ->
          Conversions.read(
              (short[]) samples,
              from,
              count,
              into,
              at,
              noData,
              type == PixelType.INT16 ? -1 : 0xFFFF);
      case INT32 -> Conversions.read((int[]) samples, from, count, into, at, noData);
      case FLOAT32 -> Conversions.read((float[]) samples, from, count, into, at, noData);
      case FLOAT64 -> Conversions.read((double[]) samples, from, count, into, at, noData);
    }
  }

  /**
   * Stores values: NaN as NoData, the rest rounded (ties to even) and clamped to the type. A value
   * that would land on NoData takes the nearest one beside it, so that it stays valid.
   */
  public void write(int to, int count, double[] values, int at) {
    for (int done = 0; done < count; ) {
      done += writePlain(to + done, count - done, values, at + done);
      if (done < count) {
        set(to + done, values[at + done]);
        done++;
      }
    }
  }

  private int writePlain(int to, int count, double[] values, int at) {
    return switch (type) {
      case BYTE -> Conversions.write((byte[]) samples, to, count, values, at, noData);
      case INT16, UINT16 ->
          Conversions.write((short[]) samples, to, count, values, at, noData, type);
      case INT32 -> Conversions.write((int[]) samples, to, count, values, at, noData);
      case FLOAT32 -> Conversions.write((float[]) samples, to, count, values, at, noData);
      case FLOAT64 -> Conversions.write((double[]) samples, to, count, values, at, noData);
    };
  }

  /** Stores one value, as {@link #write} does. */
  public void set(int index, double value) {
    switch (type) {
      case BYTE -> ((byte[]) samples)[index] = (byte) rounded(value);
      case INT16, UINT16 -> ((short[]) samples)[index] = (short) rounded(value);
      case INT32 -> ((int[]) samples)[index] = rounded(value);
      case FLOAT32 -> ((float[]) samples)[index] = narrowed(value);
      case FLOAT64 -> ((double[]) samples)[index] = stored(value);
    }
  }

  /** Stores one value in a stretch of samples, as {@link #write} does. */
  public void fill(int from, int to, double value) {
    switch (type) {
      case BYTE -> Arrays.fill((byte[]) samples, from, to, (byte) rounded(value));
      case INT16, UINT16 -> Arrays.fill((short[]) samples, from, to, (short) rounded(value));
      case INT32 -> Arrays.fill((int[]) samples, from, to, rounded(value));
      case FLOAT32 -> Arrays.fill((float[]) samples, from, to, narrowed(value));
      case FLOAT64 -> Arrays.fill((double[]) samples, from, to, stored(value));
    }
  }

  /** Returns what a Float64 band stores for a value. */
  public double stored(double value) {
    return Double.isNaN(value)
        ? noData
        : value != noData ? value : Math.nextAfter(value, value == 0 ? 1 : 0);
  }

  private float narrowed(double value) {
    float narrow = (float) value;
    return Float.isNaN(narrow)
        ? (float) noData
        : narrow != (float) noData ? narrow : Math.nextAfter(narrow, narrow == 0 ? 1 : 0);
  }

  private int rounded(double value) {
    double whole = Math.rint(value);
    // Plain comparisons predict well here; Math.min and Math.max pay for NaN and -0 on every pixel.
    if (whole >= type.min() && whole <= type.max() && whole != noData) {
      return (int) whole;
    }
    return (int) (Double.isNaN(value) ? noData : clamped(value));
  }

  private double clamped(double value) {
    double whole = Math.max(type.min(), Math.min(type.max(), Math.rint(value)));
    boolean down = whole == type.max() || (value < whole && whole > type.min());
    return whole != noData ? whole : down ? whole - 1 : whole + 1;
  }
}
