package io.github.sedonagbx.io;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Storage;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Writes the Arc/Info ASCII grid format. */
public final class AsciiGridWriter {
  private static final int MOST_BYTES_PER_VALUE = 25;

  private AsciiGridWriter() {}

  public static byte[] write(Raster raster, Limit bytes) {
    Georeference map = raster.georeference();
    if (raster.bands().size() != 1
        || !map.isAxisAligned()
        || !(map.scaleX() > 0)
        || Math.abs(map.scaleX() + map.scaleY()) > 1e-9 * map.scaleX()) {
      throw new BadArgumentException(
          "an ASCII grid has one band of square, north-up pixels. Use gbx_rst_band and"
              + " gbx_rst_transform, or GTiff.");
    }
    Canvas.checkSize(
        raster.width(),
        raster.height(),
        Math.min(MOST_BYTES_PER_VALUE, 4 * raster.type().bytes()),
        bytes);
    Storage storage = raster.type().isFloating() ? Storage.withGaps(raster) : Storage.of(raster);
    double noData = storage.noData()[0];
    StringBuilder text =
        new StringBuilder()
            .append("ncols ")
            .append(raster.width())
            .append("\nnrows ")
            .append(raster.height())
            .append("\nxllcorner ")
            .append(BigDecimal.valueOf(map.originX()).toPlainString())
            .append("\nyllcorner ")
            .append(BigDecimal.valueOf(map.y(0, raster.height())).toPlainString())
            .append("\ncellsize ")
            .append(BigDecimal.valueOf(map.scaleX()).toPlainString());
    if (!Double.isNaN(noData)) {
      append(text.append("\nNODATA_value "), noData, storage.type());
    }
    Band band = raster.band(1);
    for (int pixel = 0, length = band.length(); pixel < length; pixel++) {
      double value = band.get(pixel);
      append(
          text.append(pixel % raster.width() == 0 ? '\n' : ' '),
          Double.isNaN(value) ? noData : value,
          storage.type());
    }
    return text.append('\n').toString().getBytes(StandardCharsets.US_ASCII);
  }

  private static void append(StringBuilder text, double value, PixelType type) {
    switch (type) {
      case FLOAT64 -> text.append(value);
      case FLOAT32 -> text.append((float) value);
      default -> text.append((int) value);
    }
  }
}
