package io.github.sedonagbx.grid.join;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.locationtech.jts.geom.Envelope;

/** Writes a patch in the form that {@link JoinChip} describes. One instance serves one thread. */
final class ChipWriter {
  private static final int LEAF_EDGES = 10;
  private static final int MAX_DEPTH = 40;

  /** A chip may repeat its edges this many times over, however they bunch or fan out. */
  private static final double MAX_GROWTH = 4;

  private static final double ALL = Double.POSITIVE_INFINITY;

  private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

  byte[] write(EdgePatch patch) {
    out.clear().put(JoinChip.VERSION);
    writeNode(patch, MAX_GROWTH * patch.count, 0);
    return Arrays.copyOf(out.array(), out.position());
  }

  private void writeNode(EdgePatch patch, double allowedEdges, int depth) {
    reserve(JoinChip.SPLIT_BYTES);
    if (patch.count == 0) {
      out.put(patch.base == 0 ? JoinChip.OUTSIDE : JoinChip.INSIDE);
    } else if (patch.count <= LEAF_EDGES
        || depth == MAX_DEPTH
        || !writeSplit(patch, allowedEdges, depth)) {
      writeLeaf(patch);
    }
  }

  private boolean writeSplit(EdgePatch patch, double allowedEdges, int depth) {
    boolean wide = patch.box.getWidth() >= patch.box.getHeight();
    double at = wide ? patch.box.centre().x : patch.box.centre().y;
    EdgePatch low =
        patch.within(wide ? new Envelope(-ALL, at, -ALL, ALL) : new Envelope(-ALL, ALL, -ALL, at));
    EdgePatch high =
        patch.within(wide ? new Envelope(at, ALL, -ALL, ALL) : new Envelope(-ALL, ALL, at, ALL));
    double growth = allowedEdges / ((double) low.count + high.count);
    if (growth < 1) {
      return false;
    }
    int link = out.put(wide ? JoinChip.SPLIT_X : JoinChip.SPLIT_Y).putDouble(at).position();
    out.putInt(0);
    writeNode(low, growth * low.count, depth + 1);
    out.putInt(link, out.position());
    writeNode(high, growth * high.count, depth + 1);
    return true;
  }

  private void writeLeaf(EdgePatch patch) {
    reserve(JoinChip.LEAF_BYTES + patch.count * (Integer.BYTES + 2 * JoinChip.VERTEX_BYTES));
    double[] xy = patch.source.xy();
    int link = out.put(JoinChip.LEAF).putInt(patch.base).position();
    out.putInt(0);
    for (int i = 0; i < patch.count; ) {
      int first = patch.edges[i];
      int last = first;
      for (; i < patch.count && patch.edges[i] == last; i++) {
        last++;
      }
      int flags =
          first >= patch.source.firstLine()
              ? 0
              : JoinChip.RING
                  | (xy[2 * first] > patch.box.getMaxX() ? JoinChip.STARTS_EAST : 0)
                  | (xy[2 * last] > patch.box.getMaxX() ? JoinChip.ENDS_EAST : 0);
      out.putInt((last - first + 1) << JoinChip.FLAG_BITS | flags);
      for (int ordinate = 2 * first; ordinate < 2 * last + 2; ordinate++) {
        out.putDouble(xy[ordinate]);
      }
    }
    out.putInt(link, out.position());
  }

  private void reserve(int bytes) {
    if (out.remaining() < bytes) {
      out =
          ByteBuffer.allocate(2 * out.position() + bytes)
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(out.flip());
    }
  }
}
