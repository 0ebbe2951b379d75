package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.Hashes;
import io.github.sedonagbx.bytes.OrderedBits;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.mvt.Paths;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Packs features into blocks of bytes, in the layout of {@link Feature}. One serves one task. */
public final class FeaturePacker {
  /** In place of a row number: features are then drawn in an order that follows from content. */
  public static final long NO_ROW = -1;

  public static final int NO_MIN_ZOOM = -1;

  private static final int LAST_LEVEL = TileRules.MAX_ZOOM + TileRules.DETAIL_BITS;
  private static final int TIE_BITS = 16;

  private final List<Style> styles;
  private final int layer;

  private final Census census;
  private final ByteWriter block = new ByteWriter();
  private final ByteWriter content = new ByteWriter();
  private final ByteWriter steps = new ByteWriter();
  private final ByteWriter header = new ByteWriter();
  private final Shape dot = new Shape();
  private final Paths snapped = new Paths();

  /** What a row says about its feature. Made to be refilled. */
  public static final class Properties {
    public final ByteWriter attributes = new ByteWriter();
    public long row = NO_ROW;
    public long id = LayerWriter.NO_ID;
    public int minZoom = NO_MIN_ZOOM;

    /** The higher, the sooner it is kept. Only styles that are ranked read it. */
    public double rank;
  }

  public FeaturePacker(List<Style> styles, int layer, Census census) {
    this.styles = styles;
    this.layer = layer;

    this.census = census;
  }

  public int size() {
    return block.size();
  }

  public byte[] takeBlock() {
    byte[] bytes = block.toArray();
    block.clear();
    return bytes;
  }

  /** Uses up the geometry. One that is off the map is counted instead. */
  public void add(FlatGeometry geometry, WorldProjection projection, Properties properties) {
    boolean onTheMap = false;
    for (int dimension = Shape.POINTS; dimension <= Shape.POLYGONS; dimension++) {
      Shape shape = geometry.shape(dimension);
      Shape world = shape.isEmpty() ? shape : projection.project(shape);
      if (!world.isEmpty()) {
        onTheMap = true;
        addInEachStyle(toGrid(world), properties);
      }
    }
    if (!onTheMap) {
      census.skip(Census.Skip.OFF_THE_MAP);
    }
  }

  private void addInEachStyle(Shape world, Properties properties) {
    for (int style = 0; style < styles.size(); style++) {
      if (styles.get(style).layer() == layer) {
        pack(style, styles.get(style).dots() ? asDot(world) : world, properties);
      }
    }
  }

  private static Shape toGrid(Shape world) {
    double[] xy = world.coordinates();
    for (int i = 0; i < 2 * world.vertexCount(); i++) {
      xy[i] = Math.min(Math.rint(xy[i] * Feature.UNITS), Feature.UNITS - 1) / Feature.UNITS;
    }
    return world;
  }

  private Shape asDot(Shape world) {
    Coordinate inside =
        world.dimension() == Shape.POLYGONS
            ? Shapes.toGeometry(world, Shapes.factory(0)).getInteriorPoint().getCoordinate()
            : null;
    int anchor = anchor(world);
    dot.reset(Shape.POINTS)
        .add(
            inside == null ? world.x(anchor) : inside.x,
            inside == null ? world.y(anchor) : inside.y);
    dot.endPath(false);
    return toGrid(dot);
  }

  /** The middle vertex, because lines often share their ends. */
  private static int anchor(Shape shape) {
    return shape.end(0) / 2;
  }

  private void pack(int styleIndex, Shape shape, Properties properties) {
    Style style = styles.get(styleIndex);
    int anchor = anchor(shape);
    double x = shape.x(anchor);
    double y = shape.y(anchor);
    Envelope box = shape.envelope();
    boolean onePoint = shape.vertexCount() == 1;
    content.clear().varint(properties.id + 1).varint(units(x)).varint(units(y));
    if (!onePoint) {
      content.varint(units(x - box.getMinX())).varint(units(y - box.getMinY()));
      content.varint(units(box.getMaxX() - x)).varint(units(box.getMaxY() - y));
      content.delimited(steps(shape, x, y));
    }
    content.raw(properties.attributes);
    long hash = Hashes.of(styleIndex, content.array(), 0, content.size());
    double span = Math.max(box.getWidth(), box.getHeight());
    boolean pinned = properties.minZoom != NO_MIN_ZOOM;

    long order =
        properties.row != NO_ROW ? properties.row : Contest.cell(x, y, 16) << 32 | hash >>> 32;
    header.clear().fixed64(order);
    header
        .fixed64(
            onePoint && style.isSampled(Shape.POINTS)
                ? Feature.lot(hash)
                : priority(style.ranked() ? properties.rank : span, hash))
        .varint(styleIndex);
    header.oneByte(onePoint ? Feature.ONE_POINT : shape.dimension());
    header.oneByte(pinned ? properties.minZoom : Feature.UNPINNED);
    header.oneByte(pinned ? 0 : sizeLevel(style, shape, box, span));
    block.varint(1).varint((long) header.size() + content.size()).raw(header).raw(content);
    census.count(styleIndex, Math.max(0, properties.minZoom), box, content.size());
    census.sample(hash, style, order, x, y, onePoint, properties.attributes);
  }

  private static long units(double world) {
    return (long) (world * Feature.UNITS);
  }

  private ByteWriter steps(Shape shape, double x, double y) {
    steps.clear();
    long cursorX = units(x);
    long cursorY = units(y);
    for (int path = 0; path < shape.pathCount(); path++) {
      int start = shape.start(path);
      steps.varint(2L * (shape.end(path) - start) + (shape.isHole(path) ? 1 : 0));
      for (int v = start; v < shape.end(path); v++) {
        long dx = units(shape.x(v)) - cursorX;
        long dy = units(shape.y(v)) - cursorY;
        steps.zigzag(dx).zigzag(dy);
        if (v > start) {
          census.countStep(Math.abs(dx) | Math.abs(dy));
        }
        cursorX += dx;
        cursorY += dy;
      }
    }
    return steps;
  }

  /** Returns a number that sorts as the rank does, with its last bits given over to the hash. */
  private static long priority(double rank, long hash) {
    long bits = OrderedBits.of(Double.isNaN(rank) ? Double.NEGATIVE_INFINITY : rank + 0.0);
    return bits >> TIE_BITS << TIE_BITS | (hash & (1 << TIE_BITS) - 1);
  }

  private int sizeLevel(Style style, Shape shape, Envelope box, double span) {
    if (span == 0 || (shape.dimension() == Shape.POINTS && style.clustered())) {
      return Feature.NEVER;
    } else if (!style.needsWholeLevels(shape.dimension())) {
      return Math.max(0, style.contestOffset(shape.dimension()) - Math.getExponent(span));
    }
    // A polygon shows once snapping leaves some of it, for which it must cross a line each way.
    int level =
        Math.max(
            firstLineBetween(box.getMinX(), box.getMaxX()),
            firstLineBetween(box.getMinY(), box.getMaxY()));
    int lastLevel = Math.min(LAST_LEVEL, 24 - Math.getExponent(span));
    while (level <= lastLevel && collapses(shape, level)) {
      level++;
    }
    return level <= lastLevel ? level : Feature.NEVER;
  }

  private static int firstLineBetween(double low, double high) {
    return Long.numberOfLeadingZeros(units(low) ^ units(high)) - (Long.SIZE - 37);
  }

  private boolean collapses(Shape polygon, int level) {
    double cells = Math.scalb(1.0, level);
    long originX = (long) (polygon.x(0) * cells);
    long originY = (long) (polygon.y(0) * cells);
    snapped.reset(Shape.POLYGONS);
    for (int path = 0; path < polygon.pathCount() && snapped.isEmpty(); path++) {
      for (int v = polygon.start(path); v < polygon.end(path); v++) {
        snapped.add(
            (int) ((long) (polygon.x(v) * cells) - originX),
            (int) ((long) (polygon.y(v) * cells) - originY));
      }
      snapped.endPath();
    }
    return snapped.isEmpty();
  }
}
