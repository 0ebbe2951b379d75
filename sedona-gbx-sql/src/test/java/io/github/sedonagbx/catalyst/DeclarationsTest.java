package io.github.sedonagbx.catalyst;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.testing.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeclarationsTest {
  private static final String RASTER = "RS_MakeEmptyRaster(1, 'F', 4, 3, 100, 200, 10)";

  @BeforeAll
  static void register() {
    Registration.register(
        Sql.spark(),
        Declarations.of(List.of(ProbeFunctions.class)).values().stream()
            .map(
                overloads ->
                    new Registration.Listing(
                        overloads.get(0).name(), overloads.get(0).kind(), "probe", () -> overloads))
            .toList());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '~',
      textBlock =
          """
          a variant and a default        :: probe_plus(2.5), probe_minus(2.5)                 :: 3.5 | 1.5
          any numeric type               :: probe_plus(id, 2L), probe_plus(-1.5F, 1Y)         :: 3.0 | -0.5
          named arguments                :: probe_minus(by_how_much => 3, left => id)         :: -2.0
          NULL gives NULL                :: probe_plus(NULL), probe_plus(1, nullif(id, 1))    :: NULL | NULL
          a type of its own              :: probe_hex('ff', id), probe_hex(string(id), '0')   :: fe | 1
          a long that stands for NULL    :: probe_hex(0L, id)                                 :: NULL
          an enum in any case            :: probe_text('Ab'), probe_text('Ab', 'LoWer', id)   :: AB | ab
          a nullable parameter           :: probe_text('a', 'upper', NULL), probe_text('a', 'upper', 2) :: A | AA
          an overload with a boxed result :: probe_text(X'0102'), probe_text(X'')             :: 2 | NULL
          arrays and structs and maps    :: probe_nested(array(struct(id, 'a'), NULL), array(1, 2.5), map('k', 7)) :: {[1.0, 2.5]{k=7} -> [{1, a}]}
          WKT and WKB as geometry        :: probe_pass('POINT (1 2)'), probe_pass(ST_AsBinary(ST_Point(3, 4))) :: POINT (1 2) | POINT (3 4)
          objects between our calls      :: probe_same(probe_pass(concat('POINT (', id, ' 2)'))) :: true
          objects to and from Sedona     :: ST_X(probe_pass(ST_Point(id, 2))), probe_pass(ST_Point(id, 5)) :: 1.0 | POINT (1 5)
          """)
  void scalars(String why, String select, String expected) {
    Sql.inBothModes(
        () -> assertThat(Sql.text("SELECT " + select + " FROM range(1, 2)")).isEqualTo(expected));
  }

  @Test
  void rastersPassUnserialisedAndKeepTheirPlace() {
    Sql.inBothModes(
        () ->
            assertThat(
                    Sql.text(
                        "SELECT probe_same(probe_pass(%s)), RS_UpperLeftY(probe_pass(%s)) FROM range(1)"
                            .formatted(RASTER, RASTER.replace("200", "300"))))
                .isEqualTo("true | 300.0"));
  }

  @Test
  void rastersInAnArrayPassUnserialised() {
    Sql.inBothModes(
        () ->
            assertThat(
                    Sql.text(
                        "SELECT probe_same(array(%s, NULL, probe_pass(%s))) FROM range(1)"
                            .formatted(RASTER.replace("200", "300"), RASTER)))
                .isEqualTo("true"));
  }

  @Test
  void rastersCanBeWrittenToParquet(@TempDir Path folder) {
    String path = folder.resolve("out").toString();
    Sql.spark()
        .sql("SELECT probe_pass(RS_SetBandNoDataValue(RS_SetSRID(" + RASTER + ", 27700), -9.5)) r")
        .write()
        .parquet(path);
    assertThat(
            Sql.text(
                Sql.spark()
                    .read()
                    .parquet(path)
                    .selectExpr("r", "RS_SRID(r)", "RS_BandNoDataValue(r)")))
        .isEqualTo("RASTER(4 x 3 x 1, Float32) | 27700 | -9.5");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '~',
      textBlock =
          """
          probe_plus('a')                 :: left must be DOUBLE, not STRING. The call is probe_plus(left DOUBLE, by_how_much INT = 1)
          probe_plus(ST_Point(1, 2))      :: left must be DOUBLE, not GEOMETRY
          probe_plus(1, 1.5)              :: by_how_much must be INT, not DECIMAL(2,1)
          probe_plus()                    :: left is missing
          probe_plus(1, 2, 3)             :: 3 arguments are too many
          probe_plus(1, step => 2)        :: there is no argument named step
          probe_plus(1, left => 2)        :: left is given twice
          probe_count('x')                :: end must be BIGINT, not STRING
          probe_hull(1)                   :: geom must be GEOMETRY, not INT
          """)
  void wrongCallsFailAtAnalysis(String call, String message) {
    assertThatThrownBy(() -> Sql.spark().sql("SELECT " + call))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(message);
  }

  @Test
  void errorsNameTheFunctionAndTheArgument() {
    Sql.inBothModes(
        () -> {
          assertThat(Sql.error("SELECT probe_hex(1L, 'xyz')"))
              .isEqualTo("probe_hex: b: 'xyz' is not hex.");
          assertThat(Sql.error("SELECT probe_plus(1, -2)"))
              .isEqualTo("probe_plus: -2 is negative.");
          assertThat(Sql.error("SELECT probe_plus(1, 4294967297)"))
              .contains("4294967297 does not fit");
          assertThat(Sql.error("SELECT probe_text('a', 'title')"))
              .contains("not one of upper, lower");
          assertThat(Sql.error("SELECT probe_count(20)")).isEqualTo("probe_count: 13 is unlucky.");
        });
  }

  @Test
  void badDataCanBecomeNullButBadParametersCannot() {
    Sql.with(
        Map.of("spark.gbx.badData", "null"),
        () ->
            Sql.inBothModes(
                () -> {
                  assertThat(Sql.text("SELECT probe_hex(1L, 'xyz')")).isEqualTo("NULL");
                  assertThat(Sql.text("SELECT count(*) FROM probe_count(20)")).isEqualTo("13");
                  assertThat(
                          Sql.text("SELECT probe_hull(g) FROM VALUES 'POINT (1 2)', 'oops' t(g)"))
                      .isEqualTo("POINT (1 2)");
                  assertThat(Sql.error("SELECT probe_plus(1, -2)")).contains("negative");
                }));
    Sql.with(
        Map.of("spark.gbx.badData", "skip"),
        () -> assertThat(Sql.error("SELECT probe_plus(1)")).contains("must be error or null"));
  }

  @Test
  void scalarsStayInWholeStageCodeAndConvertConstantsOnce() {
    Dataset<Row> query = Sql.spark().sql("SELECT probe_hex(id, 'f') FROM range(0, 1000, 1, 1)");
    assertThat(query.queryExecution().executedPlan().toString()).startsWith("*(1) Project");
    ProbeFunctions.CONVERSIONS.set(0);
    assertThat(query.collectAsList()).hasSize(1000);
    assertThat(ProbeFunctions.CONVERSIONS.get()).isLessThan(5);
  }

  @Test
  void callsCanBeGroupedBy() {
    assertThat(
            Sql.text(
                "SELECT probe_plus(id % 2), count(*) FROM range(6) GROUP BY probe_plus(id % 2)"
                    + " ORDER BY 1"))
        .isEqualTo("1.0 | 3\n2.0 | 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT probe_count(id) FROM range(2, 3)",
        "SELECT c.* FROM range(2, 3) LATERAL VIEW probe_count(id) c",
        "SELECT c.id, the_label FROM range(2, 3) r, LATERAL probe_count(r.id) c",
        "SELECT * FROM probe_count(2)"
      })
  void generatorsWorkInEveryPosition(String sql) {
    assertThat(Sql.text(sql)).isEqualTo("0 | NULL\n1 | n1");
  }

  @Test
  void generatorsAreLazy() {
    ProbeFunctions.ROWS_MADE.set(0);
    assertThat(Sql.rows("SELECT * FROM probe_count(1000000000) LIMIT 5")).hasSize(5);
    assertThat(ProbeFunctions.ROWS_MADE.get()).isLessThan(10);
    assertThat(Sql.rows("SELECT probe_count(NULL)")).isEmpty();
  }

  @Test
  void aggregatesMergeAcrossPartitionsAndWorkAsWindows() {
    assertThat(
            Sql.text(
                "SELECT probe_hull(ST_Point(id, id % 2)) FROM range(0, 10, 1, 5) GROUP BY id % 2"
                    + " ORDER BY id % 2"))
        .isEqualTo("LINESTRING (0 0, 8 0)\nLINESTRING (1 1, 9 1)");
    assertThat(Sql.text("SELECT probe_hull(ST_Point(id, 0)) OVER (ORDER BY id) FROM range(2)"))
        .isEqualTo("POINT (0 0)\nLINESTRING (0 0, 1 0)");
    assertThat(Sql.text("SELECT probe_hull(ST_Point(id, 0)) FROM range(0)")).isEqualTo("NULL");
  }

  @Test
  void describeShowsTheDeclaration() {
    assertThat(Sql.text("DESCRIBE FUNCTION EXTENDED probe_minus"))
        .contains("probe_minus(left DOUBLE, by_how_much INT = 1) -> DOUBLE - Applies minus.")
        .contains("* by_how_much - Right.")
        .contains("> SELECT probe_minus(0, 0);");
  }

  @Test
  void extensionsReachNewSessions() {
    assertThat(Sql.spark().newSession().catalog().functionExists("gbx_rst_georeference")).isTrue();
  }

  @Test
  void wrappersCallTheRegisteredFunctions() {
    Column raster = org.apache.spark.sql.functions.expr(RASTER);
    Column scale = io.github.sedonagbx.functions.rst_georeference(raster).getItem("scaleY");
    assertThat(Sql.text(Sql.spark().range(1).select(scale))).isEqualTo("-10.0");
  }
}
