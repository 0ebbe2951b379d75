package io.github.sedonagbx.geometry;

import java.util.Arrays;
import org.locationtech.jts.geom.Envelope;

/**
 * Points, lines or polygons as one array of coordinates, cut into paths. Made to be cleared and
 * refilled, so that a loop over features allocates nothing.
 *
 * <p>Points are one path of any length. A polygon is a shell followed by its holes. Rings are
 * <b>open</b>: the first vertex is not repeated at the end.
 */
public final class Shape {
  public static final int POINTS = 0;
  public static final int LINES = 1;
  public static final int POLYGONS = 2;

  private int dimension;
  private double[] xy = new double[32];
  private int vertexCount;
  private int[] pathEnds = new int[4];
  private boolean[] holes = new boolean[4];
  private int pathCount;

  /** Empties the shape and says what it will hold. */
  public Shape reset(int newDimension) {
    dimension = newDimension;
    vertexCount = 0;
    pathCount = 0;
    return this;
  }

  /** Appends a vertex to the path being written. */
  public void add(double x, double y) {
    if (2 * vertexCount == xy.length) {
      xy = Arrays.copyOf(xy, 2 * xy.length);
    }
    xy[2 * vertexCount] = x;
    xy[2 * vertexCount + 1] = y;
    vertexCount++;
  }

  /** Appends a vertex, unless the path being written already ends with it. */
  public void addDistinct(double x, double y) {
    int last = vertexCount - 1;
    if (last < start(pathCount) || x(last) != x || y(last) != y) {
      add(x, y);
    }
  }

  /** Appends another shape's vertices, from one index up to another, to the path being written. */
  public void addAll(Shape source, int from, int to) {
    int needed = 2 * (vertexCount + to - from);
    if (needed > xy.length) {
      xy = Arrays.copyOf(xy, Math.max(needed, 2 * xy.length));
    }
    System.arraycopy(source.xy, 2 * from, xy, 2 * vertexCount, 2 * (to - from));
    vertexCount += to - from;
  }

  /** Appends a whole path of another shape. */
  public void addPath(Shape source, int path) {
    addAll(source, source.start(path), source.end(path));
    endPath(source.isHole(path));
  }

  /** Ends the path being written. One with too few vertices for its dimension is discarded. */
  public void endPath(boolean hole) {
    int start = start(pathCount);
    if (vertexCount - start <= dimension) {
      vertexCount = start;
      return;
    }
    if (pathCount == pathEnds.length) {
      pathEnds = Arrays.copyOf(pathEnds, 2 * pathCount);
      holes = Arrays.copyOf(holes, 2 * pathCount);
    }
    pathEnds[pathCount] = vertexCount;
    holes[pathCount++] = hole;
  }

  public int dimension() {
    return dimension;
  }

  public boolean isEmpty() {
    return pathCount == 0;
  }

  public int pathCount() {
    return pathCount;
  }

  public int vertexCount() {
    return vertexCount;
  }

  /** Returns the index of a path's first vertex. */
  public int start(int path) {
    return path == 0 ? 0 : pathEnds[path - 1];
  }

  /** Returns the index after a path's last vertex. */
  public int end(int path) {
    return pathEnds[path];
  }

  /** Returns the vertex after one, going round a ring. */
  public int next(int path, int vertex) {
    return vertex + 1 == end(path) ? start(path) : vertex + 1;
  }

  public boolean isHole(int path) {
    return holes[path];
  }

  public double x(int vertex) {
    return xy[2 * vertex];
  }

  public double y(int vertex) {
    return xy[2 * vertex + 1];
  }

  /** Returns the live array of x, y pairs. It is good until the next {@link #add}. */
  public double[] coordinates() {
    return xy;
  }

  /** Returns twice a ring's area, positive when it turns from the x axis towards the y axis. */
  public double doubledArea(int path) {
    int start = start(path);
    double x0 = x(start); // Measured from the first vertex, to keep digits at grid offsets.
    double y0 = y(start);
    double sum = 0;
    for (int v = start + 1; v < end(path) - 1; v++) {
      sum += (x(v) - x0) * (y(v + 1) - y0) - (x(v + 1) - x0) * (y(v) - y0);
    }
    return sum;
  }

  /** Returns the area of polygons that are {@linkplain #orient oriented}. */
  public double area() {
    double doubled = 0;
    for (int ring = 0; dimension == POLYGONS && ring < pathCount; ring++) {
      doubled += doubledArea(ring);
    }
    return doubled / 2;
  }

  public void reverse(int path) {
    for (int i = 2 * start(path), j = 2 * end(path) - 2; i < j; i += 2, j -= 2) {
      double x = xy[i];
      double y = xy[i + 1];
      xy[i] = xy[j];
      xy[i + 1] = xy[j + 1];
      xy[j] = x;
      xy[j + 1] = y;
    }
  }

  /** Gives shells a positive {@link #doubledArea} and holes a negative one. */
  public void orient() {
    for (int path = 0; dimension == POLYGONS && path < pathCount; path++) {
      if ((doubledArea(path) < 0) != holes[path]) {
        reverse(path);
      }
    }
  }

  public Envelope envelope() {
    Envelope envelope = new Envelope();
    for (int v = 0; v < vertexCount; v++) {
      envelope.expandToInclude(x(v), y(v));
    }
    return envelope;
  }
}
