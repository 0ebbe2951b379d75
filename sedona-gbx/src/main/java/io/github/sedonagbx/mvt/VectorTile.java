package io.github.sedonagbx.mvt;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A decoded tile. Values and geometry stay encoded until they are asked for.
 *
 * @param flaws departures from the specification that lose nothing; any other is bad data
 */
public record VectorTile(List<Layer> layers, List<String> flaws) {

  /** Decodes an uncompressed tile, and checks all of it but the geometry. */
  public static VectorTile read(byte[] bytes) {
    try {
      return MvtReader.tile(new ByteReader(bytes));
    } catch (BadDataException e) {
      throw MvtReader.notATile(e);
    }
  }

  /** A test that spares the cost of an exception for most bytes that are no tile. */
  public static boolean startsWithALayer(byte[] bytes) {
    return bytes.length > 0 && bytes[0] == 0x1a;
  }

  /** A layer, with each value as its message. */
  public record Layer(
      String name,
      int version,
      int extent,
      List<String> keys,
      List<ByteReader> values,
      List<Feature> features) {
    /** Returns a String, Boolean, Float, Double, Long or, beyond a long's range, BigInteger. */
    public Object value(int index) {
      return MvtReader.value(values.get(index).copy());
    }

    public Map<String, Object> properties(Feature feature) {
      Map<String, Object> properties = new LinkedHashMap<>();
      for (int i = 0; i < feature.tags().length; i += 2) {
        properties.put(keys.get(feature.tags()[i]), value(feature.tags()[i + 1]));
      }
      return properties;
    }
  }

  /**
   * A feature.
   *
   * @param type 1 for points, 2 for lines, 3 for polygons and 0 if unknown
   */
  public record Feature(@Nullable Long id, int[] tags, int type, ByteReader geometry) {
    /** Returns the geometry in tile coordinates. It is empty if the type is unknown. */
    public Shape shape(Consumer<String> flaws) {
      try {
        return type == 0 ? new Shape() : MvtReader.shape(type - 1, geometry.copy(), flaws);
      } catch (BadDataException e) {
        throw MvtReader.notATile(e);
      }
    }
  }
}
