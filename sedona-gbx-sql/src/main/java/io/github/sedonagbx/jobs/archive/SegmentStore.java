package io.github.sedonagbx.jobs.archive;

import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.SharedDisk;
import io.github.sedonagbx.pmtiles.ArchiveWriter;
import io.github.sedonagbx.pmtiles.Compression;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.pmtiles.SegmentWriter;
import io.github.sedonagbx.pmtiles.TileType;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The folder, beside the output, where tasks leave their tiles. Each try of a task has a file of
 * its own, and only the tries that succeed hand back sections, so a retry leaves no trace.
 */
public final class SegmentStore implements Serializable {
  private final String folder;
  private final SharedDisk disk;
  private final Broadcast<SerializableConfiguration> conf;

  public SegmentStore(
      AtomicOutput output, SparkContext spark, Broadcast<SerializableConfiguration> conf)
      throws IOException {
    disk = output.shareWith(spark);
    Path path = output.scratch("segments");
    output.files().mkdirs(path);
    folder = path.toString();
    this.conf = conf;
  }

  /** In a task: writes one segment. */
  public List<Section> write(Consumer<SegmentWriter> tiles) throws IOException {
    Path path = new Path(folder, UUID.randomUUID().toString());
    FileSystem files = AtomicOutput.fileSystem(path, conf.value().value());
    disk.check();
    try (OutputStream out = files.create(path)) {
      SegmentWriter writer = new SegmentWriter(path.getName(), out);
      tiles.accept(writer);
      return writer.endSections();
    }
  }

  /** On the driver: joins sections into an archive. Without a view, it takes that of the tiles. */
  public Header join(
      Collection<Section> sections,
      TileType type,
      Compression compression,
      Header.@Nullable View view,
      String metadata,
      Path target)
      throws IOException {
    FileSystem files = AtomicOutput.fileSystem(target, conf.value().value());
    try (OpenSegments segments = new OpenSegments(files);
        OutputStream out = new BufferedOutputStream(files.create(target), 1 << 16)) {
      ArchiveWriter archive = new ArchiveWriter(sections, segments);
      return archive.write(
          type, compression, view == null ? archive.viewOfTiles() : view, metadata, out);
    }
  }

  /** Keeps the last few files open: neighbouring sections tend to share one. */
  private final class OpenSegments implements ArchiveWriter.Segments, Closeable {
    private static final int MAX_OPEN = 32;

    private final FileSystem files;
    private final Map<String, FSDataInputStream> open = new LinkedHashMap<>();

    OpenSegments(FileSystem files) {
      this.files = files;
    }

    @Override
    public byte[] read(String segment, long position, int length) throws IOException {
      FSDataInputStream in = open.get(segment);
      if (in == null) {
        if (open.size() == MAX_OPEN) {
          close();
        }
        in = files.open(new Path(folder, segment));
        open.put(segment, in);
      }
      byte[] bytes = new byte[length];
      in.readFully(position, bytes);
      return bytes;
    }

    @Override
    public void close() throws IOException {
      for (FSDataInputStream in : open.values()) {
        in.close();
      }
      open.clear();
    }
  }
}
