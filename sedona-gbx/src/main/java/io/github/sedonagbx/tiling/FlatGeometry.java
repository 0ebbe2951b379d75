package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import java.util.Arrays;
import org.locationtech.jts.geom.Geometry;

/** Any geometry as three shapes: its points, lines and polygons. Made to be refilled. */
public final class FlatGeometry {
  private static final int MAX_NESTING = 64;

  private final Shape[] shapes = {new Shape(), new Shape(), new Shape()};

  public Shape shape(int dimension) {
    return shapes[dimension];
  }

  public boolean isEmpty() {
    return shapes[0].isEmpty() && shapes[1].isEmpty() && shapes[2].isEmpty();
  }

  public boolean isFinite() {
    double zero = 0;
    for (Shape shape : shapes) {
      for (int v = 0; v < shape.vertexCount(); v++) {
        zero += shape.x(v) * 0 + shape.y(v) * 0;
      }
    }
    return zero == 0;
  }

  public FlatGeometry set(Geometry geometry) {
    Arrays.setAll(shapes, dimension -> Shapes.of(geometry, dimension));
    return this;
  }

  /** Reads ISO or extended WKB. Z and M are dropped. */
  public FlatGeometry setWkb(byte[] wkb) {
    for (int dimension = 0; dimension < shapes.length; dimension++) {
      shapes[dimension].reset(dimension);
    }
    try {
      read(new ByteReader(wkb), 0);
    } catch (BadDataException e) {
      throw new BadDataException(e, "a geometry is not valid WKB: %s", e.getMessage());
    }
    shapes[Shape.POINTS].endPath(false);
    return this;
  }

  private void read(ByteReader in, int depth) {
    int byteOrder = in.oneByte();
    boolean bigEndian = byteOrder == 0;
    int code = count(in, bigEndian);
    int iso = code & 0xffff;
    int type = iso % 1000;
    if (byteOrder > 1 || type < 1 || type > 7 || iso > 3007) {
      throw new BadDataException("its type is not a point, line, polygon or collection of them.");
    } else if (depth > MAX_NESTING) {
      throw new BadDataException("its collections nest more than %d deep.", MAX_NESTING);
    }
    in.skip((code & 0x20000000) == 0 ? 0 : 4); // An SRID.
    int extraBytes = 8 * (Integer.bitCount(code >>> 30) + Integer.bitCount(iso / 1000));
    if (type == 1) {
      double x = ordinate(in, bigEndian);
      double y = ordinate(in, bigEndian);
      in.skip(extraBytes);
      if (!(Double.isNaN(x) && Double.isNaN(y))) { // That is how an empty point is written.
        shapes[Shape.POINTS].add(x, y);
      }
    } else if (type == 2) {
      readPath(in, bigEndian, extraBytes, shapes[Shape.LINES], false);
    } else {
      long parts = Integer.toUnsignedLong(count(in, bigEndian));
      for (long part = 0; part < parts; part++) {
        if (type == 3) {
          readPath(in, bigEndian, extraBytes, shapes[Shape.POLYGONS], part > 0);
        } else {
          read(in, depth + 1);
        }
      }
    }
  }

  private static void readPath(
      ByteReader in, boolean bigEndian, int extraBytes, Shape shape, boolean hole) {
    int first = shape.vertexCount();
    for (long left = Integer.toUnsignedLong(count(in, bigEndian)); left > 0; left--) {
      double x = ordinate(in, bigEndian);
      double y = ordinate(in, bigEndian);
      in.skip(extraBytes);
      boolean closes =
          left == 1
              && shape.dimension() == Shape.POLYGONS
              && shape.vertexCount() > first
              && x == shape.x(first)
              && y == shape.y(first);
      if (!closes) {
        shape.add(x, y);
      }
    }
    shape.endPath(hole);
  }

  private static int count(ByteReader in, boolean bigEndian) {
    int value = in.fixed32();
    return bigEndian ? Integer.reverseBytes(value) : value;
  }

  private static double ordinate(ByteReader in, boolean bigEndian) {
    long bits = in.fixed64();
    return Double.longBitsToDouble(bigEndian ? Long.reverseBytes(bits) : bits);
  }
}
