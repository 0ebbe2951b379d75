package io.github.sedonagbx.sedona;

import io.github.sedonagbx.error.BadDataException;
import org.apache.sedona.common.Constructors;
import org.apache.sedona.common.geometrySerde.GeometrySerializer;
import org.apache.spark.sql.sedona_sql.UDT.GeometryUDT;
import org.apache.spark.sql.sedona_sql.UDT.GeometryUDT$;
import org.apache.spark.sql.types.DataType;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;

/** Sedona's GEOMETRY type. */
public final class Geometries {
  public static final DataType TYPE = GeometryUDT$.MODULE$;

  private Geometries() {}

  public static boolean isGeometry(DataType type) {
    return type instanceof GeometryUDT;
  }

  /** Takes a stored value, or the object that a nested call handed over. */
  public static Geometry read(Object value) {
    return value instanceof byte[] bytes ? GeometrySerializer.deserialize(bytes) : (Geometry) value;
  }

  public static byte[] serialize(Geometry geometry) {
    return GeometrySerializer.serialize(geometry);
  }

  /** Returns the text that {@code ST_AsText} gives. */
  public static String toWkt(Geometry geometry) {
    return org.apache.sedona.common.Functions.asWKT(geometry);
  }

  /** Parses WKB or EWKB. */
  public static Geometry parse(byte[] wkb) {
    try {
      return Constructors.geomFromWKB(wkb);
    } catch (ParseException | RuntimeException | StackOverflowError e) {
      throw new BadDataException(e, "the bytes are not WKB (%s).", e.getMessage());
    }
  }

  /** Parses WKT or EWKT. */
  public static Geometry parse(String wkt) {
    // JTS would refuse it too, but takes quadratic time to put a word of 'ß' in capitals.
    int foreign = wkt.chars().filter(c -> c > '~').findFirst().orElse(0);
    if (foreign != 0) {
      throw new BadDataException("'%.60s' is not WKT (it holds U+%04X).", wkt, foreign);
    }
    try {
      return Constructors.geomFromEWKT(wkt);
    } catch (ParseException | RuntimeException | StackOverflowError e) {
      throw new BadDataException(e, "'%.60s' is not WKT (%s).", wkt, e.getMessage());
    }
  }
}
