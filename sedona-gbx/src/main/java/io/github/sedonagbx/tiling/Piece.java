package io.github.sedonagbx.tiling;

import io.github.sedonagbx.geometry.Clipper;
import io.github.sedonagbx.geometry.Shape;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** What is left of a feature after clipping. Tiles that hold all of one share it. */
final class Piece {
  final Feature feature;
  final double minX;
  final double minY;
  final double maxX;
  final double maxY;

  /** Whether it is only the feature's anchor: a point, or all there is of a degenerate shape. */
  final boolean anchorOnly;

  private @Nullable Shape shape;
  private double length = -1;

  /** The first detail at which it shows in the tile being drawn. */
  int level;

  Piece(Feature feature) {
    this(feature, feature.minX, feature.minY, feature.maxX, feature.maxY, feature.onePoint);
  }

  private Piece(
      Feature feature, double minX, double minY, double maxX, double maxY, boolean anchorOnly) {
    this.feature = feature;
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.anchorOnly = anchorOnly;
  }

  Shape shape() {
    if (shape == null) {
      shape = feature.shape();
    }
    return shape;
  }

  boolean isWithin(TileFrame frame) {
    return minX >= frame.minX && maxX < frame.maxX && minY >= frame.minY && maxY < frame.maxY;
  }

  /** Returns the part within a tile and its buffer, or null. {@code scratch} is two shapes. */
  @Nullable Piece clip(TileFrame frame, Clipper clipper, Shape[] scratch) {
    if (maxX < frame.minX || minX >= frame.maxX || maxY < frame.minY || minY >= frame.maxY) {
      return null;
    } else if (isWithin(frame)) {
      return this;
    }
    Shape left = shape();
    int cuts = 0;
    left =
        minX < frame.minX ? clipper.above(left, Clipper.X, frame.minX, scratch[cuts++ % 2]) : left;
    left =
        maxX >= frame.maxX ? clipper.below(left, Clipper.X, frame.maxX, scratch[cuts++ % 2]) : left;
    left =
        minY < frame.minY ? clipper.above(left, Clipper.Y, frame.minY, scratch[cuts++ % 2]) : left;
    left =
        maxY >= frame.maxY ? clipper.below(left, Clipper.Y, frame.maxY, scratch[cuts++ % 2]) : left;
    if (left.isEmpty()) {
      return frame.isNear(feature.x, feature.y, 0)
          ? new Piece(feature, feature.x, feature.y, feature.x, feature.y, true)
          : null;
    }
    scratch[(cuts - 1) % 2] = new Shape(); // The piece keeps the one that was there.
    Envelope box = left.envelope();
    Piece piece =
        new Piece(feature, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), false);
    piece.shape = left;
    return piece;
  }

  boolean isOnlyInBuffer(TileFrame frame) {
    return !frame.meets(minX, minY, maxX, maxY);
  }

  boolean fills(TileFrame frame) {
    return minX <= frame.minX && maxX >= frame.maxX && frame.isFilledBy(shape());
  }

  /** Returns no less than {@link #pathWeight} at any detail, without measuring. */
  double greatestPathWeight() {
    return anchorOnly ? 0 : 4.0 * (shape().vertexCount() + shape().pathCount());
  }

  /** Returns about what its vertices take in a compressed tile, once snapped to some cells. */
  double pathWeight(double cellsAcrossWorld) {
    if (anchorOnly) {
      return 0;
    }
    Shape path = shape();
    if (length < 0) {
      length = 0;
      for (int part = 0; part < path.pathCount(); part++) {
        for (int v = path.start(part) + 1; v < path.end(part); v++) {
          length += Math.abs(path.x(v) - path.x(v - 1)) + Math.abs(path.y(v) - path.y(v - 1));
        }
      }
    }
    // Fitted to polygons and lines of many kinds. Steps of a cell or two mostly fall into line.
    double cells = length * cellsAcrossWorld;
    double turns = 0.5 * cells + feature.dimension + 1;
    double given = path.vertexCount();
    double vertices = given * turns / Math.sqrt(given * given + turns * turns);
    double bytesEach = 0.7 + 0.55 * Math.log(1 + cells / vertices);
    return vertices * Math.min(4, bytesEach) + Math.min(2.0 * (path.pathCount() - 1), vertices / 2);
  }
}
