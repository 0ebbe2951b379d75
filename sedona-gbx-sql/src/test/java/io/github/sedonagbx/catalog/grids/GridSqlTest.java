package io.github.sedonagbx.catalog.grids;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.Sql;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridSqlTest {
  private static final Map<String, String> LONG_IDS = Map.of("spark.gbx.bng.idType", "long");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          any numeric type is an easting; gbx_bng_eastnorthasbng(530000.0, 180000L, '3'), gbx_bng_eastnorthasbng(530000F, 180000, 3L); TQ3080 | TQ3080
          no cell is NULL; gbx_bng_eastnorthasbng(-0.5, 10, 3), gbx_bng_pointascell('POINT EMPTY', 3), gbx_bng_aswkt(NULL); NULL | NULL | NULL
          WKB, EWKT and polygons are placed; gbx_bng_pointascell(ST_AsBinary(ST_Point(1, 1)), 1), gbx_bng_pointascell('SRID=27700' || chr(59) || 'POINT(0 52)', 1), gbx_bng_pointascell(ST_MakeEnvelope(0, 0, 3000, 3000), 3); SV | SV | SV0101
          the same numbers on two grids; gbx_irish_eastnorthasbng(330905, 371973, 3), gbx_bng_eastnorthasbng(330905, 371973, 3); J3071 | SJ3071
          Edinburgh is in N; gbx_bng_eastnorthasbng(325000, 673000, '500km'), gbx_bng_aslong(1030), gbx_bng_kring('T', 1); N | 1000 | [T, S, N, O]
          the datum shift is applied; gbx_bng_pointascell(ST_Transform(ST_Point(-0.12835 + 0.00036, 51.50399 + 0.00022), 'EPSG:4326', 'EPSG:27700'), '50m'); TQ300800SW
          and in Ireland; gbx_irish_pointascell(ST_Transform(ST_Point(-6.260249, 53.349796), 'EPSG:4326', 'EPSG:29903'), '100m'); O159346
          an aligned square; size(gbx_bng_polyfill(s, 3)), gbx_bng_tessellate(s, 3).core, size(gbx_bng_geomkloop(s, 3, 0)) FROM (SELECT ST_MakeEnvelope(529000, 179000, 532000, 182000) s); 9 | [true, true, true, true, true, true, true, true, true] | 9
          a small square has a cover but no centre; gbx_bng_polyfill(s, 3), gbx_bng_geomkring(s, 3, 0) FROM (SELECT ST_MakeEnvelope(100, 100, 110, 110) s); [] | [SV0000]
          areas and distances; gbx_bng_cellarea('TQ3080'), gbx_bng_cellarea('TQ3882579111'), gbx_bng_distance('TQ37', 'TQ48'), gbx_bng_euclideandistance('TQ37', 'TQ48'); 1.0 | 1.0E-6 | 2 | 1
          Z order interleaves metres; gbx_bng_zorder('SV0000300005'), gbx_bng_zorder('SV'); 39 | 0
          ids keep their type; gbx_bng_parent(1050138790), gbx_bng_children(105010)[0], gbx_bng_cellunion((105010, true, NULL), ('TQ', true, NULL)); 10501373 | 105011 | {105010, true, NULL}
          core and part give the part; gbx_bng_cellintersection(('TQ', true, NULL), ('TQ', false, 'POINT(500001 100001)')); {TQ, false, POINT (500001 100001)}
          other cells share nothing; gbx_bng_cellintersection(('TQ', true, NULL), ('TR', true, NULL)); {TQ, false, POLYGON EMPTY}
          core chips give their square; ST_Area(gbx_bng_cellintersection_agg(('TQ37', true, NULL)).chip), gbx_bng_cellunion_agg(('TQ37', id = 1, ST_Point(530000, 170000))).core FROM range(4); 1.0E8 | true
          no chips give NULL; gbx_bng_cellunion_agg(('TQ', true, NULL)), gbx_quadbin_cellunion_agg(id) FROM range(0); NULL | NULL
          boundaries; grid_boundary('SV', 'geojson'), ST_Area(ST_GeomFromWKB(grid_boundary('SV', 'WKB'))), ST_Area(ST_GeomFromWKB(gbx_st_legacyaswkb(grid_boundary('SV', 'COORDS')))); {"type":"Polygon","coordinates":[[[0,0],[100000,0],[100000,100000],[0,100000],[0,0]]]} | 1.0E10 | 1.0E10
          CARTO's ids; gbx_quadbin_pointascell(0, 0, 0), gbx_quadbin_pointascell(-122.4194, 37.7749, 10), gbx_quadbin_pointascell(-0.1278, 51.5074, 17), gbx_quadbin_pointascell(-0.1278, 51.5074, 26); 5192650370358181887 | 5233961839712272383 | 5265683737009979391 | 5306216133656237832
          degrees are clamped; gbx_quadbin_astile(gbx_quadbin_pointascell(180, -100, 2)), gbx_quadbin_astile(gbx_quadbin_polyfill('LINESTRING(180 1,180 2)', 2)[0]); {2, 3, 3} | {2, 3, 1}
          a diagonal is not its box; size(gbx_quadbin_polyfill('LINESTRING(0.1 0.1,10 10)', 12)) < 300; true
          outlines mix zooms; ST_NPoints(u), ST_GeometryType(u), ST_SRID(u), gbx_quadbin_cellunion(array()) FROM (SELECT gbx_quadbin_cellunion(concat(gbx_quadbin_children(gbx_quadbin_fromtile(1, 0, 0), 3), array(gbx_quadbin_fromtile(1, 1, 0), NULL))) u); 5 | ST_MultiPolygon | 4326 | NULL
          custom bounds are half-open; gbx_custom_pointascell(ST_Point(25, 5), g, 0), gbx_custom_pointascell('LINESTRING(24 15,0 0)', g, 0), size(gbx_custom_kring(gbx_custom_pointascell(ST_Point(24, 19), g, 1), g, 1)) FROM (SELECT gbx_custom_grid(0, 25, 0, 20, 2, 10, 10) g); NULL | 5 | 4
          generators are lazy; count(*) FROM (SELECT * FROM gbx_bng_kringexplode('TQ3882579111', 1000000) LIMIT 5); 5
          """)
  void gives(String why, String select, String expected) {
    assertThat(Sql.text("SELECT " + select)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          gbx_bng_aswkt('TQ387'); true; gbx_bng_aswkt: cellid: 'TQ387' is not a reference
          gbx_irish_aswkt(1050138790); true; 1050138790 is not a cell id of the Irish Grid
          gbx_quadbin_resolution(5209574053332910078); true; is not a quadbin cell id
          gbx_bng_pointascell(ST_SetSRID(ST_Point(530000, 180000), 29903), 3); true; Try ST_Transform(geom, 'EPSG:29903', 'EPSG:27700')
          gbx_bng_tessellate(ST_MakeEnvelope(-1, 51, 0, 52), 3); true; looks like longitude and latitude
          gbx_bng_eastnorthasbng(0.5, 51.5, 3); true; ST_Transform
          gbx_bng_eastnorthasbng(double('NaN'), 1, 3); true; not a finite coordinate
          gbx_quadbin_pointascell(530000, 180000, 3); true; ST_Transform
          gbx_custom_centroid(100, gbx_custom_grid(0, 100, 0, 100, 2, 10, 10)); true; not a cell id of this grid
          gbx_chip_intersects(X'00', 1, 1); true; not a join chip
          gbx_bng_kring('TQ3882579111', 1000000); false; Use gbx_bng_kringexplode, or raise spark.gbx.maxCells
          gbx_bng_tessellate(ST_MakeEnvelope(0, 0, 500000, 500000), '1m'); false; Use gbx_bng_tessellateexplode
          gbx_bng_polyfill(ST_MakeEnvelope(0, 0, 500000, 500000), '1m'); false; Use gbx_bng_polyfillexplode
          gbx_bng_geomkring(ST_Point(5000, 5000), '1m', 1000000); false; Use gbx_bng_geomkringexplode
          gbx_bng_kloop('TQ', -1); false; k is -1
          gbx_bng_eastnorthasbng(1, 1, 1000); false; 1000 is not a resolution
          gbx_irish_eastnorthasbng(1, 1, '500km'); false; '500km' is not a resolution
          gbx_bng_distance('TQ', 'TQ37'); false; resolutions 1 and 2
          gbx_bng_cellunion(('TQ', true, NULL), ('TR', true, NULL)); false; different cells
          grid_cell_union_agg((true, 105010 + id * 100, NULL)) FROM range(0, 2, 1, 2); false; different cells
          gbx_custom_grid(0, 0, 100, 100, 2, 10, 10); false; Give both x bounds first
          gbx_custom_pointascell(ST_Point(1, 1), gbx_custom_grid(0, 1000000, 0, 1000000, 2, 1, 1), 20); false; more than 2^56 cells
          grid_boundary('TQ', string(id)) FROM range(1); false; format must be a constant
          """)
  void refuses(String select, boolean isBadData, String message) {
    assertThat(Sql.error("SELECT " + select)).contains(message);
    Sql.with(
        Map.of("spark.gbx.badData", "null"),
        () -> {
          if (isBadData) {
            assertThat(Sql.text("SELECT " + select)).isEqualTo("NULL");
          } else {
            assertThat(Sql.error("SELECT " + select)).contains(message);
          }
        });
  }

  @Test
  void theSettingMakesIdsLong() {
    Sql.with(
        LONG_IDS,
        () ->
            Sql.inBothModes(
                () ->
                    assertThat(
                            Sql.text(
                                """
                                SELECT gbx_bng_eastnorthasbng(538825, 179111, 3), gbx_bng_eastnorthasbng(-1, 1, 3), gbx_bng_kring('TQ', 0),
                                  grid_tessellate('POINT(1 1)', 1).chips.index_id, gbx_bng_asstring(105010), gbx_bng_parent('TQ37')
                                """))
                        .isEqualTo("1050138790 | NULL | [105010] | [100000] | TQ | TQNW")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM range(1) WHERE gbx_bng_eastnorthasbng(id, id, 1) = 100000",
        "SELECT * FROM (SELECT grid_longlatascellid(id, id, 1) c FROM range(1)) JOIN range(100000,"
            + " 100001) ON c = id",
        "SELECT * FROM range(1) LATERAL VIEW grid_tessellateexplode(ST_Point(id, id), 1) t WHERE"
            + " index.index_id IN (100000, 5)",
        "SELECT * FROM (SELECT explode(gbx_bng_kring(100000 + id, 0)) c FROM range(1)) WHERE c IN"
            + " (SELECT id FROM range(100000, 100001))"
      })
  void textIdsAreNeverComparedWithNumbers(String sql) {
    assertThat(Sql.error(() -> Sql.spark().sql(sql))).contains("spark.gbx.bng.idType");
    Sql.with(LONG_IDS, () -> assertThat(Sql.rows(sql)).hasSize(1));
  }

  @Test
  void mosaicsJoinAndOverlayCarryOver() {
    String shapes =
        """
        WITH shapes AS (SELECT id, ST_Buffer(ST_Point(530000 + 1700 * id, 180000 + 300 * id), 2000) AS geom FROM range(4)),
        chips AS (SELECT id, geom, grid_tessellateexplode(geom, 3) FROM shapes),
        points AS (SELECT ST_Point(528003 + id % 40 * 251, 177003 + int(id / 40) * 151) AS point FROM range(1600))
        """;
    assertThat(
            Sql.text(
                shapes
                    + """
                    SELECT id, count(*) FROM points JOIN chips ON grid_pointascellid(point, 3) = index.index_id
                    WHERE index.is_core OR ST_Contains(ST_GeomFromWKB(index.wkb), point) GROUP BY id ORDER BY id
                    """))
        .hasLineCount(4)
        .isEqualTo(
            Sql.text(
                shapes
                    + "SELECT id, count(*) FROM points JOIN shapes ON ST_Contains(geom, point)"
                    + " GROUP BY id ORDER BY id"));
    assertThat(
            Sql.text(
                shapes
                    + """
                    SELECT a.id, b.id, round(ST_Area(st_intersection_agg(a.index, b.index)), 2) FROM chips a JOIN chips b
                    ON a.index.index_id = b.index.index_id GROUP BY 1, 2 HAVING st_intersects_agg(a.index, b.index) ORDER BY 1, 2
                    """))
        .hasLineCount(14)
        .isEqualTo(
            Sql.text(
                shapes
                    + """
                    SELECT a.id, b.id, round(ST_Area(ST_Intersection(a.geom, b.geom)), 2) FROM shapes a JOIN shapes b ON ST_Intersects(a.geom, b.geom) ORDER BY 1, 2
                    """));
  }

  @Test
  void chipsThatOverlapThemselvesCanMeet() {
    assertThat(
            Sql.text(
                """
                SELECT st_intersects_agg((false, 'SV00', ST_AsBinary(ST_GeomFromText(a))), (false, 'SV00', ST_AsBinary(ST_GeomFromText(b))))
                FROM VALUES ('MULTIPOLYGON (((0 0, 60 0, 0 60, 0 0)), ((10 10, 70 10, 10 70, 10 10)))', 'POLYGON ((20 20, 90 20, 20 90, 20 20))') t(a, b)
                """))
        .isEqualTo("true");
  }

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1; [[[1, 2, 3]]], [[[]]]; POINT Z(1 2 3)
          2; [[[1, 2], [3, 4]]], [[[]]]; MULTIPOINT ((1 2), (3 4))
          3; [[[1, 2, 3], [4, 5, 6]]], [[[]]]; LINESTRING Z(1 2 3, 4 5 6)
          4; [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], []; MULTILINESTRING ((1 2, 3 4), (5 6, 7 8))
          5; [[[0, 0], [9, 0], [0, 9], [0, 0]]], [[[[1, 1], [2, 1], [1, 2], [1, 1]]]]; POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))
          6; [[[0, 0, 1], [-1, 0, 1], [0, -1, 1], [0, 0, 1]], [[0, 0, 2], [9, 0, 2], [0, 9, 2], [0, 0, 2]]], [[], [[[1, 1, 2], [2, 1, 2], [1, 2, 2], [1, 1, 2]]]]; MULTIPOLYGON Z(((0 0 1, -1 0 1, 0 -1 1, 0 0 1)), ((0 0 2, 9 0 2, 0 9 2, 0 0 2), (1 1 2, 2 1 2, 1 2 2, 1 1 2)))
          7; [[[0, 0], [1, 0], [0, 1], [0, 0]]], [[[]]]; LINESTRING (0 0, 1 0, 0 1, 0 0)
          8; [[[0, 0], [1, 0], [0, 1], [0, 0]], [], []], [[], [[[5, 6]]], [[[1, 2], [3, 4]]]]; GEOMETRYCOLLECTION (POLYGON ((0 0, 1 0, 0 1, 0 0)), POINT (5 6), LINESTRING (1 2, 3 4))
          """)
  void legacyGeometriesKeepHolesAndZ(int type, String arrays, String expected) {
    String call =
        "gbx_st_legacyaswkb((%d, 4326, " + arrays.replace("[", "array(").replace("]", ")") + "))";
    assertThat(
            Sql.text(
                "SELECT g, ST_SRID(g) FROM (SELECT ST_GeomFromWKB("
                    + call.formatted(type)
                    + ") g)"))
        .isEqualTo(expected + " | 0");
    assertThat(Sql.error("SELECT " + call.formatted(type + 8)))
        .contains("is not one of Mosaic's type ids");
  }
}
