package io.github.sedonagbx.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Faults that users of similar tools have met, where no test of the family already has the case.
 */
class PitfallsTest {
  private static String file(String name) {
    return "gbx_rst_fromfile('" + Shared.conformance("geotiff/made/" + name) + "')";
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '~',
      textBlock =
          """
          the rim of the grid is no exception :: array_sort(array_intersect(gbx_bng_kring('TM99', 1), array('TM88', 'TM89', 'TM98', 'TM99', 'TG80', 'TG90'))), size(gbx_bng_kring('TM99', 1)) :: [TG80, TG90, TM88, TM89, TM98, TM99] | 6
          the pole is at Mercator's limit :: gbx_quadbin_pointascell(0, 90, 26), gbx_quadbin_pointascell(0, 85.05112877980659, 26) :: 5306366260949286912 | 5306366260949286912
          a small square has a cover :: size(gbx_bng_tessellate(ST_MakeEnvelope(10, 10, 20, 20), '1km')), size(gbx_bng_polyfill(ST_MakeEnvelope(10, 10, 20, 20), '1km')) :: 1 | 0
          longitude 315 is -45 :: (SELECT max(cellID) FROM gbx_rst_quadbin_rastertogridcount(RS_MakeEmptyRaster(1, 1, 1, 314.5, 10.5, 1, -1, 0, 0, 4326), 9)) = gbx_quadbin_pointascell(-45, 10, 9) :: true
          """)
  void gives(String why, String columns, String expected) {
    assertThat(Sql.text("SELECT " + columns)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"south_up.tif", "pixel_is_point.tif"})
  void howPixelsAreStoredDoesNotMoveThem(String name) {
    String cells = "SELECT cellID, sum FROM gbx_rst_h3_rastertogrid(%s, 12) ORDER BY 1";
    assertThat(Sql.text(cells.formatted(file(name))))
        .isNotEmpty()
        .isEqualTo(Sql.text(cells.formatted(file("north_up.tif"))));
  }

  /** Far from its meridian, the series of a transverse Mercator can fold back onto the grid. */
  @ParameterizedTest
  @CsvSource({"bng, centroid", "irish, centroid", "bng, covering"})
  void onlyThePixelsOverANationalGridCountInIt(String grid, String assignment) {
    String cells =
        "SELECT cellID, count FROM gbx_rst_%s_rastertogrid(RS_MakeEmptyRaster(1, 'B', %s, 0.5,"
            + " -0.5, 0, 0, 4326), '100km', '%s') ORDER BY 1";
    assertThat(Sql.text(cells.formatted(grid, "720, 360, -180, 90", assignment)))
        .isNotEmpty()
        .isEqualTo(Sql.text(cells.formatted(grid, "60, 40, -20, 65", assignment)));
  }

  @Test
  void aSmallFileOfAHugeRasterIsReadInWindows(@TempDir Path folder) {
    Path file = folder.resolve("huge.tif");
    Programs.oracle(
        "gdal_create -outsize 43200 21600 -ot Float32 -a_srs EPSG:4326 -a_ullr -180 90 180 -90"
            + " -a_nodata -1 -co TILED=YES -co SPARSE_OK=TRUE "
            + file);
    assertThat(Sql.error("SELECT gbx_rst_fromfile('" + file + "')")).contains("gtiff_gbx");
    assertThat(
            Sql.text(
                Sql.spark()
                    .read()
                    .format("gtiff_gbx")
                    .load(file.toString())
                    .limit(1)
                    .selectExpr("gbx_rst_pixelcount(tile)")))
        .isEqualTo("[0]");
  }
}
