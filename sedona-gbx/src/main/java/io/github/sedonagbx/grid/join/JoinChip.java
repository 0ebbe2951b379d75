package io.github.sedonagbx.grid.join;

import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Predicates;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Exact tests on a stored join chip, straight from its bytes. A chip is a small k-d tree of {@link
 * EdgePatch}es, so a test reads about ten edges however many the cell has. Little-endian:
 *
 * <pre>
 * chip   = version (1), node
 * node   = 0                                         all outside
 *        | 1                                         all inside
 *        | 2 (x) or 3 (y), double at, int place of the high node, low node, high node
 *        | 4, int base winding, int place of the end, chains
 * chain  = int (vertices &lt;&lt; 3 | ring 1 | starts east 2 | ends east 4), doubles x y x y ...
 * </pre>
 */
public abstract class JoinChip {
  static final byte VERSION = 1;
  static final byte OUTSIDE = 0;
  static final byte INSIDE = 1;
  static final byte SPLIT_X = 2;
  static final byte SPLIT_Y = 3;
  static final byte LEAF = 4;
  static final int SPLIT_BYTES = 13;
  static final int LEAF_BYTES = 9;
  static final int VERTEX_BYTES = 16;
  static final int RING = 1;
  static final int STARTS_EAST = 2;
  static final int ENDS_EAST = 4;
  static final int FLAG_BITS = 3;

  private static final int ROOT = 1;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DOUBLE =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

  private final int length;

  /** Subclasses say where the bytes are, and are only asked for places within the length. */
  protected JoinChip(int length) {
    this.length = length;
  }

  protected abstract byte byteAt(int place);

  protected abstract int intAt(int place);

  protected abstract double doubleAt(int place);

  public static JoinChip of(byte[] bytes) {
    return new JoinChip(bytes.length) {
      @Override
      protected byte byteAt(int place) {
        return bytes[place];
      }

      @Override
      protected int intAt(int place) {
        return (int) INT.get(bytes, place);
      }

      @Override
      protected double doubleAt(int place) {
        return (double) DOUBLE.get(bytes, place);
      }
    };
  }

  /** Whether a point of the chip's cell lies in the geometry or on its border. */
  public boolean intersects(double x, double y) {
    int node = ROOT;
    while (kind(node) == SPLIT_X || kind(node) == SPLIT_Y) {
      node =
          (kind(node) == SPLIT_X ? x : y) < number(node + 1) ? node + SPLIT_BYTES : highNode(node);
    }
    if (kind(0) != VERSION || kind(node) < OUTSIDE || kind(node) > LEAF) {
      throw malformed();
    }
    return kind(node) == LEAF ? leafHolds(node, x, y) : kind(node) == INSIDE;
  }

  private boolean leafHolds(int leaf, double x, double y) {
    int winding = integer(leaf + 1);
    int end = integer(leaf + 5);
    for (int at = leaf + LEAF_BYTES; at < end; ) {
      int header = integer(at);
      int chainEnd = chainEnd(at);
      at += Integer.BYTES;
      double ay = number(at + 8);
      int turns = (header & STARTS_EAST) != 0 && ay > y ? 1 : 0;
      for (at += VERTEX_BYTES; at < chainEnd; at += VERTEX_BYTES) {
        double by = number(at + 8);
        if ((ay - y) * (by - y) <= 0) {
          double ax = number(at - VERTEX_BYTES);
          double bx = number(at);
          if ((ay > y) != (by > y)) {
            int side = Predicates.orientation(ax, ay, bx, by, x, y);
            if (side == 0) {
              return true;
            }
            turns += EdgePatch.crossing(side, by > y);
          } else if (Predicates.onSegment(ax, ay, bx, by, x, y)) {
            return true;
          }
        }
        ay = by;
      }
      turns -= (header & ENDS_EAST) != 0 && ay > y ? 1 : 0;
      winding += turns * (header & RING);
    }
    return winding != 0;
  }

  /**
   * Whether two chips of one cell show that their geometries meet. If the geometries do, some cell
   * shows it: either two edges meet, or a path of one starts inside the other.
   */
  public boolean meets(JoinChip other, Envelope cell) {
    return kind(ROOT) == INSIDE
        || other.kind(ROOT) == INSIDE
        || startsIn(other, cell)
        || other.startsIn(this, cell)
        || anyEdge(
            ROOT,
            null,
            (ax, ay, bx, by, first) ->
                other.anyEdge(
                    ROOT,
                    new Envelope(ax, bx, ay, by),
                    (cx, cy, dx, dy, any) ->
                        Predicates.segmentsMeet(ax, ay, bx, by, cx, cy, dx, dy)));
  }

  private boolean startsIn(JoinChip other, Envelope cell) {
    return anyEdge(
        ROOT,
        null,
        (ax, ay, bx, by, first) -> first && cell.covers(ax, ay) && other.intersects(ax, ay));
  }

  private interface EdgeTest {
    boolean test(double ax, double ay, double bx, double by, boolean startsChain);
  }

  /** Tests the edges under a node: all of them, or at least those that reach a box. */
  private boolean anyEdge(int node, @Nullable Envelope near, EdgeTest test) {
    if (kind(node) == SPLIT_X || kind(node) == SPLIT_Y) {
      double at = number(node + 1);
      boolean onX = kind(node) == SPLIT_X;
      boolean low = near == null || (onX ? near.getMinX() : near.getMinY()) <= at;
      boolean high = near == null || (onX ? near.getMaxX() : near.getMaxY()) >= at;
      return (low && anyEdge(node + SPLIT_BYTES, near, test))
          || (high && anyEdge(highNode(node), near, test));
    }
    for (int chain = node + LEAF_BYTES;
        kind(node) == LEAF && chain < integer(node + 5);
        chain = chainEnd(chain)) {
      int first = chain + Integer.BYTES;
      for (int at = first; at + VERTEX_BYTES < chainEnd(chain); at += VERTEX_BYTES) {
        if (test.test(number(at), number(at + 8), number(at + 16), number(at + 24), at == first)) {
          return true;
        }
      }
    }
    return false;
  }

  private int highNode(int split) {
    int node = integer(split + 9);
    if (node <= split) {
      throw malformed();
    }
    return node;
  }

  private int chainEnd(int chain) {
    return chain + Integer.BYTES + (integer(chain) >>> FLAG_BITS) * VERTEX_BYTES;
  }

  private byte kind(int at) {
    return byteAt(place(at, 1));
  }

  private int place(int at, int size) {
    if (at < 0 || at > length - size) {
      throw malformed();
    }
    return at;
  }

  private int integer(int at) {
    return intAt(place(at, Integer.BYTES));
  }

  private double number(int at) {
    return doubleAt(place(at, Double.BYTES));
  }

  private static BadDataException malformed() {
    return new BadDataException(
        "the bytes are not a join chip of version %d. Make chips with gbx_bng_joinchips or"
            + " gbx_quadbin_joinchips.",
        VERSION);
  }
}
