package io.github.sedonagbx.raster;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.geometry.Crs;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import org.locationtech.jts.geom.Envelope;

/** Where a raster's pixels are: everything about it but the values. */
public record PixelGrid(int width, int height, Georeference georeference, Crs crs)
    implements Serializable {

  /** Corners closer than this many pixels are the same corner, written with other rounding. */
  private static final double ALIGNED = 1e-3;

  public long pixelCount() {
    return (long) width * height;
  }

  /** Returns this, unless its pixels are too small or too far out to tell apart in doubles. */
  public PixelGrid checked() {
    Envelope box = envelope();
    double area = Math.abs(georeference.determinant());
    if (!(area >= Double.MIN_NORMAL
        && box.getWidth() > 0
        && box.getHeight() > 0
        && Double.isFinite(box.getArea()))) {
      throw new BadArgumentException("%s have no usable size.", this);
    }
    return this;
  }

  /** Returns a rectangle of this grid's pixels, which may reach beyond it. */
  public PixelGrid window(int column, int row, int windowWidth, int windowHeight) {
    return new PixelGrid(windowWidth, windowHeight, georeference.movedTo(column, row), crs);
  }

  /** Returns the box round the four outer corners, in the grid's CRS. */
  public Envelope envelope() {
    Envelope envelope = new Envelope();
    for (int corner = 0; corner < 4; corner++) {
      int column = corner % 2 * width;
      int row = corner / 2 * height;
      envelope.expandToInclude(georeference.x(column, row), georeference.y(column, row));
    }
    return envelope;
  }

  /**
   * Returns how many columns and rows another grid's origin is from this one's, if its pixels line
   * up.
   */
  public Optional<java.awt.Point> offsetOf(PixelGrid other) {
    Georeference theirs = other.georeference;
    double column = Math.rint(georeference.column(theirs.originX(), theirs.originY()));
    double row = Math.rint(georeference.row(theirs.originX(), theirs.originY()));
    for (int corner = 0; corner < 3; corner++) {
      int across = corner % 2 * other.width;
      int down = corner / 2 * other.height;
      double x = theirs.x(across, down);
      double y = theirs.y(across, down);
      if (!(Math.hypot(
              georeference.column(x, y) - column - across, georeference.row(x, y) - row - down)
          < ALIGNED)) {
        return Optional.empty();
      }
    }
    return crs.equals(other.crs)
        ? Optional.of(new java.awt.Point((int) column, (int) row))
        : Optional.empty();
  }

  /** Refuses a grid that does not have the same pixels in the same places. */
  public void requireSame(PixelGrid other) {
    if (width != other.width
        || height != other.height
        || !offsetOf(other).equals(Optional.of(new java.awt.Point()))) {
      throw new BadArgumentException(
          "the rasters are on different grids: %s, and %s. Put one on the other's with"
              + " gbx_rst_align_to.",
          this, other);
    }
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d x %d pixels of %s x %s from (%s, %s) in SRID %d",
        width,
        height,
        georeference.scaleX(),
        georeference.scaleY(),
        georeference.originX(),
        georeference.originY(),
        crs.srid());
  }
}
