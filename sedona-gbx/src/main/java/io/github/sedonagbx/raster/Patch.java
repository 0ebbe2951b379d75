package io.github.sedonagbx.raster;

/**
 * A bicubic stand-in for a costly map from pixel centres to a plane, over one rectangle of pixels,
 * with a measure of how far off it is. It takes 22 exact points, however many pixels there are.
 */
public final class Patch {
  /** The points that {@link #fit} asks for: 4 x 4 nodes, then the checks. */
  public static final int POINTS = 22;

  /** A patch this small costs less to transform whole than to fit. */
  private static final int SMALLEST = 64;

  private static final int SIDE = 256;
  private static final double[] NODES = {0, 0.25, 0.75, 1};

  // The middles of the sides, where the next term peaks, and two points near its other peaks,
  // placed
  // unevenly so that no period can hide between the samples.
  private static final double[] CHECKS = {.5, 0, .5, 1, 0, .5, 1, .5, .1057, .1213, .8741, .8943};

  public final int column;
  public final int row;
  public final int width;
  public final int height;

  /** For u and then v, and for each power across, the cubic down the patch. */
  private final double[] coefficients = new double[32];

  /** The row that was last selected: u's cubic in the column offset, then v's. */
  private final double[] across = new double[8];

  private double error;

  /** What a user of patches does with each. */
  public interface Worker {
    /** Fits the patch and uses it, or returns false to have it split. */
    boolean interpolate(Patch patch);

    /** Takes a patch too small to be worth fitting. */
    void exactly(Patch patch);
  }

  private Patch(int column, int row, int width, int height) {
    this.column = column;
    this.row = row;
    this.width = width;
    this.height = height;
  }

  /** Returns a patch whose offsets run from 0 to 1, between the centres of 2 x 2 pixels. */
  static Patch unitSquare() {
    return new Patch(0, 0, 2, 2);
  }

  /** Covers a rectangle of pixels with patches, halving those that the worker turns down. */
  public static void cover(int width, int height, Worker worker) {
    for (int row = 0; row < height; row += SIDE) {
      for (int column = 0; column < width; column += SIDE) {
        new Patch(column, row, Math.min(SIDE, width - column), Math.min(SIDE, height - row))
            .offer(worker);
      }
    }
  }

  private void offer(Worker worker) {
    if (width * height <= SMALLEST) {
      worker.exactly(this);
    } else if (!worker.interpolate(this)) {
      int left = width > height ? width / 2 : 0;
      int top = width > height ? 0 : height / 2;
      new Patch(column, row, left > 0 ? left : width, top > 0 ? top : height).offer(worker);
      new Patch(column + left, row + top, width - left, height - top).offer(worker);
    }
  }

  /** Returns the world positions that are to be mapped exactly and given to {@link #fit}. */
  public double[] samples(Georeference georeference) {
    double[] xy = new double[2 * POINTS];
    for (int point = 0; point < POINTS; point++) {
      double x = column + 0.5 + spanX() * (point < 16 ? NODES[point % 4] : CHECKS[2 * point - 32]);
      double y = row + 0.5 + spanY() * (point < 16 ? NODES[point / 4] : CHECKS[2 * point - 31]);
      xy[2 * point] = georeference.x(x, y);
      xy[2 * point + 1] = georeference.y(x, y);
    }
    return xy;
  }

  private int spanX() {
    return Math.max(1, width - 1);
  }

  private int spanY() {
    return Math.max(1, height - 1);
  }

  /** Takes the mapped samples. */
  public void fit(double[] uv) {
    for (int axis = 0; axis < 2; axis++) {
      for (int node = 0; node < 16; node++) {
        coefficients[16 * axis + node % 4 * 4 + node / 4] = uv[2 * node + axis];
      }
      for (int i = 0; i < 4; i++) {
        toPowers(16 * axis + i, 4, spanX());
      }
      for (int i = 0; i < 4; i++) {
        toPowers(16 * axis + 4 * i, 1, spanY());
      }
    }
    error = 0;
    for (int point = 16; point < POINTS; point++) {
      selectRow(spanY() * CHECKS[2 * point - 31]);
      double x = spanX() * CHECKS[2 * point - 32];
      error =
          Math.max(
              error, Math.max(Math.abs(u(x) - uv[2 * point]), Math.abs(v(x) - uv[2 * point + 1])));
    }
  }

  /** Replaces four values at the nodes with the coefficients of their cubic in pixels. */
  private void toPowers(int at, int step, double span) {
    double[] c = coefficients;
    double a = c[at + step] - c[at];
    double b = c[at + 2 * step] - c[at];
    double d = c[at + 3 * step] - c[at];
    c[at + step] = (8 * a - 8 * b / 3 + d) / span;
    c[at + 2 * step] = (-56 * a + 40 * b - 16 * d) / 3 / (span * span);
    c[at + 3 * step] = (32 * a - 32 * b + 16 * d) / 3 / (span * span * span);
  }

  /**
   * Returns three times the worst miss in u or v. NaN, which fails every test, if a sample had
   * none.
   */
  public double error() {
    return 3 * error;
  }

  /** Chooses the row, from the patch's top, that the methods below run along. */
  public void selectRow(double y) {
    double[] c = coefficients;
    for (int i = 0; i < 8; i++) {
      across[i] = c[4 * i] + y * (c[4 * i + 1] + y * (c[4 * i + 2] + y * c[4 * i + 3]));
    }
  }

  /** Returns u at a column, from the patch's left. */
  public double u(double x) {
    return across[0] + x * (across[1] + x * (across[2] + x * across[3]));
  }

  public double v(double x) {
    return across[4] + x * (across[5] + x * (across[6] + x * across[7]));
  }

  /** Fills {@code out} with u (axis 0) or v (axis 1) at each of the columns. */
  public void along(int axis, double[] columns, double[] out) {
    double a = across[4 * axis];
    double b = across[4 * axis + 1];
    double c = across[4 * axis + 2];
    double d = across[4 * axis + 3];
    for (int i = 0; i < width; i++) {
      out[i] = a + columns[i] * (b + columns[i] * (c + columns[i] * d));
    }
  }

  /** Returns b such that, over n pixels of the row, u and v stay within b·n² of their chords. */
  public double bend() {
    double u = Math.abs(across[2]) + 3 * width * Math.abs(across[3]);
    double v = Math.abs(across[6]) + 3 * width * Math.abs(across[7]);
    return Math.max(u, v) / 4;
  }

  /** Returns how far u and v move for a step right and a step down, at the patch's middle. */
  public double[] steps() {
    return steps(spanX() / 2.0, spanY() / 2.0);
  }

  /** Returns a little more than u or v differ between any pixel's centre and its corners. */
  public double halfPixel() {
    double most = 0;
    for (int at = 0; at < 16; at++) {
      double[] steps = steps(spanX() * NODES[at % 4], spanY() * NODES[at / 4]);
      most =
          Math.max(
              most,
              Math.max(
                  Math.abs(steps[0]) + Math.abs(steps[2]),
                  Math.abs(steps[1]) + Math.abs(steps[3])));
    }
    return 0.55 * most;
  }

  private double[] steps(double x, double y) {
    selectRow(y + 0.5);
    double[] steps = {u(x + 0.5) - u(x - 0.5), v(x + 0.5) - v(x - 0.5), u(x), v(x)};
    selectRow(y - 0.5);
    steps[2] -= u(x);
    steps[3] -= v(x);
    return steps;
  }
}
