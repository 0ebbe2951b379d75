package io.github.sedonagbx.raster.vectorize;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.Raster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;

/**
 * Contour lines by marching squares between pixel centres, for all levels in one pass. Each
 * crossing of a level is numbered once, and a square only links the numbers on its sides, so lines
 * come out joined with no searching. A pixel equal to a level is above it. Lines end at missing
 * pixels.
 */
public final class Contours {
  private static final int MISSING = -1;
  private static final int BYTES_PER_CROSSING = 40;

  private final Raster raster;
  private final double[] levels;
  private final Limit bytes;

  // By crossing, from 1: its place in the world, its level, and the next along its line or 0.
  private double[] xy = new double[2048];
  private int[] levelOf = new int[1024];
  private int[] next = new int[1024];
  private final BitSet hasPrevious = new BitSet();
  private int count = 1;
  private double[] line = new double[256];

  /** One joined line. */
  public record Contour(Geometry geom, double value) {}

  /**
   * A row of pixels: their values, how many levels each is at or above, and its edges' crossings.
   */
  private record Row(double[] values, int[] ranks, int[] crossings) {
    Row(int width) {
      this(new double[width], new int[width], new int[width]);
    }
  }

  private Contours(Raster raster, double[] levels, Limit bytes) {
    this.raster = raster;
    this.levels =
        DoubleStream.of(levels)
            .filter(Double::isFinite)
            .map(level -> level + 0.0)
            .sorted()
            .distinct()
            .toArray();
    this.bytes = bytes;
  }

  public static List<Contour> at(Raster raster, double[] levels, Limit bytes) {
    Contours contours = new Contours(raster, levels, bytes);
    contours.march();
    return contours.lines();
  }

  /** Returns the levels {@code base + n · interval} that band 1 spans. */
  public static double[] levelsEvery(Raster raster, double interval, double base, Limit count) {
    if (!(interval > 0 && Double.isFinite(interval + base))) {
      throw new BadArgumentException(
          "with no levels, the interval (%s) must be above 0.", interval);
    }
    double lowest = Distribution.finiteExtreme(raster.band(1), false);
    if (Double.isNaN(lowest)) {
      return new double[0];
    }
    double first = Math.ceil((lowest - base) / interval);
    double levels =
        Math.floor((Distribution.finiteExtreme(raster.band(1), true) - base) / interval)
            - first
            + 1;
    count.check(levels, "contour levels", "Use a larger interval");
    return IntStream.range(0, (int) levels)
        .mapToDouble(n -> base + (first + n) * interval)
        .toArray();
  }

  private void march() {
    int width = raster.width();
    Row top = new Row(width);
    Row bottom = new Row(width);
    load(0, bottom);
    for (int y = 1; y < raster.height(); y++) {
      Row reused = top;
      top = bottom;
      bottom = reused;
      load(y, bottom);
      int[] upper = top.ranks;
      int[] lower = bottom.ranks;
      int left = cross(upper[0], lower[0], top.values[0], bottom.values[0], 0, y - 1, 0, 1);
      for (int x = 0; x + 1 < width; x++) {
        int a = upper[x];
        if ((a ^ upper[x + 1] | a ^ lower[x] | a ^ lower[x + 1]) != 0) {
          int right =
              cross(
                  upper[x + 1],
                  lower[x + 1],
                  top.values[x + 1],
                  bottom.values[x + 1],
                  x + 1,
                  y - 1,
                  0,
                  1);
          link(top, bottom, x, left, right);
          left = right;
        }
      }
    }
  }

  private void load(int y, Row row) {
    double[] values = row.values;
    int[] ranks = row.ranks;
    raster.band(1).read(y * values.length, values.length, values, 0);
    double low = Double.NaN;
    double high = Double.NaN;
    int rank = MISSING;
    for (int x = 0; x < values.length; x++) {
      double value = values[x];
      if (!(value >= low && value < high)) {
        rank = Double.isFinite(value) ? rankOf(value, rank) : MISSING;
        low = rank == MISSING ? Double.NaN : rank == 0 ? -Double.MAX_VALUE : levels[rank - 1];
        high = rank == MISSING || rank == levels.length ? Double.POSITIVE_INFINITY : levels[rank];
        if (x > 0) {
          row.crossings[x - 1] = cross(ranks[x - 1], rank, values[x - 1], value, x - 1, y, 1, 0);
        }
      }
      ranks[x] = rank;
    }
  }

  /** Steps from the last pixel's rank: each level passed is a crossing anyway. */
  private int rankOf(double value, int near) {
    int rank = near;
    if (rank == MISSING) {
      int found = Arrays.binarySearch(levels, value);
      rank = found >= 0 ? found : -found - 1;
    }
    while (rank < levels.length && levels[rank] <= value) {
      rank++;
    }
    while (rank > 0 && levels[rank - 1] > value) {
      rank--;
    }
    return rank;
  }

  /** Numbers the crossings between two pixels. A level's is the result plus its index. */
  private int cross(int rankA, int rankB, double a, double b, int x, int y, int dx, int dy) {
    int lowest = Math.min(rankA, rankB);
    int end = lowest == MISSING ? lowest : Math.max(rankA, rankB);
    if (count + end - lowest > next.length) {
      grow(count + end - lowest);
    }
    int base = count - lowest;
    for (int level = lowest; level < end; level++) {
      double share = (levels[level] - a) / (b - a);
      xy[2 * count] = raster.georeference().x(x + 0.5 + dx * share, y + 0.5 + dy * share);
      xy[2 * count + 1] = raster.georeference().y(x + 0.5 + dx * share, y + 0.5 + dy * share);
      levelOf[count++] = level;
    }
    return base;
  }

  private void grow(int needed) {
    bytes.check(
        (double) needed * BYTES_PER_CROSSING,
        "bytes of contour lines",
        "Use fewer levels or smaller windows");
    next = Arrays.copyOf(next, 2 * needed);
    levelOf = Arrays.copyOf(levelOf, next.length);
    xy = Arrays.copyOf(xy, 2 * next.length);
  }

  /**
   * Clockwise round the square, a line comes in where the side rises and goes out where it falls.
   */
  private void link(Row top, Row bottom, int x, int left, int right) {
    int a = top.ranks[x];
    int b = top.ranks[x + 1];
    int c = bottom.ranks[x + 1];
    int d = bottom.ranks[x];
    int lowest = Math.min(Math.min(a, b), Math.min(c, d));
    int end = lowest == MISSING ? lowest : Math.max(Math.max(a, b), Math.max(c, d));
    int[] sides = {top.crossings[x], right, bottom.crossings[x], left};
    for (int level = lowest; level < end; level++) {
      int above =
          (level - a >>> 31)
              | (level - b >>> 31) << 1
              | (level - c >>> 31) << 2
              | (level - d >>> 31) << 3;
      int following = above >> 1 | (above & 1) << 3;
      int rising = following & ~above;
      int falling = above & ~following;
      int in = Integer.numberOfTrailingZeros(rising);
      if (Integer.bitCount(rising) == 1) {
        connect(sides[in] + level, sides[Integer.numberOfTrailingZeros(falling)] + level);
      } else { // A saddle: the middle of the square says which pair of corners is joined.
        double middle =
            (top.values[x] + top.values[x + 1] + bottom.values[x] + bottom.values[x + 1]) / 4;
        int turn = middle >= levels[level] ? 3 : 1;
        connect(sides[in] + level, sides[in + turn & 3] + level);
        connect(sides[in + 2 & 3] + level, sides[in + 2 + turn & 3] + level);
      }
    }
  }

  private void connect(int from, int to) {
    next[from] = to;
    hasPrevious.set(to);
  }

  private List<Contour> lines() {
    GeometryFactory factory = Shapes.factory(raster.crs().srid());
    List<Contour> contours = new ArrayList<>();
    for (int start = hasPrevious.nextClearBit(1);
        start < count;
        start = hasPrevious.nextClearBit(start + 1)) {
      follow(start, factory, contours);
    }
    for (int start = 1; start < count; start++) { // What is left is closed.
      follow(start, factory, contours);
    }
    contours.sort(Comparator.comparingDouble(Contour::value));
    return contours;
  }

  private void follow(int start, GeometryFactory factory, List<Contour> contours) {
    if (next[start] == 0) {
      return;
    }
    int length = 0;
    for (int at = start; at != 0; ) {
      if (length == 0 || xy[2 * at] != line[length - 2] || xy[2 * at + 1] != line[length - 1]) {
        line = length < line.length ? line : Arrays.copyOf(line, 2 * length);
        line[length++] = xy[2 * at];
        line[length++] = xy[2 * at + 1];
      }
      int after = next[at];
      next[at] = 0;
      at = after;
    }
    if (length > 2) {
      CoordinateSequence points =
          new PackedCoordinateSequence.Double(Arrays.copyOf(line, length), 2, 0);
      contours.add(new Contour(factory.createLineString(points), levels[levelOf[start]]));
    }
  }
}
