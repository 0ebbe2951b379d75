package io.github.sedonagbx.jobs.join;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;

import io.github.sedonagbx.catalyst.ArgumentTypes;
import io.github.sedonagbx.catalyst.Plans;
import io.github.sedonagbx.catalyst.PointSources;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.Quadbin;
import io.github.sedonagbx.grid.join.JoinChip;
import io.github.sedonagbx.grid.join.JoinChips;
import io.github.sedonagbx.grid.join.SizeProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Joins two tables where their geometries intersect, through the cells of a grid. It gives exactly
 * the pairs of an {@code ST_Intersects} join, each once, with the left table's columns and then the
 * right's.
 *
 * <pre>{@code
 * GridJoin.points(addresses, "geom").to(wards, "geometry").grid("bng").inner()
 * }</pre>
 *
 * <p>{@link #inner} and {@link #left} read the geometries that become chips, to choose a
 * resolution; the join itself is lazy. Those tables are read again by the join, so they must not
 * change between.
 */
public final class GridJoin {
  /** Spark estimates a table's bytes, often of compressed files, but seldom its rows. */
  private static final double BYTES_PER_POINT = 12;

  private static final double MOST_POINTS_PER_SHAPE = 100_000;

  private enum On {
    BNG(NationalGrid.BRITISH),
    IRISH(NationalGrid.IRISH),
    QUADBIN(Quadbin.GRID);

    @SuppressWarnings("ImmutableEnumChecker") // Each is an enum constant.
    final Grid grid;

    On(Grid grid) {
      this.grid = grid;
    }

    Stream<? extends Level> levels() {
      return grid instanceof NationalGrid national
          ? national.levels().stream()
          : IntStream.rangeClosed(0, Quadbin.MAX_ZOOM).mapToObj(grid::level);
    }
  }

  private final Dataset<Row> left;
  private final List<String> leftColumns;
  private final boolean leftIsPoints;
  private @Nullable Dataset<Row> right;
  private String rightColumn = "";
  private @Nullable On on;
  private @Nullable String resolution;

  private GridJoin(Dataset<Row> left, boolean leftIsPoints, String... leftColumns) {
    this.left = left;
    this.leftIsPoints = leftIsPoints;
    this.leftColumns = List.of(leftColumns);
  }

  /** Starts a join of points. Any other geometry in the column is bad data. */
  public static GridJoin points(Dataset<Row> table, String geometryColumn) {
    Plans.geometryColumn("GridJoin", table, geometryColumn);
    return new GridJoin(table, true, geometryColumn);
  }

  /** Starts a join of points that are held as two numbers, which saves building geometries. */
  public static GridJoin points(Dataset<Row> table, String xColumn, String yColumn) {
    return new GridJoin(table, true, xColumn, yColumn);
  }

  /** Starts a join of polygons, lines or any mix of geometries. */
  public static GridJoin shapes(Dataset<Row> table, String geometryColumn) {
    return new GridJoin(table, false, geometryColumn);
  }

  /** Sets the right table, of polygons or any other geometries. */
  public GridJoin to(Dataset<Row> table, String geometryColumn) {
    right = table;
    rightColumn = geometryColumn;
    return this;
  }

  /** Sets the grid: bng, irish or quadbin. Without this, the right table's SRID decides. */
  public GridJoin grid(String name) {
    on = ArgumentTypes.choice(On.class, name);
    return this;
  }

  /**
   * Sets the resolution, such as {@code "1km"}, in place of the one that is estimated to be
   * fastest.
   */
  public GridJoin resolution(String size) {
    resolution = size;
    return this;
  }

  /** Sets the resolution by its index or zoom. */
  public GridJoin resolution(int index) {
    return resolution(Integer.toString(index));
  }

  /** Returns a row for each pair that intersects. */
  public Dataset<Row> inner() {
    return join("inner");
  }

  /** As {@link #inner}, and a row with NULLs for each left row that has no pair. */
  public Dataset<Row> left() {
    return join("left");
  }

  private Dataset<Row> join(String kind) {
    if (right == null) {
      throw new BadArgumentException(
          "GridJoin: there is no right table. Call to(table, geometryColumn).");
    }
    Side target = new Side("right", right, rightColumn);
    On grid = on != null ? on : gridOf(target.profile());
    Settings settings = Settings.of(left.sparkSession());
    boolean mayBroadcast =
        left.sparkSession().sessionState().conf().autoBroadcastJoinThreshold() >= 0;
    double room =
        mayBroadcast ? (double) settings.limit(Setting.JOIN_MAX_BROADCAST_BYTES).max() : -1;
    Dataset<Row> matched =
        leftIsPoints
            ? matchPoints(target, grid, kind, settings, room)
            : matchShapes(target, grid, kind, settings, room);
    return target.withoutWorkColumns(
        matched.join(hinted(target.rows(), target.rowBytes() <= room), target.matchesRow(), kind));
  }

  /** A merge join spills, and Spark's adaptive execution splits its crowded partitions. */
  private static Dataset<Row> hinted(Dataset<Row> table, boolean fits) {
    return table.hint(fits ? "broadcast" : "merge");
  }

  private Dataset<Row> matchPoints(
      Side target, On grid, String kind, Settings settings, double room) {
    SizeProfile sizes = target.profile();
    double points =
        Math.min(
            Plans.estimatedBytes(left) / BYTES_PER_POINT,
            MOST_POINTS_PER_SHAPE * (double) sizes.count());
    Level level = choose(grid, candidate -> sizes.costWithPoints(candidate, points, room));
    Optional<Dataset<Row>> unbuilt =
        leftColumns.size() == 1
            ? PointSources.addTo(left, leftColumns.get(0), grid.grid.srid())
            : Optional.empty();
    List<Column> point =
        (unbuilt.isPresent() ? PointSources.COLUMNS : leftColumns)
            .stream().map(name -> col(name)).toList();
    String function = grid == On.QUADBIN && point.size() == 2 ? "pointascell" : "joincell";
    Column cell =
        call_function(
            "gbx_" + grid.name().toLowerCase(Locale.ROOT) + "_" + function,
            Stream.concat(point.stream(), Stream.of(lit(level.resolution())))
                .toArray(Column[]::new));
    Column inside =
        call_function(
            "gbx_chip_intersects",
            Stream.concat(Stream.of(target.column("chip")), point.stream()).toArray(Column[]::new));
    if (point.size() == 2) {
      inside = target.boxHolds(point.get(0), point.get(1)).and(inside);
    }
    return unbuilt
        .orElse(left)
        .join(
            hinted(
                target.readInPlace(target.chips(level, false, settings)),
                sizes.chipBytes(level) <= room),
            coalesce(cell, lit(Grid.NONE)).equalTo(target.column("cell")).and(inside),
            kind)
        .drop(PointSources.COLUMNS.toArray(String[]::new));
  }

  private Dataset<Row> matchShapes(
      Side target, On grid, String kind, Settings settings, double room) {
    Side source = new Side("left", left, leftColumns.get(0));
    Level level =
        choose(grid, candidate -> target.profile().costWithShapes(candidate, source.profile()));
    UDF3<byte[], byte[], Long, Boolean> meet =
        (a, b, cell) -> JoinChip.of(a).meets(JoinChip.of(b), JoinChips.bounds(level, cell));
    Dataset<Row> pairs =
        source
            .chips(level, true, settings)
            .join(
                hinted(
                    target.chips(level, true, settings), target.profile().chipBytes(level) <= room),
                source
                    .column("cell")
                    .equalTo(target.column("cell"))
                    .and(
                        udf(meet, DataTypes.BooleanType)
                            .apply(
                                source.column("chip"),
                                target.column("chip"),
                                source.column("cell"))))
            .select(
                source.column("hash"),
                source.column("check"),
                target.column("hash"),
                target.column("check"))
            .distinct();
    return source.withoutWorkColumns(source.rows().join(pairs, source.matchesRow(), kind));
  }

  private Level choose(On grid, ToDoubleFunction<Level> cost) {
    if (resolution == null) {
      return grid.levels().min(Comparator.comparingDouble(cost)).orElseThrow();
    } else if (grid.grid instanceof NationalGrid national) {
      return national.level(resolution);
    } else if (!resolution.matches("-?\\d{1,9}")) {
      throw new BadArgumentException(
          "GridJoin: '%s' is not a quadbin resolution, which is a zoom.", resolution);
    }
    return grid.grid.level(Integer.parseInt(resolution));
  }

  /** Values alone never decide: the same numbers are places on every grid. */
  private static On gridOf(SizeProfile sizes) {
    return Stream.of(On.values())
        .filter(on -> sizes.srids().contains(on.grid.srid()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadArgumentException(
                    "GridJoin: the right table's SRIDs, %s, name no grid. Call grid(\"bng\"),"
                        + " grid(\"irish\") or, for longitude and latitude, grid(\"quadbin\"); use"
                        + " ST_Transform first for any other system.",
                    sizes.srids()));
  }
}
