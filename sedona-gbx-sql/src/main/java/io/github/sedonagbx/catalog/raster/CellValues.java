package io.github.sedonagbx.catalog.raster;

import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.binning.CellPainter;
import io.github.sedonagbx.binning.CellTable;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Raster;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Cells with values, on their way to a raster. An id is held as two halves, which doubles keep
 * exactly.
 */
public final class CellValues extends PackedRows<CellValues, CellValues.Painting> {
  /** The canvas is null if it is to follow from the cells. */
  record Painting(
      CellGrid cells,
      Crs crs,
      @Nullable PixelGrid canvas,
      @Nullable Double pixelSize,
      CellPainter.Extent extent,
      int padding,
      Limit cellLimit)
      implements Serializable {}

  public CellValues() {
    super(Painting.class);
  }

  void add(Painting painting, long id, double value, Limit bytes) {
    share(painting, bytes);
    append((int) (id >> 32), (int) id, value);
  }

  @Override
  String sharedArguments() {
    return "the cells' resolution, and every argument after the value,";
  }

  @Override
  Raster build(Painting painting, double[] rows, Limit limit) {
    CellTable values = new CellTable();
    for (int at = 0; at < rows.length; at += 3) {
      long id = (long) rows[at] << 32 | Integer.toUnsignedLong((int) rows[at + 1]);
      values.add(id, rows[at + 2]);
    }
    PixelGrid canvas = painting.canvas;
    if (canvas == null) {
      Envelope box =
          CellPainter.bounds(
              values.ids(),
              painting.cells,
              painting.extent,
              painting.padding,
              painting.crs,
              painting.cellLimit);
      canvas = CellPainter.canvas(box, painting.cells, painting.pixelSize, painting.crs, limit);
    }
    return CellPainter.paint(values, painting.cells, canvas, painting.cellLimit);
  }

  @Override
  public @Nullable Raster result() {
    return built();
  }
}
