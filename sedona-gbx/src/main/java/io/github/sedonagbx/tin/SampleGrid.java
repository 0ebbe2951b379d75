package io.github.sedonagbx.tin;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import java.io.Serializable;

/**
 * The cells at whose centres a surface is sampled. Its axes are upright, but may run either way.
 */
public record SampleGrid(Georeference georeference, int width, int height) implements Serializable {
  public SampleGrid {
    if (width < 1 || height < 1) {
      throw new BadArgumentException("a grid of %d x %d cells is empty.", width, height);
    }
    double area = georeference.determinant();
    if (area == 0 || !Double.isFinite(area + georeference.originX() + georeference.originY())) {
      throw new BadArgumentException(
          "cells of %s by %s from (%s %s) make no grid.",
          georeference.scaleX(),
          georeference.scaleY(),
          georeference.originX(),
          georeference.originY());
    }
  }

  /** Returns the cells that divide a box, from its north-west corner. */
  public static SampleGrid inBox(
      double xmin, double ymin, double xmax, double ymax, int width, int height) {
    return new SampleGrid(
        Canvas.georeference(xmin, ymin, xmax, ymax, width, height), width, height);
  }

  public PixelGrid in(Crs crs) {
    return new PixelGrid(width, height, georeference, crs);
  }
}
