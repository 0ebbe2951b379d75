package io.github.sedonagbx.io.tiff;

import com.github.luben.zstd.Zstd;
import io.github.sedonagbx.bytes.Zlib;
import it.geosolutions.imageioimpl.plugins.tiff.TIFFPackBitsDecompressor;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

/** The lossless ways that a TIFF block can be packed. */
public enum Compression {
  NONE(1),
  LZW(5),
  DEFLATE(8),
  PACKBITS(32773),
  ZSTD(50000);

  private static final int OLD_DEFLATE = 32946;

  final int code;

  Compression(int code) {
    this.code = code;
  }

  static Optional<Compression> of(int code) {
    int standard = code == OLD_DEFLATE ? DEFLATE.code : code;
    return Stream.of(values()).filter(method -> method.code == standard).findFirst();
  }

  /** Fills {@code block} from its start, and returns how many bytes came out. */
  int unpack(byte[] packed, byte[] block) throws IOException {
    return switch (this) {
      case NONE -> {
        int count = Math.min(packed.length, block.length);
        System.arraycopy(packed, 0, block, 0, count);
        yield count;
      }
      case LZW -> Lzw.unpack(packed, block);
      case DEFLATE -> Zlib.decompress(packed, block);
      case PACKBITS -> new TIFFPackBitsDecompressor().decode(packed, 0, block, 0);
      case ZSTD -> (int) Zstd.decompress(block, packed);
    };
  }

  byte[] pack(byte[] block) {
    return switch (this) {
      case ZSTD -> Zstd.compress(block, 3);
      case DEFLATE -> Zlib.compress(block);
      case LZW -> Lzw.pack(block);
      default -> block;
    };
  }
}
