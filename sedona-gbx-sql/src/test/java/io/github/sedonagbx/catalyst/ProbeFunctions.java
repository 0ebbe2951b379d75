package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Raster;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Small functions that reach every corner of the declaration mechanism. */
@Family("Probes")
public final class ProbeFunctions {
  static final AtomicInteger ROWS_MADE = new AtomicInteger();
  static final AtomicInteger CONVERSIONS = new AtomicInteger();
  static volatile Object lastMade;

  private ProbeFunctions() {}

  public enum Sign implements Variant {
    PLUS,
    MINUS;

    @Override
    public Map<String, String> words() {
      return Map.of("sign", name().toLowerCase(Locale.ROOT));
    }
  }

  public enum Case {
    UPPER,
    LOWER
  }

  public record Pair(long id, @Field("the_label") @Nullable String label) {}

  /** Hex text or a number in; hex text out, with -1 for NULL. */
  public static final class Hex implements ArgumentType, ResultType {
    @Override
    public String sqlName() {
      return "HEX";
    }

    @Override
    public Converter reader(DataType type, CallSite site) {
      if (!(type instanceof StringType)) {
        return type.equals(DataTypes.LongType) ? Converter.SAME : null;
      }
      return value -> {
        CONVERSIONS.incrementAndGet();
        if (!value.toString().matches("[0-9a-f]+")) {
          throw new BadDataException("'%s' is not hex.", value);
        }
        return Long.parseLong(value.toString(), 16);
      };
    }

    @Override
    public DataType dataType(CallSite site) {
      return DataTypes.StringType;
    }

    @Override
    public Converter writer(CallSite site) {
      return new HexWriter();
    }
  }

  private static final class HexWriter implements Converter {
    @Override
    public Object convert(Object value) {
      return UTF8String.fromString(Long.toHexString((Long) value));
    }

    @Override
    public boolean isAbsent(long result) {
      return result == -1;
    }
  }

  public static final class Hull implements Accumulator<Hull, Geometry> {
    private Geometry hull = Shapes.factory(0).createPoint();

    @Override
    public void merge(Hull other) {
      hull = hull.union(other.hull).convexHull();
    }

    @Override
    public @Nullable Geometry result() {
      return hull.isEmpty() ? null : hull.norm();
    }

    @Override
    public void write(StateOutput out) throws IOException {
      out.writeGeometry(hull);
    }

    @Override
    public void read(StateInput in) throws IOException {
      hull = in.readGeometry();
    }
  }

  @SqlFunction(name = "probe_{sign}", summary = "Applies {sign}.")
  @Example(sql = "SELECT probe_{sign}(0, 0)", result = "0.0")
  public static double add(
      Sign sign, @Arg("Left.") double left, @Arg(value = "Right.", orElse = "1") int byHowMuch) {
    if (byHowMuch < 0) {
      throw new BadArgumentException("%d is negative.", byHowMuch);
    }
    return sign == Sign.PLUS ? left + byHowMuch : left - byHowMuch;
  }

  @SqlFunction(name = "probe_hex", summary = "Subtracts.")
  public static @As(Hex.class) long hex(
      @Arg("A.") @As(Hex.class) long a, @Arg("B.") @As(Hex.class) long b) {
    return a - b;
  }

  @SqlFunction(name = "probe_text", summary = "Changes case.")
  public static String text(
      @Arg("Text.") String text,
      @Arg(value = "Case.", orElse = "'upper'") Case to,
      @Arg(value = "Times.", orElse = "NULL") @Nullable Integer times) {
    String changed =
        to == Case.UPPER ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
    return changed.repeat(times == null ? 1 : times);
  }

  @SqlFunction(name = "probe_text", summary = "Measures.")
  public static @Nullable Integer text(@Arg("Bytes.") byte[] bytes) {
    return bytes.length == 0 ? null : bytes.length;
  }

  @SqlFunction(name = "probe_nested", summary = "Regroups.")
  public static Map<String, List<Pair>> nested(
      @Arg("Pairs.") List<Pair> pairs,
      @Arg("Numbers.") double[] numbers,
      @Arg("Map.") Map<String, Integer> map) {
    return Map.of(Arrays.toString(numbers) + map, pairs);
  }

  @SqlFunction(name = "probe_pass", summary = "Passes a geometry on.")
  public static Geometry pass(@Arg("Geometry.") Geometry geom) {
    lastMade = geom;
    return geom;
  }

  @SqlFunction(name = "probe_pass", summary = "Passes a raster on.")
  public static Raster pass(@Arg("Raster.") Raster tile) {
    lastMade = tile;
    return tile;
  }

  @SqlFunction(name = "probe_same", summary = "Whether it got the very object that was passed on.")
  public static boolean same(@Arg("Geometry.") Geometry geom) {
    return geom == lastMade;
  }

  @SqlFunction(name = "probe_same", summary = "Whether it got the very object that was passed on.")
  public static boolean same(@Arg("Raster.") Raster tile) {
    return tile == lastMade;
  }

  @SqlFunction(name = "probe_same", summary = "Whether the last member is the object passed on.")
  public static boolean same(@Arg("Rasters.") List<Raster> tiles) {
    return tiles.get(tiles.size() - 1) == lastMade;
  }

  @SqlFunction(name = "probe_count", summary = "Counts; 13 is bad data.")
  public static Iterator<Pair> count(@Arg("End.") long end) {
    return Stream.iterate(0L, i -> i < end, i -> i + 1)
        .map(
            i -> {
              ROWS_MADE.incrementAndGet();
              if (i == 13) {
                throw new BadDataException("13 is unlucky.");
              }
              return new Pair(i, i == 0 ? null : "n" + i);
            })
        .iterator();
  }

  @SqlFunction(name = "probe_hull", summary = "Wraps geometries.")
  public static void hull(Hull state, @Arg("Geometry.") Geometry geom) {
    state.hull = state.hull.union(geom).convexHull();
  }
}
