package io.github.sedonagbx.geometry;

import java.util.Collection;
import java.util.List;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Repair and overlay that take any geometry: invalid ones, and collections of mixed dimension. */
public final class ValidShapes {
  private ValidShapes() {}

  /** Returns a geometry's polygons as one valid geometry. Both lobes of a bow tie are kept. */
  public static Geometry polygons(Geometry geometry) {
    Geometry polygons =
        geometry instanceof Polygonal
            ? geometry
            : geometry
                .getFactory()
                .createMultiPolygon(
                    GeometryFactory.toPolygonArray(PolygonExtracter.getPolygons(geometry)));
    return ValiditySweep.proves(polygons) || polygons.isValid()
        ? polygons
        : GeometryFixer.fix(polygons);
  }

  /** Returns the union of one or more geometries, whatever their order. */
  public static Geometry union(Collection<Geometry> geometries) {
    List<Geometry> parts =
        geometries.stream().flatMap(geometry -> byDimension(geometry).stream()).sorted().toList();
    return parts.isEmpty() ? new GeometryFactory().createPolygon() : OverlayNGRobust.union(parts);
  }

  public static Geometry intersection(Geometry a, Geometry b) {
    List<Geometry> others = byDimension(b);
    List<Geometry> parts =
        byDimension(a).stream()
            .flatMap(
                part ->
                    others.stream()
                        .map(other -> OverlayNGRobust.overlay(part, other, OverlayNG.INTERSECTION)))
            .toList();
    return parts.size() == 1 ? parts.get(0) : union(parts);
  }

  private static List<Geometry> byDimension(Geometry geometry) {
    return Shapes.of(geometry).stream()
        .map(shape -> Shapes.toGeometry(shape, geometry.getFactory()))
        .map(part -> part.getDimension() == Shape.POLYGONS ? polygons(part) : part)
        .toList();
  }
}
