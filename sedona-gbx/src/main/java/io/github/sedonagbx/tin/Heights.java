package io.github.sedonagbx.tin;

import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.geometry.Predicates;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Samples a surface at pixel centres, by scanning each triangle's rows: the cost is triangles plus
 * pixels, with no search. Heights are linear in a triangle, and NaN outside all.
 *
 * <p>Whether a centre is in a triangle, edges included, is decided exactly. A height on an edge
 * depends on that edge alone, so it is the same from either side, and in whichever tile or task it
 * is found.
 */
public final class Heights {
  /** A window of the grid's pixels, with their heights row by row. */
  public record Tile(int column, int row, int width, int height, double[] values) {
    /** Returns the square tile with that first pixel, cut off at the lattice's edges. */
    public static Tile at(
        SampleGrid lattice, int column, int row, int size, double @Nullable [] values) {
      int width = Math.min(size, lattice.width() - column);
      int height = Math.min(size, lattice.height() - row);
      return new Tile(
          column, row, width, height, values == null ? new double[width * height] : values);
    }

    /** Returns a Float64 raster, which takes over the values. */
    public Raster toRaster(PixelGrid whole, double noData) {
      Band band = new Band(PixelType.FLOAT64, values, noData);
      band.write(0, values.length, values, 0);
      return Raster.of(whole.window(column, row, width, height), band);
    }
  }

  /** One axis of the grid, mirrored if need be so that coordinates rise with the index. */
  private record Centres(double origin, double step, double perUnit, double sign, int size) {
    static Centres of(double origin, double step, int size) {
      return new Centres(
          origin * Math.signum(step), Math.abs(step), 1 / Math.abs(step), Math.signum(step), size);
    }

    double at(int index) {
      return origin + (index + 0.5) * step;
    }

    double index(double coordinate) {
      return (coordinate - origin) * perUnit - 0.5;
    }

    /** Returns the first index, within bounds, whose centre is at or after a coordinate. */
    int from(double coordinate, int min, int max) {
      int index = Math.max(min, Math.min(max, (int) index(coordinate)));
      while (index < max && at(index) < coordinate) {
        index++;
      }
      return index;
    }
  }

  /** An edge with its lower end first. */
  private static final class Edge {
    double ax;
    double ay;
    double az;
    double bx;
    double by;
    double bz;
    double xPerY;
    double zPerY;

    // Where it meets the current row, and on which side of it the centre that was last placed lies.
    double x;
    double z;
    int side;

    void reach(double y) {
      x = y == by ? bx : ax + (y - ay) * xPerY;
      z = y == by ? bz : az + (y - ay) * zPerY;
    }
  }

  private final Triangles surface;
  private final SampleGrid lattice;
  private final Mesh mesh;
  private final Centres columns;
  private final Centres rows;
  private final Edge whole = new Edge();
  private final Edge half = new Edge();

  public Heights(Triangles surface, SampleGrid lattice) {
    Georeference grid = lattice.georeference();
    this.lattice = lattice;
    this.surface = surface;
    this.mesh = surface.mesh;
    this.columns = Centres.of(grid.originX(), grid.scaleX(), lattice.width());
    this.rows = Centres.of(grid.originY(), grid.scaleY(), lattice.height());
  }

  /** Fills the gaps in one part of a tile with the heights of another, and returns it. */
  public static double[] overlay(double[] part, double[] other) {
    for (int i = 0; i < part.length; i++) {
      part[i] = Double.isNaN(part[i]) ? other[i] : part[i];
    }
    return part;
  }

  /** Returns the whole grid. */
  public Tile all() {
    return paint(Tile.at(lattice, 0, 0, Integer.MAX_VALUE, null), surface.members.stream());
  }

  /** Returns, one at a time, the square tiles of the grid that hold any height. */
  public Iterator<Tile> tiles(int size) {
    Map<Long, IntStream.Builder> byTile = new TreeMap<>();
    surface.members.stream()
        .forEach(
            triangle -> {
              Envelope box = new Envelope();
              for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
                box.expandToInclude(x(mesh.starts[edge]), y(mesh.starts[edge]));
              }
              int west = columns.from(box.getMinX(), 0, columns.size());
              int east = columns.from(Math.nextUp(box.getMaxX()), west, columns.size());
              int top = rows.from(box.getMinY(), 0, rows.size());
              int bottom = rows.from(Math.nextUp(box.getMaxY()), top, rows.size());
              for (long row = top / size;
                  west < east && top < bottom && row * size < bottom;
                  row++) {
                for (long column = west / size; column * size < east; column++) {
                  byTile
                      .computeIfAbsent(row * size << 32 | column * size, key -> IntStream.builder())
                      .add(triangle);
                }
              }
            });
    return Lazy.flatMap(
        byTile.entrySet().iterator(),
        entry -> {
          int column = entry.getKey().intValue();
          int row = (int) (entry.getKey() >> 32);
          Tile tile = paint(Tile.at(lattice, column, row, size, null), entry.getValue().build());
          return (DoubleStream.of(tile.values()).allMatch(Double::isNaN)
                  ? List.<Tile>of()
                  : List.of(tile))
              .iterator();
        });
  }

  private Tile paint(Tile tile, IntStream triangles) {
    Arrays.fill(tile.values(), Double.NaN);
    triangles.forEach(triangle -> paint(triangle, tile));
    return tile;
  }

  private double x(int vertex) {
    return mesh.x(vertex) * columns.sign();
  }

  private double y(int vertex) {
    return mesh.y(vertex) * rows.sign();
  }

  private void paint(int triangle, Tile tile) {
    int low = 3 * triangle;
    low = y(mesh.starts[low + 1]) < y(mesh.starts[low]) ? low + 1 : low;
    low = y(mesh.starts[3 * triangle + 2]) < y(mesh.starts[low]) ? 3 * triangle + 2 : low;
    int a = mesh.starts[low];
    boolean nextIsMiddle = y(mesh.end(low)) <= y(mesh.apex(low));
    int b = nextIsMiddle ? mesh.end(low) : mesh.apex(low);
    int c = nextIsMiddle ? mesh.apex(low) : mesh.end(low);
    int endRow = tile.row() + tile.height();
    int row = rows.from(y(a), tile.row(), endRow);
    if (row == endRow || rows.at(row) > y(c)) {
      return;
    }
    boolean wholeIsLeft = nextIsMiddle == (columns.sign() == rows.sign());
    Edge left = wholeIsLeft ? whole : half;
    Edge right = wholeIsLeft ? half : whole;
    set(whole, a, c);
    for (int part = 0; part < 2; part++) {
      set(half, part == 0 ? a : b, part == 0 ? b : c);
      for (; half.ay < half.by && row < endRow && rows.at(row) <= half.by; row++) {
        paintRow(row, left, right, tile);
      }
    }
  }

  private void set(Edge edge, int from, int to) {
    edge.ax = x(from);
    edge.ay = y(from);
    edge.az = mesh.z[from];
    edge.bx = x(to);
    edge.by = y(to);
    edge.bz = mesh.z[to];
    edge.xPerY = (edge.bx - edge.ax) / (edge.by - edge.ay);
    edge.zPerY = (edge.bz - edge.az) / (edge.by - edge.ay);
  }

  private void paintRow(int row, Edge left, Edge right, Tile tile) {
    double y = rows.at(row);
    int from = firstColumn(left, y, tile);
    int to = firstColumn(right, y, tile);
    double[] values = tile.values();
    int offset = (row - tile.row()) * tile.width() - tile.column();
    if (from < to) {
      // Along the row, not from the plane's equation, which a sliver makes worthless.
      double slope = right.x > left.x ? (right.z - left.z) / (right.x - left.x) : 0;
      values[offset + from] =
          left.side == 0
              ? left.z
              : left.z + slope * Math.max(0, Math.min(right.x - left.x, columns.at(from) - left.x));
      for (int column = from + 1; column < to; column++) {
        values[offset + column] = left.z + slope * (columns.at(column) - left.x);
      }
    }
    if (right.side == 0) {
      values[offset + to] = right.z;
    }
  }

  /** Returns the first column of the tile that is not left of an edge, and notes if it is on it. */
  private int firstColumn(Edge edge, double y, Tile tile) {
    edge.reach(y);
    int min = tile.column();
    int max = min + tile.width();
    double doubt = 1e-14 * (Math.abs(edge.ax) + Math.abs(edge.bx));
    int column = columns.from(edge.x - doubt, min, max);
    for (; column < max && columns.at(column) <= edge.x + doubt; column++) {
      edge.side = Predicates.orientation(edge.ax, edge.ay, edge.bx, edge.by, columns.at(column), y);
      if (edge.side <= 0) {
        return column;
      }
    }
    edge.side = -1;
    return column;
  }
}
