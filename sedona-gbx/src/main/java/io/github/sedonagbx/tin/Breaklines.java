package io.github.sedonagbx.tin;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.error.BadDataException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.CGAlgorithmsDD;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;

/**
 * Breaklines as distinct segments in coordinate order, with one height at each position. Immutable.
 *
 * <p>A crossing seldom falls on numbers that a double can hold, so the pieces bend a little, and
 * may then cross something else. {@link #noded} therefore repeats until nothing crosses, each time
 * joining new vertices to old ones from further away.
 */
public final class Breaklines {
  private static final int FIRST_REACH_ULPS = 16;
  private static final int MAX_ROUNDS = 64;

  private final List<Segment> segments;
  private @Nullable HPRtree index;

  private Breaklines(Stream<Segment> segments) {
    this.segments = segments.distinct().sorted().toList();
  }

  /**
   * Merges each vertex into the nearest earlier one that was kept, if that is within the tolerance.
   */
  public static Breaklines of(Collection<Segment> drawn, double mergeTolerance) {
    NearVertices kept = new NearVertices(mergeTolerance);
    Map<Vertex, Vertex> merged = new HashMap<>();
    vertices(drawn).sorted().forEachOrdered(vertex -> merged.put(vertex, kept.merge(vertex)));
    return new Breaklines(
        drawn.stream()
            .map(
                segment ->
                    Segment.between(
                        requireNonNull(merged.get(segment.a())),
                        requireNonNull(merged.get(segment.b())))));
  }

  static Stream<Vertex> vertices(Collection<Segment> segments) {
    return segments.stream().flatMap(segment -> Stream.of(segment.a(), segment.b())).distinct();
  }

  public List<Segment> segments() {
    return segments;
  }

  /** Returns the segments whose boxes meet a box. */
  @SuppressWarnings("unchecked") // JTS's indexes are not generic.
  List<Segment> near(Envelope box) {
    if (index == null) {
      index = new HPRtree();
      for (Segment segment : segments) {
        index.insert(segment.envelope(), segment);
      }
    }
    return index.query(box);
  }

  /** Returns the segments that pass within a distance of a vertex. */
  List<Segment> passing(double distance, Vertex vertex) {
    Envelope box = new Envelope(vertex.coordinate());
    box.expandBy(distance);
    List<Segment> near = near(box);
    near.removeIf(segment -> segment.nearest(vertex).distance(vertex) > distance);
    return near;
  }

  /** Returns the breaklines with some segments led through more vertices. */
  Breaklines through(Map<Segment, List<Vertex>> stops) {
    return stops.isEmpty()
        ? this
        : new Breaklines(
            segments.stream()
                .flatMap(
                    segment ->
                        stops.containsKey(segment)
                            ? segment.through(stops.get(segment))
                            : Stream.of(segment)));
  }

  /**
   * Returns the breaklines cut wherever they meet. A new vertex has the mean of the lines' heights.
   */
  public Breaklines noded() {
    Breaklines lines = through(touches());
    double reach =
        FIRST_REACH_ULPS
            * Math.ulp(
                vertices(segments)
                    .mapToDouble(v -> Math.max(Math.abs(v.x()), Math.abs(v.y())))
                    .max()
                    .orElse(0));
    for (int round = 0; round < MAX_ROUNDS; round++, reach *= 2) {
      Map<Segment, List<Vertex>> crossings = lines.crossings(reach);
      if (crossings.isEmpty()) {
        return lines;
      }
      lines = lines.through(crossings);
    }
    throw new BadDataException(
        "the breaklines are too tangled to cut where they cross. Round them with"
            + " ST_ReducePrecision.");
  }

  /** Overlapping segments are cut into equal ones before any is bent. */
  private Map<Segment, List<Vertex>> touches() {
    Map<Segment, List<Vertex>> stops = new HashMap<>();
    for (Segment segment : segments) {
      for (Segment other : near(segment.envelope())) {
        for (Vertex end : List.of(other.a(), other.b())) {
          if (segment.passesThrough(end)) {
            stops.computeIfAbsent(segment, key -> new ArrayList<>()).add(end);
          }
        }
      }
    }
    return stops;
  }

  private Map<Segment, List<Vertex>> crossings(double reach) {
    NearVertices known = new NearVertices(reach);
    Map<Vertex, Set<Segment>> nodes = new HashMap<>();
    for (Segment segment : segments) {
      for (Segment other : near(segment.envelope())) {
        if (segment.compareTo(other) < 0 && segment.crosses(other)) {
          if (nodes.isEmpty()) {
            vertices(segments).forEachOrdered(known::add);
          }
          Collections.addAll(
              nodes.computeIfAbsent(known.merge(crossing(segment, other)), key -> new TreeSet<>()),
              segment,
              other);
        }
      }
    }
    Map<Segment, List<Vertex>> stops = new HashMap<>();
    nodes.forEach(
        (node, lines) -> {
          // Lines that pass within rounding go through it too, or bending one would cross the next.
          passing(reach, node).stream()
              .filter(line -> line.fraction(node) > 0 && line.fraction(node) < 1)
              .forEach(lines::add);
          Vertex stop =
              Double.isNaN(node.z())
                  ? new Vertex(
                      node.x(),
                      node.y(),
                      lines.stream()
                          .mapToDouble(line -> line.nearest(node).z())
                          .average()
                          .orElseThrow())
                  : node;
          lines.forEach(line -> stops.computeIfAbsent(line, key -> new ArrayList<>()).add(stop));
        });
    return stops;
  }

  /** Returns the crossing without a height, kept within both boxes however parallel the two are. */
  private static Vertex crossing(Segment one, Segment other) {
    Envelope box = one.envelope().intersection(other.envelope());
    Coordinate at =
        Objects.requireNonNullElse(
            CGAlgorithmsDD.intersection(
                one.a().coordinate(),
                one.b().coordinate(),
                other.a().coordinate(),
                other.b().coordinate()),
            box.centre());
    return new Vertex(
        Math.max(box.getMinX(), Math.min(box.getMaxX(), at.x)),
        Math.max(box.getMinY(), Math.min(box.getMaxY(), at.y)),
        Double.NaN);
  }
}
