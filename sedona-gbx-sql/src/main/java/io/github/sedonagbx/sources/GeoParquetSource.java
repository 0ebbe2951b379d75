package io.github.sedonagbx.sources;

import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.io.BoxFilter;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.RowFilter;
import io.github.sedonagbx.io.parquet.GeoColumn;
import io.github.sedonagbx.io.parquet.GeoParquet;
import io.github.sedonagbx.io.parquet.ParquetRows;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.tiling.FlatGeometry;
import io.github.sedonagbx.tiling.WorldProjection;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.PrunedFilteredScan;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** {@code format("geoparquet_gbx")}: the tiler's input layer, as a DataFrame. */
public final class GeoParquetSource implements DataSourceRegister, RelationProvider {
  @Override
  public String shortName() {
    return "geoparquet_gbx";
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context, scala.collection.immutable.Map<String, String> parameters) {
    Platform.check();
    CaseInsensitiveStringMap options = new CaseInsensitiveStringMap(Interop.javaMap(parameters));
    Configuration conf = context.sparkSession().sessionState().newHadoopConfWithOptions(parameters);
    DegreeBox box = options.containsKey("bbox") ? DegreeBox.parse(options.get("bbox")) : null;
    try {
      List<InputFile> files =
          InputFiles.expand(
              Stream.ofNullable(options.get("path")).toList(),
              options.get("filesFrom"),
              GeoParquet.EXTENSIONS,
              conf);
      return new Relation(
          context,
          new GeoParquet(files, conf, options.get("geometryColumn"), options.get("crs")),
          conf,
          box);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Relation extends BaseRelation implements PrunedFilteredScan {
    private final SQLContext context;
    private final GeoParquet data;
    private final Configuration conf;
    private final @Nullable DegreeBox box;

    Relation(SQLContext context, GeoParquet data, Configuration conf, @Nullable DegreeBox box) {
      this.context = context;
      this.data = data;
      this.conf = conf;
      this.box = box;
    }

    @Override
    public SQLContext sqlContext() {
      return context;
    }

    @Override
    public StructType schema() {
      String geometry = data.geometry().name();
      return DataTypes.createStructType(
          Stream.of(data.schema().fields())
              .map(
                  field ->
                      field.name().equals(geometry)
                          ? DataTypes.createStructField(geometry, Geometries.TYPE, true)
                          : field)
              .toList());
    }

    @Override
    public boolean needConversion() {
      return false;
    }

    @Override
    @SuppressWarnings(
        "unchecked") // Without conversion, Spark expects its own rows under this type.
    public RDD<Row> buildScan(String[] columns, Filter[] filters) {
      GeoColumn geometry = data.geometry();
      Set<String> needed = new HashSet<>(List.of(columns));
      if (box != null) {
        needed.add(geometry.name());
      }
      JavaSparkContext spark = JavaSparkContext.fromSparkContext(context.sparkContext());
      List<Filter> pushed =
          Stream.of(filters)
              .filter(
                  filter ->
                      Stream.of(filter.v2references())
                          .noneMatch(path -> path[0].equals(geometry.name())))
              .toList();
      GeoParquet.Scan scan;
      try {
        scan = data.scan(needed, box, RowFilter.ALL, pushed, spark.defaultParallelism());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Projection projection =
          new Projection(
              scan.schema(),
              List.of(columns),
              geometry,
              box,
              Settings.of(context.sparkSession()).badDataIsNull());
      Broadcast<SerializableConfiguration> shared =
          spark.broadcast(new SerializableConfiguration(conf));
      RDD<?> rows =
          spark
              .parallelize(scan.tasks(), scan.tasks().size())
              .flatMap(task -> projection.rows(new ParquetRows(task, shared.value().value())))
              .rdd();
      return (RDD<Row>) rows;
    }
  }

  /** Drops the rows outside the box, and puts the columns in the query's order. */
  private record Projection(
      StructType read,
      List<String> wanted,
      GeoColumn geometry,
      @Nullable DegreeBox box,
      boolean badDataIsNull)
      implements Serializable {
    Iterator<InternalRow> rows(ParquetRows rows) {
      int[] ordinals = wanted.stream().mapToInt(read::fieldIndex).toArray();
      int geometryOrdinal = List.of(read.fieldNames()).indexOf(geometry.name());
      Predicate<InternalRow> inBox = inBox(geometryOrdinal);
      return Lazy.of(
          () -> {
            for (InternalRow row = rows.next(); row != null; row = rows.next()) {
              InternalRow found = row;
              if (orNull(rows, () -> inBox.test(found)) instanceof Boolean keep && keep) {
                Object[] values = new Object[ordinals.length];
                Arrays.setAll(
                    values,
                    i ->
                        found.isNullAt(ordinals[i])
                            ? null
                            : ordinals[i] == geometryOrdinal
                                ? orNull(rows, () -> geometry(found, geometryOrdinal))
                                : InternalRow.copyValue(
                                    found.get(ordinals[i], read.apply(ordinals[i]).dataType())));
                return new GenericInternalRow(values);
              }
            }
            return null;
          });
    }

    private Predicate<InternalRow> inBox(int ordinal) {
      if (box == null) {
        return row -> true;
      }
      BoxFilter filter = new BoxFilter(box);
      FlatGeometry flat = new FlatGeometry();
      WorldProjection projection = geometry.projection();
      return row ->
          !row.isNullAt(ordinal)
              && filter.keeps(
                  flat.setWkb(geometry.wkb(row, ordinal, read.apply(ordinal).dataType())),
                  projection);
    }

    private byte[] geometry(InternalRow row, int ordinal) {
      Geometry parsed =
          Geometries.parse(geometry.wkb(row, ordinal, read.apply(ordinal).dataType()));
      parsed.setSRID(geometry.srid());
      return Geometries.serialize(parsed);
    }

    private @Nullable Object orNull(ParquetRows rows, Supplier<Object> value) {
      try {
        return value.get();
      } catch (BadDataException e) {
        if (badDataIsNull) {
          return null;
        }
        throw new BadDataException(e, "%s: %s", rows.file(), e.getMessage());
      }
    }
  }
}
