package io.github.sedonagbx.raster.warp;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Footprint;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Storage;
import io.github.sedonagbx.raster.Underlay;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** Lays rasters over each other on the finest of their grids. The last valid pixel wins. */
public final class Mosaic {
  /** An order that depends only on the rasters: by georeference, size and then pixels. */
  public static final Comparator<Raster> BY_CONTENT =
      Comparator.comparing(Mosaic::header, Arrays::compare).thenComparing(Mosaic::comparePixels);

  private Mosaic() {}

  public static Raster of(List<Raster> rasters, Limit bytes) {
    PixelGrid grid = union(rasters, bytes);
    boolean gaps = !tileTheGrid(rasters, grid);
    Storage storage = Storage.combining(rasters, gaps);
    Raster result = storage.allocate(grid, bytes);
    List<Underlay> bands =
        result.bands().stream().map(band -> new Underlay(band, grid.width())).toList();
    for (int layer = rasters.size() - 1; layer >= 0; layer--) {
      Raster raster = linedUp(rasters.get(layer), grid, bytes);
      java.awt.Point at = grid.offsetOf(raster.grid()).orElseThrow();
      for (int band = 0; band < bands.size(); band++) {
        bands
            .get(band)
            .add(
                storage.convert(raster.bands().get(band), band),
                raster.width(),
                at.y * grid.width() + at.x);
      }
    }
    bands.forEach(Underlay::finish);
    return result;
  }

  /** Returns the raster on pixels that line up with the grid's and lie inside it. */
  private static Raster linedUp(Raster raster, PixelGrid grid, Limit bytes) {
    if (grid.offsetOf(raster.grid()).isPresent()) {
      return raster;
    }
    Rectangle place =
        Footprint.pixels(
            Footprint.of(raster.grid(), grid.georeference()::toPixels),
            grid.width(),
            grid.height());
    return Warp.to(
        raster, grid.window(place.x, place.y, place.width, place.height), Resampling.NEAR, bytes);
  }

  private static PixelGrid union(List<Raster> rasters, Limit bytes) {
    Raster finest =
        Collections.min(
            rasters,
            Comparator.comparingDouble(raster -> Math.abs(raster.georeference().determinant())));
    double narrowest =
        rasters.stream()
            .mapToDouble(raster -> raster.georeference().pixelWidth())
            .min()
            .orElseThrow();
    double lowest =
        rasters.stream()
            .mapToDouble(raster -> raster.georeference().pixelHeight())
            .min()
            .orElseThrow();
    Georeference frame =
        finest
            .georeference()
            .scaled(
                narrowest / finest.georeference().pixelWidth(),
                lowest / finest.georeference().pixelHeight());
    Envelope box = new Envelope();
    for (Raster raster : rasters) {
      if (!raster.crs().equals(finest.crs())) {
        throw new BadArgumentException(
            "the rasters are in SRID %d and SRID %d. Bring them into one with gbx_rst_transform.",
            finest.crs().srid(), raster.crs().srid());
      }
      box.expandToInclude(Footprint.of(raster.grid(), frame::toPixels));
    }
    double width = Math.rint(box.getWidth());
    double height = Math.rint(box.getHeight());
    Canvas.checkSize(width, height, finest.bytesPerPixel(), bytes);
    return new PixelGrid(
        (int) width,
        (int) height,
        frame.movedTo(Footprint.snapped(box.getMinX()), Footprint.snapped(box.getMinY())),
        finest.crs());
  }

  private static boolean tileTheGrid(List<Raster> rasters, PixelGrid grid) {
    BitSet covered = new BitSet((int) grid.pixelCount());
    for (Raster raster : rasters) {
      grid.offsetOf(raster.grid())
          .ifPresent(
              at -> {
                for (int row = at.y; row < at.y + raster.height(); row++) {
                  covered.set(
                      row * grid.width() + at.x, row * grid.width() + at.x + raster.width());
                }
              });
    }
    return covered.cardinality() == grid.pixelCount();
  }

  private static double[] header(Raster raster) {
    Georeference map = raster.georeference();
    return new double[] {
      map.originX(),
      map.originY(),
      map.scaleX(),
      map.scaleY(),
      map.skewX(),
      map.skewY(),
      raster.width(),
      raster.height(),
      raster.bands().size()
    };
  }

  private static int comparePixels(Raster a, Raster b) {
    int order = 0;
    for (int band = 0; order == 0 && band < a.bands().size(); band++) {
      Band left = a.bands().get(band);
      Band right = b.bands().get(band);
      for (int i = 0, length = left.length(); order == 0 && i < length; i++) {
        order = Double.compare(left.get(i), right.get(i));
      }
    }
    return order;
  }
}
