package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.RasterSql.file;
import static io.github.sedonagbx.catalog.raster.RasterSql.raster;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.image.MapSheet;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.Rasters;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** The raster functions against GDAL's programs. */
class GdalOracleTest extends GdalOracle {
  private static void compare(
      String name, String call, String command, double tolerance, double share) throws IOException {
    Path input = input(name);
    Raster theirs = raster(file(gdal(command, input)));
    assertThat(
            RasterSql.shareDiffering(
                raster(call.replace("(IN", "(" + file(input))), theirs, tolerance))
        .isLessThanOrEqualTo(share);
  }

  /**
   * Each row gives the tolerance for a pixel, and the share of pixels that may miss it. In VOIDS,
   * 0.27% of pixels have two equally near donors, between which GDAL chooses by rounding. The
   * observer stands in a pit, because GDAL 3.6 lifts the neighbouring pixels to the observer's
   * ground.
   */
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
              COAST | gbx_rst_slope(IN)                   | gdaldem slope IN OUT                     | 1e-4 | 0
              NEVIS | gbx_rst_slope(IN, 'percent')        | gdaldem slope -p IN OUT                  | 1e-3 | 0
              VOIDS | gbx_rst_slope(IN, 'degrees', 111120) | gdaldem slope -s 111120 IN OUT          | 1e-4 | 0
              COAST | gbx_rst_aspect(IN)                  | gdaldem aspect IN OUT                    | 1e-4 | 0
              COAST | gbx_rst_aspect(IN, true)            | gdaldem aspect -trigonometric IN OUT     | 1e-4 | 0
              COAST | gbx_rst_hillshade(IN)               | gdaldem hillshade IN OUT                 | 1    | 0
              NEVIS | gbx_rst_hillshade(IN, 100, 30, 2)   | gdaldem hillshade -az 100 -alt 30 -z 2 IN OUT | 1 | 0
              VOIDS | gbx_rst_tri(IN)                     | gdaldem TRI -alg Riley IN OUT            | 1e-4 | 0
              VOIDS | gbx_rst_tpi(IN)                     | gdaldem TPI IN OUT                       | 1e-4 | 0
              NEVIS | gbx_rst_roughness(IN)               | gdaldem roughness IN OUT                 | 1e-4 | 0
              SCENE | gbx_rst_ndvi(IN, 3, 4)              | gdal_calc.py -A IN --A_band 4 -B IN --B_band 3 --calc (1.0*A-B)/(1.0*A+B) --type Float32 --NoDataValue -9999 --outfile OUT | 1e-7 | 0
              COVER | gbx_rst_transform(IN, 4326)         | gdalwarp -et 0 -t_srs EPSG:4326 IN OUT   | 0    | 1e-4
              SCENE | gbx_rst_transform(IN, 5070)         | gdalwarp -et 0 -t_srs EPSG:5070 IN OUT   | 0    | 1e-3
              VOIDS | gbx_rst_transform(IN, 32631)        | gdalwarp -et 0 -t_srs EPSG:32631 IN OUT  | 0    | 1e-4
              SCENE | gbx_rst_to_webmercator(IN)          | gdalwarp -et 0 -r bilinear -wo XSCALE=1 -wo YSCALE=1 -t_srs EPSG:3857 IN OUT | 2 | 1e-3
              SCENE | gbx_rst_to_webmercator(IN, 'cubicspline') | gdalwarp -et 0 -r cubicspline -wo XSCALE=1 -wo YSCALE=1 -t_srs EPSG:3857 IN OUT | 2 | 1e-2
              NEVIS | gbx_rst_resample_to_res(IN, 120, 75, 'average') | gdalwarp -r average -tr 120 75 IN OUT | 1e-3 | 0
              VOIDS | gbx_rst_fillnodata(IN)              | gdal_fillnodata.py -md 100 IN OUT        | 1    | 2.7e-3
          COVER | gbx_rst_proximity(IN, '11,21', 'PIXEL') | gdal_proximity.py -values 11,21 IN OUT | 1e-4 | 1e-2
              NEVIS | gbx_rst_viewshed(IN, ST_Point(212025, 774775), 900) | gdal_viewshed -ox 212025 -oy 774775 -oz 900 -tz 1.6 -cc 0.85714 IN OUT | 0 | 1e-4
          """)
  void agreesWithGdal(String name, String call, String command, double tolerance, double share)
      throws IOException {
    compare(name, call, command, tolerance, share);
  }

  /**
   * Cubic and Lanczos may differ within their reach of an edge or gap, where GDAL changes kernel.
   * Two of its reductions stray from their kernels, so they are compared where they do not: Lanczos
   * is off centre in GDAL 3.6, and by whole factors in rasterio's later GDAL too; the B-spline runs
   * past its support unless the factor is whole.
   */
  @ParameterizedTest
  @EnumSource(Resampling.class)
  void resamplesAsGdalwarpDoes(Resampling method) throws IOException {
    String name = method.name().toLowerCase(Locale.ROOT);
    double rim = method == Resampling.CUBIC || method == Resampling.LANCZOS ? 0.03 : 0;
    String call = "gbx_rst_resample_to_size(IN, %d, %d, '" + name + "')";
    String command =
        method == Resampling.LANCZOS
            ? "rio warp IN OUT --resampling lanczos --dimensions %d %d"
            : "gdalwarp -r " + name + " -ts %d %d IN OUT";
    if (method != Resampling.CUBICSPLINE) {
      compare("NEVIS", call.formatted(197, 151), command.formatted(197, 151), 1e-3, rim);
    }
    compare("VOIDS", call.formatted(713, 541), command.formatted(713, 541), 1, rim);
    if (method != Resampling.LANCZOS) {
      compare("COAST", call.formatted(200, 100), command.formatted(200, 100), 1, rim);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void clipsAndRasterizesAsGdalDoes(boolean allTouched) throws IOException {
    String wkt =
        "POLYGON ((210013 770007, 221031 762011, 226049 778023, 216011 773017, 211007 780041,"
            + " 210013 770007), (213001 770003, 219007 767009, 217003 771001, 213001 770003))";
    Path csv = Files.writeString(folder.resolve("area.csv"), "id,WKT\n1,\"" + wkt + "\"\n");
    Raster clipped =
        raster("gbx_rst_clip(%s, '%s', %s)".formatted(file(input("NEVIS")), wkt, allTouched));
    String canvas = extent(clipped);
    assertThat(canvas).isEqualTo("210000.0 764000.0 224000.0 780050.0");
    Path cut =
        gdal(
            "gdalwarp -cutline %s -wo CUTLINE_ALL_TOUCHED=%s -te %s -tr 50 50 IN OUT"
                .formatted(csv, allTouched, canvas),
            input("NEVIS"));
    assertThat(RasterSql.shareDiffering(clipped, raster(file(cut)), 0)).isZero();
    Path burnt =
        gdal(
            "gdal_rasterize -burn 7 -init -9999 -a_nodata -9999 -a_srs EPSG:27700 -te "
                + canvas
                + " -ts 300 200 IN OUT",
            csv);
    assertThat(
            RasterSql.shareDiffering(
                raster(
                    "gbx_rst_rasterize('%s', 7, %s, 300, 200, 27700)"
                        .formatted(wkt, canvas.replace(' ', ','))),
                raster(file(burnt)),
                0))
        .isZero();
  }

  @Test
  void coloursAsGdaldemDoes() throws IOException {
    Path table = Shared.project("notebooks/data/terrain_colours.txt");
    Path coloured = gdal("gdaldem color-relief -alpha IN " + table + " OUT", input("COAST"));
    Raster theirs =
        Rasters.read(
            Sql.rows("SELECT RS_FromGeoTiff(content) FROM binaryFile.`" + coloured + "`")
                .get(0)
                .get(0));
    assertThat(
            RasterSql.shareDiffering(
                raster("gbx_rst_color_relief(%s, '%s')".formatted(file(input("COAST")), table)),
                theirs,
                1))
        .isZero();
  }

  private static Dataset<Row> vectors(String command, Path input) throws IOException {
    Path output = Files.createTempDirectory(folder, "ogr").resolve("out.gpkg");
    Programs.oracle(fill(command, input, output));
    Programs.oracle("ogr2ogr -lco GEOMETRY=AS_WKT " + output + ".csv " + output);
    return Sql.spark()
        .read()
        .option("header", true)
        .csv(output + ".csv")
        .selectExpr("double(v) AS value", "ST_GeomFromWKT(WKT) AS geom");
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 8})
  void polygonizesAsGdalDoes(int connectedness) throws IOException {
    Function<Dataset<Row>, String> regions =
        rows ->
            Sql.text(
                rows.selectExpr(
                        "value",
                        "round(ST_Area(geom)) a",
                        "round(ST_XMin(geom), 2) x",
                        "round(ST_YMax(geom), 2) y")
                    .orderBy("value", "a", "x", "y"));
    Dataset<Row> ours =
        Sql.spark()
            .sql(
                "SELECT gbx_rst_polygonize(%s, 1, %d)"
                    .formatted(file(input("COVER")), connectedness));
    assertThat(regions.apply(ours))
        .isEqualTo(
            regions.apply(
                vectors(
                    "gdal_polygonize.py " + (connectedness == 8 ? "-8" : "") + " IN OUT out v",
                    input("COVER"))));
    assertThat(ours.where("NOT ST_IsValid(geom) OR ST_SRID(geom) != 26912").count()).isZero();
  }

  /**
   * Every crossing of a level is the same to a millimetre. GDAL also draws on through the outer
   * half pixel, and settles saddles otherwise, so the lines through those points can differ.
   */
  @Test
  void contoursAsGdalDoes() throws IOException {
    Envelope centres = raster(file(input("NEVIS"))).grid().envelope();
    centres.expandBy(-24.9);
    Function<Dataset<Row>, List<Coordinate>> crossings =
        rows ->
            rows.collectAsList().stream()
                .flatMap(
                    row ->
                        Stream.of(row.<Geometry>getAs("geom").getCoordinates())
                            .map(c -> new Coordinate(c.x, c.y, row.<Double>getAs("value"))))
                .filter(centres::contains)
                .distinct()
                .toList();
    List<Coordinate> ours =
        crossings.apply(
            Sql.spark()
                .sql(
                    "SELECT inline(gbx_rst_contour(%s, array(), 100, 0.25))"
                        .formatted(file(input("NEVIS")))));
    List<Coordinate> theirs =
        crossings.apply(vectors("gdal_contour -a v -i 100 -off 0.25 IN OUT", input("NEVIS")));
    var index = new org.locationtech.jts.index.strtree.STRtree();
    ours.forEach(
        c -> index.insert(new Envelope(c.x - 1e-3, c.x + 1e-3, c.y - 1e-3, c.y + 1e-3), c.z));
    assertThat(ours.size()).isEqualTo(theirs.size());
    assertThat(theirs.stream().filter(c -> !index.query(new Envelope(c)).contains(c.z)).count())
        .isZero();
  }

  @Test
  void gridsPointsAsGdalDoes() throws IOException {
    SplittableRandom random = new SplittableRandom(5);
    List<String> points =
        Stream.generate(
                () ->
                    "POINT Z (%s %s %s)"
                        .formatted(
                            random.nextDouble(100), random.nextDouble(80), random.nextDouble(9)))
            .limit(400)
            .toList();
    Path csv =
        Files.writeString(
            folder.resolve("points.csv"),
            points.stream().map(p -> "1," + p + "\n").collect(joining("", "id,WKT\n", "")));
    Path grid =
        gdal(
            "gdal_grid -a invdistnn:power=3:radius=1000:max_points=7 -a_srs EPSG:27700 -txe 0 100"
                + " -tye 80 0 -outsize 90 70 IN OUT",
            csv);
    String sql =
        "(SELECT gbx_rst_gridfrompoints_agg(WKT, ST_Z(ST_GeomFromWKT(WKT)), 0, 0, 100, 80, 90, 70,"
            + " 27700, 3, 7) FROM (SELECT /*+ REPARTITION(3) */ _c1 AS WKT FROM csv.`%s` WHERE _c0"
            + " = '1'))";
    assertThat(RasterSql.shareDiffering(raster(sql.formatted(csv)), raster(file(grid)), 1e-9))
        .isZero();
  }

  @Test
  void mapTilesShowWhatGdalwarpDoes() throws IOException {
    Envelope box = new MapSheet(12, 1991, 1258, 256).grid(GeoToolsCrs.of(3857)).envelope();
    Path utm = gdal("gdalwarp -t_srs EPSG:32630 IN OUT", input("NEVIS"));
    Raster theirs =
        raster(
            file(
                gdal(
                    "gdalwarp -et 0 -r bilinear -t_srs EPSG:3857 -ts 256 256 -te %s %s %s %s IN OUT"
                        .formatted(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()),
                    utm)));
    var image =
        javax.imageio.ImageIO.read(
            new ByteArrayInputStream(
                (byte[])
                    RasterSql.value(
                        "gbx_rst_tilexyz(%s, 12, 1991, 1258, rescale => '0,1275')"
                            .formatted(file(utm)))));
    for (int pixel = 0; pixel < 256 * 256; pixel += 7) {
      assertThat((double) (image.getRGB(pixel % 256, pixel / 256) & 255))
          .isCloseTo(Math.min(255, theirs.band(1).get(pixel) / 5), within(0.51));
    }
  }
}
