package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.DEM;
import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.METHOD;
import static io.github.sedonagbx.catalog.raster.Help.TILE;
import static io.github.sedonagbx.catalog.raster.RasterArguments.bytes;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.io.AsciiGridWriter;
import io.github.sedonagbx.io.tiff.Compression;
import io.github.sedonagbx.io.tiff.GeoTiffWriter;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.raster.Footprint;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.image.ImageFormat;
import io.github.sedonagbx.raster.image.MapSheet;
import io.github.sedonagbx.raster.image.Picture;
import io.github.sedonagbx.raster.image.Stretch;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/** Rasters as files and as map tiles. */
@Family("Raster files")
public final class RasterOutputs {
  private static final String OVERVIEWS =
      "nearest, average, gauss, cubic, cubicspline, lanczos, bilinear or mode.";
  private static final String FORMAT = "'PNG' (RGBA) or 'JPEG' (RGB).";
  private static final String SIZE = "A tile's side in pixels, up to 4096.";
  private static final String RESCALE =
      "'auto' leaves Byte alone and stretches other types over each band's range; 'min,max' gives"
          + " the range, as neighbouring rasters need; 'none' does not stretch.";
  private static final String RENDERING =
      "One band is grey, two grey and alpha, three RGB and four RGBA; of more, the first three are"
          + " shown. NoData is clear.";

  private RasterOutputs() {}

  /** The formats that can be written. */
  public enum Format {
    GTIFF,
    COG,
    PNG,
    AAIGRID
  }

  /** The methods for overviews, by gdaladdo's names. */
  public enum Overview {
    NEAREST,
    NEAR,
    AVERAGE,
    GAUSS,
    CUBIC,
    CUBICSPLINE,
    LANCZOS,
    BILINEAR,
    MODE;

    /**
     * At a reduction by 2, the bilinear kernel is the binomial 1 3 3 1 that stands for a Gaussian.
     */
    Resampling method() {
      return this == NEAREST
          ? Resampling.NEAR
          : this == GAUSS ? Resampling.BILINEAR : Resampling.valueOf(name());
    }
  }

  public record MapTile(int z, int x, int y, byte[] bytes) {}

  @SqlFunction(
      name = "gbx_rst_asformat",
      summary = "Encodes a raster as a file's bytes.",
      details = "A PNG is drawn as `gbx_rst_tilexyz` draws, and has no georeference.")
  @Example(
      sql =
          "SELECT gbx_rst_avg(gbx_rst_fromcontent(gbx_rst_asformat(r, 'AAIGrid'), 'AAIGrid'))"
              + FROM_NINE,
      result = "[5.0]")
  public static byte[] asFormat(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("'GTiff', 'COG', 'PNG' or 'AAIGrid'.") Format newFormat) {
    return switch (newFormat) {
      case GTIFF -> GeoTiffWriter.standard(bytes(settings)).plain(tile);
      case COG -> cog(settings, tile, Compression.DEFLATE, 512, Overview.AVERAGE);
      case AAIGRID -> AsciiGridWriter.write(tile, bytes(settings));
      case PNG -> {
        tile.checkResult(PixelType.BYTE, 4, bytes(settings));
        Picture picture = Picture.clear(tile.width(), tile.height());
        picture.underpaint(tile, Stretch.of(tile), 0, 0);
        yield ImageFormat.PNG.encode(picture);
      }
    };
  }

  @SqlFunction(
      name = "gbx_rst_cog_convert",
      summary =
          "Encodes a Cloud Optimized GeoTIFF, with overviews halved until one block holds one.")
  @Example(
      sql =
          "SELECT gbx_rst_max(gbx_rst_fromcontent(gbx_rst_cog_convert(" + DEM + ", 'ZSTD', 128)))",
      result = "[1076.0]")
  public static byte[] cog(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(value = "DEFLATE, ZSTD, LZW or NONE.", orElse = "'DEFLATE'") Compression compression,
      @Arg(value = "The side of the internal tiles, a multiple of 16.", orElse = "512")
          int blocksize,
      @Arg(value = OVERVIEWS, orElse = "'AVERAGE'") Overview overviewResampling) {
    return new GeoTiffWriter(compression, blocksize, bytes(settings))
        .cloudOptimised(tile, overviewResampling.method());
  }

  @SqlFunction(
      name = "gbx_rst_buildoverviews",
      summary = "Encodes a GeoTIFF with internal overviews.")
  @Example(
      sql = "SELECT gbx_rst_format(gbx_rst_buildoverviews(" + DEM + ", array(2, 4)))",
      result = "GTiff")
  public static byte[] overviews(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("The factors of reduction.") int[] levels,
      @Arg(value = OVERVIEWS, orElse = "'average'") Overview resampling) {
    return GeoTiffWriter.standard(bytes(settings)).withOverviews(tile, levels, resampling.method());
  }

  @SqlFunction(
      name = "gbx_rst_tilexyz",
      summary =
          "Draws one Web Mercator tile from a raster in any CRS. A tile off the raster is clear.",
      details = RENDERING)
  @Example(sql = "SELECT gbx_rst_format(gbx_rst_tilexyz(" + DEM + ", 8, 68, 99))", result = "PNG")
  public static byte[] tileXyz(
      @Arg(TILE) Raster tile,
      @Arg("The zoom.") int z,
      @Arg("The column, from the west.") int x,
      @Arg("The row, from the north.") int y,
      @Arg(value = FORMAT, orElse = "'PNG'") ImageFormat format,
      @Arg(value = SIZE, orElse = "256") int size,
      @Arg(value = METHOD, orElse = "'bilinear'") Resampling resampling,
      @Arg(value = RESCALE, orElse = "'auto'") String rescale) {
    Tile.checked(z, x, y);
    return renderer(tile, footprint(tile), format, resampling, rescale)
        .apply(new MapSheet(z, x, y, MapSheet.checkSize(size)))
        .bytes();
  }

  @SqlFunction(
      name = "gbx_rst_xyzpyramid",
      summary =
          "Draws every Web Mercator tile that meets a raster's bounds, at each of some zooms.",
      details = RENDERING)
  @Example(
      sql = "SELECT z, x, y FROM gbx_rst_xyzpyramid(" + DEM + ", 3, 4)",
      result = "3 | 2 | 3\n4 | 4 | 6")
  public static Iterator<MapTile> pyramid(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("The lowest zoom.") int minZ,
      @Arg("The highest zoom.") int maxZ,
      @Arg(value = FORMAT, orElse = "'PNG'") ImageFormat format,
      @Arg(value = SIZE, orElse = "256") int size,
      @Arg(value = METHOD, orElse = "'bilinear'") Resampling resampling,
      @Arg(value = RESCALE, orElse = "'auto'") String rescale) {
    MapSheet.checkZooms(minZ, maxZ);
    MapSheet.checkSize(size);
    Envelope footprint = footprint(tile);
    settings
        .limit(Setting.MAX_PYRAMID_TILES)
        .check(
            IntStream.rangeClosed(minZ, maxZ)
                .mapToDouble(z -> MapSheet.countOver(footprint, z))
                .sum(),
            "map tiles",
            "Lower max_z");
    return Lazy.map(
        Lazy.flatMap(
            IntStream.rangeClosed(minZ, maxZ).iterator(), z -> MapSheet.over(footprint, z, size)),
        renderer(tile, footprint, format, resampling, rescale));
  }

  private static Envelope footprint(Raster tile) {
    return Footprint.inMercator(Footprint.inDegrees(tile.grid()));
  }

  private static Function<MapSheet, MapTile> renderer(
      Raster tile, Envelope footprint, ImageFormat format, Resampling method, String rescale) {
    Stretch given = Stretch.parse(rescale);
    Stretch stretch = given != null ? given : Stretch.of(tile);
    return sheet -> {
      Picture picture =
          sheet.draw(
              Picture.clear(sheet.size(), sheet.size()),
              tile,
              footprint,
              stretch,
              method,
              GeoToolsCrs.of(Crs.WEB_MERCATOR));
      return new MapTile(sheet.z(), sheet.x(), sheet.y(), format.encode(picture));
    };
  }
}
