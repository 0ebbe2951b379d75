package io.github.sedonagbx.jobs.tiling;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.geometry.Mercator;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.h3.H3;
import io.github.sedonagbx.jobs.raster.RasterToGrid;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.tiling.TileRules;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.io.WKBWriter;
import scala.Tuple2;

/**
 * Draws binned cells as a map. At zooms where they would be too small to see, they are rolled up
 * into the cells of coarser resolutions. A median cannot be rolled up, so those have none.
 */
public final class CellLayers implements AutoCloseable {
  private static final String LAYER = "cells";
  private static final double LEAST_CELLS_ACROSS_A_TILE = 64;
  private static final int FEWEST_CELLS = 100;

  @DefaultSerializer(JavaSerializer.class) // Kryo cannot take a record apart.
  private record Key(String source, int band, long id) implements Serializable {}

  /** Its values are in the order of {@link Statistic}; those not known are NaN. */
  @DefaultSerializer(JavaSerializer.class) // Kryo cannot take a record apart.
  private record Cell(Key key, double[] values) implements Serializable {
    double get(Statistic statistic) {
      return values[statistic.ordinal()];
    }
  }

  private final SparkSession spark;
  private final List<Statistic> shown;
  private final CellGrid finest;
  private final boolean textIds;
  private final JavaRDD<Cell> cells;

  /** The plan's cells must have the statistics that {@link #needed} gives for those shown. */
  public CellLayers(SparkSession spark, RasterToGrid.Plan plan, List<Statistic> shown) {
    this.spark = spark;
    this.shown = shown;
    finest = plan.grid();
    textIds = plan.cells().schema().apply("cellID").dataType() instanceof StringType;
    CellGrid grid = finest;
    List<String> columns = List.of(plan.cells().columns());
    int[] places =
        Stream.of(Statistic.values())
            .mapToInt(statistic -> columns.indexOf(statistic.toString()))
            .toArray();
    cells =
        plan.cells()
            .javaRDD()
            .map(row -> cell(row, grid, places))
            .persist(StorageLevel.DISK_ONLY());
  }

  /** Returns the statistics that the cells must have for some to be shown at every zoom. */
  public static Statistic[] needed(List<Statistic> shown) {
    Stream<Statistic> more =
        shown.contains(Statistic.STDDEV) ? Stream.of(Statistic.VARIANCE) : Stream.empty();
    return Stream.of(shown.stream(), Stream.of(Statistic.WEIGHT, Statistic.MEAN), more)
        .flatMap(some -> some)
        .distinct()
        .toArray(Statistic[]::new);
  }

  private static Cell cell(Row row, CellGrid grid, int[] places) {
    long id = row.get(2) instanceof String text ? national(grid).parse(text) : row.getLong(2);
    return new Cell(
        new Key(row.getString(0), row.getInt(1), id),
        IntStream.of(places)
            .mapToDouble(i -> i < 0 ? Double.NaN : ((Number) row.get(i)).doubleValue())
            .toArray());
  }

  private static NationalGrid national(CellGrid grid) {
    return (NationalGrid) ((CellGrid.Squares) grid).level().grid();
  }

  /** Gives the tiler one layer, made of each resolution at its own zooms. */
  public Tiler addTo(Tiler tiler) {
    double count = (double) cells.count();
    CellGrid grid = finest;
    JavaRDD<Cell> level = cells;
    int lastZoom = Math.min(TileRules.MAX_ZOOM, firstZoom(finest) + 1);
    tiler.maxZoom(lastZoom);
    for (CellGrid coarser : coarser(finest)) {
      int firstZoom = firstZoom(grid);
      if (firstZoom == 0
          || count * finest.areaSquareMetres(0) / coarser.areaSquareMetres(0) < FEWEST_CELLS) {
        break;
      } else if (firstZoom <= lastZoom) {
        tiler.layer(layer(level, grid).zooms(firstZoom, lastZoom));
        lastZoom = firstZoom - 1;
      }
      level = rollUp(level, grid, coarser);
      grid = coarser;
    }
    return tiler.layer(layer(level, grid).zooms(0, lastZoom));
  }

  /** Returns the first zoom at which a cell on the equator is 8 screen pixels wide. */
  private static int firstZoom(CellGrid grid) {
    double tiles =
        Mercator.WORLD_METRES / Math.sqrt(grid.areaSquareMetres(0)) / LEAST_CELLS_ACROSS_A_TILE;
    return Math.max(0, Math.min(TileRules.MAX_ZOOM, Math.getExponent(Math.nextDown(tiles)) + 1));
  }

  private static List<CellGrid> coarser(CellGrid grid) {
    Stream<CellGrid> all;
    if (!(grid instanceof CellGrid.Squares squares)) {
      all = IntStream.range(0, grid.resolution()).mapToObj(CellGrid.Hexagons::new);
    } else if (squares.level().grid() instanceof NationalGrid national) {
      all = national.levels().stream().map(CellGrid.Squares::new);
    } else {
      all =
          IntStream.range(0, grid.resolution())
              .mapToObj(zoom -> new CellGrid.Squares(squares.level().grid().level(zoom)));
    }
    return all.filter(other -> other.edgeMetres() > grid.edgeMetres())
        .sorted(Comparator.comparingDouble(CellGrid::edgeMetres))
        .toList();
  }

  private static JavaRDD<Cell> rollUp(JavaRDD<Cell> cells, CellGrid grid, CellGrid coarser) {
    JavaPairRDD<Key, Cell> byParent =
        cells.keyBy(
            cell -> new Key(cell.key.source, cell.key.band, parent(cell.key.id, grid, coarser)));
    return byParent.groupByKey().map(CellLayers::pool);
  }

  private static long parent(long id, CellGrid grid, CellGrid coarser) {
    if (coarser instanceof CellGrid.Squares squares) {
      Coordinate centre = grid.centre(id);
      return squares.level().cellAt(centre.x, centre.y);
    }
    return H3.library().cellToParent(id, coarser.resolution());
  }

  /** Adds the children in order of id, so that the last digit is the same on every run. */
  private static Cell pool(Tuple2<Key, Iterable<Cell>> family) {
    List<Cell> children = new ArrayList<>();
    family._2().forEach(children::add);
    children.sort(Comparator.comparingLong(child -> child.key.id));
    Function<Statistic, DoubleStream> each =
        statistic -> children.stream().mapToDouble(child -> child.get(statistic));
    double weight = each.apply(Statistic.WEIGHT).sum();
    double mean =
        children.stream()
                .mapToDouble(child -> child.get(Statistic.WEIGHT) * child.get(Statistic.MEAN))
                .sum()
            / weight;
    double variance =
        children.stream()
                .mapToDouble(
                    child ->
                        child.get(Statistic.WEIGHT)
                            * (child.get(Statistic.VARIANCE)
                                + Math.pow(child.get(Statistic.MEAN) - mean, 2)))
                .sum()
            / weight;
    ToDoubleFunction<Statistic> pooled =
        statistic ->
            switch (statistic) {
              case COUNT, WEIGHT, SUM -> each.apply(statistic).sum();
              case MIN -> each.apply(statistic).min().orElseThrow();
              case MAX -> each.apply(statistic).max().orElseThrow();
              case MEAN -> mean;
              case VARIANCE -> variance;
              case STDDEV -> Math.sqrt(variance);
              case MEDIAN -> Double.NaN;
            };
    return new Cell(family._1(), Stream.of(Statistic.values()).mapToDouble(pooled).toArray());
  }

  private TileLayer layer(JavaRDD<Cell> level, CellGrid grid) {
    StructType schema =
        StructType.fromDDL("geometry BINARY, source STRING, band INT")
            .add("cellID", textIds ? "STRING" : "BIGINT");
    for (Statistic statistic : shown) {
      schema = schema.add(statistic.toString(), statistic == Statistic.COUNT ? "BIGINT" : "DOUBLE");
    }
    List<Statistic> statistics = shown;
    boolean text = textIds;
    return TileLayer.of(
            LAYER,
            spark.createDataFrame(level.map(cell -> row(cell, grid, text, statistics)), schema))
        .geometryColumn("geometry")
        .crs("EPSG:" + grid.srid())
        .sphericalEdges(grid instanceof CellGrid.Hexagons);
  }

  private static Row row(Cell cell, CellGrid grid, boolean textId, List<Statistic> shown) {
    List<Coordinate> ring = new ArrayList<>(grid.corners(cell.key.id));
    ring.add(ring.get(0));
    byte[] wkb =
        new WKBWriter().write(Shapes.factory(0).createPolygon(ring.toArray(Coordinate[]::new)));
    List<@Nullable Object> values =
        new ArrayList<>(
            List.of(
                wkb,
                cell.key.source,
                cell.key.band,
                textId ? national(grid).format(cell.key.id) : (Object) cell.key.id));
    for (Statistic statistic : shown) {
      double value = cell.get(statistic);
      values.add(
          Double.isNaN(value)
              ? null
              : statistic == Statistic.COUNT ? (Object) (long) value : (Object) value);
    }
    return RowFactory.create(values.toArray());
  }

  @Override
  public void close() {
    cells.unpersist(false);
  }
}
