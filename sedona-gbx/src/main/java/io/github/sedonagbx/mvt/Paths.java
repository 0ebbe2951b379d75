package io.github.sedonagbx.mvt;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.geometry.Shape;
import java.util.Arrays;

/**
 * A feature's geometry on a tile's integer grid. Made to be cleared and refilled.
 *
 * <p>It keeps only what draws: no step of zero length, no path that has collapsed and, in a ring,
 * no vertex in line with its neighbours, which also removes spikes. None of that moves a border.
 * Rings are open. One with positive area is a shell and one with negative area a hole.
 */
public final class Paths {
  /** Up to here, the exact tests on coordinates fit a {@code long}. */
  public static final int MAX_COORDINATE = 1 << 28;

  private static final int MOVE_TO = 1;
  private static final int LINE_TO = 2;
  private static final int CLOSE_PATH = 15;

  private int dimension;
  private int[] xy = new int[32];
  private int vertexCount;
  private int openStart;
  private int[] ends = new int[4];
  private int pathCount;

  /** Empties the paths and says what they will hold, as {@link Shape#reset} does. */
  public Paths reset(int newDimension) {
    dimension = newDimension;
    vertexCount = 0;
    openStart = 0;
    pathCount = 0;
    return this;
  }

  public void add(int x, int y) {
    int count = vertexCount;
    if (2 * count == xy.length) {
      xy = Arrays.copyOf(xy, 2 * xy.length);
    }
    // A vertex that makes a turn is always needed, and most do.
    if (dimension != Shape.POINTS
        && (count - openStart < 2 || turn(count - 2, count - 1, x, y) == 0)) {
      count = withoutNeedless(x, y);
    }
    xy[2 * count] = x;
    xy[2 * count + 1] = y;
    vertexCount = count + 1;
  }

  /** Returns how many vertices remain once those that a new one makes needless are dropped. */
  private int withoutNeedless(int x, int y) {
    int count = vertexCount;
    while (dimension == Shape.POLYGONS
        && count - openStart >= 2
        && turn(count - 2, count - 1, x, y) == 0) {
      count--;
    }
    return count > openStart && x(count - 1) == x && y(count - 1) == y ? count - 1 : count;
  }

  public void endPath() {
    if (dimension == Shape.POLYGONS) {
      tidySeam();
    }
    if (vertexCount - openStart <= dimension) {
      vertexCount = openStart;
      return;
    }
    if (pathCount == ends.length) {
      ends = Arrays.copyOf(ends, 2 * pathCount);
    }
    ends[pathCount++] = vertexCount;
    openStart = vertexCount;
  }

  /** Drops needless vertices where the open ring's end meets its start. */
  private void tidySeam() {
    int first = openStart;
    while (vertexCount - first >= 3) {
      if (turn(vertexCount - 2, vertexCount - 1, x(first), y(first)) == 0) {
        vertexCount--;
      } else if (turn(vertexCount - 1, first, x(first + 1), y(first + 1)) == 0) {
        first++;
      } else {
        break;
      }
    }
    if (first > openStart) {
      System.arraycopy(xy, 2 * first, xy, 2 * openStart, 2 * (vertexCount - first));
      vertexCount -= first - openStart;
    }
  }

  /** Positive if a point lies on the side of the step from a to b where a shell's inside is. */
  long turn(int a, int b, int x, int y) {
    return (long) (x(b) - x(a)) * (y - y(a)) - (long) (y(b) - y(a)) * (x - x(a));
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

  int start(int path) {
    return path == 0 ? 0 : ends[path - 1];
  }

  int end(int path) {
    return ends[path];
  }

  /** Returns the live array of x, y pairs. */
  int[] coordinates() {
    return xy;
  }

  int x(int vertex) {
    return xy[2 * vertex];
  }

  int y(int vertex) {
    return xy[2 * vertex + 1];
  }

  long doubledArea(int ring) {
    long sum = 0;
    int start = start(ring);
    for (int v = start + 2; v < end(ring); v++) {
      sum += turn(start, v - 1, x(v), y(v));
    }
    return sum;
  }

  /** Whether a ring goes round a point that is not on it. */
  boolean encloses(int ring, int x, int y) {
    boolean inside = false;
    for (int a = end(ring) - 1, b = start(ring); b < end(ring); a = b++) {
      if ((y(a) > y) != (y(b) > y)) {
        inside ^= (turn(a, b, x, y) > 0) == (y(b) > y(a));
      }
    }
    return inside;
  }

  /** Returns the least x, least y, greatest x and greatest y of each path in turn. */
  int[] boxes() {
    int[] boxes = new int[4 * pathCount];
    for (int path = 0; path < pathCount; path++) {
      int at = 4 * path;
      boxes[at] = boxes[at + 2] = x(start(path));
      boxes[at + 1] = boxes[at + 3] = y(start(path));
      for (int v = start(path) + 1; v < end(path); v++) {
        boxes[at] = Math.min(boxes[at], x(v));
        boxes[at + 1] = Math.min(boxes[at + 1], y(v));
        boxes[at + 2] = Math.max(boxes[at + 2], x(v));
        boxes[at + 3] = Math.max(boxes[at + 3], y(v));
      }
    }
    return boxes;
  }

  static boolean boxHolds(int[] boxes, int outer, int inner) {
    return boxes[4 * outer] <= boxes[4 * inner]
        && boxes[4 * outer + 1] <= boxes[4 * inner + 1]
        && boxes[4 * outer + 2] >= boxes[4 * inner + 2]
        && boxes[4 * outer + 3] >= boxes[4 * inner + 3];
  }

  void addPath(Paths source, int path) {
    for (int v = source.start(path); v < source.end(path); v++) {
      add(source.x(v), source.y(v));
    }
    endPath();
  }

  /** Appends the command integers of a feature's geometry field. */
  public ByteWriter writeCommands(ByteWriter out) {
    for (int path = 0; path < pathCount; path++) {
      int start = start(path);
      int end = end(path);
      out.varint((dimension == Shape.POINTS ? end - start : 1) * 8L + MOVE_TO);
      if (start == 0) {
        out.zigzag(x(0)).zigzag(y(0));
      } else {
        out.steps(xy, 2 * start, 2 * start + 2);
      }
      if (dimension != Shape.POINTS) {
        out.varint((end - start - 1) * 8L + LINE_TO);
      }
      out.steps(xy, 2 * start + 2, 2 * end);
      if (dimension == Shape.POLYGONS) {
        out.oneByte(CLOSE_PATH);
      }
    }
    return out;
  }

  public Shape toShape() {
    Shape shape = new Shape().reset(dimension);
    for (int path = 0; path < pathCount; path++) {
      for (int v = start(path); v < end(path); v++) {
        shape.add(x(v), y(v));
      }
      shape.endPath(dimension == Shape.POLYGONS && doubledArea(path) < 0);
    }
    return shape;
  }
}
