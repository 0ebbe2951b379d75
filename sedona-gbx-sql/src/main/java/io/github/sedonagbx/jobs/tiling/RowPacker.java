package io.github.sedonagbx.jobs.tiling;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.io.BoxFilter;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.RowFilter;
import io.github.sedonagbx.io.parquet.GeoColumn;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.MapProjections;
import io.github.sedonagbx.sedona.ProjJson;
import io.github.sedonagbx.tiling.Census;
import io.github.sedonagbx.tiling.FeaturePacker;
import io.github.sedonagbx.tiling.FlatGeometry;
import io.github.sedonagbx.tiling.Style;
import io.github.sedonagbx.tiling.WorldProjection;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * Turns one layer's rows into blocks of packed features.
 *
 * @param stored how a file holds the geometry; null if it is a GEOMETRY with its own SRID
 */
record RowPacker(
    List<Style> styles,
    int layer,
    StructType schema,
    int geometryOrdinal,
    @Nullable GeoColumn stored,
    @Nullable String crs,
    boolean spherical,
    RowProperties properties,
    RowFilter filter,
    @Nullable DegreeBox box,
    boolean skipBadData)
    implements Serializable {
  private static final int BLOCK_BYTES = 4 << 20;

  /** Packed features. A task's last block also has the census of all of them. */
  @DefaultSerializer(JavaSerializer.class) // Kryo cannot take a record apart.
  record Block(byte[] features, @Nullable Census census) implements Serializable {}

  /** Rows, with where the last one came from. */
  record Rows(Supplier<@Nullable InternalRow> next, LongSupplier number, Supplier<Object> source) {}

  Iterator<Block> pack(Rows rows) {
    return Lazy.of(new Run(rows)::nextBlock);
  }

  private final class Run {
    private final Rows rows;
    private final Census census = new Census(styles.size());
    private final FeaturePacker packer = new FeaturePacker(styles, layer, census);
    private final FeaturePacker.Properties read = new FeaturePacker.Properties();
    private final FlatGeometry geometry = new FlatGeometry();
    private final Predicate<InternalRow> matches = filter.on(schema);
    private final @Nullable BoxFilter boxFilter = box == null ? null : new BoxFilter(box);
    private final DataType geometryType = schema.apply(geometryOrdinal).dataType();
    private WorldProjection projection =
        stored != null
            ? stored.projection()
            : MapProjections.of(crs == null ? ProjJson.LON_LAT : crs, spherical);
    private int srid;
    private boolean finished;

    Run(Rows rows) {
      this.rows = rows;
    }

    @Nullable Block nextBlock() {
      if (finished) {
        return null;
      }
      while (packer.size() < BLOCK_BYTES && !finished) {
        InternalRow row = rows.next().get();
        finished = row == null;
        if (row != null && matches.test(row)) {
          add(row);
        }
      }
      return new Block(packer.takeBlock(), finished ? census : null);
    }

    private void add(InternalRow row) {
      if (row.isNullAt(geometryOrdinal)) {
        census.skip(Census.Skip.NULL);
        return;
      }
      try {
        readGeometry(row);
        if (geometry.isEmpty() || !geometry.isFinite()) {
          census.skip(geometry.isEmpty() ? Census.Skip.EMPTY : Census.Skip.NOT_FINITE);
        } else if (boxFilter == null || boxFilter.keeps(geometry, projection)) {
          properties.read(row, read);
          read.row = rows.number().getAsLong();
          packer.add(geometry, projection, read);
        }
      } catch (BadDataException e) {
        if (!skipBadData) {
          throw new BadDataException(e, "%s: %s", rows.source().get(), e.getMessage());
        }
        census.skip(Census.Skip.BAD_DATA);
      }
    }

    private void readGeometry(InternalRow row) {
      if (stored != null) {
        geometry.setWkb(stored.wkb(row, geometryOrdinal, geometryType));
        return;
      }
      byte[] bytes = row.getBinary(geometryOrdinal);
      Geometry value =
          geometryType instanceof BinaryType ? Geometries.parse(bytes) : Geometries.read(bytes);
      if (crs == null && value.getSRID() != srid) {
        srid = value.getSRID();
        projection = MapProjections.of(srid == 0 ? ProjJson.LON_LAT : "EPSG:" + srid, spherical);
      }
      geometry.set(value);
    }
  }
}
