package io.github.sedonagbx.pmtiles;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.Gzip;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a stream of entries into a root directory and, if it needs them, leaves on disk. */
final class DirectoryWriter implements Closeable {
  private static final int MAX_ROOT_BYTES = Header.FIRST_READ - Header.LENGTH;
  private static final int MAX_ENTRIES_IN_ROOT = 16_384;
  private static final int MIN_LEAF_ENTRIES = 4096;
  private static final int MAX_LEAVES = 1024; // At 15 bytes each at worst, these fit the root.

  private final int leafEntries;
  private final List<Entry> pending = new ArrayList<>();
  private final List<Entry> leaves = new ArrayList<>();
  private @Nullable Path spill;
  private long leavesLength;

  DirectoryWriter(long entryCount) {
    leafEntries = Math.toIntExact(Math.max(MIN_LEAF_ENTRIES, entryCount / MAX_LEAVES + 1));
  }

  void add(Entry entry) throws IOException {
    pending.add(entry);
    if (pending.size() > MAX_ENTRIES_IN_ROOT) {
      writeLeaves(leafEntries);
    }
  }

  /** Returns the compressed root. */
  byte[] finish() throws IOException {
    if (leaves.isEmpty()) {
      byte[] root = compress(pending);
      if (root.length <= MAX_ROOT_BYTES) {
        return root;
      }
    }
    writeLeaves(1);
    return compress(leaves);
  }

  private void writeLeaves(int leastEntries) throws IOException {
    while (pending.size() >= leastEntries) {
      List<Entry> entries = pending.subList(0, Math.min(leafEntries, pending.size()));
      byte[] leaf = compress(entries);
      spill = spill == null ? Files.createTempFile("gbx-leaves", null) : spill;
      Files.write(spill, leaf, StandardOpenOption.APPEND);
      leaves.add(new Entry(entries.get(0).id(), 0, leavesLength, leaf.length));
      leavesLength += leaf.length;
      entries.clear();
    }
  }

  private static byte[] compress(List<Entry> entries) {
    ByteWriter plain = Entry.write(entries);
    return Gzip.JDK.compress(plain.array(), plain.size());
  }

  long leavesLength() {
    return leavesLength;
  }

  void copyLeaves(OutputStream out) throws IOException {
    if (spill != null) {
      Files.copy(spill, out);
    }
  }

  @Override
  public void close() throws IOException {
    if (spill != null) {
      Files.delete(spill);
    }
  }
}
