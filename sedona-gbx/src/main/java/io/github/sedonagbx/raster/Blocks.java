package io.github.sedonagbx.raster;

import java.util.function.ObjIntConsumer;

/** Runs work a block of pixels at a time, so that its doubles stay in the fastest cache. */
public final class Blocks {
  public static final int SIZE = 1024;

  private Blocks() {}

  /** Work on one block. */
  @FunctionalInterface
  public interface Step {
    void on(int from, int count);
  }

  public static void forEach(int length, int size, Step step) {
    for (int from = 0, count; from < length; from += count) {
      count = Math.min(size, length - from);
      step.on(from, count);
    }
  }

  /**
   * Gives each block of a band, with NaN for the pixels that are not valid, and how much of it is
   * used.
   */
  public static void forEach(Band band, ObjIntConsumer<double[]> action) {
    double[] block = new double[SIZE];
    forEach(
        band.length(),
        SIZE,
        (from, count) -> {
          band.read(from, count, block, 0);
          action.accept(block, count);
        });
  }
}
