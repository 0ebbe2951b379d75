package io.github.sedonagbx.catalog.tiles;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.KeySort;
import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.BytePool;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.mvt.Paths;
import io.github.sedonagbx.mvt.PolygonRepair;
import io.github.sedonagbx.tiling.TileFrame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Geometry;

/** The features of one layer of one tile. They are written in order of content. */
public final class TileState implements Accumulator<TileState, byte[]> {
  private final List<byte[]> features = new ArrayList<>();
  private final PolygonRepair repair = new PolygonRepair();
  private List<String> keys = List.of();
  private String name = "";
  private int extent;
  private long size;

  void add(
      Geometry geometry, Attributes attributes, String layerName, int layerExtent, Limit limit) {
    agree(attributes.keys(), layerName, TileFrame.checkExtent(layerExtent));
    for (Shape shape : Shapes.of(geometry)) {
      Paths valid = repair.valid(round(shape));
      if (!valid.isEmpty()) {
        ByteWriter feature =
            new ByteWriter()
                .oneByte(valid.dimension() + 1)
                .delimited(valid.writeCommands(new ByteWriter()));
        features.add(feature.raw(attributes.values(), 0, attributes.values().length).toArray());
        size += feature.size();
        checkSize(size, limit);
      }
    }
  }

  private static void checkSize(long bytes, Limit limit) {
    limit.check((double) bytes, "bytes in one tile", "Group by a higher zoom, or use the tiler");
  }

  private static Paths round(Shape shape) {
    shape.orient();
    Paths paths = new Paths().reset(shape.dimension());
    for (int path = 0; path < shape.pathCount(); path++) {
      for (int v = shape.start(path); v < shape.end(path); v++) {
        if (!(Math.max(Math.abs(shape.x(v)), Math.abs(shape.y(v))) <= Paths.MAX_COORDINATE)) {
          throw new BadDataException(
              "(%s, %s) is not in tile coordinates. Use gbx_st_asmvtgeom first.",
              shape.x(v), shape.y(v));
        }
        paths.add((int) Math.round(shape.x(v)), (int) Math.round(shape.y(v)));
      }
      paths.endPath();
    }
    return paths;
  }

  private void agree(List<String> otherKeys, String otherName, int otherExtent) {
    if (extent != 0 && !(name.equals(otherName) && extent == otherExtent)) {
      throw new BadArgumentException(
          "one group has layer '%s' at extent %d and layer '%s' at %d. Group by layer too.",
          name, extent, otherName, otherExtent);
    }
    keys = otherKeys.isEmpty() ? keys : otherKeys;
    name = otherName;
    extent = otherExtent;
  }

  @Override
  public void merge(TileState other) {
    if (other.extent != 0) {
      agree(other.keys, other.name, other.extent);
      features.addAll(other.features);
      size += other.size;
      checkSize(size, Settings.current().limit(Setting.MAX_TILE_BYTES));
    }
  }

  @Override
  public byte[] result() {
    if (features.isEmpty()) {
      return new byte[0];
    }
    BytePool pool = new BytePool();
    int[] keyNumbers = Attributes.intern(keys, pool);
    LayerWriter layer = new LayerWriter(name, extent, pool);
    KeySort.sort(
        features,
        feature -> ByteBuffer.wrap(Arrays.copyOf(feature, Long.BYTES)).getLong(),
        Arrays::compareUnsigned);
    for (byte[] feature : features) {
      ByteReader in = new ByteReader(feature);
      int type = in.oneByte();
      ByteReader geometry = in.delimited();
      layer.add(LayerWriter.NO_ID, Attributes.tags(in, keyNumbers, pool), type, geometry);
    }
    ByteWriter tile = layer.finish(new ByteWriter());
    checkSize(tile.size(), Settings.current().limit(Setting.MAX_TILE_BYTES));
    return tile.toArray();
  }

  @Override
  public void write(StateOutput out) throws IOException {
    out.writeText(name);
    out.writeInt(extent);
    out.writeInt(keys.size());
    for (String key : keys) {
      out.writeText(key);
    }
    out.writeInt(features.size());
    for (byte[] feature : features) {
      out.writeBlob(feature);
    }
  }

  @Override
  public void read(StateInput in) throws IOException {
    name = in.readText();
    extent = in.readInt();
    keys = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      keys.add(in.readText());
    }
    for (int left = in.readInt(); left > 0; left--) {
      byte[] feature = in.readBlob();
      features.add(feature);
      size += feature.length;
    }
  }
}
