package io.github.sedonagbx.jobs.tin;

import static org.apache.spark.sql.functions.col;

import io.github.sedonagbx.catalyst.Plans;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.sedona.Rasters;
import io.github.sedonagbx.tin.Boxes;
import io.github.sedonagbx.tin.Breaklines;
import io.github.sedonagbx.tin.Heights;
import io.github.sedonagbx.tin.SampleGrid;
import io.github.sedonagbx.tin.Segment;
import io.github.sedonagbx.tin.Survey;
import io.github.sedonagbx.tin.Triangles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/**
 * Triangulates more points than one row or one machine holds. The result is exactly that of {@code
 * gbx_st_triangulate(points, breaklines)} on them all, however they are partitioned.
 *
 * <pre>{@code
 * Tin.of(ground, "geom").breaklines(streams, "geom").maxEdge(50).rasterTiles(1.0)
 * }</pre>
 *
 * <p>Asking for a result reads the points once, to check and divide them, and brings the breaklines
 * to the driver. The result is lazy, and reads the points once more.
 */
public final class Tin {
  private static final long POINTS_PER_BOX = 1_000_000;
  private static final long FEWEST_POINTS_PER_BOX = 50_000;
  private static final int MOST_BOXES = 1 << 16;
  private static final long PIXELS_PER_TASK = 1 << 22;

  private final Dataset<Row> points;
  private final Batch.Reader reader;
  private @Nullable Dataset<Row> breaklines;
  private double maxEdge = Double.POSITIVE_INFINITY;
  private double noData = Band.COMPUTED_NO_DATA;
  private int tileSize = 512;
  private int partitions;
  private int srid;
  private long leftOut;

  private record Surface(JavaRDD<Triangles> parts, Envelope box, int srid) {}

  private Tin(Dataset<Row> points, Batch.Reader reader) {
    this.points = points;
    this.reader = reader;
  }

  /** Starts from a column of points, or multipoints, with Z. */
  public static Tin of(Dataset<Row> points, String geometryColumn) {
    return new Tin(
        points.select(Plans.geometryColumn("Tin", points, geometryColumn)), Batch::readPoint);
  }

  /** Starts from three columns of numbers. */
  public static Tin of(Dataset<Row> points, String xColumn, String yColumn, String zColumn) {
    return new Tin(
        points.select(
            Stream.of(xColumn, yColumn, zColumn)
                .map(name -> col(name).cast("double"))
                .toArray(Column[]::new)),
        Batch::readNumbers);
  }

  /** Sets the lines, or polygons, with Z that must appear as edges. */
  public Tin breaklines(Dataset<Row> lines, String geometryColumn) {
    breaklines = lines.select(Plans.geometryColumn("Tin", lines, geometryColumn));
    return this;
  }

  /** Leaves out triangles with a longer edge, in plan, so that gaps are not bridged. */
  public Tin maxEdge(double length) {
    maxEdge = positive("maxEdge", length);
    return this;
  }

  /**
   * Sets the number of boxes, which is rounded up to a power of two. By default each has up to 1M
   * points.
   */
  public Tin partitions(int count) {
    partitions = (int) positive("partitions", count);
    return this;
  }

  /** Sets the SRID of input that has none. */
  public Tin srid(int epsgCode) {
    srid = epsgCode;
    return this;
  }

  /** Sets the side of a raster tile in pixels, 512 by default. */
  public Tin tileSize(int pixels) {
    tileSize = (int) positive("tileSize", pixels);
    return this;
  }

  /** Sets the value of pixels that are in no triangle, -9999 by default. */
  public Tin noData(double value) {
    noData = value;
    return this;
  }

  private static double positive(String name, double value) {
    if (!(value > 0)) {
      throw new BadArgumentException("Tin: %s is %s, but must be more than 0.", name, value);
    }
    return value;
  }

  /**
   * Returns how many input rows the last result left out as NULL, empty or, if so set, bad data.
   */
  public long leftOut() {
    return leftOut;
  }

  /** Returns a row for each triangle: {@code triangle GEOMETRY}. */
  public Dataset<Row> triangles() {
    Surface surface = surface();
    int outputSrid = surface.srid();
    return points
        .sparkSession()
        .createDataFrame(
            surface
                .parts()
                .flatMap(
                    part ->
                        Lazy.map(
                            part.polygons(outputSrid), triangle -> RowFactory.create(triangle))),
            new StructType().add("triangle", Geometries.TYPE, false));
  }

  /**
   * As {@link #rasterTiles(double, double, double, double, int, int)}, for square pixels on
   * multiples of their size.
   */
  public Dataset<Row> rasterTiles(double pixelSize) {
    positive("pixelSize", pixelSize);
    Surface surface = surface();
    double west = Math.floor(surface.box().getMinX() / pixelSize);
    double north = Math.ceil(surface.box().getMaxY() / pixelSize);
    double width = Math.max(1, Math.ceil(surface.box().getMaxX() / pixelSize) - west);
    double height = Math.max(1, north - Math.floor(surface.box().getMinY() / pixelSize));
    if (Math.max(width, height) > Integer.MAX_VALUE) {
      throw new BadArgumentException(
          "Tin: pixels of %s make a grid of %.0f x %.0f. Use larger ones.",
          pixelSize, width, height);
    }
    return tiles(
        surface,
        new SampleGrid(
            Georeference.northUp(west * pixelSize, north * pixelSize, pixelSize, pixelSize),
            (int) width,
            (int) height));
  }

  /**
   * Returns the Float64 heights of a north-up grid as tiles, counted from its north-west corner:
   * {@code tile_x INT, tile_y INT, tile RASTER}. Tiles without any height are left out.
   */
  public Dataset<Row> rasterTiles(
      double xmin, double ymin, double xmax, double ymax, int width, int height) {
    SampleGrid lattice = SampleGrid.inBox(xmin, ymin, xmax, ymax, width, height);
    return tiles(surface(), lattice);
  }

  private Dataset<Row> tiles(Surface surface, SampleGrid lattice) {
    Platform.requireGeoTools("Tin.rasterTiles");
    int size = tileSize;
    double missing = noData;
    Canvas.checkSize(
        size,
        size,
        Double.BYTES,
        Settings.of(points.sparkSession()).limit(Setting.MAX_RASTER_BYTES));
    PixelGrid grid = lattice.in(GeoToolsCrs.of(surface.srid()));
    int tasks =
        (int)
            Math.min(
                grid.pixelCount() / PIXELS_PER_TASK + 1, 16L * surface.parts().getNumPartitions());
    JavaRDD<Row> rows =
        surface
            .parts()
            .flatMapToPair(
                part ->
                    Lazy.map(
                        new Heights(part, lattice).tiles(size),
                        tile ->
                            new Tuple2<>(new Tuple2<>(tile.column(), tile.row()), tile.values())))
            .combineByKey(
                first -> first,
                Heights::overlay,
                Heights::overlay,
                new HashPartitioner(tasks),
                false,
                null)
            .map(
                entry -> {
                  Heights.Tile tile =
                      Heights.Tile.at(lattice, entry._1()._1(), entry._1()._2(), size, entry._2());
                  return RowFactory.create(
                      tile.column() / size,
                      tile.row() / size,
                      Rasters.toSedona(tile.toRaster(grid, missing)));
                });
    return points
        .sparkSession()
        .createDataFrame(
            rows,
            new StructType()
                .add("tile_x", DataTypes.IntegerType, false)
                .add("tile_y", DataTypes.IntegerType, false)
                .add("tile", Rasters.type(), false));
  }

  private Surface surface() {
    JavaRDD<Batch> batches = Batch.read(points, "points", reader);
    Census census = batches.treeAggregate(new Census(), Census::add, Census::merge);
    List<Segment> segments = new ArrayList<>();
    if (breaklines != null) {
      JavaRDD<Batch> lines = Batch.read(breaklines, "breaklines", Batch::readBreakline);
      Census drawn = lines.treeAggregate(new Census(), Census::add, Census::merge);
      Settings.of(points.sparkSession())
          .limit(Setting.TIN_MAX_BREAKLINE_SEGMENTS)
          .check((double) drawn.segments(), "breakline segments", "Simplify the lines");
      census.merge(drawn);
      lines
          .map(batch -> Segment.pack(batch.survey().segments()))
          .collect()
          .forEach(packed -> segments.addAll(Segment.unpack(packed)));
    }
    leftOut = census.leftOut();
    if (leftOut > 0) {
      LoggerFactory.getLogger(Tin.class)
          .warn("Left out {} rows that are NULL, empty or bad data.", leftOut);
    }
    long busy =
        Math.min(batches.context().defaultParallelism(), census.points() / FEWEST_POINTS_PER_BOX);
    long wanted =
        Math.min(
            MOST_BOXES,
            partitions > 0 ? partitions : Math.max(busy, census.points() / POINTS_PER_BOX + 1));
    Boxes boxes = census.boxes(Long.SIZE - Long.numberOfLeadingZeros(wanted - 1));
    double longest = maxEdge;
    return new Surface(
        DividedSurface.of(batches, Breaklines.of(segments, 0).noded(), boxes)
            .map(part -> part.noLongerThan(longest)),
        census.box(),
        Survey.commonSrid(census.srid(), srid));
  }
}
