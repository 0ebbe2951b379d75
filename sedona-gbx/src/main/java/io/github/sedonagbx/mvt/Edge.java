package io.github.sedonagbx.mvt;

/**
 * A step between two grid points. Each is packed in a positive {@code long} that sorts by x and
 * then y.
 *
 * @param weight how many more rings run along it forwards than backwards
 */
record Edge(long from, long to, int weight) implements Comparable<Edge> {
  static final long STEP_IN_X = 1L << 32;
  private static final int BIAS = 1 << 30;

  static long point(int x, int y) {
    return (long) (x + BIAS) << 32 | (y + BIAS);
  }

  static int x(long point) {
    return (int) (point >> 32) - BIAS;
  }

  static int y(long point) {
    return (int) point - BIAS;
  }

  /** Returns the step turned, if need be, to run from its lesser point to its greater. */
  static Edge rising(long from, long to, int weight) {
    return from < to ? new Edge(from, to, weight) : new Edge(to, from, -weight);
  }

  long dx() {
    return (long) x(to) - x(from);
  }

  long dy() {
    return (long) y(to) - y(from);
  }

  /** Positive if the point lies on the side where a shell's inside would be. */
  long side(long point) {
    return dx() * (y(point) - y(from)) - dy() * (x(point) - x(from));
  }

  /** Whether its line, drawn on both ways, meets the step between two points. */
  boolean lineMeets(long a, long b) {
    return Long.signum(side(a)) * Long.signum(side(b)) <= 0;
  }

  /** Whether a point is on its line, or on the side that its rings wind round less. */
  boolean leavesOut(long point) {
    return Long.signum(side(point)) * weight <= 0;
  }

  /** Returns its length along the axis on which it is longer. */
  long steps() {
    return Math.max(Math.abs(dx()), Math.abs(dy()));
  }

  /** Returns the point some steps along, rounded down. */
  long pointAt(long step) {
    return point(
        x(from) + (int) Math.floorDiv(dx() * step, steps()),
        y(from) + (int) Math.floorDiv(dy() * step, steps()));
  }

  /** Grows as a point moves in this edge's direction. */
  long progress(long point) {
    return dx() * (x(point) - x(from)) + dy() * (y(point) - y(from));
  }

  int top() {
    return Math.min(y(from), y(to));
  }

  int bottom() {
    return Math.max(y(from), y(to));
  }

  /** A pixel owns the corner with its least x and y, and no other, as rounding does. */
  boolean meetsPixel(long centre) {
    long side = 2 * side(centre);
    return (Math.abs(side) < dx() + Math.abs(dy()) || side == dx() - dy())
        && y(centre) >= top()
        && y(centre) <= bottom()
        && x(centre) >= x(from)
        && x(centre) <= x(to);
  }

  /** Orders rising edges by their start, then by their slope, then by their length. */
  @Override
  public int compareTo(Edge other) {
    if (from != other.from) {
      return Long.compare(from, other.from);
    }
    long side = other.side(to);
    return side != 0 ? Long.signum(side) : Long.compare(to, other.to);
  }
}
