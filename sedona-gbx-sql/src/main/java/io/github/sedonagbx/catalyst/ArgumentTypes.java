package io.github.sedonagbx.catalyst;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Rasters;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * The SQL types that each Java parameter type accepts.
 *
 * <pre>
 * int, long           any integer type; a value that does not fit raises
 * double              any numeric type, decimals included
 * boolean, String     BOOLEAN, STRING
 * byte[]              BINARY
 * an enum             STRING: a constant's toString(), in any letter case
 * Geometry            GEOMETRY, BINARY (WKB, EWKB) or STRING (WKT, EWKT)
 * Raster              RASTER
 * T[], List&lt;T&gt;        ARRAY; NULL members are skipped unless T is &#64;Nullable
 * Map&lt;String, T&gt;      MAP; NULL values are skipped
 * a record            STRUCT, by position
 * </pre>
 */
public final class ArgumentTypes {
  public static final ArgumentType INT =
      new Simple("INT", type -> integer(type, DataTypes.IntegerType, ArgumentTypes::toInt));
  public static final ArgumentType STRING =
      new Simple("STRING", type -> type instanceof StringType ? Object::toString : null);
  public static final ArgumentType GEOMETRY = new Simple("GEOMETRY", ArgumentTypes::geometry);

  private static final Map<Class<?>, ArgumentType> SIMPLE =
      Map.of(
          Integer.class, INT,
          Long.class,
              new Simple(
                  "BIGINT",
                  type -> integer(type, DataTypes.LongType, v -> ((Number) v).longValue())),
          Double.class, new Simple("DOUBLE", ArgumentTypes::number),
          Boolean.class,
              new Simple("BOOLEAN", type -> type instanceof BooleanType ? Converter.SAME : null),
          String.class, STRING,
          byte[].class,
              new Simple("BINARY", type -> type instanceof BinaryType ? Converter.SAME : null),
          Geometry.class, GEOMETRY,
          Raster.class,
              new Simple(
                  "RASTER",
                  type -> Rasters.isRaster(type) ? (Converter.OfObjects) Rasters::read : null));

  private ArgumentTypes() {}

  static ArgumentType of(JavaType java) {
    return java.customMapping(ArgumentType.class).orElseGet(() -> standard(java));
  }

  /** As {@link ArgumentType#reader}, but an untyped NULL fits anything: it is never converted. */
  static @Nullable Converter reader(ArgumentType expected, DataType actual, CallSite site) {
    return actual instanceof NullType ? Converter.SAME : expected.reader(actual, site);
  }

  private static ArgumentType standard(JavaType java) {
    Class<?> raw = java.raw();
    ArgumentType simple = SIMPLE.get(java.boxed());
    if (simple != null) {
      return simple;
    } else if (raw.isEnum()) {
      return new Simple("STRING", type -> type instanceof StringType ? v -> choice(raw, v) : null);
    } else if (raw.isArray() || raw == List.class) {
      return new Sequence(of(java.element()), java.element().isNullable(), raw.componentType());
    } else if (raw == Map.class) {
      return new Dictionary(of(java.element()));
    } else if (raw.isRecord()) {
      return new Struct(java, java.components().stream().map(ArgumentTypes::of).toList());
    }
    throw new IllegalArgumentException("No SQL type maps to " + java.annotated());
  }

  private static @Nullable Converter integer(DataType type, DataType own, Converter otherwise) {
    return type.equals(own) ? Converter.SAME : type instanceof IntegralType ? otherwise : null;
  }

  private static Object toInt(Object value) {
    long number = ((Number) value).longValue();
    if (number != (int) number) {
      throw new BadArgumentException("%d does not fit an INT.", number);
    }
    return (int) number;
  }

  private static @Nullable Converter number(DataType type) {
    if (type instanceof DecimalType) {
      return value -> ((Decimal) value).toDouble();
    } else if (type.equals(DataTypes.DoubleType)) {
      return Converter.SAME;
    }
    return type instanceof NumericType ? value -> ((Number) value).doubleValue() : null;
  }

  private static @Nullable Converter geometry(DataType type) {
    if (Geometries.isGeometry(type)) {
      return (Converter.OfObjects) Geometries::read;
    } else if (type instanceof BinaryType) {
      return value -> Geometries.parse((byte[]) value);
    }
    return type instanceof StringType ? value -> Geometries.parse(value.toString()) : null;
  }

  /** Returns the constant that the text names, in any letter case, or raises and lists them all. */
  public static <T> T choice(Class<T> choices, Object text) {
    String wanted = text.toString().strip();
    for (T constant : choices.getEnumConstants()) {
      if (constant.toString().equalsIgnoreCase(wanted)) {
        return constant;
      }
    }
    throw new BadArgumentException(
        "'%s' is not one of %s.",
        text,
        Stream.of(choices.getEnumConstants())
            .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
            .collect(joining(", ")));
  }

  private interface Readers {
    @Nullable Converter from(DataType type);
  }

  private record Simple(String sqlName, Readers readers) implements ArgumentType {
    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      return readers.from(type);
    }
  }

  /** A list or, if {@code arrayOf} is given, a Java array. */
  private record Sequence(ArgumentType element, boolean keepNulls, @Nullable Class<?> arrayOf)
      implements ArgumentType {
    @Override
    public String sqlName() {
      return "ARRAY<" + element.sqlName() + ">";
    }

    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      if (!(type instanceof ArrayType array)) {
        return null;
      }
      DataType stored = array.elementType();
      Converter member = ArgumentTypes.reader(element, stored, site);
      if (member == null) {
        return null;
      }
      Converter whole = converter(stored, member, keepNulls, arrayOf);
      return member instanceof Converter.OfObjects ? (Converter.OfObjects) whole::convert : whole;
    }

    private static Converter converter(
        DataType stored, Converter member, boolean keepNulls, @Nullable Class<?> arrayOf) {
      return value -> {
        ArrayData data = (ArrayData) value;
        List<@Nullable Object> members = new ArrayList<>(data.numElements());
        for (int i = 0; i < data.numElements(); i++) {
          if (!data.isNullAt(i)) {
            members.add(member.convert(data.get(i, stored)));
          } else if (keepNulls) {
            members.add(null);
          }
        }
        if (arrayOf == null) {
          return members;
        }
        Object array = Array.newInstance(arrayOf, members.size());
        for (int i = 0; i < members.size(); i++) {
          Array.set(array, i, members.get(i));
        }
        return array;
      };
    }
  }

  private record Dictionary(ArgumentType values) implements ArgumentType {
    @Override
    public String sqlName() {
      return "MAP<STRING, " + values.sqlName() + ">";
    }

    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      if (!(type instanceof MapType map) || !(map.keyType() instanceof StringType)) {
        return null;
      }
      DataType stored = map.valueType();
      Converter member = ArgumentTypes.reader(values, stored, site);
      if (member == null) {
        return null;
      }
      return value -> {
        MapData data = (MapData) value;
        Map<String, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < data.numElements(); i++) {
          if (!data.valueArray().isNullAt(i)) {
            entries.put(
                data.keyArray().getUTF8String(i).toString(),
                member.convert(data.valueArray().get(i, stored)));
          }
        }
        return entries;
      };
    }
  }

  private record Struct(JavaType java, List<ArgumentType> fields) implements ArgumentType {
    @Override
    public String sqlName() {
      return java.structName(fields.stream().map(ArgumentType::sqlName).toList());
    }

    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      if (!(type instanceof StructType struct) || struct.size() != fields.size()) {
        return null;
      }
      List<JavaType> components = java.components();
      Converter[] readers = new Converter[fields.size()];
      boolean[] nullable = new boolean[readers.length];
      for (int i = 0; i < readers.length; i++) {
        Converter reader = ArgumentTypes.reader(fields.get(i), struct.apply(i).dataType(), site);
        if (reader == null) {
          return null;
        }
        readers[i] = reader;
        nullable[i] = components.get(i).isNullable();
      }
      Invoker constructor =
          Invoker.constructor(
              java.raw(), components.stream().map(JavaType::raw).toArray(Class<?>[]::new));
      return value -> {
        InternalRow row = (InternalRow) value;
        Object[] values = new Object[readers.length];
        for (int i = 0; i < values.length; i++) {
          if (!row.isNullAt(i)) {
            values[i] = readers[i].convert(row.get(i, struct.apply(i).dataType()));
          } else if (!nullable[i]) {
            throw new BadDataException("the field %s is NULL.", struct.apply(i).name());
          }
        }
        return requireNonNull(constructor.call(values));
      };
    }
  }
}
