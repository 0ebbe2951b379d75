package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.RasterSql.file;
import static io.github.sedonagbx.catalog.raster.RasterSql.raster;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** We read what GDAL writes, and GDAL reads what we write. */
class GdalFormatsTest extends GdalOracle {
  @ParameterizedTest
  @CsvSource({"COAST, DEFLATE", "NEVIS, ZSTD", "SCENE, LZW", "COVER, NONE"})
  void cogsAreValidAndGdalReadsThemBack(String name, String compression) throws IOException {
    Path cog =
        Files.write(
            folder.resolve(name + "_cog.tif"),
            (byte[])
                RasterSql.value(
                    "gbx_rst_cog_convert(%s, '%s', 64)".formatted(file(input(name)), compression)));
    assertThat(
            RasterSql.shareDiffering(
                raster(file(gdal("gdal_translate IN OUT", cog))), raster(file(input(name))), 0))
        .isZero();
    Raster overview = raster(file(gdal("gdal_translate -ovr 0 IN OUT", cog)));
    Path halved =
        gdal(
            "gdalwarp -r average -te %s -ts %d %d IN OUT"
                .formatted(extent(overview), overview.width(), overview.height()),
            input(name));
    assertThat(RasterSql.shareDiffering(overview, raster(file(halved)), 1)).isZero();
    assertThat(Programs.oracle("rio cogeo validate --strict " + cog))
        .contains("is a valid cloud optimized GeoTIFF");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-ot Float64 -co COMPRESS=LZW -co PREDICTOR=2",
        "-ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3 -co TILED=YES",
        "-co COMPRESS=PACKBITS -co INTERLEAVE=BAND",
        "-co COMPRESS=LZW -co ENDIANNESS=BIG -co PREDICTOR=2",
        "-co PHOTOMETRIC=MINISWHITE -b 1",
        "-scale 0 65535 0 4095 -co NBITS=12",
        "-ot Float32 -scale 0 65535 0 1 -co NBITS=16",
        "-ot UInt32 -co BIGTIFF=YES -co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16 -co"
            + " BLOCKYSIZE=16"
      })
  void readsEveryEncodingAsGdalDoes(String options) throws IOException {
    Path encoded = translate(options, input("SCENE"), "encoded.tif");
    Path plain = translate("-ot Float64 -co NBITS=64", encoded, "plain.tif");
    assertThat(RasterSql.shareDiffering(raster(file(encoded)), raster(file(plain)), 0)).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+proj=utm +zone=17 +datum=WGS84 +units=m",
        "+proj=laea +lat_0=40 +lon_0=-90 +x_0=100 +ellps=GRS80",
        "+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96 +datum=NAD83",
        "+proj=lcc +lat_1=33 +lat_2=45 +lon_0=-97",
        "+proj=sinu +R=6371007.181",
        "+proj=tmerc +lon_0=-80 +k=0.9996 +ellps=intl +towgs84=-87,-98,-121",
        "+proj=merc +lon_0=10",
        "+proj=longlat +datum=WGS84",
        "+proj=aeqd +lat_0=30 +lon_0=-80",
        "+proj=sterea +lat_0=30 +lon_0=-80 +k_0=0.9999"
      })
  void projStringsPlaceARasterWhereGdalFindsIt(String proj) throws IOException {
    String moved = "gbx_rst_transformcrs(%s, '%s')".formatted(file(input("SCENE")), proj);
    Path written =
        Files.write(
            folder.resolve("proj.tif"),
            (byte[]) RasterSql.value("gbx_rst_asformat(" + moved + ", 'GTiff')"));
    Path definition = Files.writeString(folder.resolve("proj.txt"), proj);
    Raster theirs =
        raster(file(gdal("gdalwarp -et 0 -t_srs " + definition + " IN OUT", input("SCENE"))));
    Raster ours = raster(file(written));
    assertThat(ours.georeference().originX())
        .isCloseTo(theirs.georeference().originX(), within(ours.georeference().scaleX() / 100));
    assertThat(ours.georeference().originY())
        .isCloseTo(theirs.georeference().originY(), within(ours.georeference().scaleX() / 100));
    assertThat(ours.crs().isKnown()).isTrue();
    assertThat(Programs.oracle("gdalsrsinfo -o proj4 " + written))
        .contains(proj.contains("utm") ? "+proj=utm" : proj.substring(0, proj.indexOf(' ')));
  }

  private static Path translate(String options, Path input, String name) throws IOException {
    Path output = Files.createTempDirectory(folder, "translated").resolve(name);
    Programs.oracle("gdal_translate " + options + " " + input + " " + output);
    return output;
  }

  private static void assertSameBesideCrs(String ours, String theirs) {
    assertThat(
            RasterSql.shareDiffering(
                raster("gbx_rst_setsrid(" + ours + ", 0)"),
                raster("gbx_rst_setsrid(" + theirs + ", 0)"),
                0))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "COAST, -co FORMAT=NC",
    "COAST, -co FORMAT=NC2 -co WRITE_BOTTOMUP=NO",
    "COVER, -co FORMAT=NC",
    "NEVIS, -co FORMAT=NC4C -co COMPRESS=DEFLATE",
    "VOIDS, -co FORMAT=NC4 -co WRITE_BOTTOMUP=NO -a_scale 0.25 -a_offset -70",
    "SCENE, -co FORMAT=NC4 -b 1",
  })
  void readsNetCdfAsGdalDoes(String name, String options) throws IOException {
    Path written = translate(options, input(name), "grid.nc");
    assertSameBesideCrs(
        "(SELECT gbx_rst_getsubdataset(content, 'Band1') FROM binaryFile.`" + written + "`)",
        file(translate("", written, "plain.tif")));
  }

  @ParameterizedTest
  @CsvSource({
    "COAST, -ot Int16",
    "VOIDS, -ot Int32 -scale 0 1 0 100001",
    "NEVIS, -ot Float64 -scale 0 3 0 1",
    "COVER, -a_nodata none -tr 30 30",
    "COVER, -a_nodata 0 -tr 30 40",
  })
  void readsAsciiGridsAsGdalWritesThem(String name, String options) throws IOException {
    Path plain = translate(options, input(name), "plain.tif");
    assertSameBesideCrs(
        "gbx_rst_fromfile('" + translate("", plain, "grid.asc") + "', 'AAIGrid')", file(plain));
  }

  @ParameterizedTest
  @ValueSource(strings = {"COAST", "NEVIS", "VOIDS"})
  void gdalReadsOurAsciiGrids(String name) throws IOException {
    Path written =
        Files.write(
            folder.resolve(name + ".asc"),
            (byte[]) RasterSql.value("gbx_rst_asformat(" + file(input(name)) + ", 'AAIGrid')"));
    assertSameBesideCrs(file(input(name)), file(translate("", written, "plain.tif")));
  }
}
