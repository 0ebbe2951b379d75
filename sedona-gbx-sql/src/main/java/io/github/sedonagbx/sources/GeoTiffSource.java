package io.github.sedonagbx.sources;

import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.sedona.Rasters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** {@code format("gtiff_gbx")}: GeoTIFFs as rows of windows, and rows as GeoTIFFs. */
public final class GeoTiffSource
    implements TableProvider,
        org.apache.spark.sql.sources.CreatableRelationProvider,
        DataSourceRegister {
  @Override
  public String shortName() {
    return "gtiff_gbx";
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    Platform.requireGeoTools(shortName());
    return new StructType()
        .add("source", DataTypes.StringType, false)
        .add("tile", Rasters.type(), false)
        .add("tile_x", DataTypes.IntegerType, false)
        .add("tile_y", DataTypes.IntegerType, false);
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return new WindowTable(schema, options);
  }

  @Override
  public org.apache.spark.sql.sources.BaseRelation createRelation(
      org.apache.spark.sql.SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> options,
      Dataset<Row> rows) {
    try {
      GeoTiffFolderWriter.write(
          rows, mode, new GeoTiffOptions(new CaseInsensitiveStringMap(Interop.javaMap(options))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new org.apache.spark.sql.sources.BaseRelation() {
      @Override
      public org.apache.spark.sql.SQLContext sqlContext() {
        return context;
      }

      @Override
      public StructType schema() {
        return new StructType();
      }
    };
  }

  @SuppressWarnings("deprecation") // Tables must still have schema(), though it is deprecated.
  private record WindowTable(StructType schema, Map<String, String> given) implements SupportsRead {
    @Override
    public String name() {
      return "gtiff_gbx";
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
      return new GeoTiffScan(schema, new GeoTiffOptions(new CaseInsensitiveStringMap(given)));
    }
  }
}
