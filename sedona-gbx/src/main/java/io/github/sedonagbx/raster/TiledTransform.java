package io.github.sedonagbx.raster;

import io.github.sedonagbx.geometry.CoordinateTransform;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Stands in for a costly transform with a {@link Patch} for each square of a fixed grid, wherever
 * that is right to a hundred-millionth of a pixel. The squares do not depend on a raster's extent,
 * so every window of it gives a point the same place. Not thread-safe.
 */
public final class TiledTransform implements CoordinateTransform {
  private static final int PIXELS_ACROSS = 64;
  private static final double WORST_ERROR = 1e-8;

  private final CoordinateTransform exact;
  private final double side;
  private final Map<Square, Optional<Patch>> patches = new HashMap<>();

  private record Square(double column, double row) {}

  /** Takes the size of a pixel in the source's units. */
  public TiledTransform(CoordinateTransform exact, double pixel) {
    this.exact = exact;
    side = Math.scalb((double) PIXELS_ACROSS, Math.getExponent(pixel) + 1);
  }

  @Override
  public void apply(double[] xy, int count) {
    for (int at = 0, end; at < 2 * count; at = end) {
      Square square = new Square(Math.floor(xy[at] / side), Math.floor(xy[at + 1] / side));
      end = at + 2;
      while (end < 2 * count
          && Math.floor(xy[end] / side) == square.column
          && Math.floor(xy[end + 1] / side) == square.row) {
        end += 2;
      }
      Patch patch = patches.computeIfAbsent(square, this::fit).orElse(null);
      if (patch == null) {
        double[] part = Arrays.copyOfRange(xy, at, end);
        exact.apply(part, part.length / 2);
        System.arraycopy(part, 0, xy, at, part.length);
      } else {
        interpolate(patch, square, xy, at, end);
      }
    }
  }

  private void interpolate(Patch patch, Square square, double[] xy, int from, int to) {
    double selected = Double.NaN;
    for (int at = from; at < to; at += 2) {
      if (xy[at + 1] != selected) {
        selected = xy[at + 1];
        patch.selectRow(selected / side - square.row);
      }
      double across = xy[at] / side - square.column;
      xy[at] = patch.u(across);
      xy[at + 1] = patch.v(across);
    }
  }

  private Optional<Patch> fit(Square square) {
    Patch patch = Patch.unitSquare();
    double[] xy =
        patch.samples(
            new Georeference(
                (square.column - 0.5) * side, side, 0, (square.row - 0.5) * side, 0, side));
    exact.apply(xy, Patch.POINTS);
    patch.fit(xy);
    double across = DoubleStream.of(patch.steps()).map(Math::abs).max().orElseThrow();
    return Optional.of(patch)
        .filter(fit -> fit.error() <= WORST_ERROR * across / (2 * PIXELS_ACROSS));
  }
}
