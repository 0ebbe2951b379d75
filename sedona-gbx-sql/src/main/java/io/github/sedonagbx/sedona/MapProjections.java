package io.github.sedonagbx.sedona;

import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.tiling.WorldProjection;

/** Finds the way onto the map from a CRS, without loading GeoTools for lon/lat. */
public final class MapProjections {
  private MapProjections() {}

  /** Takes SRID 0 and 4326 as longitude and latitude. */
  public static WorldProjection of(int srid) {
    return of(srid == 0 ? ProjJson.LON_LAT : "EPSG:" + srid, false);
  }

  /** Takes a code or WKT. */
  public static WorldProjection of(String crs, boolean sphericalEdges) {
    return ProjJson.code(crs).equals(ProjJson.LON_LAT)
        ? new WorldProjection(
            CoordinateTransform.IDENTITY,
            sphericalEdges ? WorldProjection.Edges.SPHERICAL : WorldProjection.Edges.PLANAR)
        : projected(crs, sphericalEdges);
  }

  private static WorldProjection projected(String crs, boolean sphericalEdges) {
    Platform.requireGeoTools("Reprojection");
    return WorldProjection.from(GeoToolsCrs.parse(crs), sphericalEdges);
  }
}
