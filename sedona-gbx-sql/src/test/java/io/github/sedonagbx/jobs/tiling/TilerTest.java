package io.github.sedonagbx.jobs.tiling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.sedonagbx.geometry.Mercator;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.pmtiles.ArchiveReader;
import io.github.sedonagbx.pmtiles.Entry;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.Tiles;
import io.github.sedonagbx.testing.Tiles.Drawn;
import io.github.sedonagbx.tiling.Census;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

class TilerTest {
  /** Points that crowd round one place, with a weight and a text that compresses badly. */
  private static final String TOWN =
      """
      SELECT id, pmod(hash(id), 1000) AS weight, md5(string(id)) AS label,
        ST_Point(10 + pow(hash(id, 1) / 2e9, 3), 50 + pow(hash(id, 2) / 2e9, 3)) AS geom FROM range(%d)\
      """;

  private static final Set<Integer> FAILED_PARTITIONS = ConcurrentHashMap.newKeySet();

  @TempDir Path folder;
  private TileSummary summary;

  private static TileLayer layer(String sql) {
    return TileLayer.of("a", Sql.spark().sql(sql));
  }

  private static TileLayer data(String name) {
    return TileLayer.ofFiles("a", Shared.data(name + ".parquet").toString());
  }

  private static Tiler tiler(TileLayer layer, int maxZoom) {
    return Tiler.on(Sql.spark()).layer(layer).maxZoom(maxZoom);
  }

  private ArchiveReader write(Tiler tiler) {
    try {
      summary = tiler.overwrite(true).write(folder + "/map.pmtiles");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Tiles.open(folder.resolve("map.pmtiles"));
  }

  private static Set<Object> values(ArchiveReader archive, int zoom, String key) {
    return Tiles.features(archive, zoom).stream()
        .map(feature -> feature.properties().get(key))
        .collect(Collectors.toSet());
  }

  @ParameterizedTest(name = "{0} within {2} bytes")
  @CsvSource({
    "li_buildings, osm_id, 8000, 17717, 14",
    "li_roads, osm_id, 8000, 8253, 13",
    "gb_wards_27700, code, 12000, 8886, 9",
    "town, id, 3000, 30000, 11"
  })
  void everyZoomFitsIsValidAndKeepsWhatTheOneBeforeKept(
      String name, String key, int limit, int features, int top) {
    ArchiveReader archive =
        write(
            tiler(name.equals("town") ? layer(TOWN.formatted(features)) : data(name), top)
                .tileSizeLimit(limit));
    Set<Object> before = Set.of();
    for (int zoom = 0; zoom <= top; zoom++) {
      Set<Object> now = values(archive, zoom, key);
      assertThat(before.stream().filter(Predicate.not(now::contains)))
          .as("lost at zoom %d", zoom)
          .isEmpty();
      assertThat(now).isNotEmpty();
      TileSummary.Zoom reported = summary.zooms().get(zoom);
      assertThat(reported.kept() + reported.dropped()).isEqualTo(features);
      assertThat(reported.kept()).as("kept at zoom %d", zoom).isEqualTo(now.size());
      List<Entry> entries = new ArrayList<>();
      archive.entries(Tile.firstId(zoom), Tile.firstId(zoom + 1)).forEachRemaining(entries::add);
      assertThat(reported.tiles()).isEqualTo(entries.stream().mapToLong(Entry::run).sum());
      assertThat(reported.largestTile())
          .isEqualTo(entries.stream().mapToLong(Entry::length).max().orElseThrow());
      before = now;
    }
    archive
        .entries(0, Tile.firstId(top))
        .forEachRemaining(entry -> assertThat(entry.length()).isLessThanOrEqualTo(limit));
    assertThat(summary.zooms().get(top).dropped()).isZero();
    assertThat(summary.zooms().get(top - 3).dropped()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {6000, 500_000})
  void aCoverageHasNoHolesAtAnyZoom(int limit) {
    // Cells of very different sizes that fill a square exactly.
    String cells =
        """
        SELECT cell FROM (SELECT ST_VoronoiPolygons(ST_Collect(collect_list(geom))) cells FROM (%s))
        LATERAL VIEW explode(ST_Dump(cells)) AS cell\
        """
            .formatted(TOWN.formatted(1500));
    ArchiveReader archive = write(tiler(layer(cells), 8).tileSizeLimit(limit));
    Envelope inside =
        new Envelope(Mercator.x(9.5), Mercator.x(10.5), Mercator.y(49.5), Mercator.y(50.5));
    for (int zoom = 2; zoom <= 8; zoom++) {
      Map<Tile, List<Geometry>> tiles =
          Tiles.features(archive, zoom).stream()
              .collect(
                  Collectors.groupingBy(
                      Drawn::tile, Collectors.mapping(Drawn::onTheMap, Collectors.toList())));
      double unit = Math.scalb(1.0, -12 - zoom);
      double missing = inside.getArea();
      for (Map.Entry<Tile, List<Geometry>> tile : tiles.entrySet()) {
        missing -=
            OverlayNGRobust.union(tile.getValue())
                .intersection(
                    Shapes.factory(0).toGeometry(inside.intersection(tile.getKey().box(0))))
                .getArea();
      }
      assertThat(missing / (unit * unit))
          .as("square units missing at zoom %d", zoom)
          .isLessThan(1e-3); // The overlay's own rounding.
    }
  }

  @Test
  void aCrowdedCoverageFillsMostOfItsBudget() {
    ArchiveReader archive = write(tiler(data("ew_output_areas").filter("code < 'E00024200'"), 11));
    assertThat(archive.tile(new Tile(10, 511, 340)).orElseThrow().length)
        .as("London")
        .isBetween(350_000, 500_000);
  }

  @Test
  void aTownLooksDenserThanTheCountryAndALonePointStillShows() {
    String points =
        """
        SELECT 'town' AS place, ST_Point(40 + hash(id, 1) / 2e8, 20 + hash(id, 2) / 2e8) FROM range(90000)
        UNION ALL SELECT 'country', ST_Point(70 + hash(id, 1) / 2e8, 20 + hash(id, 2) / 2e8) FROM range(3000)
        UNION ALL SELECT 'island', ST_Point(5, 60)
        """;
    Map<Object, Long> shown =
        Tiles.features(write(tiler(layer(points), 3)), 2).stream()
            .collect(
                Collectors.groupingBy(
                    point -> point.properties().get("place"), Collectors.counting()));
    assertThat(shown).containsEntry("island", 1L);
    assertThat(shown.get("town")).isGreaterThan(5 * shown.get("country"));
  }

  @Test
  void identicalRowsOnATilesEdgeAreEachCountedOnce() {
    write(
        tiler(
            layer("SELECT ST_MakeLine(ST_Point(-1, id % 7 - 3), ST_Point(1, 0)) FROM range(70000)"),
            3));
    assertThat(summary.zooms().get(3).kept()).isEqualTo(70_000);
  }

  /** A local disk on which each task's first try fails after writing some rubbish. */
  public static final class FlakyDisk extends RawLocalFileSystem {
    static final AtomicInteger FAILURES = new AtomicInteger();

    @Override
    public URI getUri() {
      return URI.create("flaky:///");
    }

    @Override
    protected OutputStream createOutputStreamWithMode(
        org.apache.hadoop.fs.Path path, boolean append, FsPermission mode) throws IOException {
      OutputStream out = super.createOutputStreamWithMode(path, append, mode);
      if (TaskContext.get() != null && TaskContext.get().attemptNumber() == 0) {
        try (out) {
          out.write(new byte[99]);
        }
        throw new IOException("Failure " + FAILURES.incrementAndGet());
      }
      return out;
    }
  }

  @Test
  void aDrawingTaskThatIsRetriedLeavesNoTrace() throws IOException {
    write(tiler(data("li_roads"), 10));
    Tiler again = Tiler.on(withFlakyDisk()).layer(data("li_roads")).maxZoom(10);
    assertThat(again.write("flaky://" + folder + "/again.pmtiles").zooms())
        .isEqualTo(summary.zooms());
    assertThat(FlakyDisk.FAILURES).hasPositiveValue();
    assertThat(folder.resolve("again.pmtiles"))
        .hasSameBinaryContentAs(folder.resolve("map.pmtiles"));
    assertThat(folder.toFile().list()).hasSize(2);
  }

  private static SparkSession withFlakyDisk() {
    SparkSession session = Sql.spark().newSession();
    session.conf().set("fs.flaky.impl", FlakyDisk.class.getName());
    return session;
  }

  @Test
  void onePointInMetresIsFoundFromTheHeader() {
    Header header =
        write(tiler(layer("SELECT ST_SetSRID(ST_Point(530000, 180000), 27700)"), 9).minZoom(7))
            .header();
    assertThat(header.view().bounds().getArea()).isPositive();
    assertThat(header.view().zoom()).isBetween(7, 9);
    assertThat(new double[] {header.view().longitude(), header.view().latitude()})
        .containsExactly(new double[] {-0.12835, 51.50399}, within(5e-5));
  }

  @Test
  void smallBuildingsKeepTheirAreaAsTheyFade() {
    ArchiveReader archive = write(tiler(data("li_buildings"), 14).tileBuffer(0));
    IntToDoubleFunction area =
        zoom ->
            Tiles.features(archive, zoom).stream()
                .mapToDouble(feature -> feature.onTheMap().getArea())
                .sum();
    double real = area.applyAsDouble(14);
    for (int zoom = 6; zoom < 14; zoom++) {
      assertThat(area.applyAsDouble(zoom) / real).as("zoom %d", zoom).isBetween(0.9, 2.0);
    }
  }

  @Test
  void theArchiveIsTheSameForAnyPartitioningAndAfterARetry() throws IOException {
    Dataset<Row> rows =
        Sql.spark()
            .sql(
                "SELECT id, label, CASE id % 3 WHEN 0 THEN geom WHEN 1 THEN ST_Buffer(geom, weight"
                    + " / 3e4, false, 'quad_segs=2') ELSE ST_MakeLine(geom, ST_Translate(geom,"
                    + " weight / 1e4, 0.01)) END AS geom FROM ("
                    + TOWN.formatted(40_000)
                    + ")");
    FilterFunction<Row> failsOnce =
        row -> {
          if (TaskContext.get().attemptNumber() == 0 && row.getLong(0) % 10_000 == 9999) {
            FAILED_PARTITIONS.add(TaskContext.getPartitionId());
            throw new IOException("A task's first try fails.");
          }
          return true;
        };
    Set<ByteBuffer> archives = new HashSet<>();
    for (Dataset<Row> split :
        List.of(
            rows.coalesce(1), rows.repartition(7), rows.repartition(200), rows.filter(failsOnce))) {
      write(tiler(TileLayer.of("a", split), 9).tileSizeLimit(20_000));
      archives.add(ByteBuffer.wrap(Files.readAllBytes(folder.resolve("map.pmtiles"))));
    }
    assertThat(FAILED_PARTITIONS).isNotEmpty();
    assertThat(archives).hasSize(1);
    assertThat(folder.toFile().list()).containsExactly("map.pmtiles");
  }

  @Test
  void theSortKeyDecidesWhatSurvivesAndZeroTurnsThinningOff() {
    ArchiveReader ranked = write(tiler(layer(TOWN.formatted(3000)).sortKey("id"), 8));
    assertThat(values(ranked, 0, "id")).contains(2999L).hasSizeLessThan(5);
    assertThat(values(write(tiler(layer(TOWN.formatted(3000)), 3).tileSizeLimit(0)), 0, "id"))
        .hasSize(3000);
  }

  @Test
  void clustersCountEveryPointOnce() {
    ArchiveReader archive = write(tiler(layer(TOWN.formatted(40_000)).cluster(true), 9));
    for (int zoom = 0; zoom <= 9; zoom++) {
      List<Drawn> atHome =
          Tiles.features(archive, zoom).stream().filter(TilerTest::isAtHome).toList();
      assertThat(
              atHome.stream()
                  .mapToLong(point -> (Long) point.properties().get("point_count"))
                  .sum())
          .isCloseTo(40_000, within(zoom == 9 ? 20L : 0L));
      assertThat(atHome.size() < 4000).isEqualTo(zoom < 9);
    }
  }

  /**
   * Below the top zoom clusters have no copies in buffers; at it, rounding blurs the tile's edge.
   */
  private static boolean isAtHome(Drawn point) {
    return point.tile().z() < 9
        || new Envelope(0, 4095, 0, 4095).contains(point.geometry().getCoordinate());
  }

  @Test
  void optionsShapeEachLayer() {
    String parcels =
        "SELECT id, 'p' || id AS ref, id + 2 AS from_zoom, named_struct('primary', 'n' || id,"
            + " 'other', 1) AS names, ST_Buffer(ST_Point(30 + id, 30), 0.3) AS geom FROM range(3)";
    ArchiveReader archive =
        write(
            tiler(
                    layer(parcels)
                        .include("names.primary")
                        .id("ref")
                        .representation("0-3:point")
                        .minZoomColumn("from_zoom"),
                    6)
                .layer(
                    TileLayer.of("b", Sql.spark().sql(parcels))
                        .zooms(5, 5)
                        .filter("id > 0")
                        .exclude("names", "ref")
                        .id("id"))
                .name("<b>")
                .attribution("© \"us\""));
    assertThat(archive.header().minZoom()).isEqualTo(2);
    assertThat(values(archive, 3, "names.primary")).containsExactlyInAnyOrder("n0", "n1");
    assertThat(Tiles.features(archive, 3))
        .allMatch(
            feature ->
                feature.geometry() instanceof Point
                    && feature.properties().keySet().equals(Set.of("names.primary", "ref")));
    assertThat(Tiles.features(archive, 4))
        .allMatch(
            feature ->
                feature.geometry() instanceof Polygon
                    && feature.id() > 3
                    && feature.id() < 1L << 53);
    assertThat(
            Tiles.features(archive, 5).stream()
                .filter(feature -> feature.layer().equals("b"))
                .map(Drawn::id))
        .containsExactlyInAnyOrder(1L, 2L);
    assertThat(Tiles.features(archive, 6)).allMatch(feature -> feature.layer().equals("a"));
    JsonNode metadata = Json.object(archive.metadata(), "metadata");
    assertThat(metadata.at("/vector_layers/1").toString())
        .isEqualTo(
            "{\"id\":\"b\",\"minzoom\":5,\"maxzoom\":5,\"fields\":{\"id\":\"Number\",\"from_zoom\":\"Number\"}}");
    assertThat(metadata.path("attribution").asText()).isEqualTo("© \"us\"");
    assertThat(metadata.at("/bounds/0").asDouble()).isCloseTo(29.7, within(1e-4));
  }

  @Test
  void theWorldsEdgesAndTheInsidesOfCountries() {
    ArchiveReader archive = write(tiler(data("world_countries"), 8));
    assertThat(values(archive, 0, "name")).contains("Antarctica", "Fiji", "Russia");
    assertThat(archive.header().entries()).isLessThan(archive.header().addressedTiles() / 2);
    for (Tile tile : List.of(new Tile(8, 200, 70), new Tile(8, 0, 255), new Tile(8, 255, 62))) {
      Drawn only = Tiles.decode(tile, archive.tile(tile).orElseThrow()).get(0);
      assertThat(only.properties())
          .containsEntry("name", tile.y() == 255 ? "Antarctica" : "Russia");
      assertThat(only.geometry().getArea()).isGreaterThanOrEqualTo(4096 * 4096);
    }
  }

  @Test
  void oddGeometriesAreRepairedOrCounted() {
    String rows =
        """
        SELECT n, if(n = 9, ST_Point(double('NaN'), 1), ST_GeomFromText(wkt)) AS geom FROM VALUES (1, 'POLYGON ((1 1, 3 3, 3 1, 1 3, 1 1))'),
          (2, 'POLYGON ((178 10, 181 10, 181 12, 178 12, 178 10))'), (3, 'LINESTRING (5 5, 5 5)'), (4, 'POLYGON ((-9 9, 9 9, 0 9, -9 9))'),
          (5, 'POINT (0 89)'), (6, NULL), (7, 'POLYGON EMPTY'), (9, NULL) t(n, wkt)\
        """;
    List<Drawn> top = Tiles.features(write(tiler(layer(rows), 2)), 2);
    Function<Long, Stream<Drawn>> numbered =
        n -> top.stream().filter(feature -> n.equals(feature.properties().get("n")));
    assertThat(numbered.apply(1L).mapToInt(feature -> feature.geometry().getNumGeometries()).max())
        .hasValue(2);
    assertThat(numbered.apply(2L).map(feature -> feature.tile().x()))
        .containsExactlyInAnyOrder(0, 3);
    assertThat(summary.zooms().get(2).kept()).isEqualTo(4);
    assertThat(summary.skipped().values().stream().mapToLong(count -> count).sum()).isEqualTo(4);
    assertThat(summary.skipped())
        .containsEntry(Census.Skip.NULL, 1L)
        .containsEntry(Census.Skip.OFF_THE_MAP, 1L);
  }

  @ParameterizedTest
  @CsvSource({"world_countries, 3, 7", "gb_wards_27700, 9, 13", "li_buildings, 14, 16"})
  void theTopZoomFollowsFromTheDetail(String name, int least, int most) {
    assertThat(write(Tiler.on(Sql.spark()).layer(data(name))).header().maxZoom())
        .isBetween(least, most);
  }

  @Test
  void aTopTilePastTheHardLimitSaysToRaiseTheZoom() {
    Sql.with(
        Map.of("spark.gbx.maxTileBytes", "10000"),
        () ->
            assertThat(Sql.error(() -> write(tiler(layer(TOWN.formatted(3000)), 2))))
                .contains("Raise --max-zoom", "spark.gbx.maxTileBytes"));
    assertThat(folder).isEmptyDirectory();
  }
}
