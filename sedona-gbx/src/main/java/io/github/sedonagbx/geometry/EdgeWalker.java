package io.github.sedonagbx.geometry;

/**
 * Finds, exactly, the cells that hold a point of a segment. A cell owns its low edges. Cells off
 * the grid are left out and cost nothing; the rest cost one step for each row.
 */
public record EdgeWalker(Axis columns, Axis rows) {
  /** Walks every point, segment or ring edge of a shape. A cell may be given more than once. */
  public void walk(Shape shape, RunConsumer out) {
    for (int path = 0; path < shape.pathCount(); path++) {
      int end = shape.dimension() == Shape.LINES ? shape.end(path) - 1 : shape.end(path);
      for (int a = shape.start(path); a < end; a++) {
        int b = shape.dimension() == Shape.POINTS ? a : shape.next(path, a);
        walk(shape.x(a), shape.y(a), shape.x(b), shape.y(b), out);
      }
    }
  }

  /** Gives one run for each row that the segment reaches, in rising order. */
  public void walk(double ax, double ay, double bx, double by, RunConsumer out) {
    if (ay > by) {
      walk(bx, by, ax, ay, out);
      return;
    }
    long firstRow = rows.indexOf(ay);
    long lastRow = rows.indexOf(by);
    long entry = columns.indexOf(ax);
    for (long row = firstRow; row <= lastRow; row++) {
      long nextEntry =
          row == lastRow ? columns.indexOf(bx) : columnAt(ax, ay, bx, by, rows.edge(row + 1));
      // Leaving through a corner towards higher columns, it never is in the corner's column here.
      boolean corner =
          row < lastRow
              && nextEntry > entry
              && Predicates.orientation(ax, ay, bx, by, columns.edge(nextEntry), rows.edge(row + 1))
                  == 0;
      long exit = corner ? nextEntry - 1 : nextEntry;
      long from = Math.max(0, Math.min(entry, exit));
      long to = Math.min(columns.size(), Math.max(entry, exit) + 1);
      if (from < to && row >= 0 && row < rows.size()) {
        out.accept(row, from, to);
      }
      entry = nextEntry;
    }
  }

  /** Returns the column, from -1 to the count of them, in which a rising segment reaches y. */
  long columnAt(double ax, double ay, double bx, double by, double y) {
    long column = columns.indexOf(ax + (y - ay) * (bx - ax) / (by - ay));
    while (column >= 0 && Predicates.orientation(ax, ay, bx, by, columns.edge(column), y) < 0) {
      column--;
    }
    while (column < columns.size()
        && Predicates.orientation(ax, ay, bx, by, columns.edge(column + 1), y) >= 0) {
      column++;
    }
    return column;
  }
}
