package io.github.sedonagbx.raster.algebra;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Blocks;
import io.github.sedonagbx.raster.ColumnSorter;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.PixelLoop;
import io.github.sedonagbx.raster.PixelLoop.Store;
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

  private final Statistic statistic;
  private final int length;
  private final List<Band> waiting = new ArrayList<>();

  /** The counts, then the sums or extremes, then the spreads. Empty until the first fold. */
  private final List<double[]> planes = new ArrayList<>();

  public Reducer(Statistic statistic, int length) {
    this.statistic = statistic;
    this.length = length;
  }

  /** Resumes from what {@link #planes} gave. The {@link #waiting} bands are then added again. */
  public Reducer(Statistic statistic, int length, List<double[]> saved) {
    this(statistic, length);
    planes.addAll(saved);
  }

  /** Fills {@code result} with the statistic across the bands, and returns it. */
  public static Band reduce(List<Band> bands, Statistic statistic, Band result) {
    Reducer reducer = new Reducer(statistic, result.length());
    bands.forEach(reducer::add);
    return reducer.result(result);
  }

  /** Returns the bytes that it needs for each pixel. */
  public int bytesPerPixel() {
    return statistic == Statistic.MEDIAN ? waitingBytes() : planeCount() * Double.BYTES;
  }

  private int waitingBytes() {
    return waiting.stream().mapToInt(band -> band.type().bytes()).sum();
  }

  private int planeCount() {
    return statistic == Statistic.VARIANCE || statistic == Statistic.STDDEV ? 3 : 2;
  }

  /** Leaves it with either planes or waiting bands, so that it is small to save. */
  public void compact() {
    if (!planes.isEmpty() && !waiting.isEmpty()) {
      fold(List.of());
    }
  }

  public List<double[]> planes() {
    return planes;
  }

  public List<Band> waiting() {
    return waiting;
  }

  public void add(Band band) {
    if (statistic != Statistic.MEDIAN && waitingBytes() >= WAITING_BYTES) {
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
    List<double[]> pooled = Stream.concat(planes.stream(), others.stream()).toList();
    while (planes.size() < planeCount()) {
      planes.add(new double[length]);
    }
    String keep =
        "value = total; a%s[i] = count;".formatted(pooled.size())
            + (planeCount() > 2 ? "a%s[i] = spread;".formatted(pooled.size() + 2) : "");
    new PixelLoop(totals(pooled.size()) + keep, Store.AS_IT_IS)
        .run(
            waiting,
            new Band(PixelType.FLOAT64, planes.get(1), Double.NaN),
            Stream.concat(pooled.stream(), planes.stream()).toArray(double[][]::new));
    waiting.clear();
  }

  /** Fills a band with the statistic so far: NoData, or a count of 0, where there is none. */
  public Band result(Band into) {
    if (statistic == Statistic.MEDIAN) {
      return medians(into);
    }
    if (planes.isEmpty()
        && isExtreme()
        && waiting.stream().allMatch(band -> band.isStoredAs(into))) {
      String cast = into.type() == PixelType.INT32 ? "(int)" : "";
      return run("number > 0 ? " + cast + "sofar : gap", Store.AS_IT_IS, into);
    } else if (planes.isEmpty()
        && statistic == Statistic.COUNT
        && into.type() == PixelType.INT32
        && !into.hasNoData()) {
      return run("number", Store.AS_IT_IS, into);
    }
    String value =
        switch (statistic) {
          case COUNT, WEIGHT -> "count";
          case MEAN -> "total / count";
          case VARIANCE -> "spread / count";
          case STDDEV -> "Math.sqrt(spread / count)";
          default -> "count > 0 ? total : Double.NaN";
        };
    return run(value, Store.ROUNDED, into);
  }

  private Band run(String value, Store store, Band into) {
    return new PixelLoop(totals(planes.size()) + "value = " + value + ";", store)
        .run(waiting, into, planes.toArray(double[][]::new));
  }

  /** Returns Java for the count, total and spread of the waiting bands and that many planes. */
  private String totals(int planesPooled) {
    StringBuilder code = new StringBuilder(waitingBands());
    for (int first = 0; first < planesPooled; first += planeCount()) {
      String count = "a" + first + "[i]";
      String total = "a" + (first + 1) + "[i]";
      if (planeCount() > 2) {
        code.append(
            "if (%s > 0) spread += a%s[i] + (count > 0 ? %s.spreadBetween(count, total, %1$s, %s) : 0.0);"
                .formatted(count, first + 2, Moments.class.getName(), total));
      }
      code.append(
          isExtreme()
              ? "if (%s > 0) total = count > 0 ? %s : %s;"
                  .formatted(count, joined("total", total), total)
              : "total += " + total + ";");
      code.append("count += " + count + ";");
    }
    return code.toString();
  }

  private String waitingBands() {
    PixelType type = waiting.stream().map(Band::type).reduce(PixelType.BYTE, PixelType::union);
    String sofar =
        type.bytes() <= 2 ? "int" : isExtreme() && type == PixelType.FLOAT32 ? "float" : "double";
    String start = !isExtreme() ? "0" : statistic == Statistic.MIN ? "1 / 0.0" : "-1 / 0.0";
    StringBuilder code =
        new StringBuilder(
            "%s sofar = (%<s) (%s); int number = %s;".formatted(sofar, start, waiting.size()));
    // Counting down leaves less to do for valid samples, which most are.
    for (int n = 0; n < waiting.size(); n++) {
      String joined = n == 0 ? "s0" : joined("sofar", "s" + n);
      code.append("if (ok%s) sofar = %s; else number--;".formatted(n, joined));
    }
    code.append("double count = number, total = sofar, mean = total / count, spread = 0;");
    for (int n = 0; planeCount() > 2 && n < waiting.size(); n++) {
      code.append("if (ok%s) spread += (v%<s - mean) * (v%<s - mean);".formatted(n));
    }
    return code.toString();
  }

  private boolean isExtreme() {
    return statistic == Statistic.MIN || statistic == Statistic.MAX;
  }

  private String joined(String a, String b) {
    return isExtreme() ? "Math." + statistic + "(" + a + ", " + b + ")" : a + " + " + b;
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
          sorter.medians(values);
          into.write(from, count, values, 0);
        });
    return into;
  }
}
