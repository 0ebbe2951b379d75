package io.github.sedonagbx.jobs.join;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.testing.RandomShapes;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.AffineTransformation;

class GridJoinTest {
  private static final Map<String, String> NO_BROADCAST =
      Map.of("spark.gbx.join.maxBroadcastBytes", "1");

  private static Dataset<Row> table(String name, List<Geometry> geometries) {
    return Sql.spark()
        .createDataFrame(
            IntStream.range(0, geometries.size())
                .mapToObj(i -> RowFactory.create(i, geometries.get(i)))
                .toList(),
            new StructType().add(name, DataTypes.IntegerType).add(name + "_geom", Geometries.TYPE))
        .repartition(3);
  }

  /** Adds a repeat, a NULL and an empty geometry. */
  private static List<Geometry> some(int count, Supplier<Geometry> next) {
    List<Geometry> all = new ArrayList<>(Stream.generate(next).limit(count).toList());
    all.addAll(Arrays.asList(all.get(0), null, RandomShapes.wkt("POINT EMPTY")));
    return all;
  }

  private static List<String> pairs(Dataset<Row> joined) {
    return joined.select("a", "b").collectAsList().stream().map(Row::toString).sorted().toList();
  }

  @ParameterizedTest(name = "{0}, points: {1}, broadcast: {2}")
  @CsvSource({
    "bng,     true,  true,  50,    -100,   1000", // Across the west edge of the grid.
    "bng,     true,  false, 500,   530000, 180000",
    "irish,   false, true,  50,    499800, 1000",
    "quadbin, true,  true,  5.625, -33.75, 22.5", // Up to the pole.
    "quadbin, false, false, 5.625, -33.75, -22.5"
  })
  void givesThePairsOfSedonasJoin(
      String grid, boolean points, boolean broadcast, double unit, double x, double y) {
    Random random = new Random(1);
    AffineTransformation place = new AffineTransformation(unit, 0, x, 0, unit, y);
    Dataset<Row> left =
        table(
            "a",
            some(
                points ? 400 : 40,
                () ->
                    place.transform(
                        points
                            ? Shapes.factory(0)
                                .createPoint(RandomShapes.points(random, 1, 12, true)[0])
                            : AffineTransformation.translationInstance(
                                    random.nextInt(11), random.nextInt(11))
                                .transform(RandomShapes.polygons(random, 2, true)))));
    Dataset<Row> right =
        table("b", some(8, () -> place.transform(RandomShapes.polygons(random, 9, true))));
    Column intersects = expr("ST_Intersects(a_geom, b_geom)");
    GridJoin join =
        (points ? GridJoin.points(left, "a_geom") : GridJoin.shapes(left, "a_geom"))
            .to(right, "b_geom")
            .grid(grid);
    Sql.with(
        broadcast ? Map.of() : NO_BROADCAST,
        () -> {
          Dataset<Row> inner = join.inner();
          assertThat(inner.columns()).containsExactly("a", "a_geom", "b", "b_geom");
          assertThat(pairs(inner))
              .hasSizeGreaterThan(100)
              .isEqualTo(pairs(left.join(right, intersects)));
          assertThat(inner.queryExecution().executedPlan().toString())
              .containsPattern(
                  (broadcast ? "BroadcastHashJoin" : "SortMergeJoin") + " .*__gbx_right_cell");
          assertThat(pairs(join.resolution(grid.equals("quadbin") ? "5" : "100m").left()))
              .isEqualTo(pairs(left.join(right.hint("broadcast"), intersects, "left")));
        });
  }

  @Test
  void postcodesFindTheirWardsAsInSedona() {
    Dataset<Row> wards =
        Sql.spark()
            .read()
            .parquet(Shared.data("gb_wards_27700.parquet").toString())
            .selectExpr("code AS b", "ST_SetSRID(ST_GeomFromWKB(geometry), 27700) AS geom");
    Dataset<Row> postcodes =
        Sql.spark()
            .read()
            .parquet(Shared.data("gb_postcodes.parquet").toString())
            .where("easting % 100 = 0 OR northing % 100 = 0")
            .selectExpr("postcode AS a", "easting", "northing");
    assertThat(pairs(GridJoin.points(postcodes, "easting", "northing").to(wards, "geom").inner()))
        .hasSizeGreaterThan(10_000)
        .isEqualTo(
            pairs(
                postcodes.join(
                    wards.hint("broadcast"),
                    expr("ST_Intersects(geom, ST_Point(easting, northing))"))));
  }

  @Test
  void aHugePolygonAndACrowdedCellAreSharedOut() {
    Dataset<Row> region =
        Sql.spark()
            .sql(
                "SELECT 0 AS b, ST_Buffer(ST_Point(300000, 300000), 20000, false, 'quad_segs=5000')"
                    + " AS geom");
    Side side = new Side("right", region, "geom");
    List<Integer> perTask =
        side.chips(NationalGrid.BRITISH.level("100m"), false, Settings.of(Sql.spark()))
            .javaRDD()
            .glom()
            .map(List::size)
            .collect();
    assertThat(perTask).hasSize(2).allMatch(count -> count > 60_000);

    Dataset<Row> crowd =
        Sql.spark()
            .range(0, 200_000, 1, 8)
            .selectExpr("id AS a", "if(id % 10 = 0, 290000 + id / 10, 300000) AS x", "300000 AS y");
    Sql.with(
        Map.of(
            "spark.sql.autoBroadcastJoinThreshold",
            "-1",
            "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes",
            "100k",
            "spark.sql.adaptive.advisoryPartitionSizeInBytes",
            "100k"),
        () -> {
          Dataset<Row> joined =
              GridJoin.points(crowd, "x", "y")
                  .to(region, "geom")
                  .grid("bng")
                  .resolution("1km")
                  .inner()
                  .selectExpr("count(DISTINCT a)");
          assertThat(Sql.text(joined)).isEqualTo("200000");
          assertThat(joined.queryExecution().executedPlan().toString())
              .contains("SortMergeJoin(skew=true)")
              .doesNotContain("Broadcast");
        });
  }

  @Test
  void columnsOfEitherTableCanBeNamedAfterwards() {
    Dataset<Row> points =
        Sql.spark().sql("SELECT id, ST_Point(1000 + id, 1000) AS geom FROM range(1)");
    Dataset<Row> areas =
        Sql.spark()
            .sql(
                "SELECT id + 7 AS id, ST_MakeEnvelope(id, 0, 2000, 2000, 27700) AS geom FROM"
                    + " range(1)");
    assertThat(
            Sql.text(
                GridJoin.points(points, "geom")
                    .to(areas, "geom")
                    .inner()
                    .select(points.col("id"), areas.col("id"))))
        .isEqualTo("0 | 7");
    assertThat(GridJoin.shapes(areas, "geom").to(areas, "geom").inner().count()).isEqualTo(1);
    assertThat(
            GridJoin.points(points, "geom")
                .to(areas.where("false"), "geom")
                .grid("bng")
                .left()
                .count())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | SELECT *, ST_Point(e, n) AS geom FROM places WHERE e > 1000
          false | SELECT e, ST_Point(e + 0.0, string(n)) AS geom FROM places WHERE e > 1000
          false | SELECT e, ST_SetSRID(p, 27700) geom FROM (SELECT e, ST_Point(e, n) p FROM places) WHERE e > 1000
          false | SELECT e - 9 AS e, geom FROM (SELECT e + 9 AS e, ST_Point(e, n) geom FROM places) WHERE e > 1009
          false | SELECT e, ST_Point(nullif(e, 1000), n) AS geom FROM places
          true  | SELECT e + 1 AS e, ST_Translate(ST_Point(e, n), 1, 0) AS geom FROM places
          true  | SELECT e, ST_Point(e, n + rand()) AS geom FROM places WHERE e > 1000
          """)
  void pointsMadeFromTwoNumbersAreNotBuiltUnlessSelected(boolean built, String sql) {
    Sql.rows(
        "CREATE OR REPLACE TEMP VIEW places AS SELECT id AS e, id * 2 AS n FROM range(1000, 1005)");
    Sql.rows("CREATE OR REPLACE TEMP VIEW made AS " + sql);
    Dataset<Row> areas = Sql.spark().sql("SELECT ST_MakeEnvelope(0, 0, 1002, 5000, 27700) AS area");
    Dataset<Row> points = Sql.spark().table("made").as("p");
    Dataset<Row> joined = GridJoin.points(points, "geom").to(areas, "area").inner();
    assertThat(joined.drop("area").schema()).isEqualTo(points.schema());
    assertThat(Sql.text(joined.selectExpr("int(ST_X(p.geom))"))).isEqualTo("1001\n1002");
    Dataset<Row> numbers = joined.select(points.col("e"));
    assertThat(Sql.text(numbers)).isEqualTo("1001\n1002");
    assertThat(
            numbers
                .queryExecution()
                .optimizedPlan()
                .toString()
                .matches("(?s).*ST_(Point|Translate).*"))
        .isEqualTo(built);
  }

  @Test
  void madePointsKeepTheirCacheAndTheirSrid() {
    Dataset<Row> areas = Sql.spark().sql("SELECT ST_MakeEnvelope(0, 0, 1002, 5000, 27700) AS area");
    Dataset<Row> cached =
        Sql.spark().sql("SELECT ST_Point(id, 999) AS geom FROM range(999, 1001)").cache();
    assertThat(
            GridJoin.points(cached, "geom")
                .to(areas, "area")
                .inner()
                .queryExecution()
                .optimizedPlan()
                .toString())
        .contains("InMemoryRelation");
    cached.unpersist();
    Dataset<Row> irish =
        Sql.spark()
            .sql("SELECT ST_SetSRID(ST_Point(id, 999), 29903) AS geom FROM range(999, 1001)");
    assertThat(Sql.error(() -> GridJoin.points(irish, "geom").to(areas, "area").inner().count()))
        .contains("SRID 29903");
  }

  @Test
  void mistakesAreNamed() {
    Dataset<Row> degrees =
        Sql.spark().sql("SELECT 1 AS id, ST_MakeEnvelope(-1, 51, 0, 52) AS geom");
    assertThat(Sql.error(() -> GridJoin.points(degrees, "id"))).contains("id is INT, not GEOMETRY");
    assertThat(Sql.error(() -> GridJoin.shapes(degrees, "geom").to(degrees, "geom").inner()))
        .contains("grid(\"quadbin\")");
    assertThat(
            Sql.error(
                () ->
                    GridJoin.shapes(degrees, "geom")
                        .to(degrees, "geom")
                        .grid("bng")
                        .inner()
                        .count()))
        .contains("ST_Transform");
    assertThat(
            Sql.error(
                () ->
                    GridJoin.points(degrees, "geom")
                        .to(degrees, "geom")
                        .grid("quadbin")
                        .inner()
                        .count()))
        .contains("a Polygon is not a point");
  }
}
