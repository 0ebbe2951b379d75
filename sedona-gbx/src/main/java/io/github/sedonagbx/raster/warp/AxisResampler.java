package io.github.sedonagbx.raster.warp;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Rows;
import io.github.sedonagbx.raster.Samples;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Resamples between grids whose axes run the same way. The taps are then one table for the columns
 * and one for the rows, and a weighted mean or an extreme splits into a pass along each. Only the
 * pixels that this leaves as NaN go to the {@link Sampler}.
 */
final class AxisResampler {
  private final Resampling method;
  private final int sourceWidth;
  private final Taps[] columns;
  private final Taps[] rows;
  private final int firstColumn;
  private final int columnCount;

  // The column taps again, tap by tap, so that the inner loop is over the result's long row.
  private final int[][] indices;
  private final double[][] weights;
  private final double[] picked;
  private final int[] offSource;

  AxisResampler(PixelGrid source, PixelGrid target, Resampling method) {
    this.method = method;
    sourceWidth = source.width();
    Georeference from = source.georeference();
    Georeference to = target.georeference();
    double left = from.column(to.originX(), to.originY());
    double top = from.row(to.originX(), to.originY());
    columns =
        taps(
            target.width(),
            left,
            step(to.scaleX(), to.skewY(), from.scaleX(), from.skewY()),
            source.width());
    rows =
        taps(
            target.height(),
            top,
            step(to.skewX(), to.scaleY(), from.skewX(), from.scaleY()),
            source.height());
    firstColumn =
        Stream.of(columns)
            .filter(taps -> taps.count > 0)
            .mapToInt(taps -> taps.first)
            .min()
            .orElse(0);
    columnCount =
        Math.max(
            1,
            Stream.of(columns)
                    .filter(taps -> taps.count > 0)
                    .mapToInt(taps -> taps.first + taps.count)
                    .max()
                    .orElse(0)
                - firstColumn);
    int most = method.isSeparable() ? mostTaps(columns) : 0;
    indices = new int[most][columns.length];
    weights = new double[most][columns.length];
    picked = new double[columns.length];
    offSource = IntStream.range(0, columns.length).filter(x -> columns[x].count == 0).toArray();
    for (int x = 0; x < columns.length; x++) {
      Taps taps = columns[x];
      double total = taps.total();
      for (int tap = 0; tap < most; tap++) {
        indices[tap][x] =
            taps.count == 0 ? 0 : taps.first + Math.min(tap, taps.count - 1) - firstColumn;
        weights[tap][x] = (tap < taps.count ? taps.weights[tap] : 0) / total; // NaN off the source.
      }
    }
  }

  /** Whether each of the target's axes is parallel to the source's. */
  static boolean suits(Georeference source, Georeference target) {
    return isParallel(source.scaleX(), source.skewY(), target.scaleX(), target.skewY())
        && isParallel(source.skewX(), source.scaleY(), target.skewX(), target.scaleY());
  }

  private static boolean isParallel(double ax, double ay, double bx, double by) {
    return Math.abs(ax * by - ay * bx) <= 1e-12 * Math.abs(ax * bx + ay * by);
  }

  private static double step(double toX, double toY, double fromX, double fromY) {
    return Math.abs(fromX) > Math.abs(fromY) ? toX / fromX : toY / fromY;
  }

  private Taps[] taps(int count, double start, double step, int size) {
    Taps[] taps = new Taps[count];
    Arrays.setAll(
        taps, i -> new Taps().set(method, start + (i + 0.5) * step, Math.abs(step), size));
    return taps;
  }

  private static int mostTaps(Taps[] axis) {
    return Math.max(1, Stream.of(axis).mapToInt(taps -> taps.count).max().orElseThrow());
  }

  /**
   * Whether each result pixel is a source pixel's very bits. NaN is not, since it becomes NoData.
   */
  private boolean onlyPicks(Band source, Band target) {
    return method == Resampling.NEAR
        && source.isStoredAs(target)
        && !source.type().isFloating()
        && Stream.of(columns, rows).flatMap(Stream::of).allMatch(taps -> taps.count == 1);
  }

  void resample(Band source, Band target) {
    if (onlyPicks(source, target)) {
      for (int y = 0; y < rows.length; y++) {
        Samples.gather(
            source.samples(),
            rows[y].first * sourceWidth + firstColumn,
            indices[0],
            target.samples(),
            y * columns.length);
      }
      return;
    }
    Sampler sampler = new Sampler(source, sourceWidth, method);
    Rows.Source read =
        (row, into) -> source.read(row * sourceWidth + firstColumn, columnCount, into, 0);
    double[] wide = new double[columnCount];
    double[] values = new double[columns.length];
    // The pass along rows is the slow one, so it is done on whichever side has fewer.
    boolean alongFirst = rows.length * (long) sourceWidth >= source.length();
    int kept = Math.min(mostTaps(rows), 64);
    Rows cache =
        alongFirst
            ? new Rows(
                kept,
                columns.length,
                (row, into) -> {
                  read.fill(row, wide);
                  along(wide, into);
                })
            : new Rows(kept, columnCount, read);
    for (int y = 0; y < rows.length; y++) {
      if (!method.isSeparable() || rows[y].count == 0) {
        Arrays.fill(values, Double.NaN);
      } else if (alongFirst) {
        down(cache, rows[y], values);
      } else {
        along(down(cache, rows[y], wide), values);
      }
      for (int x = 0; method != Resampling.NEAR && x < values.length; x++) {
        if (Double.isNaN(values[x])) {
          values[x] = sampler.sample(columns[x], rows[y]);
        }
      }
      target.write(y * values.length, values.length, values, 0);
    }
  }

  private double[] down(Rows cache, Taps taps, double[] into) {
    if (taps.count == 1 || !method.isLinear()) {
      Rows.shifted(cache.get(taps.first), 0, into);
      for (int tap = 1; tap < taps.count; tap++) {
        Rows.keepExtreme(into, cache.get(taps.first + tap), method == Resampling.MAX);
      }
      return into;
    }
    Arrays.fill(into, 0);
    double total = taps.total();
    for (int tap = 0; tap < taps.count; tap++) {
      Rows.addScaled(into, cache.get(taps.first + tap), taps.weights[tap] / total);
    }
    return into;
  }

  private void extremeAlong(double[] row, double[] into) {
    pick(row, indices[0], into);
    for (int tap = 1; tap < indices.length; tap++) {
      Rows.keepExtreme(into, pick(row, indices[tap], picked), method == Resampling.MAX);
    }
    for (int x : offSource) {
      into[x] = Double.NaN;
    }
  }

  private static double[] pick(double[] row, int[] indices, double[] into) {
    for (int x = 0; x < into.length; x++) {
      into[x] = row[indices[x]];
    }
    return into;
  }

  private void along(double[] row, double[] into) {
    if (!method.isLinear()) {
      extremeAlong(row, into);
      return;
    }
    Arrays.fill(into, 0);
    for (int tap = 0; tap < indices.length; tap++) {
      int[] index = indices[tap];
      double[] weight = weights[tap];
      for (int x = 0; x < into.length; x++) {
        into[x] += weight[x] * row[index[x]];
      }
    }
  }
}
