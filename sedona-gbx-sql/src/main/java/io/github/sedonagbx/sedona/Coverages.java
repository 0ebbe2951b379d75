package io.github.sedonagbx.sedona;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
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
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import javax.media.jai.RasterFactory;
import org.apache.sedona.common.raster.serde.CRSSerializer;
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
  private static final Cache<Kind, StoredRaster> ONE_PIXEL =
      Caffeine.newBuilder().maximumSize(256).build();

  private Coverages() {}

  private record Kind(ByteBuffer crs, PixelType type, List<Double> noData) {}

  static Raster read(Object value) {
    if (!(value instanceof byte[] bytes)) {
      return read((GridCoverage2D) value);
    }
    StoredRaster stored = StoredRaster.parse(bytes);
    return stored != null ? stored.toRaster() : read(deserialize(bytes));
  }

  private static Raster read(GridCoverage2D coverage) {
    java.awt.image.Raster pixels = RasterUtils.getRaster(coverage.getRenderedImage());
    Georeference georeference =
        georeference(RasterUtils.getGDALAffineTransform(coverage))
            .movedTo(pixels.getMinX(), pixels.getMinY());
    Crs crs = GeoToolsCrs.of(coverage.getCoordinateReferenceSystem2D());
    ImageBands image = new ImageBands(pixels);
    return new Raster(
        new PixelGrid(pixels.getWidth(), pixels.getHeight(), georeference, crs),
        image.type(),
        new LazyBands(
            pixels.getNumBands(),
            band ->
                new Band(
                    image.type(),
                    image.samples(band),
                    RasterUtils.getNoDataValue(coverage.getSampleDimension(band)))));
  }

  static Georeference georeference(AffineTransform map) {
    return new Georeference(
        map.getTranslateX(),
        map.getScaleX(),
        map.getShearX(),
        map.getTranslateY(),
        map.getShearY(),
        map.getScaleY());
  }

  static AffineTransform2D fromCorners(Raster raster) {
    Georeference map = raster.grid().checked().georeference();
    return new AffineTransform2D(
        map.scaleX(), map.skewY(), map.skewX(), map.scaleY(), map.originX(), map.originY());
  }

  private static GridCoverage2D deserialize(byte[] bytes) {
    try {
      return Serde.deserialize(bytes);
    } catch (IOException | ClassNotFoundException e) {
      throw new BadDataException(e, "the stored raster cannot be read (%s).", e.getMessage());
    }
  }

  /**
   * Sedona writes all but the grid and the pixels, once for rasters that are alike. Its own way
   * with pixels is a buffer that doubles, which copies them five times.
   */
  static byte[] serialize(Raster raster) {
    byte[] crs = CRSSerializer.serialize(((GeoToolsCrs) raster.crs()).system());
    Kind kind =
        new Kind(
            ByteBuffer.wrap(crs),
            raster.type(),
            raster.bands().stream().map(Band::noData).toList());
    return requireNonNull(ONE_PIXEL.get(kind, unused -> onePixelLike(raster))).refilled(raster);
  }

  private static StoredRaster onePixelLike(Raster raster) {
    PixelGrid grid = new PixelGrid(1, 1, Georeference.northUp(0, 0, 1, 1), raster.crs());
    Raster onePixel = raster.mapBands(grid, band -> Band.allocate(band.type(), 1, band.noData()));
    try {
      return requireNonNull(StoredRaster.parse(Serde.serialize(toCoverage(onePixel))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static GridCoverage2D toCoverage(Raster raster) {
    GridGeometry2D geometry =
        new GridGeometry2D(
            new GridEnvelope2D(0, 0, raster.width(), raster.height()),
            PixelInCell.CELL_CORNER,
            fromCorners(raster),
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
