package io.github.sedonagbx.tin;

import io.github.sedonagbx.geometry.Predicates;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Triangles as flat arrays of half-edges. Half-edges 3t, 3t + 1 and 3t + 2 run anticlockwise round
 * triangle t; each has the vertex that it starts from, and a twin that runs the other way. Outside
 * each hull edge lies a triangle with the {@link #GHOST} vertex, so every half-edge has a twin.
 */
final class Mesh {
  static final int GHOST = -1;

  final double[] xy;
  final double[] z;
  final int[] starts;
  final int[] twins;

  /** The number of half-edges in use: none if all the points are in line. */
  int size;

  /** The pieces of breaklines, by {@link #key}. */
  private final Set<Long> fixed = new HashSet<>();

  /** Their ends, which rule out most edges far sooner than hashing does. */
  private final BitSet fixedEnds = new BitSet();

  Mesh(int vertices) {
    xy = new double[2 * vertices];
    z = new double[vertices];
    starts = new int[6 * vertices];
    twins = new int[6 * vertices];
  }

  /** Returns {@code edge % 3}, from the top bits of the fraction. The JIT's way is much longer. */
  private static int place(int edge) {
    return (int) (edge * 0x5555555555555556L >>> 62);
  }

  static int firstOf(int edge) {
    return edge - place(edge);
  }

  /** Steps by 1, 1 or -2: the constant's digits, from the right. */
  static int next(int edge) {
    return edge + (0xE11 << 28 - 4 * place(edge) >> 28);
  }

  /** Steps by 2, -1 or -1. */
  static int previous(int edge) {
    return edge + (0xFF2 << 28 - 4 * place(edge) >> 28);
  }

  /** Names the edge between two vertices, either way round. The product spreads the hash codes. */
  private static long key(int a, int b) {
    return ((long) Math.min(a, b) << 32 | Math.max(a, b)) * 0x9e3779b97f4a7c15L;
  }

  double x(int vertex) {
    return xy[2 * vertex];
  }

  double y(int vertex) {
    return xy[2 * vertex + 1];
  }

  Vertex vertex(int vertex) {
    return new Vertex(x(vertex), y(vertex), z[vertex]);
  }

  int end(int edge) {
    return starts[next(edge)];
  }

  /** Returns the corner of a half-edge's triangle that faces it. */
  int apex(int edge) {
    return starts[previous(edge)];
  }

  Segment segment(int edge) {
    return new Segment(vertex(starts[edge]), vertex(end(edge)));
  }

  void fix(int a, int b) {
    fixed.add(key(a, b));
    fixedEnds.set(a);
    fixedEnds.set(b);
  }

  boolean isFixed(int edge) {
    return starts[edge] != GHOST
        && fixedEnds.get(starts[edge])
        && fixed.contains(key(starts[edge], end(edge)));
  }

  /** Returns one half of each fixed edge. */
  int[] fixedEdges() {
    return IntStream.range(0, size)
        .filter(edge -> isFixed(edge) && starts[edge] < end(edge))
        .toArray();
  }

  Points points(BitSet vertices) {
    Points points = new Points();
    vertices.stream().forEach(vertex -> points.add(x(vertex), y(vertex), z[vertex]));
    return points;
  }

  boolean isGhost(int triangle) {
    return (starts[3 * triangle] | starts[3 * triangle + 1] | starts[3 * triangle + 2]) < 0;
  }

  /** Returns the triangles that are not ghosts. */
  BitSet realTriangles() {
    BitSet real = new BitSet(size / 3);
    for (int triangle = 0; triangle < size / 3; triangle++) {
      real.set(triangle, !isGhost(triangle));
    }
    return real;
  }

  /** Returns the half-edge from a triangle's first corner in coordinate order. */
  int firstEdge(int triangle) {
    int edge = 3 * triangle;
    int least = precedes(starts[edge], starts[edge + 1]) ? edge : edge + 1;
    return precedes(starts[least], starts[edge + 2]) ? least : edge + 2;
  }

  /** A circle that is a little too wide, so as to allow for rounding. */
  record Circle(double x, double y, double radius) {}

  /**
   * Returns a circle round a triangle's circumcircle, which is infinite where rounding leaves a
   * doubt. It is the same however the mesh was built.
   */
  Circle circleAround(int triangle) {
    int edge = firstEdge(triangle);
    double x = x(starts[edge]);
    double y = y(starts[edge]);
    double bx = x(end(edge)) - x;
    double by = y(end(edge)) - y;
    double cx = x(apex(edge)) - x;
    double cy = y(apex(edge)) - y;
    double b = bx * bx + by * by;
    double c = cx * cx + cy * cy;
    double fourAreas = 2 * (bx * cy - by * cx);
    if (!(fourAreas > 1e-9 * (b + c))) {
      return new Circle(x, y, Double.POSITIVE_INFINITY);
    }
    double toX = (cy * b - by * c) / fourAreas;
    double toY = (bx * c - cx * b) / fourAreas;
    double rounding = 4 * Math.ulp(Math.abs(x) + Math.abs(y));
    return new Circle(x + toX, y + toY, 1.001 * Math.sqrt(toX * toX + toY * toY) + rounding);
  }

  boolean precedes(int a, int b) {
    return x(a) < x(b) || (x(a) == x(b) && y(a) < y(b));
  }

  boolean coincide(int a, int b) {
    return x(a) == x(b) && y(a) == y(b);
  }

  int orientation(int a, int b, int c) {
    return Predicates.orientation(x(a), y(a), x(b), y(b), x(c), y(c));
  }

  int inCircle(int a, int b, int c, int p) {
    return Predicates.inCircle(x(a), y(a), x(b), y(b), x(c), y(c), x(p), y(p));
  }

  /**
   * Returns 1 if p, which is across ab from c, is inside the circle of the triangle abc, or else
   * -1. Of four points on one circle, the last in coordinate order counts as just outside it, so
   * the diagonal avoids that one.
   */
  int sideOfCircle(int a, int b, int c, int p) {
    int side = inCircle(a, b, c, p);
    return side != 0 ? side : precedes(precedes(p, c) ? c : p, precedes(b, a) ? a : b) ? 1 : -1;
  }

  void link(int edge, int twin) {
    twins[edge] = twin;
    twins[twin] = edge;
  }

  void setTriangle(int firstEdge, int a, int b, int c) {
    starts[firstEdge] = a;
    starts[firstEdge + 1] = b;
    starts[firstEdge + 2] = c;
  }

  /**
   * Swaps the diagonal of two triangles. Afterwards {@code edge} is in one of them, and the
   * half-edge returned in the other.
   *
   * <pre>
   *       p               p
   *      / \             /|\
   *     a---b    to     a | b
   *      \ /             \|/
   *       d               d
   * </pre>
   *
   * @param edge from a to b
   */
  int flip(int edge) {
    int following = next(edge);
    int twin = twins[edge];
    int other = firstOf(twin);
    int toD = next(twin);
    int fromD = previous(twin);
    int p = apex(edge);
    int b = starts[following];
    int d = starts[fromD];
    int beyondAd = twins[toD];
    int beyondDb = twins[fromD];
    int beyondBp = twins[following];
    starts[following] = d;
    setTriangle(other, p, d, b);
    link(edge, beyondAd);
    link(following, other);
    link(other + 1, beyondDb);
    link(other + 2, beyondBp);
    return other + 1;
  }
}
