package io.github.sedonagbx.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds, exactly, the cells or pixels whose centre is inside a shape's polygons, as runs in order
 * of row and column. Runs are made on demand, in memory that depends only on the shape.
 *
 * <p>Rings may be wound either way. Overlapping polygons, and both lobes of a bow tie, are filled
 * once.
 */
public final class ScanlineFill {
  /** What becomes of a centre that lies on an edge. */
  public enum Border {
    /** It is outside. */
    EXCLUDED,
    /** It goes to the side of higher columns (or rows), so that neighbours share and miss none. */
    HALF_OPEN
  }

  // What happens at a column, in the two low bits of an event.
  private static final int WIND_UP = 0;
  private static final int WIND_DOWN = 1;
  private static final int BORDER_STARTS = 2;
  private static final int BORDER_ENDS = 3;

  /** An edge with its lower end first. */
  private record Edge(double ax, double ay, double bx, double by, int event, long firstRow) {}

  private final EdgeWalker grid;
  private final Border border;
  private final List<Edge> waiting = new ArrayList<>();
  private final List<Edge> active = new ArrayList<>();
  private long[] events = new long[16];
  private int eventCount;
  private int nextEvent;
  private int winding;
  private int borders;
  private long row = -1;
  private long from;
  private long to;

  public ScanlineFill(Shape shape, Axis columns, Axis rows, Border border) {
    this.grid = new EdgeWalker(columns, rows);
    this.border = border;
    for (int ring = 0; shape.dimension() == Shape.POLYGONS && ring < shape.pathCount(); ring++) {
      boolean reversed = (shape.doubledArea(ring) < 0) != shape.isHole(ring);
      for (int v = shape.start(ring); v < shape.end(ring); v++) {
        int w = shape.next(ring, v);
        boolean rises = shape.y(v) < shape.y(w);
        addEdge(shape, rises ? v : w, rises ? w : v, rises == reversed ? WIND_UP : WIND_DOWN);
      }
    }
    waiting.sort(Comparator.comparingLong(Edge::firstRow).reversed());
  }

  private void addEdge(Shape shape, int low, int high, int event) {
    long firstRow = firstCentreFrom(grid.rows(), shape.y(low));
    if (firstRow < grid.rows().size() && grid.rows().centre(firstRow) <= shape.y(high)) {
      waiting.add(
          new Edge(shape.x(low), shape.y(low), shape.x(high), shape.y(high), event, firstRow));
    }
  }

  private static long firstCentreFrom(Axis axis, double coordinate) {
    long index = Math.max(0, axis.indexOf(coordinate));
    return index < axis.size() && axis.centre(index) < coordinate ? index + 1 : index;
  }

  /** Gives all the remaining runs. */
  public void forEach(RunConsumer out) {
    while (next()) {
      out.accept(row, from, to);
    }
  }

  /** Moves to the next run, or returns false if there is none. */
  public boolean next() {
    do {
      from = -1;
      while (nextEvent < eventCount) {
        long column = events[nextEvent] >> 2;
        for (; nextEvent < eventCount && events[nextEvent] >> 2 == column; nextEvent++) {
          switch ((int) events[nextEvent] & 3) {
            case WIND_UP -> winding++;
            case WIND_DOWN -> winding--;
            case BORDER_STARTS -> borders++;
            default -> borders--;
          }
        }
        boolean inside = winding != 0 && borders == 0;
        if (inside && from < 0) {
          from = column;
        } else if (!inside && from >= 0) {
          to = column;
          return true;
        }
      }
    } while (nextRow());
    return false;
  }

  public long row() {
    return row;
  }

  /** Returns the run's first column. */
  public long from() {
    return from;
  }

  /** Returns the column after the run's last. */
  public long to() {
    return to;
  }

  private boolean nextRow() {
    if (active.isEmpty() && waiting.isEmpty()) {
      return false;
    }
    row = active.isEmpty() ? waiting.get(waiting.size() - 1).firstRow() : row + 1;
    while (!waiting.isEmpty() && waiting.get(waiting.size() - 1).firstRow() == row) {
      active.add(waiting.remove(waiting.size() - 1));
    }
    eventCount = 0;
    nextEvent = 0;
    double y = grid.rows().centre(row);
    for (Edge edge : active) {
      cross(edge, y);
    }
    Arrays.sort(events, 0, eventCount);
    double nextY =
        row + 1 < grid.rows().size() ? grid.rows().centre(row + 1) : Double.POSITIVE_INFINITY;
    active.removeIf(edge -> edge.by() < nextY);
    return true;
  }

  private void cross(Edge edge, double y) {
    Axis columns = grid.columns();
    if (edge.ay() == edge.by()) {
      exclude(
          firstCentreFrom(columns, Math.min(edge.ax(), edge.bx())),
          firstCentreFrom(columns, Math.nextUp(Math.max(edge.ax(), edge.bx()))));
      return;
    }
    long column = Math.max(0, grid.columnAt(edge.ax(), edge.ay(), edge.bx(), edge.by(), y));
    int side =
        column == columns.size()
            ? -1
            : Predicates.orientation(
                edge.ax(), edge.ay(), edge.bx(), edge.by(), columns.centre(column), y);
    if (y < edge.by()) {
      addEvent(side > 0 ? column + 1 : column, edge.event());
    }
    if (side == 0) {
      exclude(column, column + 1);
    }
  }

  private void exclude(long first, long end) {
    if (border == Border.EXCLUDED) {
      addEvent(first, BORDER_STARTS);
      addEvent(end, BORDER_ENDS);
    }
  }

  private void addEvent(long column, int kind) {
    if (eventCount == events.length) {
      events = Arrays.copyOf(events, 2 * eventCount);
    }
    events[eventCount++] = column << 2 | kind;
  }
}
