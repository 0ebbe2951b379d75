package io.github.sedonagbx.catalog.grids;

import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.grid.Cells;
import io.github.sedonagbx.grid.Chip;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.Tessellation;
import io.github.sedonagbx.sedona.StoredPoint;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** What the declarations of every grid share. */
final class GridCalls {
  static final String STEPS = "The number of steps, 0 or more. A diagonal step counts as one.";

  private GridCalls() {}

  static long cellOf(StoredPoint point, Level level) {
    if (point.isEmpty()) {
      return Grid.NONE;
    }
    level.grid().check(point.x(), point.y(), point.srid());
    return level.cellAt(point.x(), point.y());
  }

  /** Returns the ids, or refuses and names the generator to use instead. */
  static long[] array(Cells cells, Settings settings, String generator) {
    return cells.toArray(settings.limit(Setting.MAX_CELLS), "Use " + generator);
  }

  static <T> List<T> chips(
      Tessellation tessellation,
      boolean keepCore,
      Settings settings,
      String generator,
      Function<Chip, T> form) {
    return tessellation
        .toList(keepCore, settings.limit(Setting.MAX_CELLS), "Use " + generator)
        .stream()
        .map(form)
        .toList();
  }

  /**
   * Returns a square as JTS writes it. Its number formatting is slow, and whole numbers need none.
   */
  static String wkt(Geometry square) {
    StringJoiner text = new StringJoiner(", ", "POLYGON ((", "))");
    for (Coordinate corner : square.getCoordinates()) {
      if (corner.x != (int) corner.x || corner.y != (int) corner.y) {
        return square.toText();
      }
      text.add((int) corner.x + " " + (int) corner.y);
    }
    return text.toString();
  }
}
