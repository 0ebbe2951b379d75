package io.github.sedonagbx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.pmtiles.ArchiveReader;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.Tiles;
import io.github.sedonagbx.testing.Tiles.Drawn;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;

class TileCommandTest {
  @TempDir Path folder;

  private Cli tile(Object... args) {
    return Cli.run(
        Stream.of(
                Stream.of("tile"),
                Stream.of(args),
                Stream.of(folder.resolve("map.pmtiles"), "--overwrite", "--quiet"))
            .flatMap(some -> some)
            .toArray());
  }

  private ArchiveReader map(Object... args) {
    Cli run = tile(args);
    assertThat(run.status()).as(run.err()).isZero();
    return Tiles.open(folder.resolve("map.pmtiles"));
  }

  @TestFactory
  Stream<DynamicTest> everyConformanceFileIsTiled() {
    return Shared.json(Shared.conformance("geoparquet/expected.json")).properties().stream()
        .map(file -> dynamicTest(file.getKey(), () -> check(file.getKey(), file.getValue())));
  }

  private void check(String name, JsonNode expected) {
    Cli run = tile(Shared.conformance("geoparquet/" + name), "--max-zoom", 1);
    assertThat(run.status()).as(run.err()).isZero();
    ArchiveReader archive = Tiles.open(folder.resolve("map.pmtiles"));
    long leftOut =
        Pattern.compile("Left out (\\d+)")
            .matcher(run.out())
            .results()
            .mapToLong(match -> Long.parseLong(match.group(1)))
            .sum();
    assertThat(Tiles.features(archive, 1).size() + leftOut)
        .isGreaterThanOrEqualTo(expected.get("rows").asLong());
    Envelope bounds = archive.header().view().bounds();
    double[] known =
        name.contains("vermont")
            ? new double[] {-73.43, 45.01}
            : name.contains("/crs-") ? new double[] {-111, 45} : null;
    if (known != null) {
      assertThat(new double[] {bounds.getMinX(), bounds.getMaxY()})
          .containsExactly(known, within(name.contains("vermont") ? 0.01 : 0.3));
    } else if (expected.has("vertex_bounds")
        && !name.contains("geography")
        && !name.contains("geospatial")) {
      assertThat(bounds.getMinX())
          .isCloseTo(expected.at("/vertex_bounds/0").asDouble(), within(1e-5));
    }
    if (name.contains("with-nan")) {
      assertThat(run.out()).contains("Left out 1 row(s): NaN");
    }
  }

  @Test
  void filesAreDrawnInRowOrderWithoutTheirCovering() {
    Path cities = Shared.conformance("geoparquet/natural-earth/cities_covering_row_groups.parquet");
    List<Drawn> drawn = Tiles.features(map(cities, "--max-zoom", 0), 0);
    assertThat(drawn.stream().map(city -> city.properties().get("name")))
        .containsExactlyElementsOf(
            Sql.spark()
                .read()
                .parquet(cities.toString())
                .select("name")
                .as(Encoders.STRING())
                .collectAsList());
    assertThat(drawn)
        .allMatch(
            city ->
                city.layer().equals("cities_covering_row_groups")
                    && !city.properties().containsKey("extent"));
  }

  @Test
  void layersHaveTheirOwnInputsFiltersAndZooms() {
    ArchiveReader archive =
        map(
            "--max-zoom",
            12,
            "--include",
            "name,edited",
            "--layer",
            "name=roads;input="
                + Shared.data("li_roads.parquet")
                + ";filter=highway IN ('primary', ';');include=highway",
            "--layer",
            "buildings;zooms=12-12;input=" + Shared.data("li_buildings.parquet"));
    assertThat(Tiles.features(archive, 11))
        .allMatch(
            road ->
                "primary".equals(road.properties().get("highway"))
                    && road.properties().get("edited").toString().matches("20..-..-.."));
    assertThat(Tiles.features(archive, 12).stream().map(Drawn::layer).distinct())
        .containsExactlyInAnyOrder("roads", "buildings");
  }

  private static Stream<org.junit.jupiter.params.provider.Arguments> options() {
    Map<String, Consumer<TileLayer>> ofLayer =
        Map.of(
            "--include=name", layer -> layer.include("name"),
            "--exclude=name, kind", layer -> layer.exclude("name", "kind"),
            "--id=name", layer -> layer.id("name"),
            "--sort-key=scalerank", layer -> layer.sortKey("scalerank"),
            "--min-zoom-column=min_zoom", layer -> layer.minZoomColumn("min_zoom"),
            "--representation=0-1:point", layer -> layer.representation("0-1:point"),
            "--where=scalerank < 5", layer -> layer.filter("scalerank < 5"),
            "--crs=EPSG:3857", layer -> layer.crs("EPSG:3857"));
    Map<String, Consumer<Tiler>> ofMap =
        Map.of(
            "--min-zoom=1", map -> map.minZoom(1),
            "--tile-size-limit=9K", map -> map.tileSizeLimit(9000),
            "--tile-buffer=8", map -> map.tileBuffer(8),
            "--name=Rivers", map -> map.name("Rivers"),
            "--attribution=Natural Earth", map -> map.attribution("Natural Earth"));
    return Stream.concat(ofLayer.keySet().stream(), ofMap.keySet().stream())
        .sorted()
        .map(
            option ->
                arguments(
                    option,
                    ofLayer.getOrDefault(option, layer -> {}),
                    ofMap.getOrDefault(option, map -> {})));
  }

  private byte[] built(Consumer<TileLayer> onLayer, Consumer<Tiler> onMap) throws IOException {
    TileLayer layer = TileLayer.ofFiles("a", Shared.data("world_rivers.parquet").toString());
    onLayer.accept(layer);
    Tiler tiler = Tiler.on(Sql.spark()).layer(layer).maxZoom(2).overwrite(true);
    onMap.accept(tiler);
    tiler.write(folder + "/built.pmtiles");
    return Files.readAllBytes(folder.resolve("built.pmtiles"));
  }

  /** The builder's tests say what each does. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("options")
  void anOptionDoesWhatTheBuildersDoes(
      String option, Consumer<TileLayer> onLayer, Consumer<Tiler> onMap) throws IOException {
    map("--layer=a;input=" + Shared.data("world_rivers.parquet"), "--max-zoom=2", option);
    assertThat(Files.readAllBytes(folder.resolve("map.pmtiles")))
        .isEqualTo(built(onLayer, onMap))
        .isNotEqualTo(built(layer -> {}, map -> {}));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tr-TR", "de-DE"})
  void theLocaleAndTimeZoneChangeNothing(String tag) throws IOException {
    Object[] args = {
      Shared.data("li_buildings.parquet"),
      "--max-zoom=5",
      "--bbox=9.4,47.1,9.6,47.2",
      "--include=BUILDING,EDITED_AT",
      "--tile-size-limit=9K",
      "--filter=edited_at >= '2020-01-01' AND BUILDING IN ('yes')"
    };
    Cli usual = tile(args);
    byte[] expected = Files.readAllBytes(folder.resolve("map.pmtiles"));
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag(tag));
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      assertThat(tile(args)).isEqualTo(usual);
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
    assertThat(folder.resolve("map.pmtiles")).hasBinaryContent(expected);
  }

  @Test
  void showsItsPhasesAndReplacesOnlyWhenAsked() throws IOException {
    Path roads = Shared.data("li_roads.parquet");
    Path archive = folder.resolve("map.pmtiles");
    Cli run =
        Cli.run("tile", roads, archive, "--max-zoom=3", "--cluster", "--representation=0-2:point");
    assertThat(
            Tiles.features(Tiles.open(archive), 0).stream()
                .map(dot -> dot.properties().get("point_count")))
        .containsExactly(8253L);
    assertThat(run.err()).containsSubsequence("Reading  [", "Sorting  [", "Writing  [");
    assertThat(run.out())
        .contains(
            "features kept",
            "8,253",
            String.format(Locale.ROOT, "Wrote %,d bytes", Files.size(archive)));
    assertThat(Cli.run("tile", roads, archive).err()).contains("already exists", "--overwrite");
    assertThat(tile(roads, "--spill-dir", archive).err())
        .contains("Cannot write in the spill folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--sql=SELECT 1", "--files-from=list.txt", "b.parquet"})
  void aSourceThatNoLayerWouldReadIsRefused(String source) {
    assertThat(tile("--layer=a;input=a.parquet", source).err()).contains("would not be read");
  }

  @Test
  void featuresBesideAGeoTiffAreNotTakenForImages() throws IOException {
    Path mixed = Files.createDirectory(folder.resolve("mixed"));
    Files.copy(Shared.data("li_roads.parquet"), mixed.resolve("roads.geoparquet"));
    Files.copy(Shared.data("dem_ben_nevis_27700.tif"), mixed.resolve("dem.tif"));
    assertThat(Tiles.features(map(mixed, "--max-zoom=0"), 0)).isNotEmpty();
  }

  @Test
  void theProgressBarGivesTheTimeLeft() {
    StringWriter shown = new StringWriter();
    PrimitiveIterator.OfLong seconds = LongStream.of(5, 35).iterator();
    try (ProgressBar bar =
        new ProgressBar(new PrintWriter(shown), () -> seconds.nextLong() * 1_000_000_000)) {
      bar.update("Drawing", 0);
      bar.update("Drawing", 0.25);
    }
    assertThat(shown.toString()).contains("Drawing  [######------------------]  25%  1:30 left");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.geojson", "a.geojsonl", "a.shp", "a.gpkg", "query", "plain"})
  void otherInputs(String name) throws Exception {
    folder = Files.createDirectory(folder.resolve("my maps [1] 50% #2"));
    String feature =
        "{\"type\": \"Feature\", \"properties\": {\"name\": \"%s\"}, \"geometry\": {\"type\":"
            + " \"Point\", \"coordinates\": [-0.1278, 51.5074]}}";
    Path json =
        Files.writeString(
            folder.resolve("a.geojson"),
            "{\"type\": \"FeatureCollection\",\n\"features\": ["
                + feature.formatted("b")
                + ",\n"
                + feature.formatted("a")
                + "]}");
    Files.writeString(
        folder.resolve("a.geojsonl"),
        feature.formatted("b") + "\n" + feature.formatted("a") + "\n");
    String query = "SELECT explode(array('b', 'a')) AS name, ST_Point(-0.1278, 51.5074) AS place";
    if (name.matches(".*(shp|gpkg)")) {
      org.junit.jupiter.api.Assumptions.assumeTrue(Programs.has("ogr2ogr"), "needs GDAL");
      Programs.run(folder, "ogr2ogr", "-t_srs", "EPSG:27700", name, json);
    } else if (name.equals("plain")) {
      Sql.spark()
          .sql(query)
          .selectExpr("name", "ST_AsBinary(place) AS place")
          .write()
          .parquet(folder + "/plain");
      assertThat(tile(folder.resolve(name)).err())
          .contains("no geometry column", "--geometry-column", "part-");
    }
    Object[] input =
        name.equals("query")
            ? new Object[] {"--sql", query}
            : name.equals("plain")
                ? new Object[] {folder.resolve(name), "--geometry-column=place"}
                : new Object[] {folder.resolve(name)};
    List<Drawn> drawn =
        Tiles.features(
            map(Stream.concat(Stream.of(input), Stream.of("--max-zoom=0")).toArray()), 0);
    assertThat(drawn.stream().map(point -> point.properties().get("name") + " " + point.geometry()))
        .containsExactlyInAnyOrder("a POINT (2047 1362)", "b POINT (2047 1362)");
    Header.View view = Tiles.open(folder.resolve("map.pmtiles")).header().view();
    assertThat(new double[] {view.longitude(), view.latitude()})
        .as("with the datum shift")
        .containsExactly(new double[] {-0.1278, 51.5074}, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cut.parquet     |                         | 1 | cut.parquet is not a Parquet file
          holed.parquet   |                         | 1 | holed.parquet is corrupt
          bad.geojson     |                         | 1 | bad.geojson
          empty.geojson   |                         | 1 | empty.geojson is empty
          absent.parquet  |                         | 1 | absent.parquet does not exist
          metres          | --geometry-column=g     | 1 | .parquet: (530000.0, 180000.0) cannot be a longitude
          roads.parquet   | --bbox=0,0,1,1          | 1 | roads.parquet that match
          roads.parquet   | --filter=maxspeed > 999 | 1 | no features
          roads.parquet   | --where=speed > 9       | 1 | The columns are: osm_id, name, highway
          roads.parquet   | --include=speed         | 1 | The columns are: osm_id, name, highway
          roads.parquet   | --sort-key=name         | 1 | must be a number
          roads.parquet   | --max-zoom=23           | 2 | at most 22
          roads.parquet   | --layer=a;colour=red    | 2 | is not one of
          roads.parquet   | --filter=rand() < 0.5   | 1 | other rows on each run
          roads.parquet   | --layer=a;cluster=no    | 2 | is not one of true, false
          roads.parquet   | --tile-size-limit=big   | 2 | is not a size
          """)
  void badInputLeavesTheOldArchive(String input, String option, int status, String message)
      throws IOException {
    byte[] roads = Files.readAllBytes(Shared.data("li_roads.parquet"));
    Files.write(folder.resolve("roads.parquet"), roads);
    Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(roads, 9999));
    Arrays.fill(roads, 0, 99_999, (byte) 7);
    Files.write(folder.resolve("holed.parquet"), roads);
    Files.writeString(
        folder.resolve("bad.geojson"), "{\"type\": \"FeatureCollection\", \"features\": [{");
    Files.createFile(folder.resolve("empty.geojson"));
    if (input.equals("metres")) {
      Sql.spark()
          .sql("SELECT ST_AsBinary(ST_Point(530000, 180000)) AS g")
          .write()
          .parquet(folder + "/metres");
    }
    Path old = Files.writeString(folder.resolve("map.pmtiles"), "old");
    Cli run = option == null ? tile(folder.resolve(input)) : tile(folder.resolve(input), option);
    assertThat(run.err()).contains(message);
    assertThat(run.err().lines().count()).isLessThanOrEqualTo(2);
    assertThat(run.status()).isEqualTo(status);
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("."));
  }

  @ParameterizedTest
  @CsvSource({"h3, 8", "quadbin, 15", "bng, 500m"})
  void gridDrawsCellsAndRollsThemUp(String grid, String resolution) {
    Path dem = Shared.data("dem_ben_nevis_27700.tif");
    Cli run =
        Cli.run(
            "grid",
            dem,
            folder.resolve("map.pmtiles"),
            "--grid",
            grid,
            "--resolution",
            resolution,
            "--stats",
            "count,max,stddev");
    assertThat(run.status()).as(run.err()).isZero();
    ArchiveReader archive = Tiles.open(folder.resolve("map.pmtiles"));
    Set<Integer> sizes = new HashSet<>();
    for (int zoom = 4; zoom <= archive.header().maxZoom(); zoom++) {
      List<Map<String, Object>> cells =
          Tiles.features(archive, zoom).stream().map(Drawn::properties).distinct().toList();
      assertThat(cells.stream().mapToLong(cell -> (Long) cell.get("count")).sum())
          .isEqualTo(800 * 800);
      assertThat(cells.stream().mapToDouble(cell -> (Double) cell.get("max")).max().orElseThrow())
          .isCloseTo(1344.9, within(1e-3));
      assertThat(cells.get(0))
          .containsOnlyKeys("source", "band", "cellID", "count", "max", "stddev");
      sizes.add(cells.size());
    }
    assertThat(sizes).hasSizeGreaterThan(1);
  }
}
