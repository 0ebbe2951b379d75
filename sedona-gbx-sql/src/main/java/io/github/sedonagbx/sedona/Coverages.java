package io.github.sedonagbx.sedona;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Raster;
import java.awt.geom.AffineTransform;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferDouble;
import java.awt.image.DataBufferFloat;
import java.awt.image.DataBufferInt;
import java.awt.image.DataBufferShort;
import java.awt.image.DataBufferUShort;
import java.awt.image.SampleModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import javax.media.jai.RasterFactory;
import org.apache.sedona.common.raster.serde.Serde;
import org.apache.sedona.common.utils.RasterUtils;
import org.geotools.api.referencing.datum.PixelInCell;
import org.geotools.coverage.GridSampleDimension;
import org.geotools.coverage.grid.GridCoverage2D;
import org.geotools.coverage.grid.GridEnvelope2D;
import org.geotools.coverage.grid.GridGeometry2D;
import org.geotools.referencing.operation.transform.AffineTransform2D;

/** Converts between our rasters and GeoTools coverages, sharing the pixels where it can. */
final class Coverages {
  private Coverages() {}

  static Raster read(Object value) {
    GridCoverage2D coverage =
        value instanceof byte[] bytes ? deserialize(bytes) : (GridCoverage2D) value;
    java.awt.image.Raster pixels = RasterUtils.getRaster(coverage.getRenderedImage());
    AffineTransform map = RasterUtils.getGDALAffineTransform(coverage);
    Georeference georeference =
        new Georeference(
                map.getTranslateX(),
                map.getScaleX(),
                map.getShearX(),
                map.getTranslateY(),
                map.getShearY(),
                map.getScaleY())
            .movedTo(pixels.getMinX(), pixels.getMinY());
    Crs crs = GeoToolsCrs.of(coverage.getCoordinateReferenceSystem2D());
    ImageBands bands =
        new ImageBands(
            pixels, band -> RasterUtils.getNoDataValue(coverage.getSampleDimension(band)));
    return new Raster(
        new PixelGrid(pixels.getWidth(), pixels.getHeight(), georeference, crs),
        bands.type(),
        bands);
  }

  private static GridCoverage2D deserialize(byte[] bytes) {
    try {
      return Serde.deserialize(bytes);
    } catch (IOException | ClassNotFoundException e) {
      throw new BadDataException(e, "the stored raster cannot be read (%s).", e.getMessage());
    }
  }

  static byte[] serialize(Raster raster) {
    try {
      return Serde.serialize(toCoverage(raster));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static GridCoverage2D toCoverage(Raster raster) {
    Georeference map = raster.grid().checked().georeference();
    GridGeometry2D geometry =
        new GridGeometry2D(
            new GridEnvelope2D(0, 0, raster.width(), raster.height()),
            PixelInCell.CELL_CORNER,
            new AffineTransform2D(
                map.scaleX(), map.skewY(), map.skewX(), map.scaleY(), map.originX(), map.originY()),
            ((GeoToolsCrs) raster.crs()).system(),
            null);
    GridSampleDimension[] dimensions = new GridSampleDimension[raster.bands().size()];
    for (int i = 0; i < dimensions.length; i++) {
      Band band = raster.bands().get(i);
      if (Double.isInfinite(band.noData())) {
        throw new BadArgumentException(
            "the NoData value is %s, but must be finite.", band.noData());
      }
      String name = "band_" + (i + 1);
      dimensions[i] =
          band.hasNoData()
              ? RasterUtils.createSampleDimensionWithNoDataValue(name, band.noData())
              : new GridSampleDimension(name);
    }
    DataBuffer buffer = buffer(raster);
    SampleModel model =
        RasterFactory.createBandedSampleModel(
            buffer.getDataType(), raster.width(), raster.height(), dimensions.length);
    return RasterUtils.create(
        RasterFactory.createWritableRaster(model, buffer, null), geometry, dimensions);
  }

  private static DataBuffer buffer(Raster raster) {
    Stream<Object> banks = raster.bands().stream().map(Band::samples);
    int size = raster.width() * raster.height();
    return switch (raster.type()) {
      case BYTE -> new DataBufferByte(banks.toArray(byte[][]::new), size);
      case INT16 -> new DataBufferShort(banks.toArray(short[][]::new), size);
      case UINT16 -> new DataBufferUShort(banks.toArray(short[][]::new), size);
      case INT32 -> new DataBufferInt(banks.toArray(int[][]::new), size);
      case FLOAT32 -> new DataBufferFloat(banks.toArray(float[][]::new), size);
      case FLOAT64 -> new DataBufferDouble(banks.toArray(double[][]::new), size);
    };
  }
}
