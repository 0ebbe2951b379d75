package io.github.sedonagbx.catalog.tiles;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.sedonagbx.bytes.KeySort;
import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.ArchiveMetadata;
import io.github.sedonagbx.pmtiles.ArchiveWriter;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.pmtiles.SegmentWriter;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.raster.image.PngStack;
import io.github.sedonagbx.tiling.TileMerger;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tiles of an archive that is built in memory. */
public final class ArchiveState implements Accumulator<ArchiveState, byte[]> {
  private record Payload(long id, byte[] bytes) {}

  private final List<Payload> payloads = new ArrayList<>();
  private final Settings settings = Settings.current();
  private String metadata = "";
  private long size;

  void add(long id, byte[] payload, String metadataJson) {
    if (!metadataJson.equals(metadata)) {
      ArchiveMetadata.parse(metadataJson);
      if (!metadata.isEmpty()) {
        throw new BadArgumentException("metadata_json differs between the rows of one group.");
      }
      metadata = metadataJson;
    }
    size += payload.length;
    settings
        .limit(Setting.MAX_ARCHIVE_BYTES)
        .check((double) size, "bytes of tiles", "Use write.format(\"pmtiles\"), which streams");
    payloads.add(new Payload(id, payload));
  }

  @Override
  public void merge(ArchiveState other) {
    other.payloads.forEach(payload -> add(payload.id, payload.bytes, other.metadata));
  }

  @Override
  public byte @Nullable [] result() {
    if (payloads.isEmpty()) {
      return null;
    }
    TileMerger merger =
        new TileMerger(
            settings.limit(Setting.MAX_TILE_BYTES),
            settings.limit(Setting.MAX_DECOMPRESSED_BYTES),
            PngStack::flatten,
            null,
            null);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    SegmentWriter tiles = new SegmentWriter("", out);
    KeySort.forEachGroup(
        payloads,
        Payload::id,
        (id, group) -> {
          Tile tile = Tile.of(id);
          tiles.add(tile, merger.merge(tile, group.stream().map(Payload::bytes).toList()));
        });
    List<Section> sections = tiles.endSections();
    byte[] segment = out.toByteArray();
    out.reset();
    ArchiveWriter archive =
        new ArchiveWriter(
            sections,
            (name, from, length) -> Arrays.copyOfRange(segment, (int) from, (int) from + length));
    ObjectNode json =
        ArchiveMetadata.withLayers(ArchiveMetadata.parse(metadata), merger.type(), merger.layers());
    try {
      archive.write(
          merger.type(), merger.compression(), archive.viewOfTiles(), json.toString(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  @Override
  public void write(StateOutput out) throws IOException {
    out.writeText(metadata);
    for (Payload payload : payloads) {
      out.writeLong(payload.id);
      out.writeBlob(payload.bytes);
    }
    out.writeLong(-1);
  }

  @Override
  public void read(StateInput in) throws IOException {
    metadata = in.readText();
    for (long id = in.readLong(); id >= 0; id = in.readLong()) {
      add(id, in.readBlob(), metadata);
    }
  }
}
