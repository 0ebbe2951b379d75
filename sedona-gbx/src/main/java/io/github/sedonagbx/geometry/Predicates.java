package io.github.sedonagbx.geometry;

/**
 * Exact tests on points. Each tries plain arithmetic with a bound on its error, and computes
 * without rounding only when that leaves the sign in doubt.
 */
public final class Predicates {
  private static final double ORIENTATION_ERROR = 3.4e-16;
  private static final double IN_CIRCLE_ERROR = 1.2e-15;

  private Predicates() {}

  /** Returns 1 if c is to the left of the line from a to b (with y up), -1 if right, 0 if on it. */
  public static int orientation(double ax, double ay, double bx, double by, double cx, double cy) {
    double left = (bx - ax) * (cy - ay);
    double right = (by - ay) * (cx - ax);
    double determinant = left - right;
    double error = ORIENTATION_ERROR * (Math.abs(left) + Math.abs(right));
    if (Math.abs(determinant) > error) {
      return determinant > 0 ? 1 : -1;
    }
    return error == 0 ? 0 : exactOrientation(ax, ay, bx, by, cx, cy);
  }

  private static int exactOrientation(
      double ax, double ay, double bx, double by, double cx, double cy) {
    if (bx == cx && by == cy) {
      return 0;
    }
    return new ExactSum()
        .addProduct(ax, by)
        .addProduct(-ay, bx)
        .addProduct(bx, cy)
        .addProduct(-by, cx)
        .addProduct(cx, ay)
        .addProduct(-cy, ax)
        .sign();
  }

  /** Whether p lies on the closed segment from a to b. */
  public static boolean onSegment(
      double ax, double ay, double bx, double by, double px, double py) {
    return px >= Math.min(ax, bx)
        && px <= Math.max(ax, bx)
        && py >= Math.min(ay, by)
        && py <= Math.max(ay, by)
        && orientation(ax, ay, bx, by, px, py) == 0;
  }

  /** Whether the closed segments ab and cd share a point. Either may have no length. */
  public static boolean segmentsMeet(
      double ax, double ay, double bx, double by, double cx, double cy, double dx, double dy) {
    return Math.max(ax, bx) >= Math.min(cx, dx)
        && Math.max(cx, dx) >= Math.min(ax, bx)
        && Math.max(ay, by) >= Math.min(cy, dy)
        && Math.max(cy, dy) >= Math.min(ay, by)
        && orientation(ax, ay, bx, by, cx, cy) * orientation(ax, ay, bx, by, dx, dy) <= 0
        && orientation(cx, cy, dx, dy, ax, ay) * orientation(cx, cy, dx, dy, bx, by) <= 0;
  }

  /** Returns 1 if p is inside a ring, -1 if outside and 0 if on it, by the even-odd rule. */
  public static int locate(Shape shape, int ring, double px, double py) {
    boolean inside = false;
    int end = shape.end(ring);
    for (int a = end - 1, b = shape.start(ring); b < end; a = b++) {
      double ay = shape.y(a);
      double by = shape.y(b);
      if ((ay > py) != (by > py)) {
        int side = orientation(shape.x(a), ay, shape.x(b), by, px, py);
        if (side == 0) {
          return 0;
        }
        inside ^= (side > 0) == (by > ay);
      } else if (by == py && onSegment(shape.x(a), ay, shape.x(b), by, px, py)) {
        return 0;
      }
    }
    return inside ? 1 : -1;
  }

  /**
   * Returns 1 if p is inside the circle through a, b, c (anticlockwise), -1 if outside, 0 if on it.
   */
  public static int inCircle(
      double ax, double ay, double bx, double by, double cx, double cy, double px, double py) {
    double adx = ax - px;
    double ady = ay - py;
    double bdx = bx - px;
    double bdy = by - py;
    double cdx = cx - px;
    double cdy = cy - py;
    double aLift = adx * adx + ady * ady;
    double bLift = bdx * bdx + bdy * bdy;
    double cLift = cdx * cdx + cdy * cdy;
    double determinant =
        aLift * (bdx * cdy - cdx * bdy)
            + bLift * (cdx * ady - adx * cdy)
            + cLift * (adx * bdy - bdx * ady);
    // Never less than the sum of the terms' sizes, and cheaper to find.
    double magnitude = aLift * bLift + cLift * (aLift + bLift);
    if (Math.abs(determinant) > IN_CIRCLE_ERROR * magnitude) {
      return (int) (Double.doubleToRawLongBits(determinant) >> 63) | 1; // The sign, with no branch.
    }
    return exactInCircle(determinant, ax, ay, bx, by, cx, cy, px, py);
  }

  /** Whether a - b is exact, and a whole multiple of the last place of {@code rounder}. */
  private static boolean isShort(double a, double b, double rounder) {
    double difference = a - b;
    return a - difference == b
        && b + difference == a
        && difference + rounder - rounder == difference;
  }

  private static int exactInCircle(
      double estimate,
      double ax,
      double ay,
      double bx,
      double by,
      double cx,
      double cy,
      double px,
      double py) {
    // Gridded points come here for every square.
    if (isRectangle(ax, ay, bx, by, cx, cy, px, py)
        || isRectangle(bx, by, cx, cy, ax, ay, px, py)
        || isRectangle(cx, cy, ax, ay, bx, by, px, py)) {
      return 0;
    }
    // And for other circles of a lattice, whose differences have 12 bits or so: then nothing was
    // rounded.
    double largest =
        Math.max(
            Math.max(Math.abs(ax - px), Math.abs(ay - py)),
            Math.max(
                Math.max(Math.abs(bx - px), Math.abs(by - py)),
                Math.max(Math.abs(cx - px), Math.abs(cy - py))));
    double rounder = Math.ulp(largest) * 0x1.8p93;
    if (isShort(ax, px, rounder)
        && isShort(ay, py, rounder)
        && isShort(bx, px, rounder)
        && isShort(by, py, rounder)
        && isShort(cx, px, rounder)
        && isShort(cy, py, rounder)) {
      return (int) Math.signum(estimate);
    }
    ExactSum[] x = {
      ExactSum.difference(ax, px), ExactSum.difference(bx, px), ExactSum.difference(cx, px)
    };
    ExactSum[] y = {
      ExactSum.difference(ay, py), ExactSum.difference(by, py), ExactSum.difference(cy, py)
    };
    ExactSum determinant = new ExactSum();
    for (int i = 0; i < 3; i++) {
      int j = (i + 1) % 3;
      int k = (i + 2) % 3;
      determinant.addProduct(
          1,
          new ExactSum().addProduct(1, x[i], x[i]).addProduct(1, y[i], y[i]),
          new ExactSum().addProduct(1, x[j], y[k]).addProduct(-1, x[k], y[j]));
    }
    return determinant.sign();
  }

  /** Whether a, b, c, d in that order are the corners of an upright rectangle. */
  private static boolean isRectangle(
      double ax, double ay, double bx, double by, double cx, double cy, double dx, double dy) {
    return (ax == bx && by == cy && cx == dx && dy == ay)
        || (ay == by && bx == cx && cy == dy && dx == ax);
  }
}
