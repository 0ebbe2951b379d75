package io.github.sedonagbx.raster.image;

import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Lays PNG tiles over one another by their alpha, the first at the bottom. */
public final class PngStack {
  private static final int SIZE_IN_HEADER = 16;

  private PngStack() {}

  public static byte[] flatten(List<byte[]> pngs, Limit decompressed) {
    try {
      BufferedImage bottom = decode(pngs.get(0), decompressed);
      int width = bottom.getWidth();
      int height = bottom.getHeight();
      int[] pixels = argb(bottom);
      for (byte[] png : pngs.subList(1, pngs.size())) {
        BufferedImage image = decode(png, decompressed);
        if (image.getWidth() != width || image.getHeight() != height) {
          throw new BadDataException(
              "its images differ in size: %d x %d and %d x %d.",
              width, height, image.getWidth(), image.getHeight());
        }
        int[] above = argb(image);
        Arrays.setAll(pixels, i -> over(above[i], pixels[i]));
      }
      return ImageFormat.PNG.encode(new Picture(width, height, pixels));
    } catch (IOException e) {
      throw new BadDataException(e, "one of its images is not a readable PNG.");
    }
  }

  private static BufferedImage decode(byte[] png, Limit decompressed) throws IOException {
    if (png.length >= SIZE_IN_HEADER + 8) {
      ByteBuffer header = ByteBuffer.wrap(png);
      decompressed.check(
          4.0 * header.getInt(SIZE_IN_HEADER) * header.getInt(SIZE_IN_HEADER + 4),
          "bytes of pixels in a tile",
          "Use smaller tiles");
    }
    BufferedImage image =
        ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
    if (image == null) {
      throw new EOFException();
    }
    return image;
  }

  private static int[] argb(BufferedImage image) {
    int width = image.getWidth();
    int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
    if (image.getColorModel() instanceof ComponentColorModel model
        && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
      // Java takes grey samples for linear light and would brighten them.
      int shift = model.getComponentSize(0) - 8;
      Arrays.setAll(
          pixels,
          i ->
              pixels[i] & 0xff000000
                  | (image.getRaster().getSample(i % width, i / width, 0) >> shift) * 0x010101);
    }
    return pixels;
  }

  private static int over(int above, int below) {
    int aboveShare = (above >>> 24) * 255;
    int belowShare = (below >>> 24) * (255 - (above >>> 24));
    int total = aboveShare + belowShare;
    if (aboveShare == 0 || belowShare == 0) {
      return aboveShare == 0 ? below : above;
    }
    int pixel = (total + 127) / 255 << 24;
    for (int shift = 0; shift < 24; shift += 8) {
      pixel |=
          ((above >> shift & 255) * aboveShare + (below >> shift & 255) * belowShare + total / 2)
                  / total
              << shift;
    }
    return pixel;
  }
}
