package io.github.sedonagbx.bytes;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;

/** The zlib streams of TIFF and PNG, through libdeflate where {@link Gzip#fastest} finds it. */
public final class Zlib {
  private static final boolean NATIVE = Gzip.fastest() == Gzip.LIBDEFLATE;

  private Zlib() {}

  /** Uses the lowest level: on pixels, higher ones take far longer to save a few percent. */
  public static byte[] compress(byte[] bytes) {
    if (NATIVE) {
      return Gzip.Native.COMPRESSORS.get().zlibCompress(bytes);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream(bytes.length / 2);
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater, 1 << 15)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return packed.toByteArray();
  }

  /** Fills {@code plain} from its start, and returns how many bytes came out. */
  public static int decompress(byte[] packed, byte[] plain) throws IOException {
    if (NATIVE) {
      try (LibdeflateDecompressor decompressor = new LibdeflateDecompressor()) {
        return decompressor
            .zlibDecompressEx(packed, 0, packed.length, plain, 0, plain.length)
            .outputBytesProduced();
      } catch (RuntimeException e) {
        // It refuses streams that are longer than needed, which some writers make.
        return inflate(packed, plain);
      }
    }
    return inflate(packed, plain);
  }

  private static int inflate(byte[] packed, byte[] plain) throws IOException {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(packed);
      return inflater.inflate(plain);
    } catch (DataFormatException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      inflater.end();
    }
  }
}
