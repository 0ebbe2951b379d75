package io.github.sedonagbx.raster;

import java.nio.ByteBuffer;

/** Moves samples between primitive arrays of one type, bit for bit. */
public final class Samples {
  private Samples() {}

  /**
   * Copies {@code count} samples that are {@code step} apart to places that are {@code toStep}
   * apart.
   */
  public static void copy(
      Object source, int from, int step, Object target, int to, int toStep, int count) {
    if (step == 1 && toStep == 1) {
      System.arraycopy(source, from, target, to, count);
    } else if (source instanceof byte[] in && target instanceof byte[] out) {
      for (int i = 0; i < count; i++) {
        out[to + i * toStep] = in[from + i * step];
      }
    } else if (source instanceof short[] in && target instanceof short[] out) {
      for (int i = 0; i < count; i++) {
        out[to + i * toStep] = in[from + i * step];
      }
    } else if (source instanceof int[] in && target instanceof int[] out) {
      for (int i = 0; i < count; i++) {
        out[to + i * toStep] = in[from + i * step];
      }
    } else if (source instanceof float[] in && target instanceof float[] out) {
      for (int i = 0; i < count; i++) {
        out[to + i * toStep] = in[from + i * step];
      }
    } else {
      double[] in = (double[]) source;
      double[] out = (double[]) target;
      for (int i = 0; i < count; i++) {
        out[to + i * toStep] = in[from + i * step];
      }
    }
  }

  /** Writes samples at the buffer's position, which stays. */
  public static void toBytes(Object samples, int from, int count, ByteBuffer into) {
    if (samples instanceof byte[] bytes) {
      into.put(into.position(), bytes, from, count);
    } else if (samples instanceof short[] shorts) {
      into.asShortBuffer().put(shorts, from, count);
    } else if (samples instanceof int[] ints) {
      into.asIntBuffer().put(ints, from, count);
    } else if (samples instanceof float[] floats) {
      into.asFloatBuffer().put(floats, from, count);
    } else {
      into.asDoubleBuffer().put((double[]) samples, from, count);
    }
  }

  /** Reads samples from the buffer's position, which stays. */
  public static void fromBytes(ByteBuffer from, Object samples, int to, int count) {
    if (samples instanceof byte[] bytes) {
      from.get(from.position(), bytes, to, count);
    } else if (samples instanceof short[] shorts) {
      from.asShortBuffer().get(shorts, to, count);
    } else if (samples instanceof int[] ints) {
      from.asIntBuffer().get(ints, to, count);
    } else if (samples instanceof float[] floats) {
      from.asFloatBuffer().get(floats, to, count);
    } else {
      from.asDoubleBuffer().get((double[]) samples, to, count);
    }
  }

  /** Copies the whole-number samples at some offsets from {@code from} to consecutive places. */
  public static void gather(Object source, int from, int[] offsets, Object target, int to) {
    if (source instanceof byte[] in && target instanceof byte[] out) {
      for (int i = 0; i < offsets.length; i++) {
        out[to + i] = in[from + offsets[i]];
      }
    } else if (source instanceof short[] in && target instanceof short[] out) {
      for (int i = 0; i < offsets.length; i++) {
        out[to + i] = in[from + offsets[i]];
      }
    } else if (source instanceof int[] in && target instanceof int[] out) {
      for (int i = 0; i < offsets.length; i++) {
        out[to + i] = in[from + offsets[i]];
      }
    }
  }
}
