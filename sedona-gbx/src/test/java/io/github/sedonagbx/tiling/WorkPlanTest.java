package io.github.sedonagbx.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.pmtiles.ArchiveReader;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.pmtiles.SegmentWriter;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.testing.Tiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/**
 * The same features give the same tiles however they are cut into blocks and the work is divided.
 */
class WorkPlanTest {
  private static final Gzip GZIP = Gzip.fastest();

  private static Map<Long, ByteBuffer> tiles(
      boolean clustered, int buffer, double compression, int blockSize, int tasks, boolean weigh)
      throws IOException {
    List<Style> styles = List.of(new Style(0, 0, 31, false, false, clustered));
    Census census = new Census(1);
    FeaturePacker packer = new FeaturePacker(styles, 0, census);
    WorldProjection projection =
        new WorldProjection(CoordinateTransform.IDENTITY, WorldProjection.Edges.PLANAR);
    FeaturePacker.Properties properties = new FeaturePacker.Properties();
    Random random = new Random(1);
    List<byte[]> blocks = new ArrayList<>();
    for (int i = 1; i <= 60_000; i++) {
      Point place =
          Shapes.factory(0)
              .createPoint(new Coordinate(random.nextGaussian() * 2, random.nextGaussian()));
      Geometry disc =
          i % 3 == 0 ? place : place.buffer(Math.pow(random.nextDouble(), 20) / 4 + 1e-3, 1);
      Attributes.writeInteger(i, properties.attributes.clear());
      packer.add(
          new FlatGeometry().set(i % 3 == 1 ? disc.getBoundary() : disc), projection, properties);
      if (i % blockSize == 0) {
        blocks.add(packer.takeBlock());
      }
    }
    TileRules rules =
        new TileRules(
            List.of(
                new TileRules.Layer(
                    "a",
                    List.of("n"),
                    compression,
                    new double[] {0.01, 0.01, 0.02, 0.05, 0.1, 0.3})),
            styles,
            0,
            9,
            buffer,
            30_000,
            Tiles.NO_LIMIT,
            GZIP);
    WorkPlan plan = new WorkPlan(census, rules, tasks);
    assertThat(plan.units.size() > 1).isEqualTo(tasks > 1);
    long[] weights = Router.noWeights(plan);
    blocks.stream().filter(block -> weigh).forEach(block -> new Router(plan, block).weigh(weights));
    Map<Integer, List<byte[]>> parcels = new HashMap<>();
    for (byte[] block : blocks) {
      new Router(plan, block)
          .route(Router.lastLevels(plan, weights))
          .forEach(
              (unit, parcel) ->
                  parcels.computeIfAbsent(unit, key -> new ArrayList<>()).add(0, parcel));
    }
    ByteArrayOutputStream segment = new ByteArrayOutputStream();
    SegmentWriter out = new SegmentWriter("", segment);
    Map<Integer, Integer> cuts = new HashMap<>();
    Map<Integer, List<Section>> sections = new HashMap<>();
    Map<Integer, Integer> due =
        parcels.keySet().stream().collect(Collectors.toMap(unit -> unit, unit -> 0));
    for (; !due.isEmpty(); due = plan.toRedraw(cuts)) {
      due.forEach(
          (unit, least) -> {
            cuts.put(
                unit,
                new UnitRenderer(plan, unit, out, new ZoomTally())
                    .render(parcels.get(unit), least));
            sections.put(unit, out.takeSections());
          });
    }
    ArchiveReader archive =
        Tiles.open(
            Tiles.join(
                sections.values().stream().flatMap(List::stream).toList(), segment.toByteArray()));
    Map<Long, ByteBuffer> tiles = new TreeMap<>();
    archive
        .entries(0, Tile.END_ID)
        .forEachRemaining(entry -> tiles.put(entry.id(), ByteBuffer.wrap(archive.bytes(entry))));
    return tiles;
  }

  @ParameterizedTest
  @CsvSource({
    "false, 64, 0.5",
    "true, 8, 0.5",
    "false, 64, 0"
  }) // The last makes every estimate low.
  void noTileDependsOnThePlan(boolean clustered, int buffer, double compression)
      throws IOException {
    Map<Long, ByteBuffer> whole = tiles(clustered, buffer, compression, 60_000, 1, false);
    for (Map<Long, ByteBuffer> split :
        List.of(
            tiles(clustered, buffer, compression, 500, 4, false),
            tiles(clustered, buffer, compression, 20_000, 50, true))) {
      assertThat(split.keySet()).isEqualTo(whole.keySet());
      assertThat(
              whole.keySet().stream()
                  .filter(id -> !whole.get(id).equals(split.get(id)))
                  .map(Tile::of))
          .isEmpty();
    }
  }

  @Test
  void evenWhenEveryEstimateIsLowTilesFitAndKeepWhatTheZoomBeforeKept() throws IOException {
    Map<Integer, Set<Object>> byZoom = new TreeMap<>();
    tiles(false, 64, 0, 20_000, 50, true)
        .forEach(
            (id, bytes) -> {
              Tile tile = Tile.of(id);
              byte[] stored = new byte[bytes.remaining()];
              bytes.get(0, stored);
              List<Tiles.Drawn> drawn = Tiles.decode(tile, stored);
              assertThat(tile.z() == 9 || bytes.remaining() <= 30_000).isTrue();
              drawn.stream()
                  .filter(
                      feature ->
                          feature
                              .geometry()
                              .getEnvelopeInternal()
                              .intersects(new Envelope(1, 4095, 1, 4095)))
                  .forEach(
                      feature ->
                          byZoom
                              .computeIfAbsent(tile.z(), zoom -> new HashSet<>())
                              .add(feature.properties().get("n")));
              drawn.forEach(
                  feature ->
                      byZoom
                          .getOrDefault(tile.z() - 1, new HashSet<>())
                          .remove(feature.properties().get("n")));
            });
    assertThat(byZoom.remove(9)).hasSizeGreaterThan(59_000);
    assertThat(byZoom).hasSize(9).allSatisfy((zoom, lost) -> assertThat(lost).isEmpty());
  }

  @Test
  void repeatedRowsGiveOneEstimateWhicheverTaskEndsFirst() {
    assertThat(compression(census(0).merge(census(1))))
        .isEqualTo(compression(census(1).merge(census(0))));
  }

  /** Both tasks read the same features: one in runs of like attributes, the other mixed. */
  private static Census census(int task) {
    Census census = new Census(1);
    FeaturePacker packer =
        new FeaturePacker(List.of(new Style(0, 0, 31, false, false, false)), 0, census);
    FeaturePacker.Properties properties = new FeaturePacker.Properties();
    for (int i = 0; i < 1000; i++) {
      int feature = task == 0 ? i : i * i % 1000;
      properties.row = 1000L * task + i;
      Attributes.writeInteger(feature / 10, properties.attributes.clear());
      packer.add(
          new FlatGeometry().set(Shapes.factory(0).createPoint(new Coordinate(feature / 100.0, 0))),
          new WorldProjection(CoordinateTransform.IDENTITY, WorldProjection.Edges.PLANAR),
          properties);
    }
    return census;
  }

  private static double compression(Census census) {
    return Estimates.layer(census, 0, "a", List.of("n"), 500_000).compression();
  }
}
