package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.BytePool;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.mvt.VectorTile;
import io.github.sedonagbx.pmtiles.Compression;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.pmtiles.TileType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes one tile of the payloads that were given for it, whatever their order, and notes what kind
 * of tiles it has seen. Tasks each have one; {@link #absorb} joins their notes.
 */
public final class TileMerger implements Serializable {
  private final Limit tileBytes;
  private final Limit decompressed;
  private final Stacker pngs;
  private final @Nullable TileType declaredType;
  private final @Nullable Compression declaredCompression;
  private final Set<TileType> types = EnumSet.noneOf(TileType.class);
  private final Set<Compression> compressions = EnumSet.noneOf(Compression.class);
  private final Map<String, LayerInfo> layers = new TreeMap<>();

  /** Lays images over one another, the first at the bottom. */
  @FunctionalInterface
  public interface Stacker extends Serializable {
    byte[] flatten(List<byte[]> images, Limit decompressed);
  }

  /** A type or compression that is not declared is told from the payloads. */
  public TileMerger(
      Limit tileBytes,
      Limit decompressed,
      Stacker pngs,
      @Nullable TileType type,
      @Nullable Compression compression) {
    this.pngs = pngs;
    this.tileBytes = tileBytes;
    this.decompressed = decompressed;
    this.declaredType = type;
    this.declaredCompression = compression;
  }

  /** Refuses to gather more payloads for one tile than can be merged. */
  public void checkGathered(Tile tile, long bytes) {
    if (bytes > decompressed.max()) {
      decompressed.check(
          (double) bytes,
          "bytes of payloads for tile " + tile,
          "Start at a higher zoom, or use the tiler");
    }
  }

  /** Returns a lone payload as it is. Joins vector tiles, stacks PNGs and picks one other image. */
  public byte[] merge(Tile tile, List<byte[]> payloads) {
    try {
      List<byte[]> plain = new ArrayList<>(payloads.size());
      long size = 0;
      for (byte[] payload : payloads) {
        byte[] bytes = Gzip.plain(payload, decompressed);
        types.add(declaredType == null ? TileType.detect(bytes) : declaredType);
        compressions.add(
            declaredCompression != null
                ? declaredCompression
                : Gzip.isGzip(payload) ? Compression.GZIP : Compression.NONE);
        plain.add(bytes);
        size += bytes.length;
        checkGathered(tile, size);
      }
      plain.sort(Arrays::compareUnsigned);
      byte[] merged = plain.size() == 1 ? plain.get(0) : join(plain);
      if (merged.length > tileBytes.max()) {
        tileBytes.check(
            merged.length, "bytes in tile " + tile, "Start at a higher zoom, or use the tiler");
      }
      noteLayers(merged, tile.z());
      return plain.size() == 1
          ? payloads.get(0)
          : compression() == Compression.GZIP ? Gzip.JDK.compress(merged, merged.length) : merged;
    } catch (BadDataException e) {
      throw new BadDataException(e, "tile %s: %s", tile, e.getMessage());
    }
  }

  private byte[] join(List<byte[]> sorted) {
    TileType type = type();
    if (type != TileType.MVT && type != TileType.PNG) {
      return sorted.get(0);
    } else if (isOpaque()) {
      throw new BadDataException(
          "it has several rows, and %s payloads cannot be merged.", compression());
    }
    return type == TileType.PNG ? pngs.flatten(sorted, decompressed) : joinVectorTiles(sorted);
  }

  private boolean isOpaque() {
    return compression() == Compression.BROTLI || compression() == Compression.ZSTD;
  }

  private static byte[] joinVectorTiles(List<byte[]> tiles) {
    BytePool pool = new BytePool();
    Map<String, LayerWriter> writers = new TreeMap<>();
    for (byte[] tile : tiles) {
      for (VectorTile.Layer layer : VectorTile.read(tile).layers()) {
        LayerWriter writer =
            writers.computeIfAbsent(
                layer.name(), name -> new LayerWriter(name, layer.extent(), pool));
        if (writer.extent() != layer.extent()) {
          throw new BadDataException(
              "layer '%s' comes with extents %d and %d.",
              layer.name(), writer.extent(), layer.extent());
        }
        int[] keys = Attributes.intern(layer.keys(), pool);
        for (VectorTile.Feature feature : layer.features()) {
          int[] tags = feature.tags();
          for (int i = 0; i < tags.length; i += 2) {
            tags[i] = keys[tags[i]];
            tags[i + 1] = pool.intern(layer.values().get(tags[i + 1]));
          }
          writer.add(
              Objects.requireNonNullElse(feature.id(), LayerWriter.NO_ID),
              tags,
              feature.type(),
              feature.geometry());
        }
      }
    }
    ByteWriter out = new ByteWriter();
    writers.values().forEach(writer -> writer.finish(out));
    return out.toArray();
  }

  private void noteLayers(byte[] tile, int zoom) {
    if (type() != TileType.MVT || isOpaque() || !VectorTile.startsWithALayer(tile)) {
      return;
    }
    try {
      VectorTile.read(tile)
          .layers()
          .forEach(
              layer -> layers.merge(layer.name(), LayerInfo.of(layer, zoom), LayerInfo::merge));
    } catch (BadDataException e) {
      // A lone payload is the user's to vouch for, and is stored even if it has no layers to list.
    }
  }

  public void absorb(TileMerger other) {
    types.addAll(other.types);
    compressions.addAll(other.compressions);
    other.layers.forEach((name, layer) -> layers.merge(name, layer, LayerInfo::merge));
  }

  public TileType type() {
    return theOnly(types, "type");
  }

  public Compression compression() {
    return theOnly(compressions, "compression");
  }

  private static <T> T theOnly(Set<T> seen, String what) {
    if (seen.size() != 1) {
      throw new BadDataException("an archive's tiles share one %s, but these have %s.", what, seen);
    }
    return seen.iterator().next();
  }

  public Collection<LayerInfo> layers() {
    return layers.values();
  }
}
