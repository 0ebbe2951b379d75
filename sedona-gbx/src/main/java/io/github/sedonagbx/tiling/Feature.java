package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.Hashes;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.BytePool;
import io.github.sedonagbx.mvt.LayerWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feature as {@link FeaturePacker} packed it, with its geometry and attributes decoded on demand.
 *
 * <pre>
 * count | length | order (8) | priority (8) | style | kind | min zoom | size level | id + 1
 *       | anchor x, y | unless one point: box, paths, steps | attributes to the end
 * </pre>
 *
 * A <b>level</b> n is the grid of 2^n cells across the world; a tile's <b>detail</b> is the level
 * that it snaps to. Coordinates are whole multiples of 2^-36 of the world, under a millimetre.
 */
final class Feature {
  static final double UNITS = 0x1p36;
  static final int NEVER = 99;
  static final int ONE_POINT = 3;
  static final int UNPINNED = 255;
  static final int ATTRIBUTE_OVERHEAD = 8;

  private static final double UNIT = 1 / UNITS;

  private final byte[] bytes;
  private final int start;
  private final int end;
  private final int shapeStart;
  private final int attributesStart;
  private int @Nullable [] tags;

  final long order;
  final long priority;
  final int styleIndex;
  final Style style;
  final int dimension;
  final boolean onePoint;
  final int minZoom;
  final long id;
  final double x;
  final double y;
  final double minX;
  final double minY;
  final double maxX;
  final double maxY;

  /** Whether the user gave its first zoom, so that it takes no part in any contest. */
  final boolean pinned;

  /** The first detail at which it is large enough to draw whatever lies around it. */
  final int sizeLevel;

  /** The first detail at which it is in the sample, or 0 if it need not be. */
  private final int sampleLevel;

  /** About what it takes in a compressed tile, apart from its path. The same at any zoom. */
  final double weight;

  /** How many points it stood for when it was sent. */
  final long count;

  /** The first level at which it beats all others in its cell. {@link Contest} sets it. */
  int winLevel = NEVER;

  /** A bit for each zoom at which this unit of work has drawn it. */
  int drawnZooms;

  Feature(ByteReader records, TileRules rules) {
    count = records.varint();
    ByteReader in = records.delimited();
    bytes = in.array();
    start = in.position();
    end = records.position();
    order = in.fixed64();
    priority = in.fixed64();
    styleIndex = (int) in.varint();
    style = rules.styles().get(styleIndex);
    int kind = in.oneByte();
    onePoint = kind == ONE_POINT;
    dimension = onePoint ? Shape.POINTS : kind;
    int ownMinZoom = in.oneByte();
    pinned = ownMinZoom != UNPINNED;
    minZoom = Math.max(style.minZoom(), pinned ? ownMinZoom : 0);
    sizeLevel = in.oneByte();
    id = in.varint() - 1;
    x = in.varint() * UNIT;
    y = in.varint() * UNIT;
    minX = onePoint ? x : x - in.varint() * UNIT;
    minY = onePoint ? y : y - in.varint() * UNIT;
    maxX = onePoint ? x : x + in.varint() * UNIT;
    maxY = onePoint ? y : y + in.varint() * UNIT;
    shapeStart = in.skip(onePoint ? 0 : in.varint());
    attributesStart = in.position();
    TileRules.Layer layer = rules.layers().get(style.layer());
    sampleLevel =
        onePoint && style.isSampled(dimension) ? sampleLevel(priority, layer.pointShares()) : 0;
    weight =
        (end - attributesStart + ATTRIBUTE_OVERHEAD) * layer.compression()
            + (onePoint ? 3 : 1.5)
            + (id == LayerWriter.NO_ID ? 0 : ByteWriter.varintSize(id));
  }

  /** Returns the priority of a point that is sampled: random, and below that of any with a size. */
  static long lot(long hash) {
    return hash | Long.MIN_VALUE;
  }

  private static int sampleLevel(long lot, double[] shares) {
    int zoom = shares.length;
    while (zoom > 0 && lot * -0x1p-63 <= shares[zoom - 1]) {
      zoom--;
    }

    return zoom + TileRules.DETAIL_BITS;
  }

  static List<Feature> read(List<byte[]> blocks, TileRules rules) {
    List<Feature> features = new ArrayList<>();
    for (byte[] block : blocks) {
      for (ByteReader in = new ByteReader(block); in.hasMore(); ) {
        features.add(new Feature(in, rules));
      }
    }
    return features;
  }

  void write(long newCount, ByteWriter out) {
    out.varint(newCount).varint(end - start).raw(bytes, start, end - start);
  }

  /** Returns a number by which other units of work know it. */
  long identity() {
    return Hashes.of(0, bytes, start, end - start);
  }

  /** The drawing order. Content decides between equals, so the input's partitioning never does. */
  static int compareOrder(Feature a, Feature b) {
    return a.order != b.order
        ? Long.compareUnsigned(a.order, b.order)
        : Arrays.compare(a.bytes, a.start, a.end, b.bytes, b.start, b.end);
  }

  /** Negative if {@code a} should be kept sooner than {@code b}. */
  static int compareRank(Feature a, Feature b) {
    return a.priority != b.priority ? Long.compare(b.priority, a.priority) : compareOrder(a, b);
  }

  /** Returns how many units beyond its edges a tile sees this feature's rivals. */
  int context() {
    return 1 << TileRules.EXTENT_BITS - style.contextBits(dimension);
  }

  boolean showsAt(int zoom) {
    return zoom >= minZoom && zoom <= style.maxZoom();
  }

  /** Returns the first detail at which it is drawn, given the level that it wins from. */
  int level(int wonFrom) {
    int won = wonFrom + style.contestOffset(dimension);
    return Math.min(
        sizeLevel,
        Math.min(Math.max(won, sampleLevel), Math.max(won, wonFrom + Style.LONE_POINT_OFFSET)));
  }

  int[] tags(int[] keys, BytePool pool) {
    if (tags == null) {
      tags = Attributes.tags(new ByteReader(bytes, attributesStart, end), keys, pool);
    }
    return tags;
  }

  Shape shape() {
    Shape shape = new Shape().reset(dimension);
    double cursorX = x;
    double cursorY = y;
    for (ByteReader in = new ByteReader(bytes, shapeStart, attributesStart); in.hasMore(); ) {
      long header = in.varint();
      for (long left = header >> 1; left > 0; left--) {
        cursorX += in.zigzag() * UNIT;
        cursorY += in.zigzag() * UNIT;
        shape.add(cursorX, cursorY);
      }
      shape.endPath((header & 1) == 1);
    }
    return shape;
  }
}
