package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Clipper;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.BytePool;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.mvt.Paths;
import io.github.sedonagbx.mvt.PolygonRepair;
import io.github.sedonagbx.pmtiles.Tile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * One feature's tiles over a range of zooms, made one at a time. Each tile is cut from its parent,
 * so only tiles that the feature meets are visited.
 */
public final class FeaturePyramid {
  /** A tile that holds the one feature. */
  public record Drawn(Tile tile, byte[] bytes) {}

  private record Step(TileFrame frame, List<Shape> parentShapes) {}

  private final Deque<Step> steps = new ArrayDeque<>();
  private final Clipper clipper = new Clipper();
  private final PolygonRepair repair = new PolygonRepair();
  private final Paths paths = new Paths();
  private final LayerWriter layer;
  private final int[] tags;
  private final int minZoom;
  private final int maxZoom;
  private final Limit limit;
  private long count;

  /** Takes shapes on the unit square. The buffer is a 64th of a tile. */
  public FeaturePyramid(
      List<Shape> shapes,
      Attributes attributes,
      int minZoom,
      int maxZoom,
      String layerName,
      int extent,
      Limit limit) {
    if (minZoom < 0 || minZoom > maxZoom || maxZoom > Tile.MAX_ZOOM) {
      throw new BadArgumentException(
          "the zooms are %d to %d, but must rise from 0 to at most %d.",
          minZoom, maxZoom, Tile.MAX_ZOOM);
    }
    BytePool pool = new BytePool();
    this.layer = new LayerWriter(layerName, extent, pool);
    this.tags =
        Attributes.tags(
            new ByteReader(attributes.values()), Attributes.intern(attributes.keys(), pool), pool);
    this.minZoom = minZoom;
    this.maxZoom = maxZoom;
    this.limit = limit;
    shapes.forEach(shape -> checkCount(leastTiles(shape)));
    steps.push(new Step(new TileFrame(Tile.WORLD, extent, extent / 64), shapes));
  }

  /** A polygon needs at least its area in tiles, and a path at least its longest step. */
  private double leastTiles(Shape shape) {

    double longest = 0;
    for (int path = 0; shape.dimension() != Shape.POINTS && path < shape.pathCount(); path++) {

      for (int v = shape.start(path) + 1; v < shape.end(path); v++) {
        longest =
            Math.max(
                longest,
                Math.max(
                    Math.abs(shape.x(v) - shape.x(v - 1)), Math.abs(shape.y(v) - shape.y(v - 1))));
      }
    }
    return Math.max(Math.scalb(shape.area(), 2 * maxZoom), Math.scalb(longest, maxZoom));
  }

  private void checkCount(double tiles) {
    limit.check(tiles, "tiles or more from one feature", "Lower max_z");
  }

  /** Returns the next tile, or null after the last. */
  public @Nullable Drawn next() {
    while (!steps.isEmpty()) {
      Step step = steps.pop();
      TileFrame frame = step.frame();
      List<Shape> shapes = new ArrayList<>(1);
      for (Shape shape : step.parentShapes()) {
        Envelope box = shape.envelope();
        if (box.getMaxX() >= frame.minX
            && box.getMinX() <= frame.maxX
            && box.getMaxY() >= frame.minY
            && box.getMinY() <= frame.maxY) {
          shapes.add(
              frame.isNear(box.getMinX(), box.getMinY(), 0)
                      && frame.isNear(box.getMaxX(), box.getMaxY(), 0)
                  ? shape
                  : frame.clip(shape, clipper));
        }
      }
      shapes.removeIf(Shape::isEmpty);
      if (!shapes.isEmpty() && frame.tile.z() < maxZoom) {
        frame.children().forEach(child -> steps.push(new Step(child, shapes)));
      }
      byte[] bytes = frame.tile.z() < minZoom || shapes.isEmpty() ? null : draw(frame, shapes);
      if (bytes != null && bytes.length > 0) {
        checkCount((double) ++count);
        return new Drawn(frame.tile, bytes);
      }
    }
    return null;
  }

  private byte[] draw(TileFrame frame, List<Shape> shapes) {
    for (Shape shape : shapes) {
      Paths valid = repair.valid(frame.snap(shape, 0, paths));
      if (!valid.isEmpty()) {
        layer.add(LayerWriter.NO_ID, tags, valid);
      }
    }
    return layer.finish(new ByteWriter()).toArray();
  }
}
