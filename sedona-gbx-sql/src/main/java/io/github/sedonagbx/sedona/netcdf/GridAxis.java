package io.github.sedonagbx.sedona.netcdf;

import io.github.sedonagbx.error.BadDataException;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ucar.nc2.Variable;

/**
 * The evenly spaced pixel centres along one dimension of a variable.
 *
 * @param step negative if the coordinates fall
 */
record GridAxis(int count, double first, double step, boolean isEasting) {
  /** In pixels. It lets through Gaussian latitudes, and coordinates stored as floats. */
  private static final double MOST_UNEVENNESS = 0.1;

  private static final Set<String> LABELS = Set.of("axis", "units", "standard_name");
  private static final Pattern EASTING =
      Pattern.compile("(?i)x|lon|degrees?_?e(ast)?|(grid_)?longitude|projection_x_coordinate");

  static GridAxis of(Variable variable, int dimension) throws IOException {
    String name = variable.getDimension(dimension).getShortName();
    int count = variable.getShape(dimension);
    Variable coordinates =
        name == null ? null : variable.getParentGroup().findVariableOrInParent(name);
    if (coordinates == null || coordinates.getRank() != 1 || coordinates.getSize() != count) {
      throw new BadDataException("the dimension '%s' has no coordinates to place it.", name);
    } else if (count < 2) {
      throw new BadDataException(
          "the dimension '%s' needs two coordinates for a pixel size.", name);
    }
    Values values = new Values(coordinates);
    double[] centres = new double[count];
    values.decode(values.readStored(), 0, 1, centres);
    double step = (centres[count - 1] - centres[0]) / (count - 1);
    for (int i = 0; i < count; i++) {
      if (!(Math.abs(centres[0] + i * step - centres[i]) < MOST_UNEVENNESS * Math.abs(step))) {
        throw new BadDataException("the coordinates of '%s' are not evenly spaced.", name);
      }
    }
    Stream<String> labels =
        LABELS.stream().map(key -> coordinates.attributes().findAttributeString(key, ""));
    return new GridAxis(
        count,
        centres[0],
        step,
        Stream.concat(Stream.of(name), labels).anyMatch(EASTING.asMatchPredicate()));
  }

  double pixelSize() {
    return Math.abs(step);
  }

  double leastEdge() {
    return Math.min(first, first + (count - 1) * step) - pixelSize() / 2;
  }
}
