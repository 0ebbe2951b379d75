package io.github.sedonagbx.bench;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.catalog.FunctionCase;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.Rasters;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.locationtech.jts.geom.Geometry;

/** Checks that Sedona's call in a benchmark case gives the answer that ours does. */
final class SedonaAnswers {
  private static final double ROUNDING = 1e-9;

  /** SQL that brings each side's result columns, a, b and c, to the same form. */
  private record Forms(String ours, String sedonas, double tolerance) {
    Forms(String ours, String sedonas) {
      this(ours, sedonas, ROUNDING);
    }
  }

  private SedonaAnswers() {}

  /** Prints a difference as a failed query is printed. */
  static void compare(SparkSession spark, FunctionCase one) {
    Forms forms = forms(one.function().name().replace("gbx_rst_", ""));
    double[] ours = totals(spark.sql(one.query(1)), forms.ours);
    double[] sedonas = totals(spark.sql(one.select(one.peer(), 1)), forms.sedonas);
    if (ours.length != sedonas.length
        || !IntStream.range(0, ours.length)
            .allMatch(i -> Math.abs(ours[i] - sedonas[i]) <= forms.tolerance * Math.abs(ours[i]))) {
      System.err.println(
          one.query(1) + ": " + Arrays.toString(ours) + ", Sedona " + Arrays.toString(sedonas));
    }
  }

  private static Forms forms(String name) {
    return switch (name) {
      case "georeference" ->
          new Forms(
              "a.scaleX, a.skewY, a.skewX, a.scaleY, a.upperLeftX, a.upperLeftY",
              "regexp_extract_all(a, '[-0-9.]+', 0)");
      case "metadata" ->
          new Forms(
              "a.upperLeftX, a.scaleY, a.width, a.height, a.srid, a.numBands",
              "a.upperLeftX, a.scaleY, a.gridWidth, a.gridHeight, a.srid, a.numSampleDimensions");
      // Sedona counts the 30 m pixels from 1, and gives their corners.
      case "rastertoworldcoord" -> new Forms("a", "ST_X(a) + 45, ST_Y(a) - 45");
      case "rastertoworldcoordx" -> new Forms("a", "a + 45");
      case "rastertoworldcoordy" -> new Forms("a", "a - 45");
      case "worldtorastercoord" -> new Forms("a", "ST_X(a) - 1, ST_Y(a) - 1");
      case "worldtorastercoordx", "worldtorastercoordy" -> new Forms("a", "a - 1");
      case "sample" -> new Forms("a[0]", "a");
      case "avg" -> new Forms("a", "a.mean, b.mean, c.mean");
      case "min", "max" -> new Forms("a", "a.%s, b.%<s, c.%<s".formatted(name));
      case "summary" ->
          new Forms(
              "from_json(a, 'bands ARRAY<STRUCT<mean: DOUBLE, stddev: DOUBLE>>')",
              "a.mean, a.stddev, b.mean, b.stddev, c.mean, c.stddev");
      case "retile" -> new Forms("a", "c");
      case "asformat" -> new Forms("RS_FromGeoTiff(a)", "RS_FromGeoTiff(a)");
      // Sedona's background is 0, and not NoData.
      case "rasterize" -> new Forms("RS_Count(a, 1)", "RS_SummaryStats(a, 'sum')");
      // The two differ on pixels at the cutline, and on centres that fall between two pixels.
      case "clip" ->
          new Forms("RS_Count(a, 1), gbx_rst_avg(a)[0]", "RS_Count(a, 1), gbx_rst_avg(a)[0]", 0.01);
      case "resample_to_res", "resample_to_size" -> new Forms("a", "a", 0.001);
      default -> new Forms("*", "*");
    };
  }

  /** Adds up each number over the rows, whose order may differ. */
  private static double[] totals(Dataset<Row> results, String form) {
    String[] names = Arrays.copyOf(new String[] {"a", "b", "c"}, results.columns().length);
    return results.toDF(names).selectExpr("struct(" + form + ")").collectAsList().stream()
        .map(row -> numbers(row).toArray())
        .reduce((a, b) -> IntStream.range(0, a.length).mapToDouble(i -> a[i] + b[i]).toArray())
        .orElseThrow();
  }

  private static DoubleStream numbers(Object value) {
    if (value instanceof Number || value instanceof String) {
      return DoubleStream.of(Double.parseDouble(value.toString()));
    } else if (value instanceof Row row) {
      return IntStream.range(0, row.length())
          .mapToObj(
              i ->
                  requireNonNull(
                      row.get(i) instanceof scala.collection.Seq ? row.getList(i) : row.get(i)))
          .flatMapToDouble(SedonaAnswers::numbers);
    } else if (value instanceof List<?> list) {
      return list.stream().flatMapToDouble(SedonaAnswers::numbers);
    } else if (value instanceof Geometry shape) {
      return DoubleStream.of(shape.getArea(), shape.getLength(), shape.getCentroid().getX());
    }
    Raster raster = Rasters.read(value);
    return DoubleStream.concat(
        DoubleStream.of(raster.width(), raster.height(), raster.crs().srid()),
        raster.bands().stream()
            .flatMapToDouble(
                band ->
                    DoubleStream.of((double) Distribution.count(band), Distribution.mean(band))));
  }
}
