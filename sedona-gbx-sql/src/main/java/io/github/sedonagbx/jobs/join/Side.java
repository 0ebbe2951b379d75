package io.github.sedonagbx.jobs.join;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.xxhash64;

import io.github.sedonagbx.catalyst.Plans;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.join.JoinChips;
import io.github.sedonagbx.grid.join.SizeProfile;
import io.github.sedonagbx.sedona.Geometries;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import scala.Tuple2;

/**
 * A table of geometries on its way to being chips. A chip carries none of its row's columns, only a
 * 128-bit hash of the geometry, by which the rows are joined back. So a wide row or a huge polygon
 * is never copied for each cell, and nothing depends on row order or on which attempt of a task
 * ran.
 */
final class Side {
  /** Above this many chips, a geometry is shared out among tasks by bands of rows. */
  private static final double CHIPS_PER_TASK = 50_000;

  private record Key(long hash, long check) {}

  private record Band(Key key, byte[] geometry, int index, int of) {
    /** Kryo, which Sedona recommends, cannot write records. */
    Tuple2<long[], byte[]> pack() {
      return new Tuple2<>(new long[] {key.hash(), key.check(), index, of}, geometry);
    }

    static Band unpack(Tuple2<long[], byte[]> packed) {
      long[] numbers = packed._1();
      return new Band(
          new Key(numbers[0], numbers[1]), packed._2(), (int) numbers[2], (int) numbers[3]);
    }
  }

  private final String prefix;
  private final Dataset<Row> keyed;
  private final JavaRDD<Band> geometries;
  private final SizeProfile profile;

  Side(String name, Dataset<Row> table, String column) {
    prefix = "__gbx_" + name + "_";
    Column geometry = Plans.geometryColumn("GridJoin", table, column);
    keyed =
        table
            .withColumn(prefix + "row_hash", xxhash64(geometry))
            .withColumn(prefix + "row_check", xxhash64(lit(1), geometry));
    // The shuffle brings equal geometries together, and is read twice in place of the source.
    geometries =
        Plans.rows(
                keyed
                    .select(col(prefix + "row_hash"), col(prefix + "row_check"), geometry)
                    .repartition(col(prefix + "row_hash")))
            .filter(row -> !row.isNullAt(2))
            .map(row -> new Band(new Key(row.getLong(0), row.getLong(1)), row.getBinary(2), 0, 1));
    profile =
        geometries.treeAggregate(
            new SizeProfile(),
            (sizes, whole) -> sizes.add(Geometries.read(whole.geometry())),
            SizeProfile::merge);
  }

  SizeProfile profile() {
    return profile;
  }

  /** Returns one of the columns of {@link #chips}: cell, chip, hash or check. */
  Column column(String name) {
    return col(prefix + name);
  }

  /**
   * Returns the chips of each distinct geometry. Those off the grid have the cell {@link
   * Grid#NONE}.
   */
  Dataset<Row> chips(Level level, boolean forShapes, Settings settings) {
    JavaRDD<Band> work =
        geometries.mapPartitions(
            rows -> {
              Set<Key> seen = new HashSet<>();
              return Lazy.flatMap(
                  rows,
                  whole -> (seen.add(whole.key()) ? List.of(whole) : List.<Band>of()).iterator());
            });
    int tasks = Math.max(work.getNumPartitions(), work.context().defaultParallelism());
    if (profile.mostChips(level) > CHIPS_PER_TASK) {
      work =
          work.flatMap(whole -> bands(whole, level, tasks))
              .mapToPair(
                  band ->
                      new Tuple2<>(
                          Math.floorMod(band.key().hash(), tasks) + band.index(), band.pack()))
              .partitionBy(new HashPartitioner(tasks))
              .values()
              .map(Band::unpack);
    }
    JavaRDD<Row> rows =
        work.mapPartitions(
            bands -> {
              JoinChips maker = forShapes ? JoinChips.forShapes(level) : JoinChips.forPoints(level);
              return Lazy.flatMap(bands, band -> rows(band, maker, level.grid(), settings));
            });
    return keyed
        .sparkSession()
        .createDataFrame(
            rows,
            new StructType()
                .add(prefix + "cell", DataTypes.LongType, false)
                .add(prefix + "chip", DataTypes.BinaryType, false)
                .add(prefix + "hash", DataTypes.LongType, false)
                .add(prefix + "check", DataTypes.LongType, false)
                .add(prefix + "west", DataTypes.DoubleType, false)
                .add(prefix + "south", DataTypes.DoubleType, false)
                .add(prefix + "east", DataTypes.DoubleType, false)
                .add(prefix + "north", DataTypes.DoubleType, false));
  }

  /** Whether a point is in the box of a chip's geometry. In a crowded cell few are. */
  Column boxHolds(Column x, Column y) {
    return x.between(column("west"), column("east"))
        .and(y.between(column("south"), column("north")));
  }

  /** Spark would copy a BINARY chip for every point that is tested against it, but not a STRING. */
  Dataset<Row> readInPlace(Dataset<Row> chips) {
    return chips.withColumn(prefix + "chip", column("chip").cast(DataTypes.StringType));
  }

  private static Iterator<Band> bands(Band whole, Level level, int most) {
    double cells =
        JoinChips.forPoints(level)
            .reach(Geometries.read(whole.geometry()).getEnvelopeInternal())
            .size();
    int count = (int) Math.min(most, Math.ceil(cells / CHIPS_PER_TASK));
    return Lazy.range(count, index -> new Band(whole.key(), whole.geometry(), (int) index, count));
  }

  private static Iterator<Row> rows(Band band, JoinChips maker, Grid grid, Settings settings) {
    Geometry geometry = Geometries.read(band.geometry());
    Envelope box = geometry.getEnvelopeInternal();
    return Lazy.map(
        chips(geometry, band, maker, grid, settings),
        entry ->
            RowFactory.create(
                entry.cell(),
                entry.chip(),
                band.key().hash(),
                band.key().check(),
                box.getMinX(),
                box.getMinY(),
                box.getMaxX(),
                box.getMaxY()));
  }

  private static Iterator<JoinChips.Entry> chips(
      Geometry geometry, Band band, JoinChips maker, Grid grid, Settings settings) {
    try {
      grid.check(geometry);
    } catch (BadDataException e) {
      if (settings.badDataIsNull()) {
        return Collections.emptyIterator();
      }
      throw new GbxException("GridJoin: " + e.getMessage(), e);
    }
    Iterator<JoinChips.Entry> beyond =
        Stream.ofNullable(band.index() == 0 ? maker.offTheGrid(geometry) : null).iterator();
    return Lazy.flatMap(
        List.of(maker.of(geometry, band.index(), band.of()), beyond).iterator(),
        entries -> entries);
  }

  /** Returns the table with the columns that {@link #matchesRow} needs. */
  Dataset<Row> rows() {
    return keyed;
  }

  double rowBytes() {
    return profile.geometryBytes() + (double) profile.count() * keyed.schema().defaultSize();
  }

  /**
   * The check is not written as an equality, so that Spark keeps its faster table of single longs.
   */
  Column matchesRow() {
    return column("hash")
        .equalTo(column("row_hash"))
        .and(column("check").bitwiseXOR(column("row_check")).equalTo(0L));
  }

  Dataset<Row> withoutWorkColumns(Dataset<Row> joined) {
    return joined.drop(
        Stream.of(
                "cell",
                "chip",
                "hash",
                "check",
                "west",
                "south",
                "east",
                "north",
                "row_hash",
                "row_check")
            .map(name -> prefix + name)
            .toArray(String[]::new));
  }
}
