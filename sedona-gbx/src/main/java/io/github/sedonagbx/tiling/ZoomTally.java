package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.bytes.ByteWriter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Counts, for each zoom, what has been written. A feature counts once however many tiles draw it,
 * so those that several units of work may draw are listed, until {@link #settle} has them all.
 */
public final class ZoomTally implements Serializable {
  private final long[] tiles = new long[TileRules.MAX_ZOOM + 1];
  private final long[] bytes = new long[tiles.length];
  private final long[] largest = new long[tiles.length];
  private final long[] features = new long[tiles.length];
  private ByteWriter shared = new ByteWriter();

  /** Counts a run of equal tiles, whose bytes are stored once. */
  void add(int zoom, long run, int length) {
    tiles[zoom] += run;
    bytes[zoom] += length;
    largest[zoom] = Math.max(largest[zoom], length);
  }

  /** Counts a feature at the zooms whose bits are set. */
  void count(int zooms) {
    for (int left = zooms; left != 0; left &= left - 1) {
      features[Integer.numberOfTrailingZeros(left)]++;
    }
  }

  void countShared(long identity, int zooms) {
    shared.fixed64(identity).varint(zooms);
  }

  /** Moves the listed features into tallies of their own, so that each meets its other entries. */
  public Map<Integer, ZoomTally> deal(int heaps) {
    Map<Integer, ZoomTally> dealt = new HashMap<>();
    takeShared()
        .forEach(
            (identity, zooms) ->
                dealt
                    .computeIfAbsent(Math.floorMod(identity, heaps), heap -> new ZoomTally())
                    .countShared(identity, zooms));
    return dealt;
  }

  /** Counts the listed features. */
  public void settle() {
    takeShared().values().forEach(this::count);
  }

  private Map<Long, Integer> takeShared() {
    Map<Long, Integer> zoomsByIdentity = new HashMap<>();
    for (ByteReader in = new ByteReader(shared.toArray()); in.hasMore(); ) {
      zoomsByIdentity.merge(in.fixed64(), (int) in.varint(), (some, more) -> some | more);
    }
    shared = new ByteWriter();
    return zoomsByIdentity;
  }

  public void merge(ZoomTally other) {
    Census.addTo(tiles, other.tiles);
    Census.addTo(bytes, other.bytes);
    Census.addTo(features, other.features);
    shared.raw(other.shared);
    Arrays.setAll(largest, zoom -> Math.max(largest[zoom], other.largest[zoom]));
  }

  public long tiles(int zoom) {
    return tiles[zoom];
  }

  public long bytes(int zoom) {
    return bytes[zoom];
  }

  public long largest(int zoom) {
    return largest[zoom];
  }

  public long features(int zoom) {
    return features[zoom];
  }
}
