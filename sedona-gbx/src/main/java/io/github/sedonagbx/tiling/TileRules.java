package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.pmtiles.Tile;
import java.io.Serializable;
import java.util.List;

/**
 * All that decides an archive's tiles, besides its features.
 *
 * @param sizeLimit the most compressed bytes in a tile below the top zoom; 0 turns thinning off
 * @param hardLimit the most bytes in any tile, before compression
 */
public record TileRules(
    List<Layer> layers,
    List<Style> styles,
    int minZoom,
    int maxZoom,
    int buffer,
    int sizeLimit,
    Limit hardLimit,
    Gzip gzip)
    implements Serializable {
  public static final int MAX_ZOOM = 22;
  public static final String POINT_COUNT = "point_count";

  /** A tile's units are the cells of a grid this many levels below it. */
  static final int EXTENT_BITS = 12;

  /** Below the top zoom, a tile's finest detail is cells of two units. */
  static final int DETAIL_BITS = 11;

  /**
   * A layer of the archive.
   *
   * @param compression what a byte of its attributes is expected to take in a compressed tile
   * @param pointShares by zoom, the share of its points that are in the sample; past the last, all
   */
  public record Layer(String name, List<String> keys, double compression, double[] pointShares)
      implements Serializable {}

  boolean thins(int zoom) {
    return zoom < maxZoom && sizeLimit > 0;
  }

  TileFrame frame(Tile tile) {
    return new TileFrame(tile, 1 << EXTENT_BITS, buffer);
  }

  String wayOut(int zoom) {
    return zoom == maxZoom
        ? "Raise --max-zoom"
        : sizeLimit == 0 ? "Raise --min-zoom or set a --tile-size-limit" : "Raise --min-zoom";
  }
}
