package io.github.sedonagbx.tiling;

import io.github.sedonagbx.geometry.Clipper;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.pmtiles.SegmentWriter;
import io.github.sedonagbx.pmtiles.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Draws the tiles of one unit of a {@link WorkPlan}, cutting each tile's pieces from its parent's.
 */
public final class UnitRenderer {
  private final TileRules rules;
  private final WorkPlan.Unit unit;
  private final int lastZoom;
  private final SegmentWriter out;
  private final ZoomTally tally;
  private final TilePainter painter;
  private final Clipper clipper = new Clipper();
  private final Shape[] scratch = {new Shape(), new Shape()};

  public UnitRenderer(WorkPlan plan, int unitNumber, SegmentWriter out, ZoomTally tally) {
    this.rules = plan.rules;
    this.unit = plan.units.get(unitNumber);
    this.lastZoom = unit.isLeaf() ? rules.maxZoom() : unit.tile().z();
    this.out = out;
    this.tally = tally;
    this.painter = new TilePainter(rules);
  }

  /**
   * Takes what {@link Router} sent to the unit, in any order, and the most {@linkplain
   * TilePainter.Painted cuts} of the units below it. Returns the cuts of its own tile.
   */
  public int render(List<byte[]> parcels, int cutsBelow) {
    List<Feature> features = Feature.read(parcels, rules);
    features.sort(Feature::compareOrder);
    if (rules.thins(unit.tile().z())) {
      Contest.run(features, Math.min(lastZoom, rules.maxZoom() - 1));
    }
    TileFrame frame = rules.frame(unit.tile());
    int cuts = descend(frame, piecesIn(frame, features), cutsBelow);
    out.endSections();
    count(features, frame);
    return cuts;
  }

  private void count(List<Feature> features, TileFrame frame) {
    int twin = 0; // Features that are alike in every byte are told apart by their order.
    for (int i = 0; i < features.size(); i++) {
      Feature feature = features.get(i);
      twin = i > 0 && Feature.compareOrder(features.get(i - 1), feature) == 0 ? twin + 1 : 0;
      int shared = feature.drawnZooms & zoomsInOtherUnits(feature, frame);
      tally.count(feature.drawnZooms & ~shared);
      if (shared != 0) {
        tally.countShared(feature.identity() + twin, shared);
      }
    }
  }

  /** Returns a bit for each zoom at which a tile outside this unit reaches a feature. */
  private int zoomsInOtherUnits(Feature feature, TileFrame frame) {
    int zooms = 0;
    for (int zoom = frame.tile.z(); zoom <= lastZoom; zoom++) {
      int margin = -1 - (rules.buffer() >> zoom - frame.tile.z());
      if (frame.isNear(feature.minX, feature.minY, margin)
          && frame.isNear(feature.maxX, feature.maxY, margin)) {
        break;
      }
      zooms |= 1 << zoom;
    }
    return zooms;
  }

  /** Clips by each ancestor in turn, so that the arithmetic is the same whatever the plan. */
  private List<Piece> piecesIn(TileFrame frame, List<Feature> features) {
    List<TileFrame> ancestors =
        IntStream.rangeClosed(0, frame.tile.z())
            .mapToObj(zoom -> frame.at(frame.tile.ancestor(zoom)))
            .toList();
    List<Piece> pieces = new ArrayList<>(features.size());
    for (Feature feature : features) {
      Piece piece = new Piece(feature);
      for (int zoom = piece.isWithin(frame) ? ancestors.size() : 0;
          zoom < ancestors.size() && piece != null;
          zoom++) {
        piece = piece.clip(ancestors.get(zoom), clipper, scratch);
      }
      if (piece != null) {
        pieces.add(piece);
      }
    }
    return pieces;
  }

  /**
   * Draws the children first. A tile whose budget is no larger than any of theirs keeps only what
   * they keep. Returns the tile's cuts.
   */
  private int descend(TileFrame frame, List<Piece> pieces, int cutsBelow) {
    int cuts = cutsBelow;
    if (pieces.isEmpty()) {
      return cuts;
    } else if (allFill(frame, pieces)) {
      return fill(frame, pieces, frame.tile, cuts);
    } else if (frame.tile.z() < lastZoom) {
      for (TileFrame child : frame.children()) {
        cuts = Math.max(cuts, descend(child, clip(pieces, child), 0));
      }
    }
    return paint(frame, pieces, frame.tile, cuts);
  }

  /** Inside polygons, all of a zoom's tiles are alike, so one is drawn for each zoom. */
  private int fill(TileFrame sample, List<Piece> pieces, Tile area, int cutsBelow) {
    if (sample.tile.z() == lastZoom) {
      return paint(sample, pieces, area, cutsBelow);
    }
    TileFrame child = sample.children().get(0);
    return paint(sample, pieces, area, fill(child, clip(pieces, child), area, cutsBelow));
  }

  private static boolean allFill(TileFrame frame, List<Piece> pieces) {
    for (Piece piece : pieces) {
      if (!piece.fills(frame)) {
        return false;
      }
    }
    return true;
  }

  private List<Piece> clip(List<Piece> pieces, TileFrame frame) {
    List<Piece> within = new ArrayList<>(pieces.size() / 3 + 1);
    for (Piece piece : pieces) {
      Piece part = piece.clip(frame, clipper, scratch);
      if (part != null && part.feature.style.maxZoom() >= frame.tile.z()) {
        within.add(part);
      }
    }
    return within;
  }

  /** Draws a tile, and writes it for every tile of its zoom within {@code area}. */
  private int paint(TileFrame frame, List<Piece> pieces, Tile area, int leastCuts) {
    int zoom = frame.tile.z();
    if (zoom < rules.minZoom()) {
      return 0;
    }
    TilePainter.Painted tile = painter.paint(frame, pieces, leastCuts);
    if (tile.bytes().length > 0) {
      out.fill(area, zoom, tile.bytes());
      tally.add(zoom, 1L << 2 * (zoom - area.z()), tile.bytes().length);
    }
    return tile.cuts();
  }
}
