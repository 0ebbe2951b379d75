package io.github.sedonagbx.sedona;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.geometry.Crs;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.sedona.common.FunctionsGeoTools;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.crs.EngineeringCRS;
import org.geotools.api.referencing.crs.GeographicCRS;
import org.geotools.api.referencing.datum.GeodeticDatum;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.referencing.CRS;
import org.geotools.referencing.crs.DefaultEngineeringCRS;
import org.geotools.referencing.crs.DefaultGeographicCRS;
import org.geotools.referencing.cs.DefaultEllipsoidalCS;
import org.geotools.referencing.operation.projection.TransverseMercator;
import org.geotools.referencing.operation.transform.ConcatenatedTransform;
import org.jspecify.annotations.Nullable;
import si.uom.SI;

/**
 * Coordinate reference systems from GeoTools, with the same datum shifts as {@code ST_Transform}.
 */
public final class GeoToolsCrs implements Crs {
  // Looking up a code or a transform takes milliseconds, and is asked for on every row.
  private static final Cache<CoordinateReferenceSystem, GeoToolsCrs> BY_SYSTEM =
      Caffeine.newBuilder().weakKeys().maximumSize(1024).build();
  private static final Cache<String, GeoToolsCrs> BY_TEXT =
      Caffeine.newBuilder().maximumSize(1024).build();
  private static final Map<Integer, GeoToolsCrs> BY_SRID = new ConcurrentHashMap<>();
  private static final Cache<List<GeoToolsCrs>, CoordinateTransform> TRANSFORMS =
      Caffeine.newBuilder().maximumSize(1024).build();

  private final CoordinateReferenceSystem system;
  private final int srid;

  private GeoToolsCrs(CoordinateReferenceSystem system) {
    this.system = system;
    this.srid = system instanceof EngineeringCRS ? 0 : epsgCode(system);
  }

  static GeoToolsCrs of(CoordinateReferenceSystem system) {
    return requireNonNull(BY_SYSTEM.get(system, GeoToolsCrs::new));
  }

  /** Returns the system with an EPSG code; 0 is the unknown one. */
  public static Crs of(int srid) {
    return BY_SRID.computeIfAbsent(srid, code -> of(decode(code)));
  }

  /** Takes a code such as {@code EPSG:27700} or {@code ESRI:54009}, WKT, or a PROJ string. */
  public static Crs parse(String text) {
    return requireNonNull(BY_TEXT.get(text.strip(), GeoToolsCrs::parseAnew));
  }

  private static GeoToolsCrs parseAnew(String text) {
    try {
      String wkt = text.startsWith("+") ? ProjStrings.toWkt(text) : text;
      return of(wkt.contains("[") ? CRS.parseWKT(wkt) : CRS.decode(wkt, true));
    } catch (FactoryException | IllegalArgumentException e) {
      throw new BadArgumentException(
          "'%.80s' is not a known CRS. Give a code such as EPSG:27700, or WKT 1.", text);
    }
  }

  private static CoordinateReferenceSystem decode(int srid) {
    try {
      return srid == 0 ? DefaultEngineeringCRS.GENERIC_2D : FunctionsGeoTools.sridToCRS(srid);
    } catch (RuntimeException e) {
      throw new BadArgumentException("%d is not a known EPSG code.", srid);
    }
  }

  private static int epsgCode(CoordinateReferenceSystem system) {
    return system.getIdentifiers().stream()
        .filter(id -> "EPSG".equals(id.getCodeSpace()) && id.getCode().matches("\\d{1,9}"))
        .mapToInt(id -> Integer.parseInt(id.getCode()))
        .findFirst()
        .orElse(0);
  }

  CoordinateReferenceSystem system() {
    return system;
  }

  @Override
  public int srid() {
    return srid;
  }

  @Override
  public boolean isKnown() {
    return !(system instanceof EngineeringCRS);
  }

  @Override
  public boolean isGeographic() {
    return system instanceof GeographicCRS;
  }

  @Override
  public double metresPerUnit() {
    if (system instanceof GeographicCRS geographic) {
      return Math.toRadians(geographic.getDatum().getEllipsoid().getSemiMajorAxis());
    }
    var unit = system.getCoordinateSystem().getAxis(0).getUnit();
    return unit.asType(javax.measure.quantity.Length.class).getConverterTo(SI.METRE).convert(1.0);
  }

  @Override
  public CoordinateTransform transformTo(int targetSrid) {
    return transformTo(of(targetSrid));
  }

  @Override
  public CoordinateTransform transformFrom(int sourceSrid) {
    return of(sourceSrid).transformTo(this);
  }

  @Override
  public CoordinateTransform transformTo(Crs target) {
    if (equals(target)) {
      return CoordinateTransform.IDENTITY;
    }
    return requireNonNull(
        TRANSFORMS.get(List.of(this, (GeoToolsCrs) target), pair -> find(pair.get(1))));
  }

  private CoordinateTransform find(GeoToolsCrs target) {
    if (!isKnown() || !target.isKnown()) {
      throw new BadDataException(
          "the raster has no CRS, so its pixels cannot be placed. Name one with gbx_rst_setsrid.");
    }
    try {
      // No shift relates a sphere to a datum: MODIS and the like keep latitudes as they are.
      // GeoTools would go through the Earth's centre, and move them by up to 20 km.
      MathTransform transform =
          isOnSphere() || target.isOnSphere()
              ? ConcatenatedTransform.create(
                  CRS.findMathTransform(system, ownDegrees(), true),
                  CRS.findMathTransform(target.ownDegrees(), target.system, true))
              : CRS.findMathTransform(system, target.system, true);
      if (transform.isIdentity()) {
        return CoordinateTransform.IDENTITY;
      }
      CoordinateTransform plain = (xy, count) -> apply(transform, xy, count);
      return CRS.getMapProjection(target.system) instanceof TransverseMercator projection
          ? onNearSide(target.meridian(projection), plain)
          : plain;
    } catch (FactoryException e) {
      throw new BadDataException(e, "there is no transform from %s to %s.", this, target);
    }
  }

  /** The series of a transverse Mercator folds the far side of the Earth onto the near one. */
  private CoordinateTransform onNearSide(double meridian, CoordinateTransform transform)
      throws FactoryException {
    MathTransform toDegrees = CRS.findMathTransform(system, ownDegrees(), true);
    double middle = meridian - primeMeridian();
    return (xy, count) -> {
      double[] degrees = Arrays.copyOf(xy, 2 * count);
      apply(toDegrees, degrees, count);
      transform.apply(xy, count);
      for (int at = 0; at < degrees.length; at += 2) {
        double turns = (degrees[at] - middle) / 360;
        // Round a pole, all longitudes are near.
        if (Math.abs(turns - Math.rint(turns)) > 0.25 && Math.abs(degrees[at + 1]) < 89) {
          Arrays.fill(xy, at, at + 2, Double.NaN);
        }
      }
    };
  }

  private double meridian(TransverseMercator projection) {
    return projection.getParameterValues().parameter("central_meridian").doubleValue()
        + primeMeridian();
  }

  private double primeMeridian() {
    return ((GeodeticDatum) CRS.getHorizontalCRS(system).getDatum())
        .getPrimeMeridian()
        .getGreenwichLongitude();
  }

  private boolean isOnSphere() {
    var ellipsoid = CRS.getEllipsoid(system);
    return ellipsoid != null && ellipsoid.getSemiMajorAxis() == ellipsoid.getSemiMinorAxis();
  }

  private CoordinateReferenceSystem ownDegrees() {
    return new DefaultGeographicCRS(
        (GeodeticDatum) CRS.getHorizontalCRS(system).getDatum(), DefaultEllipsoidalCS.GEODETIC_2D);
  }

  private static void apply(MathTransform transform, double[] xy, int count) {
    double[] source = Arrays.copyOf(xy, 2 * count);
    // A point off the projection aborts the whole batch; only then go one by one.
    if (!tryApply(transform, source, xy, 0, count)) {
      for (int i = 0; i < count; i++) {
        if (!tryApply(transform, source, xy, 2 * i, 1)) {
          Arrays.fill(xy, 2 * i, 2 * i + 2, Double.NaN);
        }
      }
    }
  }

  private static boolean tryApply(
      MathTransform transform, double[] source, double[] target, int at, int count) {
    try {
      transform.transform(source, at, target, at, count);
      return true;
    } catch (TransformException | IllegalArgumentException e) {
      return false;
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof GeoToolsCrs that
            && srid == that.srid
            && (srid != 0
                || (!isKnown() && !that.isKnown())
                || CRS.equalsIgnoreMetadata(system, that.system)));
  }

  @Override
  public int hashCode() {
    return srid;
  }

  /** Returns the text that {@link #parse} takes: the EPSG code if there is one, otherwise WKT. */
  @Override
  public String toString() {
    return srid != 0 ? "EPSG:" + srid : wkt();
  }

  String wkt() {
    return system.toString().replaceAll("\\R\\s*", "");
  }

  /** Travels as its code or text, which is small and finds the cached instance again. */
  private Object writeReplace() {
    return new Name(srid, srid == 0 && isKnown() ? toString() : "");
  }

  private record Name(int srid, String wkt) implements Serializable {
    private Object readResolve() {
      return wkt.isEmpty() ? of(srid) : parse(wkt);
    }
  }
}
