package io.github.sedonagbx.io.tiff;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Samples;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** How one sample is stored, and the pixel type that holds all its values. */
record SampleFormat(int bits, int kind) implements Serializable {
  static final int UNSIGNED = 1;
  static final int SIGNED = 2;
  static final int FLOATING = 3;

  static SampleFormat of(PixelType type) {
    return new SampleFormat(
        8 * type.bytes(), type.isFloating() ? FLOATING : type.min() < 0 ? SIGNED : UNSIGNED);
  }

  boolean isSupported() {
    return switch (kind) {
      case UNSIGNED -> (bits >= 1 && bits <= 16) || bits == 32;
      case SIGNED -> bits == 8 || bits == 16 || bits == 32;
      case FLOATING -> bits == 16 || bits == 32 || bits == 64;
      default -> false;
    };
  }

  PixelType type() {
    return switch (kind) {
      case FLOATING -> bits == 64 ? PixelType.FLOAT64 : PixelType.FLOAT32;
      case SIGNED -> bits == 32 ? PixelType.INT32 : PixelType.INT16;
      default -> bits <= 8 ? PixelType.BYTE : bits <= 16 ? PixelType.UINT16 : PixelType.FLOAT64;
    };
  }

  /** Decodes {@code count} samples that start at a byte boundary into an array of {@link #type}. */
  void decode(ByteBuffer bytes, int count, Object into) {
    if (!equals(of(type()))) {
      Band band = new Band(type(), into, Double.NaN);
      for (int i = 0; i < count; i++) {
        band.set(i, widened(bytes, i));
      }
      return;
    }
    Samples.fromBytes(bytes, into, 0, count);
  }

  private double widened(ByteBuffer bytes, int index) {
    int start = bytes.position();
    if (kind == FLOATING) {
      return half(bytes.getShort(start + 2 * index));
    } else if (kind == SIGNED) {
      return bytes.get(start + index);
    } else if (bits == 32) {
      return (double) Integer.toUnsignedLong(bytes.getInt(start + 4 * index));
    }
    int value = 0;
    for (int bit = index * bits; bit < (index + 1) * bits; bit++) {
      value = value << 1 | bytes.get(start + bit / 8) >> 7 - bit % 8 & 1;
    }
    return value;
  }

  private static double half(short bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return bits < 0 ? -size : size;
  }
}
