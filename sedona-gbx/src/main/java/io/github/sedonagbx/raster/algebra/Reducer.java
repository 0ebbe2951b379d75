package io.github.sedonagbx.raster.algebra;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Blocks;
import io.github.sedonagbx.raster.ColumnSorter;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.PixelLoop;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A statistic of each pixel's valid values across any number of bands. A few bands at a time are
 * folded into running planes; only the median has to keep them all.
 */
public final class Reducer {
  /** Bands wait until they hold this many bytes a pixel, which is what the planes hold. */
  private static final int WAITING_BYTES = 16;

  /** Pools a set of planes into count, total and spread. */
  private static final String POOL =
      """
      if (%1$s[i] > 0) {
        %3$s
        total = count > 0 ? %4$s : %2$s[i];
        count += %1$s[i];
      }
      """;

  private final Statistic statistic;
  private final int length;
  private final List<Band> waiting = new ArrayList<>();

  /** The counts, then the sums or extremes, then the spreads. Empty until the first fold. */
  private final List<double[]> planes = new ArrayList<>();

  public Reducer(Statistic statistic, int length) {
    this.statistic = statistic;
    this.length = length;
  }

  /** Resumes from what {@link #planes} gave. */
  public Reducer(Statistic statistic, int length, List<double[]> saved) {
    this(statistic, length);
    if (statistic == Statistic.MEDIAN) {
      saved.forEach(plane -> waiting.add(new Band(PixelType.FLOAT64, plane, Double.NaN)));
    } else {
      planes.addAll(saved);
    }
  }

  /** Fills {@code result} with the statistic across the bands, and returns it. */
  public static Band reduce(List<Band> bands, Statistic statistic, Band result) {
    Reducer reducer = new Reducer(statistic, result.length());
    bands.forEach(reducer::add);
    return reducer.result(result);
  }

  /** Returns how many arrays {@link #planes} would give. */
  public int planeCount() {
    return switch (statistic) {
      case MEDIAN -> waiting.size();
      case VARIANCE, STDDEV -> 3;
      default -> 2;
    };
  }

  /** Returns the state, to be saved. For a median it is the values themselves. */
  public List<double[]> planes() {
    if (statistic != Statistic.MEDIAN) {
      fold(List.of());
      return planes;
    }
    List<double[]> values = new ArrayList<>();
    for (Band band : waiting) {
      values.add(new double[length]);
      band.read(0, length, values.get(values.size() - 1), 0);
    }
    return values;
  }

  public void add(Band band) {
    if (statistic != Statistic.MEDIAN
        && waiting.stream().mapToInt(other -> other.type().bytes()).sum() >= WAITING_BYTES) {
      fold(List.of());
    }
    waiting.add(band);
  }

  public void merge(Reducer other) {
    other.waiting.forEach(this::add);
    if (!other.planes.isEmpty()) {
      fold(other.planes);
    }
  }

  /** Folds the waiting bands, and another's planes, into ours. */
  private void fold(List<double[]> others) {
    while (planes.size() < planeCount()) {
      planes.add(new double[length]);
    }
    String keep = "a0[i] = count; value = total;" + (planes.size() > 2 ? "a2[i] = spread;" : "");
    run(keep, others, new Band(PixelType.FLOAT64, planes.get(1), Double.NaN));
    waiting.clear();
  }

  /** Fills a band with the statistic so far: NoData, or a count of 0, where there is none. */
  public Band result(Band into) {
    return switch (statistic) {
      case MEDIAN -> medians(into);
      case COUNT, WEIGHT -> run("value = count;", List.of(), into);
      case SUM, MIN, MAX -> run("value = count > 0 ? total : Double.NaN;", List.of(), into);
      case MEAN -> run("value = total / count;", List.of(), into);
      case VARIANCE -> run("value = spread / count;", List.of(), into);
      case STDDEV -> run("value = Math.sqrt(spread / count);", List.of(), into);
    };
  }

  /** Ends a loop that has the count, total and spread of the waiting bands and all the planes. */
  private Band run(String ending, List<double[]> others, Band into) {
    double[][] arrays = Stream.concat(planes.stream(), others.stream()).toArray(double[][]::new);
    StringBuilder code = new StringBuilder(waitingBands());
    for (int first = 0; first < arrays.length; first += planeCount()) {
      String counts = "a" + first;
      String totals = "a" + (first + 1);
      String spread =
          "spread += a%s[i] + (count > 0 ? %s.spreadBetween(count, total, %s[i], %s[i]) : 0.0);"
              .formatted(first + 2, Moments.class.getName(), counts, totals);
      code.append(
          POOL.formatted(
              counts, totals, planeCount() > 2 ? spread : "", joined("total", totals + "[i]")));
    }
    return new PixelLoop(code + ending, "").run(waiting, into, arrays);
  }

  private String waitingBands() {
    boolean small = waiting.stream().allMatch(band -> band.type().bytes() <= 2);
    String start =
        switch (statistic) {
          case MIN -> small ? "Integer.MAX_VALUE" : "Double.POSITIVE_INFINITY";
          case MAX -> small ? "Integer.MIN_VALUE" : "Double.NEGATIVE_INFINITY";
          default -> "0";
        };
    StringBuilder code = new StringBuilder(small ? "int" : "double");
    code.append(" sofar = ").append(start).append("; int number = 0;");
    for (int n = 0; n < waiting.size(); n++) {
      code.append("if (ok" + n + ") { number++; sofar = " + joined("sofar", "s" + n) + "; }");
    }
    code.append("double count = number, total = sofar, mean = total / count, spread = 0;");
    for (int n = 0; planeCount() > 2 && n < waiting.size(); n++) {
      code.append("if (ok%s) spread += (v%<s - mean) * (v%<s - mean);".formatted(n));
    }
    return code.toString();
  }

  private String joined(String a, String b) {
    return statistic == Statistic.MIN || statistic == Statistic.MAX
        ? "Math." + statistic + "(" + a + ", " + b + ")"
        : a + " + " + b;
  }

  private Band medians(Band into) {
    ColumnSorter sorter = new ColumnSorter(waiting.size(), Blocks.SIZE);
    double[] values = new double[Blocks.SIZE];
    Blocks.forEach(
        length,
        Blocks.SIZE,
        (from, count) -> {
          for (int band = 0; band < waiting.size(); band++) {
            waiting.get(band).read(from, count, values, 0);
            sorter.load(band, values, 0);
          }
          sorter.sort();
          for (int i = 0; i < count; i++) {
            int valid = sorter.validCount(i);
            values[i] =
                valid == 0
                    ? Double.NaN
                    : sorter.get((valid - 1) / 2, i) * 0.5 + sorter.get(valid / 2, i) * 0.5;
          }
          into.write(from, count, values, 0);
        });
    return into;
  }
}
