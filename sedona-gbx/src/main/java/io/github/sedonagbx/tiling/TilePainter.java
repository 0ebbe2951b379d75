package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.BytePool;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.mvt.Paths;
import io.github.sedonagbx.mvt.PolygonRepair;
import io.github.sedonagbx.pmtiles.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Encodes one tile after another from the pieces that meet it. One serves one unit of work. */
final class TilePainter {
  private static final int STAND_IN_UNITS = 2;
  private static final double LEFT_BY_A_CUT = 0.9;

  /** What a tile takes with no features in it, apart from its layers' names and keys. */
  private static final int FIXED_BYTES = 64;

  private final TileRules rules;
  private final BytePool pool = new BytePool();
  private final LayerWriter[] layers;
  private final int[][] keys;
  private final PolygonRepair repair = new PolygonRepair();
  private final LineSimplifier simplifier = new LineSimplifier();
  private final Paths paths = new Paths();
  private final ByteWriter countValue = new ByteWriter();
  private ByteWriter tile = new ByteWriter();
  private ByteWriter previousTile = new ByteWriter();
  private byte[] previousBytes = new byte[0];

  private final List<Feature> drawn = new ArrayList<>();

  TilePainter(TileRules rules) {
    this.rules = rules;
    Map<String, LayerWriter> byName = new HashMap<>();
    layers =
        rules.layers().stream()
            .map(
                layer ->
                    byName.computeIfAbsent(
                        layer.name(),
                        name -> new LayerWriter(name, 1 << TileRules.EXTENT_BITS, pool)))
            .toArray(LayerWriter[]::new);
    keys =
        rules.layers().stream()
            .map(layer -> Attributes.intern(layer.keys(), pool))
            .toArray(int[][]::new);
  }

  /**
   * A compressed tile, or no bytes if nothing shows in it.
   *
   * @param cuts how often its budget was cut, because the estimate of its size was low
   */
  record Painted(byte[] bytes, int cuts) {}

  /** Draws a tile with the fewest cuts that make it fit, and no fewer than {@code leastCuts}. */
  Painted paint(TileFrame frame, List<Piece> pieces, int leastCuts) {
    int cuts = leastCuts;
    TileContents selection = select(frame, pieces, cuts);
    byte[] bytes = paint(frame, pieces, selection);
    while (bytes.length > rules.sizeLimit()
        && rules.thins(frame.tile.z())
        && selection.pieces().size() > 1) {
      TileContents smaller = select(frame, pieces, ++cuts);
      if (!smaller.equals(selection)) {
        selection = smaller;
        bytes = paint(frame, pieces, selection);
      }
    }
    for (Feature feature : drawn) {
      feature.drawnZooms |= 1 << frame.tile.z();
    }
    return new Painted(bytes, cuts);
  }

  private TileContents select(TileFrame frame, List<Piece> pieces, int cuts) {
    double budget =
        Math.max(0, rules.sizeLimit() - FIXED_BYTES) * StrictMath.pow(LEFT_BY_A_CUT, cuts);
    return TileContents.of(pieces, frame, rules, budget);
  }

  private byte[] paint(TileFrame frame, List<Piece> all, TileContents selection) {
    int zoom = frame.tile.z();
    int cellBits = zoom + TileRules.EXTENT_BITS - selection.detail();
    ToLongFunction<Feature> clusterSizes = null;
    drawn.clear();
    for (Piece piece : selection.pieces()) {
      Feature feature = piece.feature;

      Paths geometry = draw(piece, frame, cellBits);
      if (geometry.isEmpty()) {
        continue;
      }
      int layer = feature.style.layer();
      int[] tags = feature.tags(keys[layer], pool);
      if (feature.style.clustered() && feature.dimension == Shape.POINTS) {
        if (clusterSizes == null) {
          int level =
              Math.max(zoom, selection.detail() - feature.style.contestOffset(Shape.POINTS));
          clusterSizes =
              Contest.clusterSizes(
                  rules.thins(zoom) ? all.stream().map(one -> one.feature) : Stream.empty(), level);
        }
        tags = withCount(tags, clusterSizes.applyAsLong(feature));
      }
      layers[layer].add(feature.id, tags, geometry);
      drawn.add(feature);
      checkSize(layers[layer].size(), frame.tile);
    }
    tile.clear();
    for (LayerWriter layer : layers) {
      layer.finish(tile);
    }
    checkSize(tile.size(), frame.tile);
    return tile.size() == 0 ? new byte[0] : compress();
  }

  private void checkSize(long size, Tile where) {
    if (size > rules.hardLimit().max()) {
      rules
          .hardLimit()
          .check((double) size, "bytes or more in tile " + where, rules.wayOut(where.z()));
    }
  }

  private Paths draw(Piece piece, TileFrame frame, int cellBits) {
    Feature feature = piece.feature;
    int side = cellBits == 0 ? 1 : STAND_IN_UNITS;
    if (piece.anchorOnly) {
      return frame.mark(feature.dimension, feature.x, feature.y, side, paths);
    }
    Shape shape = piece.shape();
    Paths geometry =
        switch (feature.dimension) {
          case Shape.POINTS -> frame.snap(shape, 0, paths);
          case Shape.LINES -> simplifier.simplify(shape, frame, 0.5 * (1 << cellBits), paths);
          default -> repair.valid(frame.snap(shape, cellBits, paths));
        };
    if (!geometry.isEmpty()) {
      return geometry;
    } else if (frame.isNear(feature.x, feature.y, 0)) {
      return frame.mark(feature.dimension, feature.x, feature.y, side, paths);
    }
    // Only a tip of it is here, but the tile with the rest may be too crowded to draw it.
    for (int v = 0; cellBits > 0 && v < shape.vertexCount(); v++) {
      if (frame.isNear(shape.x(v), shape.y(v), 0)) {
        return frame.mark(feature.dimension, shape.x(v), shape.y(v), side, paths);
      }
    }
    return geometry;
  }

  private int[] withCount(int[] tags, long count) {
    Attributes.writeInteger(count, countValue.clear());
    int[] more = Arrays.copyOf(tags, tags.length + 2);
    more[tags.length] = pool.intern(TileRules.POINT_COUNT);
    more[tags.length + 1] = pool.intern(countValue.array(), 1, countValue.size() - 1);
    return more;
  }

  private byte[] compress() {
    if (!Arrays.equals(
        tile.array(), 0, tile.size(), previousTile.array(), 0, previousTile.size())) {
      previousBytes = rules.gzip().compress(tile.array(), tile.size());
      ByteWriter spare = previousTile;
      previousTile = tile;
      tile = spare;
    }
    return previousBytes;
  }
}
