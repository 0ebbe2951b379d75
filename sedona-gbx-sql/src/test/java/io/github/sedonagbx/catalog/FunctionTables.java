package io.github.sedonagbx.catalog;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.Rasters;
import io.github.sedonagbx.testing.Shared;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The input of the benchmark of every function. A size of 10 is ten times the rows of points,
 * probes and samples, and ten times the vertices, cells or pixels in each row of the other tables.
 */
public final class FunctionTables {
  private static final int POINTS = 30_000;
  private static final int SURVEYED = 4_000;
  private static final int VERTICES = 500;
  private static final int SIDE = 256;

  private FunctionTables() {}

  /** Fills in the words that the cases share. */
  static String expand(String sql) {
    return sql.replace("CUSTOM", "gbx_custom_grid(0, 400000, 0, 400000, 2, 1000, 1000)")
        .replace("BOX", "150000, 150000, 250000, 250000, 256, 256")
        .replace("notebooks/", Shared.project("notebooks") + "/");
  }

  /** Registers the views of a size, and returns their names. */
  public static List<String> create(SparkSession spark, int size) {
    List<String> names = new ArrayList<>();
    BiConsumer<String, String> view =
        (name, sql) -> {
          spark
              .sql(expand(sql).replace("_N", "_" + size))
              .createOrReplaceTempView(name + "_" + size);
          names.add(name + "_" + size);
        };
    view.accept(
        "points",
        """
        SELECT *, ST_Point(x, y) point, ST_PointZ(x, y, sin(x / 999)) height, ST_Point(lon, lat) place,
          gbx_bng_eastnorthasbng(x, y, '100m') bng, gbx_bng_eastnorthasbng(y, x, '100m') bng_other,
          gbx_bng_aslong(bng) bng_long, gbx_irish_pointascell(ST_Point(x, y), '100m') irish,
          gbx_irish_pointascell(ST_Point(y, x), '100m') irish_other, gbx_irish_aslong(irish) irish_long,
          gbx_quadbin_pointascell(lon, lat, 17) quadbin, gbx_quadbin_pointascell(lon + 1, lat, 17) quadbin_other,
          gbx_custom_pointascell(ST_Point(x, y), CUSTOM, 3) custom, ST_H3CellIDs(ST_Point(lon, lat), 9, false)[0] h3
        FROM (SELECT *, x / 1e5 - 72 lon, y / 1e5 - 36 lat
          FROM (SELECT id %% 4 part, int(id %% 1000) column, int(id div 1000) row,
            150000 + 1e5 * pow(rand(1), 2) x, 150000 + 1e5 * rand(2) y FROM range(0, %s, 1, 2)))
        """
            .formatted(POINTS * size));
    view.accept(
        "shapes",
        """
        SELECT id, id %% 4 part, shape, region, gbx_quadbin_polyfill(region, 17) quadbins,
          named_struct('type_id', 3, 'srid', 0, 'boundary', array(ring), 'holes', array(array(array()))) legacy
        FROM (SELECT *, ST_Translate(ST_Scale(shape, 1e-5, 1e-5), -9, 53) region
          FROM (SELECT *, ST_MakePolygon(ST_AddPoint(line, ST_StartPoint(line))) shape
            FROM (SELECT *, ST_MakeLine(transform(ring, p -> ST_Point(p[0], p[1]))) line
              FROM (SELECT id, transform(transform(sequence(1, %1$s), i -> 2 * pi() * i / %1$s), a -> array(
                  170000 + 4000 * id + %2$s * cos(a) * (3 + sin(7 * a + id) + sin(a * %1$s / 9) / 9),
                  200000 + %2$s * sin(a) * (3 + sin(7 * a + id) + sin(a * %1$s / 9) / 9))) ring
                FROM range(0, 16, 1, 2)))))
        """
            .formatted(VERTICES * size, 600 * Math.sqrt(size)));
    view.accept("cells", "SELECT id part, explode(quadbins) quadbin FROM shapes_N");
    view.accept(
        "tiles",
        "SELECT t.* FROM shapes_N, LATERAL gbx_st_asmvt_pyramid(region, named_struct('id', id), 14,"
            + " 16) t");
    view.accept(
        "chips",
        """
        SELECT bng part, (bng, false, a) bng, (bng, false, b) bng_other, (irish, false, a) irish,
          (irish, false, b) irish_other, (false, bng, ST_AsBinary(a)) mosaic, (false, bng, ST_AsBinary(b)) mosaic_other
        FROM (SELECT bng, irish, ST_Buffer(ST_Translate(ST_SetSRID(gbx_bng_centroid(bng), 0), row % 9, 0), 30, false, 'quad_segs=3') a,
            ST_Buffer(ST_Translate(ST_SetSRID(gbx_bng_centroid(bng), 0), 9, 9), 30, false, 'quad_segs=3') b
          FROM points_N WHERE column < 50)
        """);
    view.accept(
        "probes",
        """
        SELECT chip, ST_Translate(gbx_bng_centroid(cellid), step, step) point
        FROM shapes_1, LATERAL gbx_bng_joinchips(shape, '500m'),
          LATERAL explode(transform(sequence(-20 * %1$s, 20 * %1$s), i -> i / %1$s)) steps(step)
        """
            .formatted(size));
    view.accept(
        "surveys",
        """
        SELECT collect_list(height) heights, collect_list(x) values,
          array('LINESTRING Z (160000 160000 3, 200000 190000 4, 240000 230000 2)') ridges
        FROM points_N WHERE column < %s GROUP BY part
        """
            .formatted(4 * 1000 * SURVEYED / POINTS));
    spark
        .createDataFrame(
            IntStream.range(0, 4)
                .mapToObj(id -> RowFactory.create(id, scene(size, id), scene(size, id + 4)))
                .toList(),
            new StructType()
                .add("id", DataTypes.IntegerType)
                .add("tile", Rasters.type())
                .add("other", Rasters.type()))
        .repartition(2)
        .createOrReplaceTempView("scenes_" + size);
    view.accept(
        "rasters",
        """
        SELECT *, id % 2 part, ST_Buffer(middle, 12 * gbx_rst_width(tile)) disc,
          gbx_rst_updatetype(gbx_rst_mapalgebra(array(tile), 'floor(A / 500)'), 'Int32') classes
        FROM (SELECT *, ST_Centroid(gbx_rst_boundingbox(tile)) middle FROM scenes_N)
        """);
    view.accept(
        "windows",
        """
        SELECT tile, ST_Centroid(gbx_rst_boundingbox(tile)) middle
        FROM (SELECT w.tile FROM (SELECT tile scene, explode(sequence(1, 8)) FROM scenes_N),
          LATERAL gbx_rst_retile(scene, 128, 128) w)
        """);
    view.accept("files", "SELECT gbx_rst_asformat(other, 'GTiff') content FROM rasters_N");
    view.accept(
        "samples",
        """
        SELECT 'notebooks/data/jacksboro_dem.tif' path, content netcdf
        FROM range(0, %s, 1, 2), binaryFile.`notebooks/data/jacksboro_summit.nc`
        """
            .formatted(40 * size));
    return names;
  }

  /**
   * Three UInt16 bands in UTM, on both national grids, with a lake of NoData in every 100 pixels.
   */
  private static Object scene(int size, int seed) {
    int side = (int) (SIDE * Math.sqrt(size));
    SplittableRandom random = new SplittableRandom(seed);
    List<Band> bands = new ArrayList<>();
    while (bands.size() < 3) {
      Band band = Band.allocate(PixelType.UINT16, side * side, 0);
      for (int pixel = 0; pixel < band.length(); pixel++) {
        int x = pixel % side;
        int y = pixel / side;
        double height =
            2000 + 900 * Math.sin(x / 31.0 + seed) + 700 * Math.cos(y / 43.0 + bands.size());
        band.set(
            pixel,
            Math.hypot(x % 100 - 70, y % 100 - 70) < 6 ? Double.NaN : height + random.nextInt(20));
      }
      bands.add(band);
    }
    return Rasters.toSedona(
        Raster.of(
            new PixelGrid(
                side,
                side,
                Georeference.northUp(680_000, 6_050_000, 30, 30),
                GeoToolsCrs.of(32629)),
            bands));
  }
}
