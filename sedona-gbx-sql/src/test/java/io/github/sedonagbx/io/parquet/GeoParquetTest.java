package io.github.sedonagbx.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.RowFilter;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

class GeoParquetTest {
  private static DataFrameReader reader() {
    return Sql.spark().read().format("geoparquet_gbx");
  }

  private static String conformance(String name) {
    return Shared.conformance("geoparquet/" + name).toString();
  }

  private static GeoParquet open(String path) throws IOException {
    return new GeoParquet(
        InputFiles.expand(List.of(path), GeoParquet.EXTENSIONS, new Configuration()),
        new Configuration(),
        null,
        null);
  }

  @TestFactory
  Stream<DynamicTest> eachEncodingGivesTheSpecificationsGeometries() {
    return Stream.of(
            "point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon")
        .flatMap(
            type ->
                Stream.of(
                        "1.1/data-%s-encoding_native",
                        "1.1/data-%s-encoding_wkb", "2.0-dev/data-%s-encoding_wkb")
                    .map(name -> "spec-" + name.formatted(type)))
        .map(
            name ->
                dynamicTest(
                    name,
                    () -> {
                      Dataset<Row> expected =
                          Sql.spark()
                              .read()
                              .option("header", true)
                              .csv(conformance(name.replaceFirst("encoding.*", "wkt.csv")));
                      assertThat(
                              Sql.text(
                                  reader().load(conformance(name + ".parquet")).select("geometry")))
                          .isEqualTo(Sql.text(expected.selectExpr("ST_GeomFromText(geometry)")));
                    }));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -11,49,2,61     | 2 | 2
          170,-50,-170,0  | 6 | 2
          -40,-60,-30,-50 | 0 | 0
          """)
  void aBoxReadsOnlyTheRowGroupsThatItNeeds(String box, int rows, int rowGroups)
      throws IOException {
    String cities = conformance("natural-earth/cities_covering_row_groups.parquet");
    assertThat(reader().option("bbox", box).load(cities).count()).isEqualTo(rows);
    assertThat(
            open(cities)
                .scan(List.of("geom"), DegreeBox.parse(box), RowFilter.ALL, List.of(), 1)
                .report()
                .rowGroupsRead())
        .isEqualTo(rowGroups);
  }

  @ParameterizedTest
  @CsvSource({
    "li_buildings, 4326, 9.47, 47.05, 0.15",
    "rutland_lines_27700, 27700, -0.85, 52.5, 0.3",
    "world_rivers, 4326, 100, -40, 110"
  })
  void pruningByABoxNeverChangesTheRows(
      String name, int srid, double west, double south, double size) {
    String path = Shared.data(name + ".parquet").toString();
    assertThat(Sql.text(reader().load(path).selectExpr("ST_SRID(geometry)").distinct()))
        .isEqualTo(Integer.toString(srid));
    List<Envelope> boxes =
        Sql.spark()
            .read()
            .parquet(path)
            .selectExpr("ST_Transform(ST_GeomFromWKB(geometry), 'EPSG:" + srid + "', 'EPSG:4326')")
            .collectAsList()
            .stream()
            .map(row -> ((Geometry) row.get(0)).getEnvelopeInternal())
            .toList();
    Random random = new Random(srid);
    for (int trial = 0; trial < 8; trial++) {
      double x = west + random.nextDouble() * size;
      double y = south + random.nextDouble() * size * 0.8;
      Envelope box = new Envelope(x, x + size / 3, y, y + size / 3);
      Envelope wrapped = new Envelope(box.getMinX() - 360, box.getMaxX() - 360, y, box.getMaxY());
      String text =
          "%s,%s,%s,%s"
              .formatted(
                  Math.IEEEremainder(x, 360),
                  y,
                  Math.IEEEremainder(box.getMaxX(), 360),
                  box.getMaxY());
      assertThat(reader().option("bbox", text).load(path).count())
          .as(text)
          .isEqualTo(
              boxes.stream().filter(one -> one.intersects(box) || one.intersects(wrapped)).count());
    }
  }

  private static long matches(GeoParquet data, String condition, boolean prune) throws IOException {
    RowFilter filter = RowFilter.of(Sql.spark(), data.schema(), List.of(condition));
    GeoParquet.Scan scan =
        data.scan(filter.columns(), null, filter, prune ? filter.pushable() : List.of(), 1);
    StructType schema = scan.schema();
    return org.apache.spark.api.java.JavaSparkContext.fromSparkContext(Sql.spark().sparkContext())
        .parallelize(scan.tasks())
        .flatMap(task -> Lazy.of(new ParquetRows(task, new Configuration())::next))
        .mapPartitions(rows -> Lazy.map(rows, filter.on(schema)::test))
        .filter(kept -> kept)
        .count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          NOT (v = 1)                                    | 1 | 2
          v IS NULL OR "my col" IN ('c', 'x')            | 2 | 2
          "my col" = 'a'                                 | 1 | 1
          NOT (v < 2 AND "my col" IS NOT NULL)           | 1 | 1
          at >= '2024-03-02' AND (at < '2024-03-03')     | 1 | 1
          nested.v BETWEEN 2 AND 9                       | 1 | 1
          v + 1 BETWEEN 4 AND 9                          | 1 | 2
          1 = 0                                          | 0 | 3
          """)
  void aFilterIsReadTheSameInAnySessionAndPrunes(
      String condition, int rows, int mostRowGroups, @TempDir Path folder) {
    Map<String, String> settings =
        Map.of(
            "spark.sql.session.timeZone",
            "Asia/Tokyo",
            "spark.sql.ansi.enabled",
            "false",
            "spark.sql.parquet.outputTimestampType",
            "TIMESTAMP_MICROS");
    Sql.with(
        settings,
        () -> {
          Sql.spark()
              .sql(
                  """
                  SELECT *, struct(v) AS nested, ST_Point(0, 0) AS geometry FROM VALUES (1, 'a', TIMESTAMP'2024-03-01 20:00:00Z'),
                    (NULL, 'b', TIMESTAMP'2024-03-01 23:00:00Z'), (3, 'c', TIMESTAMP'2024-03-02 20:00:00Z') t(v, `my col`, at)\
                  """)
              .write()
              .format("geoparquet")
              .option("maxRecordsPerFile", 1)
              .save(folder + "/set");
          try {
            GeoParquet data = open(folder + "/set");
            RowFilter filter = RowFilter.of(Sql.spark(), data.schema(), List.of(condition));
            assertThat(List.of(matches(data, condition, true), matches(data, condition, false)))
                .containsOnly((long) rows);
            assertThat(
                    data.scan(List.of(), null, filter, filter.pushable(), 1)
                        .report()
                        .rowGroupsRead())
                .isLessThanOrEqualTo(mostRowGroups);
            assertThat(
                    Sql.error(
                        () ->
                            RowFilter.of(Sql.spark(), data.schema(), List.of("at > '2024-13-45'"))))
                .contains("2024-13-45");
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Writes one pair of points, with a struct that gives them as its west and east edges. */
  private static String pairFile(Path folder, double x, double eastEdge, String columnMetadata)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required binary g; required group b { required double xmin; required"
                + " double ymin; required double xmax; required double ymax; } }");
    String geo =
        "{'primary_column': 'g', 'columns': {'g': {'encoding': 'WKB'" + columnMetadata + "}}}";
    String file = folder + "/a.parquet";
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file))
            .withType(schema)
            .withExtraMetaData(Map.of("geo", geo.replace('\'', '"')))
            .build()) {
      Geometry points =
          Shapes.factory(0)
              .createMultiPointFromCoords(
                  new Coordinate[] {new Coordinate(x, 5), new Coordinate(eastEdge, 5)});
      Group row =
          new SimpleGroup(schema)
              .append("g", Binary.fromConstantByteArray(new WKBWriter().write(points)));
      row.addGroup("b")
          .append("xmin", x)
          .append("ymin", 5.0)
          .append("xmax", eastEdge)
          .append("ymax", 5.0);
      writer.write(row);
    }
    return file;
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          no box, covering or CRS         | 175 | 176  | ``                                               | 4326
          a CRS that is unknown           | 175 | 176  | , 'crs': null                                    | 0
          a file's box that wraps         | 175 | -175 | , 'bbox': [175, 5, -175, 5]                      | 4326
          statistics that wrap            | 175 | -175 | , 'covering': {'bbox': {'xmin': ['b', 'xmin']}}  | 4326
          """)
  void optionalMetadataChangesNoRows(
      String why, double west, double east, String metadata, int srid, @TempDir Path folder)
      throws IOException {
    String file = pairFile(folder, west, east, metadata);
    assertThat(Sql.text(reader().option("bbox", "174,0,178,9").load(file).selectExpr("ST_SRID(g)")))
        .isEqualTo(Integer.toString(srid));
    assertThat(reader().option("bbox", "174,6,178,9").load(file).count()).isZero();
  }

  @Test
  void randomFiltersWithABoxKeepTheRowsThatSparkKeeps() {
    String path = Shared.data("li_buildings.parquet").toString();
    Dataset<Row> pruned = reader().option("bbox", "9.4,47.1,9.6,47.2").load(path);
    Dataset<Row> all =
        Sql.spark()
            .read()
            .parquet(path)
            .where(
                "ST_Intersects(ST_Envelope(ST_GeomFromWKB(geometry)), ST_PolygonFromEnvelope(9.4,"
                    + " 47.1, 9.6, 47.2))")
            .localCheckpoint();
    Random random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      String condition = condition(random, 2);
      assertThat(Sql.text(pruned.where(condition).selectExpr("count(*)", "sum(osm_id)")))
          .as(condition)
          .isEqualTo(Sql.text(all.where(condition).selectExpr("count(*)", "sum(osm_id)")));
    }
  }

  private static String condition(Random random, int depth) {
    if (depth > 0) {
      return List.of("(%s AND %s)", "(%s OR %s)", "NOT (%s AND %s)", "NOT (%s OR %s)")
          .get(random.nextInt(4))
          .formatted(condition(random, depth - 1), condition(random, random.nextInt(depth)));
    }
    return List.of(
            "levels > %d",
            "levels IN (%d, 30)",
            "levels IS NULL",
            "name IS NOT NULL",
            "osm_id < %d00000000",
            "edited >= '201%d-01-01'",
            "edited_at < '201%d-06-01'",
            "building = 'church'")
        .get(random.nextInt(8))
        .formatted(random.nextInt(10));
  }

  @Test
  void aLocalFileThatChangesAfterPlanningIsNamed(@TempDir Path folder) throws IOException {
    Path file = Files.copy(Shared.data("li_roads.parquet"), folder.resolve("a.parquet"));
    Dataset<Row> rows = reader().load(file.toString());
    Files.write(file, Files.readAllBytes(Shared.data("li_buildings.parquet")));
    assertThat(Sql.error(rows::collectAsList)).contains(file + " changed while it was being read");
  }

  @Test
  void nanosecondTimestampsAreRead(@TempDir Path folder) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { optional int64 at (TIMESTAMP(NANOS, true)); optional binary g; }");
    try (var writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(folder + "/a.parquet"))
            .withType(schema)
            .build()) {
      for (int i = 0; i < 5000; i++) {
        writer.write(
            new SimpleGroup(schema).append("at", (1_700_000_000L + i % 2) * 1_000_000_000L + 999));
      }
    }
    Dataset<Row> rows =
        reader()
            .option("geometryColumn", "g")
            .load(folder + "/a.parquet")
            .where("at > TIMESTAMP'2023-11-14 22:13:20Z'");
    assertThat(Sql.text(rows.selectExpr("count(*)", "min(unix_micros(at))")))
        .isEqualTo("2500 | 1700000001000000");
  }
}
