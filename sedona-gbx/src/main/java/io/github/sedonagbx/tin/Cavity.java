package io.github.sedonagbx.tin;

import java.util.Arrays;

/**
 * Adds a point to a Delaunay mesh as Bowyer and Watson do: the triangles whose circles hold it give
 * way to a fan round it.
 *
 * <p>Whether a circle holds the point is a toss-up, which costs more to guess wrong than to work
 * out. So the search is breadth first, and writes each outcome to its lists without a branch.
 */
final class Cavity {
  private final Mesh mesh;

  /** By vertex, from the ghost on: the latest fan's half-edge to it. */
  private final int[] spokes;

  /** The half-edges outside the cavity that have lain along it. */
  private int[] facing = new int[64];

  /** Those that still do. */
  private int[] rim = new int[64];

  /** The first half-edge of each triangle that gives way. */
  private int[] taken = new int[64];

  Cavity(Mesh mesh) {
    this.mesh = mesh;
    this.spokes = new int[mesh.z.length + 1];
  }

  /**
   * Returns the first half-edge of a new triangle.
   *
   * @param triangle the first half-edge of a triangle whose circle holds the point
   */
  int insert(int p, int triangle) {
    int count = dig(p, triangle);
    taken[count] = mesh.size;
    taken[count + 1] = mesh.size + 3;
    mesh.size += 6;
    fan(p, count + 2);
    return triangle;
  }

  /** Returns how many triangles give way. No vertex lies among them, so none is reached twice. */
  private int dig(int p, int triangle) {
    int[] starts = mesh.starts;
    int[] twins = mesh.twins;
    for (int side = 0; side < 3; side++) {
      facing[side] = twins[triangle + side];
    }
    taken[0] = triangle;
    int count = 1;
    for (int tried = 0; tried <= 2 * count; tried++) {
      if (2 * count + 3 > facing.length) {
        grow();
      }
      int edge = facing[tried];
      int next = Mesh.next(edge);
      int previous = Mesh.previous(edge);
      facing[2 * count + 1] = twins[next];
      facing[2 * count + 2] = twins[previous];
      taken[count] = edge - edge % 3;
      rim[tried + 1 - count] = edge;
      count += -sideOfCircle(starts[edge], starts[next], starts[previous], p) >>> 31;
    }
    return count;
  }

  private void grow() {
    facing = Arrays.copyOf(facing, 2 * facing.length);
    rim = Arrays.copyOf(rim, facing.length);
    taken = Arrays.copyOf(taken, facing.length);
  }

  /**
   * Returns 1 inside and -1 outside. A ghost's circle is the open half-plane beyond its hull edge,
   * and the edge between its ends.
   */
  private int sideOfCircle(int a, int b, int c, int p) {
    if ((a | b | c) >= 0) {
      return mesh.sideOfCircle(a, b, c, p);
    }
    int from = c == Mesh.GHOST ? a : b == Mesh.GHOST ? c : b;
    int to = c == Mesh.GHOST ? b : b == Mesh.GHOST ? a : c;
    int side = mesh.orientation(from, to, p);
    return side != 0 ? side : mesh.precedes(from, p) == mesh.precedes(p, to) ? 1 : -1;
  }

  private void fan(int p, int count) {
    int[] starts = mesh.starts;
    for (int i = 0; i < count; i++) {
      int first = mesh.end(rim[i]);
      mesh.setTriangle(taken[i], p, first, starts[rim[i]]);
      mesh.link(taken[i] + 1, rim[i]);
      spokes[first - Mesh.GHOST] = taken[i];
    }
    for (int i = 0; i < count; i++) {
      mesh.link(taken[i] + 2, spokes[starts[taken[i] + 2] - Mesh.GHOST]);
    }
  }
}
