package io.github.sedonagbx.tiling;

import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.tiling.Census.Load;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Divides the pyramid into units of work by a quadtree over the data. A leaf draws its tile and
 * every tile below it, so that each feature is shuffled once for all those zooms. Any other node
 * draws just its own tile, from the few features that might show there. No tile depends on the
 * plan.
 */
public final class WorkPlan implements Serializable {
  private static final double MAX_LEAF_BYTES = 16 << 20;
  private static final double MIN_LEAF_BYTES = 1 << 20;

  /** Leaves of points are drawn about a tenth faster at this size, as they then fit the cache. */
  private static final double POINT_LEAF_BYTES = 4 << 20;

  /** But every block of unsorted input sends each leaf a parcel, so there must not be too many. */
  private static final int MOST_POINT_LEAVES = 512;

  private static final double BYTES_PER_TILE = 256;

  /** A node, with its children in the order NW, NE, SW, SE. */
  record Unit(int number, Tile tile, double load, Unit[] children) implements Serializable {
    boolean isLeaf() {
      return children.length == 0;
    }
  }

  final TileRules rules;
  final List<Unit> units = new ArrayList<>();
  final Unit root;
  private final int[] tasks;
  private final double leafLoad;
  private final boolean hasShapes;

  /** Makes at least about {@code wantedTasks} tasks, unless there is too little work for them. */
  public WorkPlan(Census census, TileRules rules, int wantedTasks) {
    this.rules = rules;
    hasShapes = census.loads.stream().anyMatch(load -> load.outline() > 0);
    double total = total(census.loads);
    double taskLoad = Math.max(MIN_LEAF_BYTES, Math.min(MAX_LEAF_BYTES, total / wantedTasks));
    leafLoad =
        hasShapes || rules.sizeLimit() == 0
            ? taskLoad
            : Math.min(taskLoad, Math.max(POINT_LEAF_BYTES, total / MOST_POINT_LEAVES));
    root = split(Tile.WORLD, census.loads);
    tasks = new int[units.size()];
    double inTask = 0;
    for (int i = 0; i < tasks.length; i++) {
      Unit unit = units.get(i);
      double load = unit.isLeaf() ? unit.load() : leafLoad / 4;
      boolean full = i > 0 && inTask + load > taskLoad;
      tasks[i] = i == 0 ? 0 : tasks[i - 1] + (full ? 1 : 0);
      inTask = full ? load : inTask + load;
    }
  }

  private double total(List<Load> loads) {
    double sum = 0;
    for (Load load : loads) {
      sum += load.bytes() + Math.scalb(load.outline() * BYTES_PER_TILE, rules.maxZoom());
    }
    return sum;
  }

  private Unit split(Tile tile, List<Load> loads) {
    double load = total(loads);
    Unit[] children =
        new Unit[load > leafLoad && loads.size() > 1 && tile.z() < rules.maxZoom() ? 4 : 0];
    Unit unit = new Unit(units.size(), tile, load, children);
    units.add(unit);
    for (int i = 0; i < children.length; i++) {
      int quadrant = i;
      children[i] =
          split(
              new Tile(tile.z() + 1, 2 * tile.x() + i % 2, 2 * tile.y() + i / 2),
              loads.stream()
                  .filter(one -> Contest.cell(one.x(), one.y(), tile.z() + 1) % 4 == quadrant)
                  .toList());
    }
    return unit;
  }

  public int taskCount() {
    return tasks[tasks.length - 1] + 1;
  }

  public int taskOf(int unit) {
    return tasks[unit];
  }

  /**
   * Takes the {@linkplain TilePainter.Painted cuts} with which units were drawn. Returns those to
   * draw again, because one below them needed more, and with how many.
   */
  public Map<Integer, Integer> toRedraw(Map<Integer, Integer> cuts) {
    Map<Integer, Integer> again = new HashMap<>();
    mostCuts(root, cuts, again);
    return again;
  }

  private int mostCuts(Unit unit, Map<Integer, Integer> cuts, Map<Integer, Integer> again) {
    int below = 0;
    for (Unit child : unit.children()) {
      below = Math.max(below, mostCuts(child, cuts, again));
    }
    int own = cuts.getOrDefault(unit.number(), below);
    if (own < below && unit.tile().z() >= rules.minZoom()) {
      again.put(unit.number(), below);
    }
    return Math.max(own, below);
  }

  /**
   * Whether some tile lies over so much data that {@link Router#weigh} is worth its pass. Points
   * weigh nothing there.
   */
  public boolean needsWeighing() {
    return hasShapes && rules.sizeLimit() > 0 && root.load() > 4 * MAX_LEAF_BYTES;
  }

  /** Refuses to gather more for one unit than the largest tile could need. */
  public void checkGathered(int unit, long bytes) {
    Tile tile = units.get(unit).tile();
    if (bytes > 8 * MAX_LEAF_BYTES && (tile.z() == rules.maxZoom() || !units.get(unit).isLeaf())) {
      rules.hardLimit().check(bytes / 4.0, "bytes or so in tile " + tile, rules.wayOut(tile.z()));
    }
  }
}
