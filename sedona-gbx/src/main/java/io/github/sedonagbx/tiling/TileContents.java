package io.github.sedonagbx.tiling;

import io.github.sedonagbx.geometry.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The pieces that one tile draws, and the detail at which it draws them: the finest that fits.
 *
 * <p>A piece's level and estimated weight do not depend on the zoom, and a child holds only some of
 * its parent's pieces. So with no less of a budget a child's detail is never coarser, and it keeps
 * all that its parent kept.
 */
record TileContents(List<Piece> pieces, int detail) {
  /** Snapping to fewer than 2^3 cells across a tile would leave no map. */
  static final int COARSEST = 3;

  private static final Comparator<Piece> BY_LEVEL_AND_RANK =
      (a, b) ->
          a.level != b.level
              ? Integer.compare(a.level, b.level)
              : Feature.compareRank(a.feature, b.feature);

  /** Takes pieces in drawing order, and keeps them so. */
  static TileContents of(List<Piece> all, TileFrame frame, TileRules rules, double budget) {
    int zoom = frame.tile.z();
    boolean thins = rules.thins(zoom);
    int finest = zoom + (zoom == rules.maxZoom() ? TileRules.EXTENT_BITS : TileRules.DETAIL_BITS);
    List<Piece> due = new ArrayList<>(all.size());
    double atMost = 0;
    for (Piece piece : all) {
      piece.level = thins ? level(piece.feature, frame) : 0;
      if (piece.level <= finest && piece.feature.showsAt(zoom)) {
        due.add(piece);
        atMost += thins && atMost <= budget ? piece.feature.weight + piece.greatestPathWeight() : 0;
      }
    }
    TileContents selection =
        atMost <= budget ? new TileContents(due, finest) : fit(due, zoom, budget);
    if (thins) {
      selection.pieces.removeIf(
          piece -> piece.isOnlyInBuffer(frame) && !isSureToBeAtHome(piece.feature, frame, rules));
    }
    return selection;
  }

  /**
   * A crowded neighbour may drop what this tile has room for in its buffer, and there that would
   * show as half a symbol and be gone at the next zoom. So the buffer takes only the levels that
   * would fit even if every one of their cells held a feature like this one.
   */
  private static boolean isSureToBeAtHome(Feature feature, TileFrame frame, TileRules rules) {
    int levelsThatFit = Math.getExponent(rules.sizeLimit() / feature.weight) / 2;
    boolean bySnapping = feature.dimension == Shape.POLYGONS && !feature.style.ranked();
    return level(feature, frame)
        <= frame.tile.z()
            + levelsThatFit
            + (bySnapping ? -1 : feature.style.contestOffset(feature.dimension));
  }

  /** A tile trusts a contest only in cells for which it has seen every rival. */
  private static int level(Feature feature, TileFrame frame) {
    int zoom = frame.tile.z();
    if (frame.isNear(feature.x, feature.y, 0)) {
      return feature.winLevel <= zoom ? 0 : feature.level(feature.winLevel); // So no tile is blank.
    }
    boolean seen = frame.isNear(feature.x, feature.y, feature.context());
    return seen
        ? feature.level(
            Math.max(feature.winLevel, zoom + feature.style.contextBits(feature.dimension)))
        : feature.sizeLevel;
  }

  private static TileContents fit(List<Piece> due, int zoom, double budget) {
    int finest = zoom + TileRules.DETAIL_BITS;
    for (int detail = finest; detail >= zoom + COARSEST; detail--) {
      double room = room(due, detail, budget);
      if (room >= 0) {
        int next = detail + 1;
        List<Piece> extras = new ArrayList<>(due);
        extras.removeIf(
            piece ->
                piece.level != next
                    || piece.feature.style.needsWholeLevels(piece.feature.dimension));
        admit(extras, detail, room, false);
        return upTo(due, detail, detail);
      }
    }
    // Large features lie on top of one another, and no snapping would make them fewer.
    admit(new ArrayList<>(due), finest, budget, true);
    return upTo(due, -1, finest);
  }

  private static double room(List<Piece> due, int detail, double budget) {
    double cells = Math.scalb(1.0, detail);
    double room = budget;
    for (int i = 0; i < due.size() && room >= 0; i++) {
      Piece piece = due.get(i);
      room -= piece.level <= detail ? piece.feature.weight + piece.pathWeight(cells) : 0;
    }
    return room;
  }

  /** Gives level -1 to the best candidates that fit. */
  private static void admit(List<Piece> candidates, int detail, double budget, boolean atLeastOne) {
    candidates.sort(BY_LEVEL_AND_RANK);
    double cells = Math.scalb(1.0, detail);
    double room = budget;
    for (int i = 0; i < candidates.size(); i++) {
      Piece piece = candidates.get(i);
      room -= piece.feature.weight + piece.pathWeight(cells);
      if (room < 0 && !(atLeastOne && i == 0)) {
        return;
      }
      piece.level = -1;
    }
  }

  private static TileContents upTo(List<Piece> due, int level, int detail) {
    due.removeIf(piece -> piece.level > level);
    return new TileContents(due, detail);
  }
}
