package io.github.sedonagbx.catalog;

import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Rasters;
import io.github.sedonagbx.testing.TestRasters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Values at and beyond the edges of each SQL type, in Catalyst's form, by a label. */
final class AwkwardValues {
  private static final double[] NUMBERS = {
    0,
    -1,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MAX_VALUE,
    -Double.MAX_VALUE,
    Double.MIN_VALUE,
    1e-9,
    1e15
  };
  private static final List<String> SHAPES =
      List.of(
          "POINT EMPTY",
          "LINESTRING EMPTY",
          "POLYGON EMPTY",
          "MULTIPOINT EMPTY",
          "MULTIPOLYGON EMPTY",
          "GEOMETRYCOLLECTION EMPTY",
          "GEOMETRYCOLLECTION (POINT EMPTY, POLYGON EMPTY, POINT (1 1))",
          "LINESTRING (1 1, 1 1)",
          "POLYGON ((1 1, 2 2, 3 3, 1 1))",
          "POLYGON ((0 0, 9 9, 9 0, 0 9, 0 0))",
          "POLYGON ((-1e300 -1e300, 1e300 -1e300, 0 1e300, -1e300 -1e300))");

  private AwkwardValues() {}

  /** Returns values of the type, some of them made from an ordinary one, which may be null. */
  static Map<String, Object> of(DataType type, Object ordinary) {
    Map<String, Object> values = new LinkedHashMap<>();
    Consumer<Object> add = value -> values.put(value.toString(), value);
    values.put("NULL", null);
    if (type instanceof IntegerType) {
      Stream.of(0, -1, 1, 31, 65536, Integer.MIN_VALUE, Integer.MAX_VALUE).forEach(add);
    } else if (type instanceof LongType) {
      Stream.of(0L, -1L, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE).forEach(add);
    } else if (type instanceof DoubleType) {
      DoubleStream.of(NUMBERS).boxed().forEach(add);
    } else if (type instanceof BooleanType) {
      Stream.of(true, false).forEach(add);
    } else if (type instanceof StringType) {
      Stream.of("", " ", "NaN", "%s%d", "{", "[1]", "-1", "1e999", "é\0😀", "x:/ /")
          .map(UTF8String::fromString)
          .forEach(add);
    } else if (type instanceof BinaryType) {
      byte[] bytes = ordinary == null ? new byte[2] : (byte[]) ordinary;
      Stream.of(0, 1, bytes.length / 2, bytes.length - 1)
          .forEach(length -> values.put(length + " bytes", Arrays.copyOf(bytes, length)));
    } else if (Geometries.isGeometry(type)) {
      geometries(ordinary == null ? 0 : Geometries.read(ordinary).getSRID())
          .forEach(
              shape ->
                  values.put(
                      shape.toText().replaceAll("0{20,}", "0.."), Geometries.serialize(shape)));
    } else if (Rasters.isRaster(type)) {
      rasters(Rasters.read(ordinary))
          .forEach((name, raster) -> values.put(name, Rasters.serialize(raster)));
    } else if (type instanceof ArrayType array) {
      addArrays(
          values,
          array.elementType(),
          ordinary == null
              ? new Object[0]
              : ((ArrayData) ordinary).toObjectArray(array.elementType()));
    } else if (type instanceof MapType) {
      values.put("map()", new ArrayBasedMapData(array(), array()));
    } else if (type instanceof StructType struct) {
      addStructs(values, struct, (InternalRow) ordinary);
    }
    return values;
  }

  private static GenericArrayData array(Object... members) {
    return new GenericArrayData(members);
  }

  private static void addArrays(Map<String, Object> values, DataType type, Object[] members) {
    values.put("[]", array());
    of(type, members.length == 0 ? null : members[0])
        .forEach(
            (name, member) -> {
              Object[] more = Arrays.copyOf(members, members.length + 1);
              more[members.length] = member;
              values.put("[" + name + "]", array(new Object[] {member}));
              values.put("[.., " + name + "]", array(more));
            });
  }

  private static void addStructs(Map<String, Object> values, StructType type, InternalRow row) {
    for (StructField field : type.fields()) {
      int at = type.fieldIndex(field.name());
      of(field.dataType(), row.get(at, field.dataType()))
          .forEach(
              (name, member) -> {
                Object[] fields = new Object[type.size()];
                Arrays.setAll(fields, i -> i == at ? member : row.get(i, type.apply(i).dataType()));
                values.put(field.name() + " = " + name, new GenericInternalRow(fields));
              });
    }
  }

  private static List<Geometry> geometries(int srid) {
    GeometryFactory factory = Shapes.factory(srid);
    List<Geometry> shapes = new ArrayList<>();
    SHAPES.forEach(wkt -> shapes.add(factory.createGeometry(Geometries.parse(wkt))));
    for (double far : new double[] {Double.NaN, Double.POSITIVE_INFINITY, -1e300, 1e12}) {
      Coordinate[] ring = {
        new Coordinate(1, 1, 1),
        new Coordinate(far, 2, 1),
        new Coordinate(2, far, 1),
        new Coordinate(1, 1, 1)
      };
      shapes.add(factory.createPoint(ring[1]));
      shapes.add(factory.createLineString(ring));
      shapes.add(factory.createPolygon(ring));
    }
    return shapes;
  }

  private static Map<String, Raster> rasters(Raster like) {
    Map<String, Raster> rasters = new LinkedHashMap<>();
    PixelGrid grid =
        like.grid().window(0, 0, Math.min(8, like.width()), Math.min(8, like.height()));
    for (PixelType type : PixelType.values()) {
      rasters.put(
          "all NoData, " + type, filled(like, grid, type, type.defaultNoData(), Double.NaN));
      rasters.put(
          "extremes, " + type, filled(like, grid, type, Double.NaN, type.min(), type.max()));
    }
    rasters.put("all NaN", filled(like, grid, PixelType.FLOAT32, Double.NaN, Double.NaN));
    rasters.put(
        "infinities",
        filled(
            like,
            grid,
            PixelType.FLOAT64,
            -9999,
            Double.NEGATIVE_INFINITY,
            1,
            Double.POSITIVE_INFINITY));
    Map.of(
            "one pixel", grid.window(0, 0, 1, 1),
            "no CRS", new PixelGrid(5, 4, grid.georeference(), GeoToolsCrs.of(0)),
            "rotated",
                new PixelGrid(
                    5, 4, new Georeference(530_000, 8, 6, 180_000, 6, -8), GeoToolsCrs.of(27700)),
            "the world",
                new PixelGrid(8, 4, Georeference.northUp(-180, 90, 45, 45), GeoToolsCrs.of(4326)),
            "off the Earth",
                new PixelGrid(5, 4, Georeference.northUp(1e15, 1e15, 1e12, 1e12), grid.crs()),
            "tiny pixels",
                new PixelGrid(5, 4, Georeference.northUp(0, 0, 1e-12, 1e-12), grid.crs()))
        .forEach(
            (name, other) -> rasters.put(name, filled(like, other, PixelType.INT16, -1, 1, 5, 3)));
    return rasters;
  }

  private static Raster filled(
      Raster like, PixelGrid grid, PixelType type, double noData, double... cycle) {
    double[] values = new double[(int) grid.pixelCount()];
    Arrays.setAll(values, i -> cycle[i % cycle.length]);
    return like.mapBands(grid, band -> TestRasters.band(type, noData, values));
  }
}
