package io.github.sedonagbx.pmtiles;

import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.pmtiles.Header.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads an archive by ranges, with no more than a few directories in memory. */
public final class ArchiveReader {
  private static final int MAX_DEPTH = 4;

  /** Gives exactly the bytes asked for. */
  @FunctionalInterface
  public interface Ranges {
    byte[] read(long offset, int length) throws IOException;
  }

  private final String name;
  private final Ranges file;
  private final Limit decompressed;
  private final Header header;
  private final List<Entry> root;

  /** Reads the header and root, and refuses a file that is shorter than they say. */
  public ArchiveReader(String name, long length, Ranges file, Limit decompressed) {
    this.name = name;
    this.file = file;
    this.decompressed = decompressed;
    try {
      header = Header.read(file.read(0, (int) Math.min(length, Header.LENGTH)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (BadDataException e) {
      throw unreadable(e);
    }
    for (Span span : List.of(header.data(), header.leaves(), header.metadata(), header.root())) {
      if ((span.offset() | span.length()) < 0 || span.length() > length - span.offset()) {
        throw unreadable(
            new BadDataException(
                "it is cut short, at %,d bytes of at least %,d.", length, span.end()));
      }
    }
    root = directory(header.root(), 0, header.root().length());
  }

  private BadDataException unreadable(BadDataException cause) {
    return new BadDataException(
        cause, "%s is not a readable PMTiles archive: %s", name, cause.getMessage());
  }

  public Header header() {
    return header;
  }

  /** Returns the metadata's JSON text. */
  public String metadata() {
    Span span = header.metadata();
    return span.length() == 0
        ? "{}"
        : decode(span, 0, span.length(), bytes -> new String(bytes, StandardCharsets.UTF_8));
  }

  private List<Entry> directory(Span section, long offset, long length) {
    return decode(section, offset, length, Entry::read);
  }

  private <T> T decode(Span section, long offset, long length, Function<byte[], T> parser) {
    Compression compression = header.internalCompression();
    byte[] stored = read(section, offset, length);
    try {
      if (compression == Compression.BROTLI || compression == Compression.ZSTD) {
        throw new BadDataException("its directories use %s, and only gzip is read.", compression);
      }
      return parser.apply(
          compression == Compression.NONE ? stored : Gzip.plain(stored, decompressed));
    } catch (BadDataException e) {
      throw unreadable(e);
    }
  }

  private byte[] read(Span section, long offset, long length) {
    if (length > section.length() - offset) {
      throw unreadable(new BadDataException("a directory points past the end of its section."));
    }
    decompressed.check(
        (double) length, "bytes in one tile or directory", "Check that the archive is sound");
    try {
      return file.read(section.offset() + offset, Math.toIntExact(length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns an entry's tile as it is stored. */
  public byte[] bytes(Entry entry) {
    return read(header.data(), entry.offset(), entry.length());
  }

  public Optional<byte[]> tile(Tile tile) {
    Iterator<Entry> found = entries(tile.id(), tile.id() + 1);
    return found.hasNext() ? Optional.of(bytes(found.next())) : Optional.empty();
  }

  /** Returns, lazily and in order, the runs of tiles cut to the ids from one up to another. */
  public Iterator<Entry> entries(long fromId, long toId) {
    return new Walk(fromId, toId);
  }

  private final class Walk extends Lazy<Entry> {
    private final Deque<Iterator<Entry>> open = new ArrayDeque<>();
    private final long toId;
    private long nextId;

    Walk(long fromId, long toId) {
      this.nextId = fromId;
      this.toId = toId;
      enter(root);
    }

    private void enter(List<Entry> directory) {
      if (open.size() == MAX_DEPTH) {
        throw unreadable(new BadDataException("its directories are nested too deep."));
      }
      int found =
          Collections.binarySearch(
              directory, new Entry(nextId, 0, 0, 0), Comparator.comparingLong(Entry::id));
      open.push(directory.listIterator(found >= 0 ? found : Math.max(0, -found - 2)));
    }

    @Override
    protected @Nullable Entry compute() {
      while (nextId < toId && !open.isEmpty()) {
        if (!open.element().hasNext()) {
          open.pop();
          continue;
        }
        Entry entry = open.element().next();
        if (entry.id() >= toId) {
          open.clear();
        } else if (entry.run() == 0) {
          enter(directory(header.leaves(), entry.offset(), entry.length()));
        } else if (entry.id() + entry.run() > nextId) {
          long first = Math.max(entry.id(), nextId);
          nextId = Math.min(entry.id() + entry.run(), toId);
          return new Entry(first, nextId - first, entry.offset(), entry.length());
        }
      }
      return null;
    }
  }
}
