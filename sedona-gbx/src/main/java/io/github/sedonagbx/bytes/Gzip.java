package io.github.sedonagbx.bytes;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The two gzip compressors. Their bytes differ, so a job picks one and keeps to it. */
public enum Gzip {
  JDK {
    @Override
    public byte[] compress(byte[] bytes, int length) {
      ByteArrayOutputStream out = new ByteArrayOutputStream(length / 2 + 32);
      try (GZIPOutputStream gzip = new LevelledStream(out)) {
        gzip.write(bytes, 0, length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return out.toByteArray();
    }
  },

  /** Three times as fast. It needs {@code com.fulcrumgenomics:jlibdeflate} on the class path. */
  LIBDEFLATE {
    @Override
    public byte[] compress(byte[] bytes, int length) {
      return Native.COMPRESSORS.get().gzipCompress(bytes, 0, length);
    }
  };

  // On map tiles the first is within 1% of level 6 in size, in half the time, and the second within
  // 5%, in a third of it.
  private static final int JDK_LEVEL = 4;
  private static final int LIBDEFLATE_LEVEL = 1;

  /** Compresses the first {@code length} bytes. */
  public abstract byte[] compress(byte[] bytes, int length);

  /** Returns the fastest compressor that loads in this process. */
  public static Gzip fastest() {
    try {
      LIBDEFLATE.compress(new byte[1], 1);
      return LIBDEFLATE;
    } catch (LinkageError | RuntimeException e) {
      return JDK;
    }
  }

  public static boolean isGzip(byte[] bytes) {
    return bytes.length >= 2 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b;
  }

  /** Decompresses gzip, stopping at the limit, and returns anything else as it is. */
  public static byte[] plain(byte[] bytes, Limit limit) {
    if (!isGzip(bytes)) {
      return bytes;
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes), 4096)) {
      byte[] plain = in.readNBytes((int) Math.min(limit.max(), Integer.MAX_VALUE - 16) + 1);
      limit.check(plain.length, "bytes or more once decompressed", "Check that the input is sound");
      return plain;
    } catch (IOException e) {
      throw new BadDataException(e, "its gzip data is damaged or cut short.");
    }
  }

  private static final class LevelledStream extends GZIPOutputStream {
    LevelledStream(OutputStream out) throws IOException {
      super(out, 4096);
      def.setLevel(JDK_LEVEL);
    }
  }

  /** A class of its own, so that nothing else needs the library to load. */
  static final class Native {
    static final ThreadLocal<LibdeflateCompressor> COMPRESSORS =
        ThreadLocal.withInitial(() -> new LibdeflateCompressor(LIBDEFLATE_LEVEL));
  }
}
