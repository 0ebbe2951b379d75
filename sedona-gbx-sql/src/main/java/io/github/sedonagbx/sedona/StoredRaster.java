package io.github.sedonagbx.sedona;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Samples;
import java.awt.geom.AffineTransform;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.sedona.common.raster.serde.CRSSerializer;
import org.geotools.api.referencing.datum.PixelInCell;
import org.geotools.geometry.PixelTranslation;
import org.geotools.referencing.operation.transform.AffineTransform2D;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a RASTER value, read in place. Sedona's deserialiser copies every band and builds a
 * coverage; here a call pays only for the bands that it uses.
 *
 * <p>This is the layout that Sedona stores in tables and that its Python package reads. Numbers are
 * in native order. A blob is a length and bytes, and a list a count and ints.
 *
 * <pre>
 * 0 | blob name | width, height, x, y | 6 doubles: the map from pixel centres | blob CRS
 * bands, each: blob name | 3 doubles: offset, scale, NoData | blob categories
 * x, y, width, height | blob properties | blob colours | x, y
 * model, type, width, height | pixel and line stride, unless banded | list banks, unless
 *     interleaved | list band offsets
 * type | list bank offsets | size | banks, each: count, samples
 * </pre>
 */
final class StoredRaster {
  private static final int BANDED = 1;
  private static final int INTERLEAVED = 2;
  private static final int COMPONENT_OF_JAI = 5;
  private static final int COMPONENT = 6;

  private final byte[] bytes;
  private final ByteBuffer in;
  private final int width;
  private final int height;
  private final AffineTransform2D fromCentres;
  private final byte[] crs;
  private final double[] noData;
  private final PixelType type;
  private final int pixelStride;
  private final int lineStride;
  private final int[] bankOfBand;
  private final int[] bandOffsets;
  private final int[] bankOffsets;

  // Where things lie among the bytes. A bank starts with its count.
  private final List<Integer> sizesAt = new ArrayList<>();
  private final int mapAt;
  private final int lineStrideAt;
  private final int bufferSizeAt;
  private final int[] banksAt;

  /** Returns null for what only Sedona reads: packed pixels, a moved origin, or damage. */
  static @Nullable StoredRaster parse(byte[] bytes) {
    try {
      return new StoredRaster(bytes);
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      return null;
    }
  }

  private StoredRaster(byte[] bytes) {
    this.bytes = bytes;
    in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    expect(in.get() == 0);
    skip(Byte.BYTES);
    sizesAt.add(in.position());
    width = in.getInt();
    height = in.getInt();
    expect(width > 0 && height > 0);
    expectOrigin();
    mapAt = in.position();
    fromCentres =
        new AffineTransform2D(
            in.getDouble(),
            in.getDouble(),
            in.getDouble(),
            in.getDouble(),
            in.getDouble(),
            in.getDouble());
    crs = new byte[count(Byte.BYTES)];
    in.get(crs);
    noData = new double[count(3 * Double.BYTES)];
    for (int band = 0; band < noData.length; band++) {
      skip(Byte.BYTES);
      noData[band] = in.position(in.position() + 2 * Double.BYTES).getDouble();
      skip(Byte.BYTES);
    }
    expectOrigin();
    expectSize();
    skip(Byte.BYTES);
    skip(Byte.BYTES);
    expectOrigin();

    int model = in.getInt();
    expect(
        model == BANDED || model == INTERLEAVED || model == COMPONENT_OF_JAI || model == COMPONENT);
    type = ImageBands.typeOf(in.getInt());
    expectSize();
    pixelStride = model == BANDED ? 1 : in.getInt();
    lineStrideAt = model == BANDED ? -1 : in.position();
    lineStride = model == BANDED ? width : in.getInt();
    bankOfBand = model == INTERLEAVED ? new int[noData.length] : list();
    bandOffsets = list();

    expect(ImageBands.typeOf(in.getInt()) == type);
    bankOffsets = list();
    bufferSizeAt = in.position();
    in.getInt();
    banksAt = new int[count(Integer.BYTES)];
    for (int bank = 0; bank < banksAt.length; bank++) {
      banksAt[bank] = in.position();
      skip(type.bytes());
    }
    expectBandsInBanks();
  }

  private static void expect(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }

  private void expectOrigin() {
    expect(in.getLong() == 0);
  }

  private void expectSize() {
    sizesAt.add(in.position());
    expect(in.getInt() == width && in.getInt() == height);
  }

  private void expectBandsInBanks() {
    expect(
        noData.length > 0
            && bankOfBand.length == noData.length
            && bandOffsets.length == noData.length);
    expect(
        bankOffsets.length == banksAt.length
            && pixelStride > 0
            && lineStride >= (long) width * pixelStride);
    long span = (height - 1L) * lineStride + (width - 1L) * pixelStride + 1;
    for (int band = 0; band < noData.length; band++) {
      int bank = bankOfBand[band];
      expect(
          bank >= 0 && bank < banksAt.length && bankOffsets[bank] == 0 && bandOffsets[band] >= 0);
      expect(bandOffsets[band] + span <= in.getInt(banksAt[bank]));
    }
  }

  /** Reads the number of some items, which must fit in what is left. */
  private int count(int itemBytes) {
    int count = in.getInt();
    expect(count >= 0 && count <= in.remaining() / itemBytes);
    return count;
  }

  private void skip(int itemBytes) {
    int count = count(itemBytes);
    in.position(in.position() + count * itemBytes);
  }

  private int[] list() {
    int[] values = new int[count(Integer.BYTES)];
    Arrays.setAll(values, i -> in.getInt());
    return values;
  }

  Raster toRaster() {
    AffineTransform fromCorners =
        (AffineTransform)
            PixelTranslation.translate(
                fromCentres, PixelInCell.CELL_CENTER, PixelInCell.CELL_CORNER);
    PixelGrid grid = new PixelGrid(width, height, Coverages.georeference(fromCorners), system());
    return new Raster(grid, type, new LazyBands(noData.length, this::band));
  }

  private Crs system() {
    try {
      return GeoToolsCrs.of(CRSSerializer.deserialize(crs));
    } catch (CompletionException e) {
      throw new BadDataException(e, "the stored raster's CRS cannot be read.");
    }
  }

  private Band band(int index) {
    Object samples = type.allocate(width * height);
    int first = banksAt[bankOfBand[index]] + Integer.BYTES + bandOffsets[index] * type.bytes();
    ByteBuffer source = in.duplicate().order(in.order());
    if (pixelStride == 1 && lineStride == width) {
      Samples.fromBytes(source.position(first), samples, 0, width * height);
    } else {
      int span = (width - 1) * pixelStride + 1;
      Object line = type.allocate(span);
      for (int row = 0; row < height; row++) {
        Samples.fromBytes(source.position(first + row * lineStride * type.bytes()), line, 0, span);
        Samples.copy(line, 0, pixelStride, samples, row * width, 1, width);
      }
    }
    return new Band(type, samples, noData[index]);
  }

  /**
   * Returns these bytes with another raster's grid and pixels. This one has the same CRS and bands,
   * each in a bank of its own, and one pixel.
   */
  byte[] refilled(Raster raster) {
    double[] map = new double[6];
    ((AffineTransform)
            PixelTranslation.translate(
                Coverages.fromCorners(raster), PixelInCell.CELL_CORNER, PixelInCell.CELL_CENTER))
        .getMatrix(map);
    int pixels = raster.width() * raster.height();
    long length = bytes.length + (pixels - 1L) * raster.bytesPerPixel();
    if (length > Integer.MAX_VALUE - 8) {
      throw new BadArgumentException(
          "a raster of %d bytes does not fit one Spark value. Work in smaller windows.", length);
    }
    ByteBuffer out = ByteBuffer.allocate((int) length).order(in.order());
    out.put(bytes, 0, banksAt[0]).putInt(bufferSizeAt, pixels);
    sizesAt.forEach(
        at -> out.putInt(at, raster.width()).putInt(at + Integer.BYTES, raster.height()));
    out.slice(mapAt, map.length * Double.BYTES).order(out.order()).asDoubleBuffer().put(map);
    if (lineStrideAt >= 0) {
      out.putInt(lineStrideAt, raster.width());
    }
    for (Band band : raster.bands()) {
      Samples.toBytes(band.samples(), 0, pixels, out.putInt(pixels));
      out.position(out.position() + pixels * type.bytes());
    }
    return out.put(bytes, in.position(), in.remaining()).array();
  }
}
