package io.github.sedonagbx.pmtiles;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.bytes.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.locationtech.jts.geom.Envelope;

/**
 * Writes one task's tiles as {@link Section}s. Zooms may be mixed, but within a zoom ids must rise.
 * An index line is the step in id, the run, the length and 128 bits of the tile's SHA-256.
 */
public final class SegmentWriter {
  private static final int SECTION_BYTES = 4 << 20;

  private final String name;
  private final OutputStream out;
  private final MessageDigest sha256;
  private final List<Section> sections = new ArrayList<>();
  private final Map<Integer, OpenSection> byZoom = new TreeMap<>();
  private long position;

  public SegmentWriter(String name, OutputStream out) {
    this.name = name;
    this.out = out;
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  public void add(Tile tile, byte[] bytes) {
    fill(tile, tile.z(), bytes);
  }

  /** Gives the same bytes to every tile of a zoom that lies within a tile. */
  public void fill(Tile within, int zoom, byte[] bytes) {
    OpenSection section = byZoom.computeIfAbsent(zoom, unused -> new OpenSection());
    long id = within.firstIdAt(zoom);
    if (section.index.size() == 0) {
      section.firstId = id;
      section.lastId = id;
    }
    ByteReader digest = new ByteReader(sha256.digest(bytes));
    section
        .index
        .varint(id - section.lastId)
        .varint(1L << 2 * (zoom - within.z()))
        .varint(bytes.length);
    section.index.fixed64(digest.fixed64()).fixed64(digest.fixed64());
    section.data.raw(bytes, 0, bytes.length);
    section.box.expandToInclude(within.box(0));
    section.lastId = id;
    if (section.data.size() + section.index.size() >= SECTION_BYTES) {
      flush(section);
    }
  }

  /** Call this before passing over ids that another segment may hold, and last of all. */
  public List<Section> endSections() {
    byZoom.values().forEach(this::flush);
    return sections;
  }

  /** Returns the sections written since the last call, which this writer then forgets. */
  public List<Section> takeSections() {
    List<Section> taken = List.copyOf(endSections());
    sections.clear();
    return taken;
  }

  private void flush(OpenSection section) {
    if (section.index.size() == 0) {
      return;
    }
    sections.add(
        new Section(
            name,
            position,
            section.data.size(),
            section.index.size(),
            section.firstId,
            section.box.copy()));
    ByteWriter bytes = section.data.raw(section.index);
    try {
      out.write(bytes.array(), 0, bytes.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    position += bytes.size();
    section.data.clear();
    section.index.clear();
    section.box.setToNull();
  }

  private static final class OpenSection {
    final ByteWriter data = new ByteWriter();
    final ByteWriter index = new ByteWriter();
    final Envelope box = new Envelope();
    long firstId;
    long lastId;
  }
}
