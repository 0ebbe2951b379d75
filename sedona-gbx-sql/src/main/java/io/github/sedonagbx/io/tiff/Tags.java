package io.github.sedonagbx.io.tiff;

import static java.util.Objects.requireNonNull;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one image directory. A value is read only when it is asked for, so that a task
 * fetches the offsets of its own blocks and not those of the whole file.
 */
final class Tags {
  static final int SUBFILE_TYPE = 254;
  static final int WIDTH = 256;
  static final int HEIGHT = 257;
  static final int BITS = 258;
  static final int COMPRESSION = 259;
  static final int PHOTOMETRIC = 262;
  static final int STRIP_OFFSETS = 273;
  static final int SAMPLES = 277;
  static final int ROWS_PER_STRIP = 278;
  static final int STRIP_BYTES = 279;
  static final int PLANAR = 284;
  static final int PREDICTOR = 317;
  static final int TILE_WIDTH = 322;
  static final int TILE_HEIGHT = 323;
  static final int TILE_OFFSETS = 324;
  static final int TILE_BYTES = 325;
  static final int EXTRA_SAMPLES = 338;
  static final int SAMPLE_FORMAT = 339;
  static final int PIXEL_SCALE = 33550;
  static final int TIE_POINTS = 33922;
  static final int TRANSFORMATION = 34264;
  static final int GEO_KEYS = 34735;

  static final int GEO_TEXT = 34737;
  static final int GDAL_METADATA = 42112;
  static final int GDAL_NO_DATA = 42113;

  static final int TEXT = 2;
  static final int SHORT = 3;
  static final int LONG = 4;
  static final int DOUBLE = 12;

  /** The bytes in one value, by field type. */
  static final int[] SIZES = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};

  private static final int BIG_TIFF = 43;

  private final TiffInput input;
  private final int pointerBytes;
  private final Map<Integer, Entry> entries = new HashMap<>();
  private final long next;

  private record Entry(int type, int count, long position) {}

  private Tags(TiffInput input, int pointerBytes, long position) {
    this.input = input;
    this.pointerBytes = pointerBytes;
    int countBytes = pointerBytes == 8 ? 8 : 2;
    int entryBytes = 4 + 2 * pointerBytes;
    long end = position + countBytes + entryBytes * input.unsigned(position, countBytes);
    next = input.unsigned(end, pointerBytes);
    for (long at = position + countBytes; at < end; at += entryBytes) {
      int type = (int) input.unsigned(at + 2, 2);
      int count = Math.toIntExact(input.unsigned(at + 4, pointerBytes));
      long bytes = type < SIZES.length ? (long) SIZES[type] * count : 0;
      long slot = at + 4 + pointerBytes;
      long start = bytes <= pointerBytes ? slot : input.unsigned(slot, pointerBytes);
      input.requireBytes(start, bytes);
      if (bytes > 0) {
        entries.put((int) input.unsigned(at, 2), new Entry(type, count, start));
      }
    }
  }

  /** Reads the header and the first directory. */
  static Tags first(TiffInput input) {
    input.setByteOrder(
        input.unsigned(0, 1) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int pointerBytes = input.unsigned(2, 2) == BIG_TIFF ? 8 : 4;
    return new Tags(input, pointerBytes, input.unsigned(pointerBytes, pointerBytes));
  }

  @Nullable Tags next() {
    return next == 0 ? null : new Tags(input, pointerBytes, next);
  }

  boolean has(int tag) {
    return entries.containsKey(tag);
  }

  int count(int tag) {
    Entry entry = entries.get(tag);
    return entry == null ? 0 : entry.count();
  }

  /** Returns one value's bits, which for the integer types is the value. */
  long value(int tag, int index) {
    Entry entry = requireNonNull(entries.get(tag), () -> "tag " + tag + " is missing");
    int size = SIZES[entry.type()];
    return input.unsigned(
        entry.position() + (long) size * Objects.checkIndex(index, entry.count()), size);
  }

  int number(int tag, int orElse) {
    return has(tag) ? (int) Math.min(Integer.MAX_VALUE, value(tag, 0)) : orElse;
  }

  double[] numbers(int tag) {
    Entry entry = entries.get(tag);
    boolean real = entry != null && entry.type() == DOUBLE;
    return IntStream.range(0, count(tag))
        .mapToLong(i -> value(tag, i))
        .mapToDouble(bits -> real ? Double.longBitsToDouble(bits) : (double) bits)
        .toArray();
  }

  String text(int tag) {
    Entry entry = entries.get(tag);
    return entry == null
        ? ""
        : new String(input.block(entry.position(), entry.count()), StandardCharsets.UTF_8).trim();
  }
}
