package io.github.sedonagbx.binning;

import com.uber.h3core.util.LatLng;
import io.github.sedonagbx.grid.h3.H3;
import io.github.sedonagbx.grid.h3.H3Faces;
import io.github.sedonagbx.grid.h3.H3Ids;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;

/**
 * H3: a chart for each face of the icosahedron. The library is asked only within a hair of an edge.
 */
final class H3Lattice extends Lattice {
  /** Far more than our rounding and the library's together, in radians. */
  private static final double ROUNDING = 1e-11;

  /**
   * Near a face's centre the library takes an arc cosine of nearly 1, and loses half its digits.
   */
  private static final double CENTRE_RADIUS = 2e-4;

  private static final double CENTRE_ROUNDING = 5e-8;

  private static final double[] STRIPES = {2, -1, -1, 1, -1, 2, -1, 1, 1, 1, -1, 1};

  /** Points just inside a hexagon's six corners, from its centre. */
  private static final double[][] NEAR_CORNERS = {
    {.64, .32}, {.32, .64}, {-.32, .32}, {-.64, -.32}, {-.32, -.64}, {.32, -.32}
  };

  private final int resolution;
  private final H3Faces faces;
  private final H3Ids ids;
  private final double[] position = new double[2];

  /** Cells that straddle two faces have a position on each, so they go by id. */
  private final Map<Long, Integer> seamSlots = new HashMap<>();

  H3Lattice(int resolution) {
    this.resolution = resolution;
    this.faces = H3Faces.at(resolution);
    this.ids = new H3Ids(resolution);
  }

  @Override
  int chartAt(double longitude, double latitude) {
    position[0] = longitude;
    position[1] = latitude;
    return faces.locate(position, 0);
  }

  @Override
  void project(int face, double[] xy, int at) {
    if (!isOnEarth(xy[at], xy[at + 1])) {
      xy[at] = Double.NaN;
    }
    faces.project(face, xy, at);
  }

  @Override
  double margin(double u0, double v0, double u1, double v1, double sag, double error) {
    double fromCentre = new Envelope(u0, u1, v0, v1).distance(new Envelope(0, 0, 0, 0)) - sag;
    return MOST_STRETCH * error + rounding(fromCentre);
  }

  @Override
  int slotNear(int face, double u, double v, double margin) {
    int i = nearest(u, v);
    int j = nearest(v, u);
    return isClear(2 * (u - i) - (v - j), 2 * (v - j) - (u - i), 1 - 2 * margin)
        ? slot(face, i, j)
        : IN_DOUBT;
  }

  private static boolean isClear(double a, double b, double bound) {
    return Math.abs(a) < bound && Math.abs(b) < bound && Math.abs(a + b) < bound;
  }

  private double rounding(double fromCentre) {
    double scale = faces.cellsPerRadian();
    return scale * (fromCentre < CENTRE_RADIUS * scale ? CENTRE_ROUNDING : ROUNDING);
  }

  /**
   * A hexagon is where 2u - v, 2v - u and u + v are each within 1 of their values at its centre.
   * All three change linearly along the row, so the first to reach its bound ends the run.
   */
  @Override
  void walk(
      int face,
      double u,
      double v,
      double du,
      double dv,
      double margin,
      int first,
      int count,
      Runs runs) {
    double bound = 1 - 2 * margin;
    double perA = inverse(2 * du - dv);
    double perB = inverse(2 * dv - du);
    double perC = inverse(du + dv);
    double reachA = bound * Math.abs(perA);
    double reachB = bound * Math.abs(perB);
    double reachC = bound * Math.abs(perC);
    boolean oneByOne = Math.min(reachA, Math.min(reachB, reachC)) < 1.5;
    for (int pixel = 0; pixel < count; ) {
      double pu = u + pixel * du;
      double pv = v + pixel * dv;
      int i = nearest(pu, pv);
      int j = nearest(pv, pu);
      double a = 2 * (pu - i) - (pv - j);
      double b = 2 * (pv - j) - (pu - i);
      int length = 1;
      int slot = IN_DOUBT;
      if (isClear(a, b, bound)) {
        slot = slot(face, i, j);
        if (!oneByOne) {
          int steps = Math.min((int) (reachA - a * perA), (int) (reachB - b * perB));
          steps = Math.min(steps, (int) (reachC - (a + b) * perC));
          length += Math.min(steps, count - pixel - 1);
        }
      }
      runs.add(first + pixel, length, slot);
      pixel += length;
    }
  }

  /** Returns the u of the nearest lattice point; with the arguments swapped, its v. */
  private static int nearest(double u, double v) {
    int offset = 1 << 26; // Makes everything positive, so that truncation is flooring.
    return ((int) (2 * u - v + 3.0 * offset) + (int) (u + v + 3.0 * offset) + 2) / 3 - 2 * offset;
  }

  @Override
  int slot(int face, int i, int j) {
    int entry = slots.entry(face, i, j);
    int slot = slots.get(entry);
    return slot != Slots.NONE ? slot : slots.set(entry, newSlot(face, i, j));
  }

  private int newSlot(int face, int i, int j) {
    if (!isNearSeam(i, j)) {
      return slots.add(ids.id(face, i, j));
    }
    // The centre may be off this face, so ask about the corner that is deepest in it.
    double[] corner =
        Stream.of(NEAR_CORNERS)
            .max(Comparator.comparingDouble(c -> faces.depth(i + c[0], j + c[1])))
            .orElseThrow();
    LatLng inside = faces.unproject(face, i + corner[0], j + corner[1]);
    return seamSlot(H3.library().latLngToCell(inside.lat, inside.lng, resolution));
  }

  @Override
  int cellU(double u, double v) {
    return nearest(u, v);
  }

  @Override
  int cellV(double u, double v) {
    return nearest(v, u);
  }

  @Override
  double[] stripes() {
    return STRIPES;
  }

  @Override
  int chartCount() {
    return H3Faces.COUNT;
  }

  @Override
  double[] chartEdges() {
    return faces.edges();
  }

  private boolean isNearSeam(int i, int j) {
    return faces.depth(i, j) < 0.6; // A hexagon's corners are 0.577 from its centre.
  }

  private int seamSlot(long id) {
    return seamSlots.computeIfAbsent(id, slots::add);
  }

  @Override
  int slotAt(double longitude, double latitude) {
    if (!isOnEarth(longitude, latitude)) {
      return Slots.NONE;
    }
    int face = chartAt(longitude, latitude);
    double u = position[0];
    double v = position[1];
    double margin = rounding(Math.max(Math.abs(u), Math.abs(v))) + 1e-6;
    int slot = faces.depth(u, v) > margin ? slotNear(face, u, v, margin) : IN_DOUBT;
    return slot != IN_DOUBT
        ? slot
        : slotOf(H3.library().latLngToCell(latitude, wrapped(longitude), resolution));
  }

  /** Returns the slot of a cell that the library named. */
  private int slotOf(long id) {
    LatLng centre = H3.library().cellToLatLng(id);
    int face = chartAt(centre.lng, centre.lat);
    int i = nearest(position[0], position[1]);
    int j = nearest(position[1], position[0]);
    return isNearSeam(i, j) ? seamSlot(id) : slot(face, i, j);
  }
}
