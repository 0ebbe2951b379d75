package io.github.sedonagbx.raster.algebra;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Blocks;
import io.github.sedonagbx.raster.ColumnSorter;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.Statistic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A statistic of each pixel's valid values across any number of bands, kept as a few running
 * planes. Only the median has to keep every value.
 */
public final class Reducer {
  private final Statistic statistic;

  /**
   * The counts, then the sums or extremes, then the spreads; for a median, the values themselves.
   */
  private final List<double[]> planes;

  public Reducer(Statistic statistic, int length) {
    this(statistic, new ArrayList<>());
    for (int i = 0; i < planesFor(statistic); i++) {
      planes.add(new double[length]);
    }
    clear();
  }

  /** Resumes from what {@link #planes} gave. */
  public Reducer(Statistic statistic, List<double[]> planes) {
    this.statistic = statistic;
    this.planes = planes;
  }

  public static int planesFor(Statistic statistic) {
    return switch (statistic) {
      case MEDIAN -> 0;
      case VARIANCE, STDDEV -> 3;
      default -> 2;
    };
  }

  /** Fills {@code result} with the statistic across the bands, and returns it. */
  public static Band reduce(List<Band> bands, Statistic statistic, Band result) {
    Reducer reducer = new Reducer(statistic, Blocks.SIZE);
    double[] values = new double[Blocks.SIZE];
    return Blocks.map(
        bands,
        result,
        (blocks, count) -> {
          if (reduceWithoutGaps(blocks, count, statistic, values)) {
            return values;
          }
          reducer.clear();
          for (double[] block : blocks) {
            reducer.add(block);
          }
          return reducer.result(values);
        });
  }

  /** Tries plain arithmetic, which vectorises, and returns whether no missing value spoilt it. */
  private static boolean reduceWithoutGaps(
      double[][] blocks, int count, Statistic statistic, double[] values) {
    Operator operator =
        switch (statistic) {
          case SUM, MEAN -> Operator.ADD;
          case MIN -> Operator.MINIMUM;
          case MAX -> Operator.MAXIMUM;
          default -> null;
        };
    if (operator == null) {
      return false;
    }
    System.arraycopy(blocks[0], 0, values, 0, count);
    for (int i = 1; i < blocks.length; i++) {
      operator.apply(values, blocks[i], values, values, count);
    }
    double divisor = statistic == Statistic.MEAN ? blocks.length : 1;
    for (int i = 0; i < count; i++) {
      values[i] /= divisor;
    }
    for (int i = 0; i < count; i++) {
      if (Double.isNaN(values[i])) {
        return false;
      }
    }
    return true;
  }

  public List<double[]> planes() {
    return planes;
  }

  private void clear() {
    if (statistic == Statistic.MEDIAN) {
      planes.clear();
    }
    planes.forEach(plane -> Arrays.fill(plane, 0));
    if (statistic == Statistic.MIN || statistic == Statistic.MAX) {
      Arrays.fill(
          planes.get(1),
          statistic == Statistic.MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    }
  }

  /** Takes one band's values, with NaN for those that are not valid. A median keeps the array. */
  public void add(double[] values) {
    if (statistic == Statistic.MEDIAN) {
      planes.add(values);
      return;
    }
    double[] counts = planes.get(0);
    double[] totals = planes.get(1);
    boolean plain = planes.size() == 2 && statistic != Statistic.MIN && statistic != Statistic.MAX;
    for (int i = 0; i < values.length; i++) {
      if (plain && !Double.isNaN(values[i])) {
        totals[i] += values[i];
        counts[i]++;
      } else if (!Double.isNaN(values[i])) {
        fold(counts, totals, i, 1, values[i], 0);
      }
    }
  }

  public void merge(Reducer other) {
    if (statistic == Statistic.MEDIAN) {
      planes.addAll(other.planes);
      return;
    }
    double[] counts = other.planes.get(0);
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        fold(
            planes.get(0),
            planes.get(1),
            i,
            counts[i],
            other.planes.get(1)[i],
            planes.size() > 2 ? other.planes.get(2)[i] : 0);
      }
    }
  }

  private void fold(
      double[] counts, double[] totals, int i, double count, double total, double spread) {
    if (statistic == Statistic.MIN) {
      totals[i] = Math.min(totals[i], total);
    } else if (statistic == Statistic.MAX) {
      totals[i] = Math.max(totals[i], total);
    } else {
      if (planes.size() > 2) {
        planes.get(2)[i] +=
            spread
                + (counts[i] == 0 ? 0 : Moments.spreadBetween(counts[i], totals[i], count, total));
      }
      totals[i] += total;
    }
    counts[i] += count;
  }

  /**
   * Fills {@code values} with the statistic so far and returns it: NaN, or a count of 0, where
   * there is none.
   */
  public double[] result(double[] values) {
    if (statistic == Statistic.MEDIAN) {
      return medians(values);
    }
    double[] counts = planes.get(0);
    double[] totals = planes.get(planes.size() - 1);
    switch (statistic) {
      case COUNT, WEIGHT -> System.arraycopy(counts, 0, values, 0, values.length);
      case MEAN, VARIANCE, STDDEV -> {
        for (int i = 0; i < values.length; i++) {
          values[i] = totals[i] / counts[i];
        }
        if (statistic == Statistic.STDDEV) {
          Operator.SQRT.apply(values, values, values, values, values.length);
        }
      }
      default -> {
        for (int i = 0; i < values.length; i++) {
          values[i] = counts[i] > 0 ? totals[i] : Double.NaN;
        }
      }
    }
    return values;
  }

  private double[] medians(double[] values) {
    ColumnSorter sorter = new ColumnSorter(planes.size(), Math.min(values.length, Blocks.SIZE));
    for (int from = 0; from < values.length; from += Blocks.SIZE) {
      for (int plane = 0; plane < planes.size(); plane++) {
        sorter.load(plane, planes.get(plane), from);
      }
      sorter.sort();
      for (int i = 0; i < Math.min(Blocks.SIZE, values.length - from); i++) {
        int count = sorter.validCount(i);
        values[from + i] =
            count == 0
                ? Double.NaN
                : sorter.get((count - 1) / 2, i) / 2 + sorter.get(count / 2, i) / 2;
      }
    }
    return values;
  }
}
