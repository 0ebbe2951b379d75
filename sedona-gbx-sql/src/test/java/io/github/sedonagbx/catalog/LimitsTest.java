package io.github.sedonagbx.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.Sql;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stated limit of the grid, raster and TIN functions, from just below and just above. */
class LimitsTest {
  private static String expand(String call) {
    return "SELECT "
        + call
        + " FROM (SELECT gbx_rst_rasterize('POLYGON ((0 0, 100 0, 100 100, 0 100, 0 0))', 1, 0, 0,"
        + " 100, 100, 2, 2, 27700) r) LIMIT 1";
  }

  @ParameterizedTest(name = "{0} for {2}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '~',
      textBlock =
          """
          maxCells        :: 25   :: gbx_bng_kring('TQ3879', 2)
          maxCells        :: 16   :: gbx_bng_kloop('TQ3879', 2)
          maxCells        :: 100  :: gbx_bng_children('TQ37', '1km')
          maxCells        :: 9    :: gbx_quadbin_kring(gbx_quadbin_fromtile(9, 99, 99), 1)
          maxCells        :: 64   :: gbx_quadbin_children(gbx_quadbin_fromtile(2, 1, 1), 5)
          maxCells        :: 12   :: gbx_bng_polyfill(ST_MakeEnvelope(1000, 1000, 5000, 4000), '1km')
          maxCells        :: 12   :: gbx_bng_tessellate(ST_MakeEnvelope(1001, 1001, 4999, 3999), '1km')
          maxCells        :: 7    :: gbx_rst_histogram(r, 7)
          maxRasterBytes  :: 800  :: gbx_rst_resample(r, 5)
          maxRasterBytes  :: 96   :: gbx_rst_frombands(array(r, r, r))
          maxRasterBytes  :: 480  :: gbx_rst_dtmfromgeoms(array('POINT Z (0 0 0)'), NULL, 0, 0, 0, 0, 1, 1, 6, 10, 27700)
          maxFormulaDepth :: 3    :: gbx_rst_mapalgebra(array(r), '(((A)))')
          """)
  void aSettingAllowsJustThatMuch(String setting, long needed, String call) {
    String key = "spark.gbx." + setting;
    Sql.with(Map.of(key, "" + needed), () -> assertAllowed(call));
    Sql.with(
        Map.of(key, "" + (needed - 1)), () -> assertThat(Sql.error(expand(call))).contains(key));
  }

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '~',
      textBlock =
          """
          1000 :: 1001 :: gbx_rst_fillnodata(r, 5, ?)
          26   :: 27   :: gbx_quadbin_pointascell(0, 0, ?)
          6    :: 7    :: gbx_bng_eastnorthasbng(1, 1, ?)
          -6   :: -7   :: gbx_bng_eastnorthasbng(1, 1, ?)
          15   :: 16   :: gbx_rst_h3_rastertogridavg(r, ?)
          31   :: 32   :: gbx_rst_tilexyz(r, ?, 0, 0)
          4096 :: 4097 :: gbx_rst_tilexyz(r, 0, 0, 0, 'JPEG', ?)
          16   :: 15   :: gbx_rst_cog_convert(r, 'NONE', ?)
          250000 :: 250001 :: gbx_st_interpolateelevationbbox(array('POINT Z (0 0 0)', 'POINT Z (9 0 0)', 'POINT Z (0 9 0)'), NULL, 0, 0, 'MIDPOINT', 0, 0, 1e5, 1e5, 40000, ?, 0)
          """)
  void aFixedLimitAllowsItsLastValue(String allowed, String refused, String call) {
    assertAllowed(call.replace("?", allowed));
    assertThat(Sql.error(expand(call.replace("?", refused)))).contains(refused.replace("-", ""));
  }

  private static void assertAllowed(String call) {
    assertThat(Sql.rows(expand(call)).get(0).get(0)).isNotNull();
  }
}
