package io.github.sedonagbx.tin;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/**
 * Forces segments into a mesh: the edges that cross one are flipped until none does, and then the
 * new edges until they are Delaunay again (Sloan, 1993). Flips move half-edges, so edges wait by
 * their ends.
 */
final class Constraints {
  private record Edge(int from, int to) {}

  private final Mesh mesh;

  /** A half-edge from each vertex. */
  private final int[] outgoing;

  private final Deque<Edge> crossing = new ArrayDeque<>();
  private final Deque<Edge> suspects = new ArrayDeque<>();

  Constraints(Mesh mesh) {
    this.mesh = mesh;
    outgoing = new int[mesh.z.length];
    for (int triangle = 0; triangle < mesh.size; triangle += 3) {
      index(triangle);
    }
  }

  private void index(int anyEdge) {
    int first = Mesh.firstOf(anyEdge);
    for (int edge = first; edge < first + 3; edge++) {
      if (mesh.starts[edge] != Mesh.GHOST) {
        outgoing[mesh.starts[edge]] = edge;
      }
    }
  }

  /** Makes a chain of fixed edges from one vertex to another, through any that lie on the way. */
  void force(int start, int end) {
    for (int from = start; from != end; ) {
      int to = findCrossings(from, end);
      clear(from, to);
      mesh.fix(from, to);
      restore();
      from = to;
    }
  }

  /** Queues the edges that cross the segment, up to the next vertex on it, which it returns. */
  private int findCrossings(int from, int end) {
    int edge = outgoing[from];
    for (; ; edge = mesh.twins[Mesh.previous(edge)]) {
      int right = mesh.end(edge);
      int left = mesh.apex(edge);
      int side = right == Mesh.GHOST ? 1 : mesh.orientation(from, end, right);
      if (side == 0 && mesh.precedes(from, right) == mesh.precedes(from, end)) {
        return right;
      } else if (side < 0 && left != Mesh.GHOST && mesh.orientation(from, end, left) > 0) {
        break;
      }
    }
    for (edge = Mesh.next(edge); ; ) {
      if (mesh.isFixed(edge)) {
        throw new IllegalStateException("Segments cross at " + mesh.segment(edge));
      }
      crossing.add(new Edge(mesh.starts[edge], mesh.end(edge)));
      int twin = mesh.twins[edge];
      int side = mesh.orientation(from, end, mesh.apex(twin));
      if (side == 0) {
        return mesh.apex(twin);
      }
      edge = side > 0 ? Mesh.next(twin) : Mesh.previous(twin);
    }
  }

  private void clear(int from, int to) {
    while (!crossing.isEmpty()) {
      Edge ends = crossing.remove();
      int edge = find(ends);
      int p = mesh.apex(edge);
      int d = mesh.apex(mesh.twins[edge]);
      if (mesh.orientation(p, d, ends.from()) * mesh.orientation(p, d, ends.to()) >= 0) {
        crossing.add(ends); // Not convex yet. Some other edge in the queue always is.
      } else {
        flip(edge);
        boolean stillCrosses = mesh.orientation(from, to, p) * mesh.orientation(from, to, d) < 0;
        (stillCrosses ? crossing : suspects).add(new Edge(p, d));
      }
    }
  }

  private void restore() {
    while (!suspects.isEmpty()) {
      Edge ends = suspects.remove();
      int edge = find(ends);
      if (edge >= 0 && !mesh.isFixed(edge)) {
        int p = mesh.apex(edge);
        int d = mesh.apex(mesh.twins[edge]);
        if (p != Mesh.GHOST
            && d != Mesh.GHOST
            && mesh.sideOfCircle(ends.from(), ends.to(), p, d) > 0) {
          flip(edge);
          Collections.addAll(
              suspects,
              new Edge(p, ends.from()),
              new Edge(p, ends.to()),
              new Edge(d, ends.from()),
              new Edge(d, ends.to()));
        }
      }
    }
  }

  private void flip(int edge) {
    index(mesh.flip(edge));
    index(edge);
  }

  /**
   * Returns the half-edge, or -1 if it has gone. It turns about both ends, as one may be a fan's
   * hub.
   */
  private int find(Edge ends) {
    int first = outgoing[ends.from()];
    int forward = first;
    int backward = outgoing[ends.to()];
    do {
      if (mesh.end(forward) == ends.to()) {
        return forward;
      } else if (mesh.end(backward) == ends.from()) {
        return mesh.twins[backward];
      }
      forward = mesh.twins[Mesh.previous(forward)];
      backward = mesh.twins[Mesh.previous(backward)];
    } while (forward != first);
    return -1;
  }
}
