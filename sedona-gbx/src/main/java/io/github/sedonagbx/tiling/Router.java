package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.tiling.WorkPlan.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Deals one block of packed features out to the units of a plan that need them. */
public final class Router {
  private static final int LEVELS = TileRules.DETAIL_BITS + 1;

  private final WorkPlan plan;
  private final TileRules rules;
  private final List<Feature> features;

  private final ByteWriter[] parcels;
  private final Map<Integer, ToLongFunction<Feature>> clusterSizes = new HashMap<>();

  public Router(WorkPlan plan, byte[] block) {
    this.plan = plan;
    rules = plan.rules;
    features = Feature.read(List.of(block), rules);
    parcels = new ByteWriter[plan.units.size()];
  }

  /**
   * Adds up, for each inner unit and each of its levels, the least that the features which show
   * there by their size will weigh. Whole bytes, so that the order of adding does not matter.
   */
  public long[] weigh(long[] weights) {
    for (Feature feature : features) {
      for (Unit unit = plan.root; feature.sizeLevel != Feature.NEVER && !unit.isLeaf(); ) {
        int zoom = unit.tile().z();
        int level = Math.max(0, feature.sizeLevel - zoom);
        if (level < LEVELS && feature.showsAt(zoom)) {
          weights[unit.number() * LEVELS + level] += (long) feature.weight;
        }
        unit = unit.children()[(int) Contest.cell(feature.x, feature.y, zoom + 1) & 3];
      }
    }
    return weights;
  }

  public static long[] noWeights(WorkPlan plan) {
    return new long[plan.units.size() * LEVELS];
  }

  public static long[] addWeights(long[] sums, long[] more) {
    Census.addTo(sums, more);
    return sums;
  }

  /** Returns each unit's finest level worth sending: the first at which its tile overflows. */
  public static int[] lastLevels(WorkPlan plan, long[] weights) {
    int[] lastLevels = new int[plan.units.size()];
    for (int unit = 0; unit < lastLevels.length; unit++) {
      int level = 0;
      for (long sum = weights[unit * LEVELS];
          level < LEVELS - 1
              && (sum <= plan.rules.sizeLimit() || level < TileContents.COARSEST); ) {
        sum += weights[unit * LEVELS + ++level];
      }
      lastLevels[unit] = plan.units.get(unit).tile().z() + level;
    }
    return lastLevels;
  }

  /** Returns the features for each unit that gets any, packed again. */
  public Map<Integer, byte[]> route(int[] lastLevels) {
    if (!plan.root.isLeaf()) {
      Contest.run(
          features, plan.units.stream().mapToInt(unit -> unit.tile().z() - 1).max().orElseThrow());
    }
    for (Feature feature : features) {
      int margin = Math.max(rules.buffer(), feature.context());
      send(feature, plan.root, 1, (double) margin / (1 << TileRules.EXTENT_BITS), lastLevels);
    }
    Map<Integer, byte[]> byUnit = new TreeMap<>();
    for (int unit = 0; unit < parcels.length; unit++) {
      if (parcels[unit] != null) {
        byUnit.put(unit, parcels[unit].toArray());
      }
    }
    return byUnit;
  }

  private void send(Feature feature, Unit unit, double side, double margin, int[] lastLevels) {
    Tile tile = unit.tile();
    if (unit.isLeaf()) {
      feature.write(1, parcel(unit));
      return;
    } else if (tile.z() >= rules.minZoom() && feature.showsAt(tile.z())) {
      sendToOneTile(feature, unit, lastLevels[unit.number()]);
    }
    double half = side / 2;
    double middleX = tile.x() * side + half;
    double middleY = tile.y() * side + half;
    double reach = margin * half;
    for (int row = feature.minY < middleY + reach ? 0 : 1;
        row <= (feature.maxY >= middleY - reach ? 1 : 0);
        row++) {
      for (int column = feature.minX < middleX + reach ? 0 : 1;
          column <= (feature.maxX >= middleX - reach ? 1 : 0);
          column++) {
        send(feature, unit.children()[2 * row + column], half, margin, lastLevels);
      }
    }
  }

  private void sendToOneTile(Feature feature, Unit unit, int lastLevel) {
    int zoom = unit.tile().z();
    int clusterLevel = zoom + TileRules.DETAIL_BITS - feature.style.contestOffset(Shape.POINTS);
    if (!rules.thins(zoom)) {
      feature.write(1, parcel(unit));
    } else if (Contest.isClustered(feature)) {
      if (feature.winLevel <= clusterLevel) {
        feature.write(
            clusterSizes
                .computeIfAbsent(
                    clusterLevel, level -> Contest.clusterSizes(features.stream(), level))
                .applyAsLong(feature),
            parcel(unit));
      }
    } else if (feature.level(feature.winLevel) <= lastLevel || feature.winLevel <= zoom) {
      feature.write(1, parcel(unit));
    }
  }

  private ByteWriter parcel(Unit unit) {
    if (parcels[unit.number()] == null) {
      parcels[unit.number()] = new ByteWriter();
    }
    return parcels[unit.number()];
  }
}
