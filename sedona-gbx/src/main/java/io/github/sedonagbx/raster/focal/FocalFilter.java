package io.github.sedonagbx.raster.focal;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.ColumnSorter;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Rows;

/** A statistic of the valid pixels in a square window. A pixel that is not valid stays so. */
public enum FocalFilter {
  AVG,
  MEAN,
  MIN,
  MAX,
  /** Of an even number of values, the upper of the middle two. */
  MEDIAN,
  /** Of equally common values, the smallest. */
  MODE;

  /** Lists are sorted this many columns at a time, so that a window's rows stay in cache. */
  private static final int SORTED_COLUMNS = 256;

  public Raster apply(Raster raster, int size, Limit bytes) {
    if (size < 1 || size % 2 == 0) {
      throw new BadArgumentException("the kernel size is %d, but must be odd and positive.", size);
    }
    boolean averages = this == AVG || this == MEAN;
    PixelType type =
        averages && raster.type() != PixelType.FLOAT64 ? PixelType.FLOAT32 : raster.type();
    raster.checkResult(type, raster.bands().size(), bytes);
    // A window that is wider than this holds the whole raster wherever it stands.
    int radiusX = Math.min(size / 2, raster.width() - 1);
    int radiusY = Math.min(size / 2, raster.height() - 1);
    double rowBytes = Double.BYTES * (2.0 * radiusY + 1);
    bytes.check(
        rowBytes
            * (this == MEDIAN || this == MODE
                ? (2.0 * radiusX + 1) * SORTED_COLUMNS
                : 4.0 * raster.width()),
        "bytes of working memory",
        "Use a smaller kernel");
    return raster.mapBands(
        raster.grid(),
        band -> {
          // A mean can equal a NoData value that lies among the data, such as 0.
          double noData =
              averages && band.hasNoData() && !band.type().isFloating()
                  ? type.defaultNoData()
                  : band.noData();
          Band result = Band.allocate(type, band.length(), noData);
          Rows rows = Rows.padded(band, raster.width(), 2 * radiusY + 1, radiusX, false);
          Rows.Source filter =
              this == MEDIAN || this == MODE
                  ? ranked(rows, raster.width(), radiusX, radiusY)
                  : separable(rows, raster.width(), radiusX, radiusY);
          double[] values = new double[raster.width()];
          for (int row = 0; row < raster.height(); row++) {
            filter.fill(row, values);
            double[] centres = rows.get(row);
            for (int x = 0; x < values.length; x++) {
              if (Double.isNaN(centres[x + radiusX])) {
                values[x] = Double.NaN;
              }
            }
            result.write(row * values.length, values.length, values, 0);
          }
          return result;
        });
  }

  private Rows.Source separable(Rows rows, int width, int radiusX, int radiusY) {
    double neutral =
        this == MIN ? Double.POSITIVE_INFINITY : this == MAX ? Double.NEGATIVE_INFINITY : 0;
    Rows.Source totals = box(rows, width, radiusX, radiusY, neutral, false);
    if (this == MIN || this == MAX) {
      return totals;
    }
    Rows.Source counter = box(rows, width, radiusX, radiusY, 0, true);
    double[] counts = new double[width];
    return (row, into) -> {
      totals.fill(row, into);
      counter.fill(row, counts);
      for (int x = 0; x < into.length; x++) {
        into[x] /= counts[x];
      }
    };
  }

  /** Combines along each row, once, and then down the rows of each window. */
  private Rows.Source box(
      Rows rows, int width, int radiusX, int radiusY, double neutral, boolean counting) {
    double[] clean = new double[width + 2 * radiusX];
    double[] moved = new double[width];
    Rows across =
        new Rows(
            2 * radiusY + 1,
            width,
            (row, into) -> {
              double[] values = rows.get(row);
              for (int x = 0; x < clean.length; x++) {
                clean[x] = Double.isNaN(values[x]) ? neutral : counting ? 1 : values[x];
              }
              Rows.shifted(clean, 0, into);
              for (int shift = 1; shift <= 2 * radiusX; shift++) {
                combine(into, Rows.shifted(clean, shift, moved));
              }
            });
    return (row, into) -> {
      Rows.shifted(across.get(row - radiusY), 0, into);
      for (int y = row - radiusY + 1; y <= row + radiusY; y++) {
        combine(into, across.get(y));
      }
    };
  }

  private void combine(double[] into, double[] values) {
    if (this == MIN || this == MAX) {
      Rows.keepExtreme(into, values, this == MAX);
    } else {
      Rows.addScaled(into, values, 1);
    }
  }

  private Rows.Source ranked(Rows rows, int width, int radiusX, int radiusY) {
    int across = 2 * radiusX + 1;
    int size = across * (2 * radiusY + 1);
    ColumnSorter sorter = new ColumnSorter(size, Math.min(width, SORTED_COLUMNS));
    return (row, into) -> {
      for (int from = 0; from < width; from += SORTED_COLUMNS) {
        for (int i = 0; i < size; i++) {
          sorter.load(i, rows.get(row - radiusY + i / across), from + i % across);
        }
        sorter.sort();
        for (int x = 0; x < Math.min(SORTED_COLUMNS, width - from); x++) {
          into[from + x] =
              this == MEDIAN ? sorter.get(sorter.validCount(x) / 2, x) : commonest(sorter, x);
        }
      }
    };
  }

  private static double commonest(ColumnSorter sorter, int column) {
    int bestRank = 0;
    int longest = 1;
    for (int rank = 1, count = sorter.validCount(column); rank < count; rank++) {
      if (sorter.get(rank, column) == sorter.get(rank - longest, column)) {
        bestRank = rank;
        longest++;
      }
    }
    return sorter.get(bestRank, column);
  }
}
