package io.github.sedonagbx.io.tiff;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Samples;
import io.github.sedonagbx.raster.Storage;
import io.github.sedonagbx.raster.Windows;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.raster.warp.TargetGrids;
import io.github.sedonagbx.raster.warp.Warp;
import java.awt.Rectangle;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Encodes a raster as a tiled GeoTIFF in the cloud-optimised order: every directory first, then the
 * pixels from the smallest overview to the full image. The image library's writer cannot do that
 * order.
 */
public record GeoTiffWriter(Compression compression, int blockSize, Limit bytes)
    implements Serializable {
  private static final int HEADER_BYTES = 8;

  public GeoTiffWriter {
    if (blockSize < 16 || blockSize > 8192 || blockSize % 16 != 0) {
      throw new BadArgumentException(
          "the block size is %d, but must be a multiple of 16 up to 8192.", blockSize);
    } else if (compression == Compression.PACKBITS) {
      throw new BadArgumentException("the compression must be DEFLATE, ZSTD, LZW or NONE.");
    }
  }

  public static GeoTiffWriter standard(Limit bytes) {
    return new GeoTiffWriter(Compression.DEFLATE, 256, bytes);
  }

  public byte[] plain(Raster raster) {
    return write(List.of(raster));
  }

  /** Adds overviews, each half the size of the last, until one block holds one. */
  public byte[] cloudOptimised(Raster raster, Resampling method) {
    List<Raster> images = new ArrayList<>(List.of(raster));
    for (Raster last = raster; Math.max(last.width(), last.height()) > blockSize; ) {
      last = reduced(last, 2, method);
      images.add(last);
    }
    return write(images);
  }

  /** Adds overviews at the given reductions. */
  public byte[] withOverviews(Raster raster, int[] factors, Resampling method) {
    List<Raster> images = new ArrayList<>(List.of(raster));
    for (int factor : IntStream.of(factors).sorted().distinct().toArray()) {
      if (factor < 2) {
        throw new BadArgumentException("an overview level is %d, but must be 2 or more.", factor);
      }
      images.add(reduced(raster, factor, method));
    }
    return write(images);
  }

  private Raster reduced(Raster raster, double factor, Resampling method) {
    PixelGrid grid =
        TargetGrids.sized(
            raster, Math.ceil(raster.width() / factor), Math.ceil(raster.height() / factor), bytes);
    return Warp.to(raster, grid, method, bytes);
  }

  private byte[] write(List<Raster> images) {
    // A GeoTIFF has one NoData value for all its bands.
    Storage storage = Storage.holding(List.of(images.get(0).bands()), false);
    List<List<byte[]>> blocks = new ArrayList<>();
    List<Directory> directories = new ArrayList<>();
    long size = HEADER_BYTES;
    for (Raster image : images) {
      blocks.add(pack(image.mapBands(image.grid(), band -> storage.convert(band, 0))));
      directories.add(
          describe(image, storage, directories.isEmpty(), blocks.get(blocks.size() - 1)));
      size += directories.get(directories.size() - 1).size();
    }
    long position = size;
    size += blocks.stream().flatMap(List::stream).mapToLong(block -> block.length).sum();
    bytes.check((double) size, "bytes of GeoTIFF", "Compress it or work in smaller windows");
    ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
    file.position((int) position);
    for (int image = images.size() - 1; image >= 0; image--) {
      int[] offsets = new int[blocks.get(image).size()];
      for (int block = 0; block < offsets.length; block++) {
        offsets[block] = file.position();
        file.put(blocks.get(image).get(block));
      }
      directories.get(image).longs(Tags.TILE_OFFSETS, offsets);
    }
    file.rewind().put("II*\0".getBytes(StandardCharsets.US_ASCII)).putInt(HEADER_BYTES);
    for (int image = 0; image < images.size(); image++) {
      directories.get(image).writeTo(file, image + 1 < images.size());
    }
    return file.array();
  }

  /**
   * Every reader undoes the differencing of 8- and 16-bit integers; not all do for wider samples.
   */
  private boolean differences(PixelType type) {
    return compression != Compression.NONE && type.bytes() <= 2;
  }

  private Directory describe(Raster image, Storage storage, boolean full, List<byte[]> blocks) {
    int bands = image.bands().size();
    SampleFormat format = SampleFormat.of(storage.type());
    Directory directory =
        new Directory()
            .longs(Tags.SUBFILE_TYPE, full ? 0 : 1)
            .longs(Tags.WIDTH, image.width())
            .longs(Tags.HEIGHT, image.height())
            .shorts(Tags.BITS, repeated(format.bits(), bands))
            .shorts(Tags.COMPRESSION, compression.code)
            .shorts(Tags.PHOTOMETRIC, 1)
            .shorts(Tags.SAMPLES, bands)
            .shorts(Tags.PLANAR, 1)
            .shorts(Tags.PREDICTOR, differences(storage.type()) ? Predictor.HORIZONTAL : 1)
            .shorts(Tags.TILE_WIDTH, blockSize)
            .shorts(Tags.TILE_HEIGHT, blockSize)
            .longs(Tags.TILE_OFFSETS, new int[blocks.size()])
            .longs(Tags.TILE_BYTES, blocks.stream().mapToInt(block -> block.length).toArray())
            .shorts(Tags.EXTRA_SAMPLES, new int[bands - 1])
            .shorts(Tags.SAMPLE_FORMAT, repeated(format.kind(), bands));
    double noData = storage.noData()[0];
    if (!Double.isNaN(noData)) {
      directory.text(
          Tags.GDAL_NO_DATA,
          storage.type().isFloating() ? Double.toString(noData) : Long.toString((long) noData));
    }
    if (full) {
      GeoTags.describe(image.grid(), directory);
    }
    return directory;
  }

  private static int[] repeated(int value, int count) {
    return IntStream.generate(() -> value).limit(count).toArray();
  }

  private List<byte[]> pack(Raster image) {
    int bands = image.bands().size();
    Canvas.checkSize(blockSize, blockSize, image.bytesPerPixel(), bytes);
    Windows windows = Windows.of(image.grid(), blockSize, blockSize);
    List<byte[]> blocks = new ArrayList<>();
    for (long number = 0; number < windows.count(); number++) {
      Rectangle window = windows.get(number);
      ByteBuffer block =
          ByteBuffer.allocate(blockSize * blockSize * image.bytesPerPixel())
              .order(ByteOrder.LITTLE_ENDIAN);
      Object row = image.type().allocate(window.width * bands);
      for (int y = 0; y < window.height; y++) {
        for (int band = 0; band < bands; band++) {
          Samples.copy(
              image.bands().get(band).samples(),
              (window.y + y) * image.width() + window.x,
              1,
              row,
              band,
              bands,
              window.width);
        }
        if (differences(image.type())) {
          Predictor.applyHorizontal(row, bands);
        }
        Samples.toBytes(
            row, 0, window.width * bands, block.position(y * blockSize * image.bytesPerPixel()));
      }
      blocks.add(compression.pack(block.array()));
    }
    return blocks;
  }
}
