package io.github.sedonagbx.io;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.sedona.Geometries;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Turns Spark's values into a tile's {@link Attributes}. Numbers and booleans keep their type.
 * Dates and timestamps become ISO text, binaries Base64, geometries WKT, and nested values JSON.
 */
public final class AttributeEncoder implements Serializable {
  private enum Kind {
    TEXT,
    BOOLEAN,
    INT,
    LONG,
    SMALL_INT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    TIMESTAMP,
    OTHER
  }

  private final ColumnPath[] columns;
  private final DataType[] types;
  private final Kind[] kinds;
  private final List<String> keys = new ArrayList<>();

  public AttributeEncoder(List<ColumnPath> attributes) {
    columns = attributes.toArray(ColumnPath[]::new);
    types = attributes.stream().map(ColumnPath::type).toArray(DataType[]::new);
    kinds = Stream.of(types).map(AttributeEncoder::kind).toArray(Kind[]::new);
    for (ColumnPath column : columns) {
      String name = column.name();
      if (keys.contains(name)) {
        throw new BadArgumentException("two attributes are called %s. Rename one.", name);
      }
      keys.add(name);
    }
  }

  private static Kind kind(DataType type) {
    return switch (type.typeName()) {
      case "string" -> Kind.TEXT;
      case "boolean" -> Kind.BOOLEAN;
      case "integer" -> Kind.INT;
      case "long" -> Kind.LONG;
      case "byte", "short" -> Kind.SMALL_INT;
      case "float" -> Kind.FLOAT;
      case "double" -> Kind.DOUBLE;
      case "date" -> Kind.DATE;
      case "timestamp" -> Kind.TIMESTAMP;
      default -> type instanceof DecimalType ? Kind.DECIMAL : Kind.OTHER;
    };
  }

  public List<String> keys() {
    return keys;
  }

  /** Returns each attribute's type, as {@code vector_layers} names it. */
  public Map<String, String> fields() {
    Map<String, String> fields = new LinkedHashMap<>();
    for (int i = 0; i < types.length; i++) {
      fields.put(
          keys.get(i),
          types[i] instanceof NumericType
              ? "Number"
              : kinds[i] == Kind.BOOLEAN ? "Boolean" : "String");
    }
    return fields;
  }

  public ByteWriter write(InternalRow whole, ByteWriter out) {
    for (int i = 0; i < columns.length; i++) {
      int column = columns[i].ordinal();
      InternalRow row = columns[i].holder(whole);
      if (row == null) {
        Attributes.writeNull(out);
        continue;
      }
      switch (kinds[i]) {
        case TEXT -> Attributes.writeText(utf8(row.getUTF8String(column)), out);
        case BOOLEAN -> Attributes.writeBoolean(row.getBoolean(column), out);
        case INT -> Attributes.writeInteger(row.getInt(column), out);
        case LONG -> Attributes.writeInteger(row.getLong(column), out);
        case SMALL_INT ->
            Attributes.writeInteger(((Number) row.get(column, types[i])).longValue(), out);
        case FLOAT -> Attributes.writeFloat(row.getFloat(column), out);
        case DOUBLE -> Attributes.writeDouble(row.getDouble(column), out);
        case DECIMAL -> writeDecimal(((Decimal) row.get(column, types[i])).toJavaBigDecimal(), out);
        case DATE -> Attributes.writeText(IsoTimes.date(row.getInt(column)), out);
        case TIMESTAMP -> Attributes.writeText(IsoTimes.instant(row.getLong(column)), out);
        case OTHER -> Attributes.writeText(text(row, column, types[i]), out);
      }
    }
    return out;
  }

  /** Spark lets broken UTF-8 into a STRING, and strict readers would refuse the whole tile. */
  private static byte[] utf8(UTF8String text) {
    byte[] bytes = text.getBytes();
    for (byte next : bytes) {
      if (next < 0) {
        return text.toString().getBytes(StandardCharsets.UTF_8);
      }
    }
    return bytes;
  }

  private static void writeDecimal(BigDecimal value, ByteWriter out) {
    if (value.scale() > 0) {
      Attributes.writeDouble(value.doubleValue(), out);
    } else if (value.toBigInteger().bitLength() < Long.SIZE) {
      Attributes.writeInteger(value.longValue(), out);
    } else {
      Attributes.writeText(value.toPlainString(), out);
    }
  }

  /** Returns any value that is not NULL as text. */
  public static String text(SpecializedGetters row, int column, DataType type) {
    Object value = row.get(column, storedType(type));
    if (Geometries.isGeometry(type)) {
      return Geometries.toWkt(Geometries.read(value));
    } else if (isNested(type)) {
      StringWriter json = new StringWriter();
      try (JsonGenerator out = Json.MAPPER.getFactory().createGenerator(json)) {
        writeJson(row, column, type, out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return json.toString();
    }
    return switch (storedType(type).typeName()) {
      case "date" -> LocalDate.ofEpochDay((Integer) value).toString();
      case "timestamp" -> instant(value).toString();
      case "timestamp_ntz" ->
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
              LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC));
      case "binary" -> Base64.getEncoder().encodeToString((byte[]) value);
      default -> value.toString();
    };
  }

  private static Instant instant(Object microseconds) {
    return Instant.EPOCH.plus((Long) microseconds, ChronoUnit.MICROS);
  }

  private static DataType storedType(DataType type) {
    return type instanceof UserDefinedType<?> user ? user.sqlType() : type;
  }

  private static boolean isNested(DataType type) {
    DataType stored = storedType(type);
    return stored instanceof StructType || stored instanceof ArrayType || stored instanceof MapType;
  }

  private static void writeJson(
      SpecializedGetters row, int column, DataType type, JsonGenerator out) throws IOException {
    DataType stored = storedType(type);
    if (row.isNullAt(column)) {
      out.writeNull();
    } else if (stored instanceof StructType struct) {
      InternalRow fields = row.getStruct(column, struct.size());
      out.writeStartObject();
      for (int i = 0; i < struct.size(); i++) {
        if (!fields.isNullAt(i)) {
          out.writeFieldName(struct.apply(i).name());
          writeJson(fields, i, struct.apply(i).dataType(), out);
        }
      }
      out.writeEndObject();
    } else if (stored instanceof ArrayType array) {
      ArrayData members = row.getArray(column);
      out.writeStartArray();
      for (int i = 0; i < members.numElements(); i++) {
        writeJson(members, i, array.elementType(), out);
      }
      out.writeEndArray();
    } else if (stored instanceof MapType map) {
      MapData entries = row.getMap(column);
      out.writeStartObject();
      for (int i = 0; i < entries.numElements(); i++) {
        out.writeFieldName(text(entries.keyArray(), i, map.keyType()));
        writeJson(entries.valueArray(), i, map.valueType(), out);
      }
      out.writeEndObject();
    } else {
      writeJsonScalar(row.get(column, stored), text(row, column, type), out);
    }
  }

  private static void writeJsonScalar(Object value, String text, JsonGenerator out)
      throws IOException {
    boolean numeric =
        (value instanceof Number || value instanceof Decimal) && text.equals(value.toString());
    boolean unsafe =
        value instanceof Long whole
            && (whole > Attributes.MAX_SAFE_INTEGER || whole < -Attributes.MAX_SAFE_INTEGER);
    if (value instanceof Boolean
        || (numeric && !unsafe && !text.equals("NaN") && !text.endsWith("Infinity"))) {
      out.writeRawValue(text);
    } else {
      out.writeString(text);
    }
  }
}
