package io.github.sedonagbx.tin;

import java.util.Arrays;

/**
 * Adds a point to a Delaunay mesh as Bowyer and Watson do: the triangles whose circles hold it give
 * way to a fan round it.
 *
 * <p>Whether a circle holds the point is a toss-up, which a processor guesses badly. So outcomes
 * are filed without a branch, and circles are tested side by side, so that none waits for the last.
 */
final class Cavity {
  private final Mesh mesh;

  /** By vertex, from the ghost on: the latest fan's half-edge to it. */
  private final int[] spokes;

  /** A half-edge of each triangle that gives way: the one by which it was reached. */
  private int[] taken = new int[64];

  /** The half-edges that lie along the cavity, outside it. */
  private int[] rim = new int[64];

  Cavity(Mesh mesh) {
    this.mesh = mesh;
    this.spokes = new int[mesh.z.length + 1];
  }

  /**
   * @param triangle the first half-edge of a triangle whose circle holds the point. It becomes part
   *     of the fan.
   */
  void insert(int p, int triangle) {
    int count = dig(p, triangle);
    taken[count] = mesh.size;
    taken[count + 1] = mesh.size + 3;
    mesh.size += 6;
    fan(p, count + 2);
  }

  /** Returns how many triangles give way. No vertex lies among them, so none is reached twice. */
  private int dig(int p, int triangle) {
    int[] twins = mesh.twins;
    int first = givesWay(twins[triangle], p);
    int second = givesWay(twins[triangle + 1], p);
    int third = givesWay(twins[triangle + 2], p);
    taken[0] = triangle;
    int count = file(twins[triangle], first, 1, 1);
    count = file(twins[triangle + 1], second, 2, count);
    count = file(twins[triangle + 2], third, 3, count);
    for (int i = 1; i < count; i++) {
      if (count + 4 > taken.length) {
        taken = Arrays.copyOf(taken, 2 * taken.length);
        rim = Arrays.copyOf(rim, taken.length);
      }
      int right = twins[Mesh.next(taken[i])];
      int left = twins[Mesh.previous(taken[i])];
      first = givesWay(right, p);
      second = givesWay(left, p);
      count = file(left, second, 2 * i + 3, file(right, first, 2 * i + 2, count));
    }
    return count;
  }

  /** Writes a half-edge to both lists, of which one grows, and returns how many are now taken. */
  private int file(int edge, int givesWay, int filed, int count) {
    taken[count] = edge;
    rim[filed - count] = edge;
    return count + givesWay;
  }

  /** Returns 1 if the circle of a half-edge's triangle holds the point, or else 0. */
  private int givesWay(int edge, int p) {
    return -sideOfCircle(mesh.starts[edge], mesh.end(edge), mesh.apex(edge), p) >>> 31;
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
      int triangle = Mesh.firstOf(taken[i]);
      int corner = mesh.end(rim[i]);
      mesh.setTriangle(triangle, p, corner, starts[rim[i]]);
      mesh.link(triangle + 1, rim[i]);
      spokes[corner - Mesh.GHOST] = triangle;
      taken[i] = triangle;
    }
    for (int i = 0; i < count; i++) {
      mesh.link(taken[i] + 2, spokes[starts[taken[i] + 2] - Mesh.GHOST]);
    }
  }
}
