package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.RasterSql.band;
import static io.github.sedonagbx.catalog.raster.RasterSql.file;
import static io.github.sedonagbx.catalog.raster.RasterSql.raster;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.image.ImageFormat;
import io.github.sedonagbx.raster.image.Stretch;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.Rasters;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The rules for NoData, types, order and bad input, on rasters small enough to work out by hand.
 */
class RasterRulesTest {
  private static final Pattern LITERAL = Pattern.compile("(\\w+)\\[([^]]*)]");

  /** In a call, Int16[1, -1] stands for one row of that type with NoData -1. */
  private static String expand(String call) {
    return LITERAL
        .matcher(call)
        .replaceAll(m -> band(m.group(1), m.group(2).split(",", -1).length, m.group(2)));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '^',
      textBlock =
          """
          ties round to even and clamp  :: gbx_rst_updatetype(Float64[0.5, 1.5, 2.5, 99999], 'Int16')            :: Int16 0 2 2 32767
          a valid 0 is not made NoData  :: gbx_rst_updatetype(Int16[0, -1, -5, 300], 'Byte')                     :: Byte 0 _ 0 255
          unsigned bands do not wrap    :: gbx_rst_mapalgebra(array(UInt16[1, 3], UInt16[3, 1]), 'A - B')        :: Float32 -2 2
          no division by zero           :: gbx_rst_mapalgebra(array(Int16[0, 4, -1]), '8 / A')                   :: Float32 _ 2 _
          a comparison keeps NoData     :: gbx_rst_mapalgebra(array(Int16[0, 4, -1]), 'np.where((A > 1) | ~(A < 9), 7, 5)') :: Float32 5 7 _
          a result of -9999 stays valid :: gbx_rst_threshold(gbx_rst_mapalgebra(array(Int16[1]), '-9999 * A'), '<', -9998) :: Byte 1
          Python precedence             :: gbx_rst_mapalgebra(array(Int16[2]), '-A**2 + 2**-1 + 2**3**2 + -7 % 3') :: Float32 510.5
          Float32 at its own precision  :: gbx_rst_threshold(Float32[0.1, 0.2, -1], '==', 0.1)                   :: Byte 1 0 _
          a mask hides 0 and NoData     :: gbx_rst_mask(Int16[5, 6, 7], Int16[0, 2, -1])                         :: Int16 _ 6 _
          a mask widens rather than lose 0 :: gbx_rst_mask(RS_MakeEmptyRaster(1, 'B', 2, 1, 0, 0, 10, -10, 0, 0, 27700), Int16[1, 0]) :: Int16 0 _
          the last valid pixel wins     :: gbx_rst_merge(array(Int16[1, 2, 3], NULL, Int16[-1, 9]))              :: Int16 1 9 3
          the finest grid is taken      :: gbx_rst_merge(array(Int16[1, 2], gbx_rst_resample_to_size(Int16[7], 2, 1))) :: Int16 7 7 2 2
          zero is a value in a mean     :: gbx_rst_combineavg(array(Int16[0, -1, -1], Int16[4, 6, -1]))          :: Int16 2 6 _
          a sum does not overflow       :: gbx_rst_combinesum(array(Byte[200], Byte[200]))                       :: Float64 400
          the median of an even count   :: gbx_rst_combinemedian(array(Float32[1, 1], Float32[9, -1], Float32[2, 4], Float32[3, 9])) :: Float32 2.5 4
          a filter skips NoData         :: gbx_rst_filter(Int16[1, -1, 3, 8], 3, 'avg')                          :: Float32 1 _ 5.5 5.5
          a mode tie takes the smallest :: gbx_rst_filter(Int16[5, 2, 2, 9], 3, 'mode')                          :: Int16 2 2 2 2
          a weight of 0 ignores NoData  :: gbx_rst_convolve(Int16[1, -1, 3, 8], array(array(0, 1, 2)))           :: Float64 _ _ 19 24
          gaps fill from both sides     :: gbx_rst_fillnodata(Float64[10, -1, -1, 40])                           :: Float64 10 20 30 40
          only within reach             :: gbx_rst_fillnodata(Float64[10, -1, -1], 1)                            :: Float64 10 10 _
          targets are the pixels but 0  :: gbx_rst_proximity(Int16[0, -1, 3])                                    :: Float32 20 10 0
          all touched stops at an edge  :: gbx_rst_clip(Int16[1, 2, 3, 4], ST_MakeEnvelope(10, -10, 21, 0), true) :: Int16 2 3
          a centre must be inside       :: gbx_rst_clip(Int16[1, 2, 3, 4], ST_MakeEnvelope(10, -10, 21, 0), false) :: Int16 2 _
          a wall hides what is behind   :: gbx_rst_viewshed(Int16[0, 0, 50, 0, 200], ST_Point(5, -5), 2)         :: Byte 255 255 255 0 255
          """)
  void results(String why, String call, String expected) {
    assertThat(RasterSql.show(expand(call))).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '^',
      textBlock =
          """
          gbx_rst_combineavg(array(Byte[1], Byte[1, 2]))       :: different grids
          gbx_rst_mask(Byte[1], gbx_rst_setsrid(Byte[1], 4326)) :: gbx_rst_align_to
          gbx_rst_merge(array(Byte[1], gbx_rst_setsrid(Byte[1], 4326))) :: gbx_rst_transform
          gbx_rst_ndvi(Byte[1], 1, 2)                          :: no band 2: the raster has bands 1 to 1
          gbx_rst_mapalgebra(array(Byte[1]), 'A + * 2')        :: at character 5 ('*')
          gbx_rst_mapalgebra(array(Byte[1]), 'A > 1 & A < 3')  :: cannot be chained
          gbx_rst_mapalgebra(array(Byte[1]), '__import__(1)')  :: at character 1
          gbx_rst_mapalgebra(array(Byte[1]), 'A + B')          :: B is raster 1
          gbx_rst_mapalgebra(array(Byte[1]), '{"calc": "A", "extra_options": "-x"}') :: extra_options
          gbx_rst_mapalgebra(array(Byte[1]), repeat('(', 100000)) :: spark.gbx.maxFormulaDepth
          gbx_rst_derivedband(Byte[1], 'def f(x): pass', 'f')  :: Python is not run here
          gbx_rst_resample(Byte[1], 1e6)                       :: spark.gbx.maxRasterBytes
          gbx_rst_rasterize('POINT (0 0)', 1, 0, 0, 1, 1, 50000, 50000, 4326) :: spark.gbx.maxRasterBytes
          gbx_rst_rasterize('POINT (0 0)', 1, 0, 0, 0, 1, 5, 5, 4326) :: is empty
          gbx_rst_transform(gbx_rst_setsrid(Byte[1], 0), 4326) :: gbx_rst_setsrid
          gbx_rst_setsrid(Byte[1], -5)                         :: -5 is not a known EPSG code
          gbx_rst_setcrs(Byte[1], '+proj=merc +lat_ts=30')     :: +lat_ts is not supported
          gbx_rst_updatetype(Byte[1], 'UInt32')                :: is not one of byte, int16
          gbx_rst_tilexyz(Byte[1], 1, 0, 0, 'WEBP')            :: is not one of png, jpeg
          gbx_rst_tilexyz(Byte[1], 1, 2, 0)                    :: 1/2/0
          gbx_rst_xyzpyramid(Byte[1], 0, 31, rescale => '5,1') :: rising 'min,max'
          gbx_rst_tooverlappingtiles(Byte[1], 4, 4, 90)        :: step of at least one pixel
          gbx_rst_filter(Byte[1], 4, 'min')                    :: must be odd
          gbx_rst_contour(Byte[1, 9], array(), 1e-9)           :: contour levels
          gbx_rst_viewshed(Byte[1], ST_Point(99, 99), 2)       :: outside the raster
          gbx_rst_format(Byte[1])                              :: must be BINARY, not RASTER
          """)
  void refusals(String call, String message) {
    assertThat(Sql.error("SELECT " + expand(call))).contains(message);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '^',
      textBlock =
          """
          a mean on NoData steps aside  :: Int16[-2, 5], Int16[0, -1]                           :: Int16 0 5
          one's NoData is another's data :: Int16[-1, 5], RS_SetBandNoDataValue(Int16[-1, 7], 7) :: Int32 -1 5
          """)
  void aGroupsMeanLosesNoPixel(String why, String rasters, String expected) {
    String group =
        "(SELECT gbx_rst_combineavg_agg(col) FROM (SELECT /*+ REPARTITION(2) */"
            + " explode(array(%s))))";
    assertThat(RasterSql.show(expand(group.formatted(rasters)))).isEqualTo(expected);
  }

  @Test
  void aLongFormulaIsNotADeepOne() {
    assertThat(
            RasterSql.show(
                expand("gbx_rst_mapalgebra(array(Byte[2]), concat(repeat('A + ', 9999), 'A'))")))
        .isEqualTo("Float32 20000");
  }

  @Test
  void noOverlapAndNothingLeftAreNull() {
    assertThat(
            Sql.text(
                expand(
                    "SELECT gbx_rst_clip(Byte[1], ST_MakeEnvelope(10, -10, 20, 0), true),"
                        + " gbx_rst_merge(array(NULL)), gbx_rst_avg(Int16[-1]),"
                        + " gbx_rst_median(Int16[-1]), gbx_rst_sample(Byte[1], ST_Point(10, -5))")))
        .isEqualTo("NULL | NULL | [NULL] | [NULL] | NULL");
  }

  /**
   * The first plane rises 0.3 to the east and 0.4 to the north. On its oblong pixels gdaldem says
   * 200.556.
   */
  @ParameterizedTest
  @CsvSource({"dem_plane_bng, 26.565, 216.870, 0.001", "dem_plane_lat60, 5.71, 270, 0.03"})
  void terrainIsInMetresOnAnyGrid(String name, double slope, double aspect, double tolerance) {
    String dem = file(Shared.conformance("geotiff/made/" + name + ".tif"));
    assertThat(raster("gbx_rst_slope(" + dem + ")").band(1).get(12))
        .isCloseTo(slope, within(tolerance));
    assertThat(raster("gbx_rst_aspect(" + dem + ")").band(1).get(12))
        .isCloseTo(aspect, within(0.001));
  }

  @ParameterizedTest
  @CsvSource({"dem_highlands_27700.tif, 512", "dem_srtm_n42e001_4326.tif, 151"})
  void slopeOfSixtyFourWindowsEqualsSlopeOfTheWhole(String name, int size) {
    Dataset<Row> windows =
        Sql.spark()
            .read()
            .format("gtiff_gbx")
            .option("tileSize", size)
            .option("halo", 1)
            .load(Shared.data(name).toString());
    assertThat(windows.count()).isEqualTo(64);
    Raster joined =
        Rasters.read(
            windows
                .selectExpr("gbx_rst_merge_agg(gbx_rst_trim(gbx_rst_slope(tile), 1))")
                .first()
                .get(0));
    assertThat(
            RasterSql.shareDiffering(
                joined, raster("gbx_rst_slope(" + file(Shared.data(name)) + ")"), 1e-5))
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gbx_rst_merge_agg(r)",
        "gbx_rst_combineavg_agg(r)",
        "gbx_rst_frombands_agg(r, id % 3)",
        "gbx_rst_derivedband_agg(r, 'median')",
        "gbx_rst_derivedband_agg(r, 'stddev')",
        "gbx_rst_rasterize_agg(ST_Buffer(ST_Point(id, 3), 2), id % 5, 0, 0, 9, 9, 9, 9, 27700)",
        "gbx_rst_bng_rasterize_agg(concat('TQ3', id % 4), id)"
      })
  void aggregatesDoNotDependOnPartitioning(String aggregate) {
    String rows =
        "(SELECT "
            + aggregate
            + " FROM (SELECT id, gbx_rst_rasterize(ST_MakeEnvelope(id % 4, 0, 6, 1), id * id, 0, 0,"
            + " 8, 1, 8, 1, 27700) AS r FROM range(0, 11, 1, PARTS)))";
    assertThat(
            RasterSql.shareDiffering(
                raster(rows.replace("PARTS", "7")),
                raster(rows.replace("0, 11, 1, PARTS", "10, -1, -1, 1")),
                1e-12))
        .isZero();
  }

  @Test
  void resultsKeepTheirNoDataAndCrsThroughParquetAndSedona(@TempDir Path folder) {
    List<String> calls =
        List.of(
            "gbx_rst_slope(r)",
            "gbx_rst_hillshade(r)",
            "gbx_rst_convolve(r, array(array(1)))",
            "gbx_rst_initnodata(gbx_rst_updatetype(r, 'Float32'))",
            "gbx_rst_threshold(r, '>', 500)",
            "gbx_rst_resample(r, 0.5)",
            "gbx_rst_proximity(r, '1076', 'PIXEL', 9)",
            "gbx_rst_filter(r, 3, 'avg')",
            "gbx_rst_combinesum(array(r))");
    Dataset<Row> results =
        Sql.spark()
            .sql(
                "SELECT explode(array(%s)) AS r FROM (SELECT %s AS r)"
                    .formatted(
                        String.join(", ", calls),
                        Help.DEM.replace("notebooks", Shared.project("notebooks").toString())));
    results.write().parquet(folder.resolve("out").toString());
    Dataset<Row> read = Sql.spark().read().parquet(folder.resolve("out").toString());
    assertThat(Sql.text(read.selectExpr("RS_SRID(r)", "RS_BandNoDataValue(r)", "RS_Count(r)")))
        .isEqualTo(
            Sql.text(
                results.selectExpr("4326", "gbx_rst_getnodata(r)[0]", "gbx_rst_pixelcount(r)[0]")));
  }

  @Test
  void chipsHoldEachPixelOnceByCentroidAndAtLeastOnceByCovering() {
    String scene = file(Shared.data("landsat8_carolina_32617.tif"));
    Function<String, String> chips =
        mode ->
            "SELECT cellid, gbx_rst_pixelcount(tile)[0] AS n FROM gbx_rst_h3_tessellate(%s, 5, '%s')"
                .formatted(scene, mode);
    assertThat(
            Sql.text(chips.apply("centroid") + " WHERE gbx_rst_pixelcount(tile)[0] > 0 ORDER BY 1"))
        .isEqualTo(
            Sql.text(
                "SELECT cellID, measure FROM gbx_rst_h3_rastertogridcount(%s, 5) WHERE band = 1 ORDER BY 1"
                    .formatted(scene)));
    assertThat(
            Sql.text(chips.apply("covering") + " WHERE gbx_rst_pixelcount(tile)[0] > 0 ORDER BY 1"))
        .isEqualTo(
            Sql.text(
                "SELECT cellID, count FROM gbx_rst_h3_rastertogrid(%s, 5, 'covering') WHERE band = 1 ORDER BY 1"
                    .formatted(scene)));
    assertThat(Sql.text("SELECT min(n) FROM (" + chips.apply("covering") + ")")).isEqualTo("0");
  }

  @ParameterizedTest
  @CsvSource({"h3, 4", "quadbin, 9"})
  void cellsAcross180MakeASmallRasterThatBinsBack(String grid, int resolution) {
    String cells =
        "SELECT cellID, measure FROM gbx_rst_%s_rastertogridmax(%%s, %d)"
            .formatted(grid, resolution);
    String source =
        cells.formatted(file(Shared.conformance("geotiff/made/antimeridian_utm60.tif")));
    String painted =
        "(SELECT gbx_rst_%s_rasterize_agg(cellID, measure) FROM (%s))".formatted(grid, source);
    assertThat(raster(painted).width()).isLessThan(20);
    assertThat(
            Sql.text(
                "SELECT cellID, measure FROM (SELECT %s AS r), LATERAL gbx_rst_%s_rastertogridmax(r, %d) ORDER BY 1"
                    .formatted(painted, grid, resolution)))
        .isEqualTo(Sql.text(source + " ORDER BY 1"));
    assertThat(
            raster(
                    "gbx_rst_transform(%s, 4326)"
                        .formatted(file(Shared.conformance("geotiff/made/antimeridian_utm60.tif"))))
                .grid()
                .envelope()
                .getWidth())
        .isLessThan(1);
  }

  /** All the outputs at once would be 6.4 GB or far more, on a 4 GB heap. */
  @Test
  void generatorsHoldOneOutputOfTwoHundredBands() {
    PixelGrid grid =
        new PixelGrid(
            2000, 2000, Georeference.northUp(400_000, 300_000, 1, 1), GeoToolsCrs.of(27700));
    Raster deep =
        Raster.of(
            grid, Collections.nCopies(200, Band.allocate(PixelType.FLOAT64, 2000 * 2000, -1)));
    Settings settings = Settings.current();
    CellGrid cells = new CellGrid.Squares(NationalGrid.BRITISH.level("100m"));
    for (Iterator<?> outputs :
        List.of(
            RasterReshaping.separateBands(deep),
            RasterReshaping.retile(deep, 100, 100),
            RasterReshaping.overlapping(deep, 100, 100, 50),
            RasterReshaping.makeTiles(deep, 32),
            RasterCells.tessellate(OnGrid.BNG, settings, deep, cells, Assignment.CENTROID),
            RasterOutputs.pyramid(
                settings, deep, 19, 21, ImageFormat.PNG, 256, Resampling.NEAR, "0,1"))) {
      assertThat(Stream.generate(outputs::next).limit(5).mapToInt(output -> 1).sum()).isEqualTo(5);
      assertThat(outputs.hasNext()).isTrue();
    }
  }

  @Test
  void theWholeWorldGoesToWebMercator() {
    Raster map =
        raster(
            "gbx_rst_to_webmercator(%s)".formatted(file(Shared.data("etopo20_global_4326.tif"))));
    assertThat(map.georeference().originY()).isCloseTo(20037508.34, within(0.01));
    assertThat(map.width()).isEqualTo(map.height());
    assertThat(Distribution.count(map.band(1))).isEqualTo(map.grid().pixelCount());
  }

  @Test
  void aColourTableReadsTheSameHoweverItIsSaved(@TempDir Path folder) throws IOException {
    for (String text :
        List.of(
            "0 0 0 0\n10 100 200 50\n",
            "\uFEFF# heights\r\n0,0,0,0\r\n\r\n10,\t100, 200 ,50 # top",
            "10\t100\t200\t50\r0\t0\t0\t0",
            "\"0,0\";0;0;0\n10,0;100;200;50\n;;;")) {
      Path table = Files.writeString(folder.resolve("colours.txt"), text);
      assertThat(
              Sql.text(
                  expand("SELECT gbx_rst_avg(gbx_rst_color_relief(Byte[5], '" + table + "'))")))
          .isEqualTo("[50.0, 100.0, 25.0]");
    }
    Path table = Files.writeString(folder.resolve("colours.txt"), "0 0 0 0\n10 red\n");
    assertThat(Sql.error(expand("SELECT gbx_rst_color_relief(Byte[5], '" + table + "')")))
        .contains("line 2");
  }

  @Test
  void theWriterMakesAFileForEachRow(@TempDir Path folder) throws IOException {
    String sample = Shared.project("notebooks/data/jacksboro_dem.tif").toString();
    Dataset<Row> windows =
        Sql.spark().read().format("gtiff_gbx").option("tileSize", 250).load(sample);
    String out = folder.resolve("out").toString();
    Function<String, org.apache.spark.sql.DataFrameWriter<Row>> named =
        name ->
            windows
                .selectExpr("tile", name + " AS name")
                .write()
                .format("gtiff_gbx")
                .option("nameCol", "name");
    named.apply("concat('dem é ', tile_x, tile_y)").save(out);
    assertThat(Sql.error(() -> named.apply("'same'").mode("overwrite").save(out)))
        .contains("two rasters would be named same.tif");
    assertThat(Sql.error(() -> named.apply("'../up'").mode("overwrite").save(out)))
        .contains("is not a file name");
    assertThat(Sql.error(() -> named.apply("'x'").save(out))).contains("already exists");
    assertThat(new File(out).list())
        .containsExactlyInAnyOrder("dem é 00.tif", "dem é 01.tif", "dem é 10.tif", "dem é 11.tif");
    Raster bySedona =
        raster("(SELECT gbx_rst_merge_agg(RS_FromGeoTiff(content)) FROM binaryFile.`" + out + "`)");
    assertThat(RasterSql.shareDiffering(bySedona, raster(file(Path.of(sample))), 0)).isZero();
    windows.write().format("gtiff_gbx").mode("append").save(out);
    assertThat(new File(out).list()).hasSize(8);
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void anInfinitePixelDoesNotFlattenAScale() {
    String raster = band("Float32", 4, "1, 2, 3, double('inf'), 1, 2, 3, 3");
    assertThat(Sql.rows("SELECT gbx_rst_histogram(" + raster + ", 2).band_1").get(0).getList(0))
        .containsExactly(2L, 5L);
    assertThat(RasterSql.value("size(gbx_rst_contour(" + raster + ", array(), 1))")).isEqualTo(2);
    Stretch stretch = Stretch.of(RasterSql.raster(raster));
    assertThat(List.of(stretch.lows()[0], stretch.highs()[0])).containsExactly(1.0, 3.0);
  }
}
