package io.github.sedonagbx.sedona;

import com.sun.media.jai.util.DataBufferUtils;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Samples;
import java.awt.image.ComponentSampleModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.DataBufferShort;
import java.awt.image.DataBufferUShort;

/** The bands of a Java 2D raster. One that has a bank to itself is shared, and any other copied. */
final class ImageBands {
  private final java.awt.image.Raster pixels;

  ImageBands(java.awt.image.Raster pixels) {
    this.pixels = pixels;
  }

  PixelType type() {
    return typeOf(pixels.getDataBuffer().getDataType());
  }

  static PixelType typeOf(int dataType) {
    return switch (dataType) {
      case DataBuffer.TYPE_BYTE -> PixelType.BYTE;
      case DataBuffer.TYPE_SHORT -> PixelType.INT16;
      case DataBuffer.TYPE_USHORT -> PixelType.UINT16;
      case DataBuffer.TYPE_INT -> PixelType.INT32;
      case DataBuffer.TYPE_FLOAT -> PixelType.FLOAT32;
      default -> PixelType.FLOAT64;
    };
  }

  Object samples(int index) {
    int width = pixels.getWidth();
    int height = pixels.getHeight();
    if (!(pixels.getSampleModel() instanceof ComponentSampleModel model)) {
      Band unpacked = Band.allocate(type(), width * height, Double.NaN);
      double[] values = new double[width];
      for (int row = 0; row < height; row++) {
        pixels.getSamples(pixels.getMinX(), pixels.getMinY() + row, width, 1, index, values);
        unpacked.write(row * width, width, values, 0);
      }
      return unpacked.samples();
    }
    int bank = model.getBankIndices()[index];
    int first =
        pixels.getDataBuffer().getOffsets()[bank]
            + model.getOffset(
                pixels.getMinX() - pixels.getSampleModelTranslateX(),
                pixels.getMinY() - pixels.getSampleModelTranslateY(),
                index);
    Band stored = new Band(type(), bank(bank), Double.NaN);
    int step = model.getPixelStride();
    if (step == 1 && model.getScanlineStride() == width && stored.length() == width * height) {
      return stored.samples();
    }
    Object copy = type().allocate(width * height);
    for (int row = 0; row < height; row++) {
      Samples.copy(
          stored.samples(),
          first + row * model.getScanlineStride(),
          step,
          copy,
          row * width,
          1,
          width);
    }
    return copy;
  }

  private Object bank(int bank) {
    DataBuffer buffer = pixels.getDataBuffer();
    return switch (type()) {
      case BYTE -> ((DataBufferByte) buffer).getData(bank);
      case INT16 -> ((DataBufferShort) buffer).getData(bank);
      case UINT16 -> ((DataBufferUShort) buffer).getData(bank);
      case INT32 -> ((DataBufferInt) buffer).getData(bank);
      // The JDK and JAI each have their own floating-point buffers.
      case FLOAT32 -> DataBufferUtils.getDataFloat(buffer, bank);
      case FLOAT64 -> DataBufferUtils.getDataDouble(buffer, bank);
    };
  }
}
