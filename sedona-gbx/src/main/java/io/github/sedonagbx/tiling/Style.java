package io.github.sedonagbx.tiling;

import io.github.sedonagbx.geometry.Shape;
import java.io.Serializable;

/**
 * One way of drawing a layer over some zooms. A layer has one for its shapes, and more where it is
 * drawn as dots. Features are thinned against others of their own style.
 *
 * @param dots whether each feature is drawn as one point
 * @param ranked whether the user's key, not area, decides which polygons stay
 * @param clustered whether points that are thinned out are counted in those that stay
 */
public record Style(
    int layer, int minZoom, int maxZoom, boolean dots, boolean ranked, boolean clustered)
    implements Serializable {
  /** A point that is not in the sample still shows if it wins a cell of 128 units. */
  static final int LONE_POINT_OFFSET = 6;

  /**
   * Returns by how many levels the cells in which features compete are coarser than a tile's
   * detail. At full detail they are 32 units wide for points that are sampled, 64 for ranked ones,
   * 256 for clusters, 8 for lines and 16 for polygons.
   */
  int contestOffset(int dimension) {
    if (dimension == Shape.POINTS) {
      return clustered ? 7 : ranked ? 5 : 4;
    }
    return dimension == Shape.LINES || ranked ? 2 : 3;
  }

  /**
   * Whether it shows a random share of its features, so that towns look denser than the country.
   */
  boolean isSampled(int dimension) {
    return dimension == Shape.POINTS && !ranked && !clustered;
  }

  /** A tile sees every rival of the features that are anchored within 2^-n of its width of it. */
  int contextBits(int dimension) {
    return isSampled(dimension) ? TileRules.DETAIL_BITS - LONE_POINT_OFFSET : 6;
  }

  /** Whether its features survive by snapping, so that a level must be kept whole or not at all. */
  boolean needsWholeLevels(int dimension) {
    return dimension == Shape.POINTS ? clustered : dimension == Shape.POLYGONS && !ranked;
  }
}
