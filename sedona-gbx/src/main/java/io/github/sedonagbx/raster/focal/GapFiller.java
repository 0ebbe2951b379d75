package io.github.sedonagbx.raster.focal;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Reshape;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Fills NoData from the nearest valid pixel in each of the four quadrants round it, weighted by
 * inverse distance, so that a gap takes from all its sides and not only from the nearest.
 */
public final class GapFiller {
  private static final int NONE = 1 << 30;
  private static final int MOST_PASSES = 1000;

  private final Band band;
  private final Band result;
  private final int width;
  private final int height;
  private final double reach;

  // For each column, the nearest valid row at or above the current one, and the nearest below it.
  private final int[] above;
  private final int[] below;
  private double weights;
  private double sum;

  private GapFiller(Band band, int width, double reach) {
    this.band = band;
    this.width = width;
    this.height = band.length() / width;
    this.reach = reach;
    result = Band.allocate(band.type(), band.length(), band.noData());
    Reshape.copy(band, 0, result, 0, band.length());
    above = new int[width];
    below = new int[width];
  }

  /**
   * Fills every band. Valid pixels do not change.
   *
   * @param reach in pixels
   * @param passes of a 3 x 3 mean over the filled pixels
   */
  public static Raster fill(Raster raster, double reach, int passes) {
    if (!(reach > 0) || passes < 0 || passes > MOST_PASSES) {
      throw new BadArgumentException(
          "max_search_dist (%s) must be above 0, and smoothing_iter (%d) from 0 to %d.",
          reach, passes, MOST_PASSES);
    }
    return raster.mapBands(
        raster.grid(), band -> new GapFiller(band, raster.width(), reach).fill(passes));
  }

  private Band fill(int passes) {
    Arrays.fill(above, -NONE);
    IntStream.Builder filled = IntStream.builder();
    double[] values = new double[width];
    double[] next = new double[width];
    int[] gaps = new int[width];
    band.read(0, width, next, 0);
    for (int row = 0; row < height; row++) {
      double[] spent = values;
      values = next;
      next = spent;
      if (row + 1 < height) {
        band.read((row + 1) * width, width, next, 0);
      } else {
        Arrays.fill(next, Double.NaN);
      }
      fillRow(row, gaps, advance(row, values, next, gaps), filled);
    }
    int[] pixels = filled.build().toArray();
    for (int pass = 0; pass < passes && pixels.length > 0; pass++) {
      double[] means = IntStream.of(pixels).mapToDouble(this::meanAround).toArray();
      for (int i = 0; i < pixels.length; i++) {
        result.set(pixels[i], means[i]);
      }
    }
    return result;
  }

  /**
   * Brings {@link #above} and {@link #below} to a row. Lists its gaps, and returns their number.
   */
  private int advance(int row, double[] values, double[] next, int[] gaps) {
    int count = 0;
    for (int x = 0; x < values.length; x++) {
      if (Double.isNaN(values[x])) {
        gaps[count++] = x;
      } else {
        above[x] = row;
      }
      if (!Double.isNaN(next[x])) {
        below[x] = row + 1;
      } else if (below[x] <= row) {
        below[x] = nextValidRow(x, row + 2);
      }
    }
    return count;
  }

  /** Skips the pixels with no donor in reach, which in a sea would each be searched in vain. */
  private void fillRow(int row, int[] gaps, int count, IntStream.Builder filled) {
    int span = (int) Math.min(reach, width);
    int donor = 0;
    for (int i = 0; i < count; i++) {
      int x = gaps[i];
      donor = Math.max(donor, x - span);
      while (donor < width && Math.min(row - above[donor], below[donor] - row) > reach) {
        donor++;
      }
      if (donor <= x + span && donor < width && fillPixel(x, row)) {
        filled.add(row * width + x);
      }
    }
  }

  private int nextValidRow(int x, int from) {
    int row = from;
    while (row < height && Double.isNaN(band.get(row * width + x))) {
      row++;
    }
    return row < height ? row : NONE;
  }

  private boolean fillPixel(int x, int row) {
    weights = 0;
    sum = 0;
    search(above, x, row, -1);
    search(below, x, row, -1);
    search(above, x, row, 1);
    search(below, x, row, 1);
    result.set(row * width + x, sum / weights);
    return weights > 0;
  }

  /** The pixel's own column counts as being to its left. */
  private void search(int[] rows, int x, int row, int step) {
    long nearest = (long) Math.min(reach * reach, 1L << 58) + 1;
    int found = -1;
    for (int column = step < 0 ? x : x + 1; column >= 0 && column < width; column += step) {
      long across = (long) (column - x) * (column - x);
      if (across >= nearest) {
        break;
      }
      long squared = across + (long) (rows[column] - row) * (rows[column] - row);
      if (squared < nearest) {
        nearest = squared;
        found = column;
      }
    }
    if (found >= 0) {
      double weight = 1 / Math.sqrt((double) nearest);
      weights += weight;
      sum += weight * band.get(rows[found] * width + found);
    }
  }

  private double meanAround(int pixel) {
    int column = pixel % width;
    int row = pixel / width;
    double total = 0;
    int count = 0;
    for (int y = Math.max(0, row - 1); y <= Math.min(height - 1, row + 1); y++) {
      for (int x = Math.max(0, column - 1); x <= Math.min(width - 1, column + 1); x++) {
        double value = result.get(y * width + x);
        if (!Double.isNaN(value)) {
          total += value;
          count++;
        }
      }
    }
    return total / count;
  }
}
