package io.github.sedonagbx.io.tiff;

import com.sun.media.imageioimpl.common.LZWCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * TIFF's LZW. In unpacking, every entry of the code table is a stretch of the output so far, so the
 * table holds only where each one starts.
 */
final class Lzw {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int FIRST_ENTRY = 258;
  private static final int ENTRIES = 4096;

  private Lzw() {}

  /** Fills {@code block} from its start, and returns how many bytes came out. */
  static int unpack(byte[] packed, byte[] block) throws IOException {
    int[] starts = new int[ENTRIES + 1];
    int entries = FIRST_ENTRY; // Entry e is the bytes from starts[e] to starts[e + 1], inclusive.
    int width = 9;
    int bits = 0;
    int bitCount = 0;
    int written = 0;
    for (int at = 0; at < packed.length && written < block.length; at++) {
      bits = bits << 8 | packed[at] & 0xFF;
      bitCount += 8;
      if (bitCount < width) {
        continue;
      }
      bitCount -= width;
      int code = bits >> bitCount & (1 << width) - 1;
      if (code == END) {
        break;
      } else if (code == CLEAR) {
        entries = FIRST_ENTRY;
        width = 9;
        continue;
      } else if (code >= entries) {
        throw new IOException("an LZW code is out of range");
      }
      if (entries <= ENTRIES) {
        starts[entries++] = written;
      }
      if (code < CLEAR) {
        block[written++] = (byte) code;
      } else {
        int last = starts[code + 1];
        for (int from = starts[code]; from <= last && written < block.length; from++) {
          block[written++] = block[from];
        }
      }
      width = entries >= 2048 ? 12 : entries >= 1024 ? 11 : entries >= 512 ? 10 : 9;
    }
    return written;
  }

  static byte[] pack(byte[] block) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(block.length / 2);
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(packed)) {
      LZWCompressor compressor = new LZWCompressor(out, 8, true);
      compressor.compress(block, 0, block.length);
      compressor.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
