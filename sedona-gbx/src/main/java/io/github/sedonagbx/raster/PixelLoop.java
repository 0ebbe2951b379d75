package io.github.sedonagbx.raster;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;

/**
 * Pixel-by-pixel work, compiled to one loop for the bands' own types. Java 17 does not vectorise
 * conversions, so reading, computing and storing in a single pass beats passes over blocks.
 *
 * <p>The code is ours, never a user's text. For input n at pixel {@code i} it sees the sample
 * {@code sn} as an int, float or double, the same as the double {@code vn}, and whether it is valid
 * as {@code okn}. Array n is {@code an}. Numbers belong in an array, so that the loop is reused.
 *
 * @param setUp statements that run before the loop
 * @param statements set {@code value}; the result's NoData sample is {@code gap}
 * @param methods static methods that the statements call
 */
public record PixelLoop(String setUp, String statements, String methods, Store store) {
  /** Short calls let the JIT's better code take over within the first raster. */
  private static final int PIXELS_PER_CALL = 4096;

  private static final int MOST_KEPT = 256;
  private static final Map<Key, Compiled> COMPILED = new ConcurrentHashMap<>();

  private static final String CLASS =
      """
      public int run(
          Object[] samples, double[] noData, double[][] arrays, int from, int to, double[] odd) {
        %s
        for (int i = from; i < to; i++) {
          %s
        }
        return to;
      }
      """;
  private static final String CHECKED_STORE =
      """
      if (%1$s) out[i] = (%2$s) stored;
      else if (%3$s) out[i] = (%2$s) gap;
      else { %4$s odd[0] = value; return i; }
      """;

  /** How {@code value} reaches the result. */
  public enum Store {
    /** It is a double, stored as {@link Band#write} does. */
    ROUNDED,
    /** The same, but it is NoData if the result's type does not reach it. */
    IF_IN_RANGE,
    /** It is an int, float or double, as the result's samples would be read, and is not checked. */
    AS_IT_IS
  }

  /** What generated classes implement. */
  public interface Compiled {
    /**
     * Takes the inputs and then the result. It stops at a value that has to be clamped or moved off
     * NoData, leaves that first in {@code odd}, and returns its pixel.
     */
    int run(Object[] samples, double[] noData, double[][] arrays, int from, int to, double[] odd);
  }

  private record Key(PixelLoop loop, List<PixelType> types, int arrays) {}

  public PixelLoop(String statements, Store store) {
    this("", statements, "", store);
  }

  /** Fills a band with another's values, and returns it. */
  public static Band convert(Band band, Band result) {
    boolean sameNumbers =
        !result.type().isFloating()
            && band.type().union(result.type()) == result.type()
            && Double.compare(band.noData(), result.noData()) == 0;
    PixelLoop loop =
        sameNumbers
            ? new PixelLoop("value = s0;", Store.AS_IT_IS)
            : new PixelLoop("value = ok0 ? v0 : Double.NaN;", Store.ROUNDED);
    return loop.run(List.of(band), result);
  }

  /** Fills {@code result} from bands of its length, and returns it. It may be one of them. */
  public Band run(List<Band> inputs, Band result, double[]... arrays) {
    List<Band> bands = Stream.concat(inputs.stream(), Stream.of(result)).toList();
    if (COMPILED.size() > MOST_KEPT) {
      COMPILED.clear();
    }
    Compiled loop =
        COMPILED.computeIfAbsent(
            new Key(this, bands.stream().map(Band::type).toList(), arrays.length),
            PixelLoop::compile);
    Object[] samples = bands.stream().map(Band::samples).toArray();
    double[] noData = bands.stream().mapToDouble(Band::noData).toArray();
    double[] odd = new double[2];
    double most = result.type().max();
    for (int at = 0, length = result.length(); at < length; ) {
      int end = at + Math.min(PIXELS_PER_CALL, length - at);
      at = loop.run(samples, noData, arrays, at, end, odd);
      if (at < end) {
        boolean overflows =
            Double.isFinite(odd[0]) && Math.abs(odd[0]) > most && result.type().isFloating();
        result.set(at++, overflows ? Math.copySign(most, odd[0]) : odd[0]);
      }
    }
    return result;
  }

  private static Compiled compile(Key key) {
    StringBuilder before = new StringBuilder();
    StringBuilder body = new StringBuilder();
    int inputs = key.types.size() - 1;
    for (int n = 0; n < inputs; n++) {
      before.append(declare(key.types.get(n), "in" + n, n));
      body.append(read(key.types.get(n)).replace("#", Integer.toString(n)));
    }
    for (int n = 0; n < key.arrays; n++) {
      before.append("double[] a%s = arrays[%s];".formatted(n, n));
    }
    PixelType type = key.types.get(inputs);
    before.append(declare(type, "out", inputs));
    before.append("%s gap = (%<s) noData[%s];".formatted(widened(type), inputs));
    body.append(key.loop.computeAndStore(type, inputs));
    try {
      ClassBodyEvaluator compiler = new ClassBodyEvaluator();
      compiler.setParentClassLoader(PixelLoop.class.getClassLoader());
      compiler.setImplementedInterfaces(new Class<?>[] {Compiled.class});
      compiler.cook(CLASS.formatted(before + key.loop.setUp, body) + key.loop.methods);
      return (Compiled) compiler.getClazz().getConstructor().newInstance();
    } catch (CompileException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Declares a band's array, and a NoData value that no sample has if the band has none. */
  private static String declare(PixelType type, String name, int n) {
    String none =
        type.isFloating()
            ? "%1$s none%3$s = (%1$s) noData[%3$s];"
            : "%4$s none%3$s = Double.isNaN(noData[%3$s]) ? %5$s : (%4$s) noData[%3$s];";
    boolean wide = type == PixelType.INT32;
    return ("%1$s[] %2$s = (%1$s[]) samples[%3$s];" + none)
        .formatted(
            primitive(type),
            name,
            n,
            wide ? "long" : "int",
            wide ? "Long.MIN_VALUE" : "Integer.MIN_VALUE");
  }

  private static String read(PixelType type) {
    String sample =
        switch (type) {
          case BYTE -> "int s# = in#[i] & 0xFF;";
          case UINT16 -> "int s# = in#[i] & 0xFFFF;";
          case INT16, INT32 -> "int s# = in#[i];";
          case FLOAT32, FLOAT64 -> primitive(type) + " s# = in#[i];";
        };
    String valid = type.isFloating() ? "s# > none# || (s# != none# && s# == s#)" : "s# != none#";
    return sample + "double v# = s#; boolean ok# = " + valid + ";";
  }

  private String computeAndStore(PixelType type, int n) {
    String sample = primitive(type);
    if (store == Store.AS_IT_IS) {
      return widened(type) + " value;" + statements + "out[i] = (" + sample + ") value;";
    }
    String rounding;
    String plain;
    if (type == PixelType.FLOAT32) {
      // Sizes are compared as whole numbers, which leaves the floating-point units to the formula.
      rounding =
          "float stored = (float) value; int size = Float.floatToRawIntBits(stored) << 1 >>> 1;";
      plain =
          "size < %s && size != Float.floatToRawIntBits(gap) << 1 >>> 1"
              .formatted(Float.floatToRawIntBits(Float.MAX_VALUE));
    } else if (type == PixelType.FLOAT64) {
      rounding = "double stored = value;";
      plain =
          store == Store.ROUNDED
              ? "stored > gap || (stored != gap && stored == stored)"
              : "Math.abs(stored) <= Double.MAX_VALUE && stored != gap";
    } else {
      rounding =
          "long stored = Double.doubleToRawLongBits(value + %s) - %sL;"
              .formatted(Conversions.ROUNDER, Conversions.ROUNDER_BITS);
      // Janino's cast from long to char keeps the sign.
      String cast = type.min() == 0 ? (int) type.max() + " & " : "(" + sample + ") ";
      plain = "stored == (" + cast + "stored) && stored != none" + n;
    }
    String missing =
        store == Store.ROUNDED ? "value != value" : "!(Math.abs(value) <= " + type.max() + ")";
    return "double value;"
        + statements
        + rounding
        + CHECKED_STORE.formatted(plain, sample, missing, keptAlive(n));
  }

  /**
   * Java 17's cast to double waits for its register's last value. Were that the division of the
   * pixel before, the loop would take four times as long. A use at the very end, whose sum nothing
   * reads, keeps the division out of the inputs' registers.
   */
  private String keptAlive(int inputs) {
    return IntStream.range(0, store == Store.IF_IN_RANGE ? inputs : 0)
        .mapToObj(n -> "odd[1] += v" + n + ";")
        .collect(joining());
  }

  private static String widened(PixelType type) {
    return type.isFloating() ? primitive(type) : "int";
  }

  private static String primitive(PixelType type) {
    return type.allocate(0).getClass().getComponentType().getName();
  }
}
