package io.github.sedonagbx.raster.image;

import io.github.sedonagbx.bytes.Zlib;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Encodes RGBA. ImageIO tries five filters on each row, and takes longer than the warp does. */
final class Png {
  private static final long SIGNATURE = 0x89504E470D0A1A0AL;
  private static final byte BIT_DEPTH = 8;
  private static final byte RGBA = 6;
  private static final byte AVERAGE_FILTER = 3;
  private static final int CHUNK_FRAME = 12;
  private static final int TOP_BITS = 0x80808080;

  private Png() {}

  static byte[] encode(Picture picture) {
    ByteBuffer header = ByteBuffer.allocate(13); // The last three say: the standard methods.
    header.putInt(picture.width()).putInt(picture.height()).put(BIT_DEPTH).put(RGBA);
    byte[] pixels = Zlib.compress(filtered(picture));
    ByteBuffer file =
        ByteBuffer.allocate(Long.BYTES + 3 * CHUNK_FRAME + header.capacity() + pixels.length);
    file.putLong(SIGNATURE);
    chunk(file, "IHDR", header.array());
    chunk(file, "IDAT", pixels);
    chunk(file, "IEND", new byte[0]);
    return file.array();
  }

  /** Takes from each byte the mean of those to its left and above it, four at a time. */
  private static byte[] filtered(Picture picture) {
    int width = picture.width();
    int[] argb = picture.argb();
    ByteBuffer rows = ByteBuffer.allocate(Math.toIntExact((4L * width + 1) * picture.height()));
    for (int start = 0; start < argb.length; start += width) {
      rows.put(AVERAGE_FILTER);
      for (int at = start, left = 0; at < start + width; left = argb[at++]) {
        int above = start == 0 ? 0 : argb[at - width];
        int mean = (left & above) + ((left ^ above) >>> 1 & ~TOP_BITS);
        int rest = ((argb[at] | TOP_BITS) - (mean & ~TOP_BITS)) ^ ((argb[at] ^ ~mean) & TOP_BITS);
        rows.putInt(Integer.rotateLeft(rest, Byte.SIZE));
      }
    }
    return rows.array();
  }

  private static void chunk(ByteBuffer file, String type, byte[] data) {
    int start = file.putInt(data.length).position();
    file.put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
    CRC32 check = new CRC32();
    check.update(file.slice(start, file.position() - start));
    file.putInt((int) check.getValue());
  }
}
