package io.github.sedonagbx.jobs.tiling;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.SmallFiles;
import io.github.sedonagbx.sedona.PrjFile;
import io.github.sedonagbx.sedona.ProjJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads GeoJSON, Shapefiles and GeoPackages through Sedona. */
public final class VectorFiles {
  public static final List<String> EXTENSIONS =
      List.of(".geojson", ".geojsonl", ".json", ".jsonl", ".ndjson", ".shp", ".gpkg");

  private VectorFiles() {}

  static Dataset<Row> read(SparkSession spark, List<InputFile> files, @Nullable String table) {
    return files.stream()
        .map(file -> read(spark, file, table))
        .reduce((a, b) -> a.unionByName(b, true))
        .orElseThrow();
  }

  private static Dataset<Row> read(SparkSession spark, InputFile file, @Nullable String table) {
    if (file.isUrl()) {
      throw new BadArgumentException(
          "%s: only GeoParquet is read over HTTP. Download it first.", file);
    } else if (file.length() == 0) {
      throw new BadDataException("%s is empty.", file);
    }
    try {
      if (isShapefile(file)) {
        // Without the .prj, over which Sedona may search for a minute and then find no SRID.
        return spark
            .read()
            .format("shapefile")
            .load(literal(stem(file)) + "{[sS][hH][pPxX],[dD][bB][fF],[cC][pP][gG]}");
      }
      String path = plainPath(spark, file);
      return InputFiles.hasExtension(file.location(), List.of(".gpkg"))
          ? geoPackage(spark, file, path, table)
          : geoJson(spark, file, path);
    } catch (Exception e) { // Scala throws checked exceptions unannounced.
      throw e instanceof GbxException ours ? ours : unreadable(file.toString(), e);
    }
  }

  static GbxException unreadable(String name, Exception failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return new GbxException(name + " cannot be read: " + root.getMessage(), failure);
  }

  private static Dataset<Row> geoPackage(
      SparkSession spark, InputFile file, String path, @Nullable String table) {
    List<String> tables =
        spark
            .read()
            .format("geopackage")
            .option("showMetadata", true)
            .load(path)
            .where("data_type = 'features'")
            .select("table_name")
            .as(Encoders.STRING())
            .collectAsList();
    if (table == null ? tables.size() != 1 : !tables.contains(table)) {
      throw new BadArgumentException(
          "%s has the feature tables %s. Choose one with --table.", file, tables);
    }
    return spark
        .read()
        .format("geopackage")
        .option("tableName", table == null ? tables.get(0) : table)
        .load(path);
  }

  /** One document may be a collection. Any other file has a feature on each line. */
  private static Dataset<Row> geoJson(SparkSession spark, InputFile file, String path) {
    Function<Boolean, DataFrameReader> reader =
        whole ->
            spark.read().format("geojson").option("mode", "FAILFAST").option("multiLine", whole);
    Dataset<Row> features = reader.apply(true).load(path);
    if (has(features, "features")) {
      features = features.select(explode(col("features")).as("feature")).select("feature.*");
    } else if (startsWithWholeLine(spark, path)) {
      features = reader.apply(false).load(path);
    }
    if (!has(features, "geometry")) {
      throw new BadDataException("%s has no GeoJSON features with geometries.", file);
    }
    List<String> properties =
        has(features, "properties")
                && features.schema().apply("properties").dataType() instanceof StructType struct
            ? List.of(struct.fieldNames())
            : List.of();
    List<Column> columns =
        new ArrayList<>(
            List.of(
                col("geometry").as(properties.contains("geometry") ? "__geometry" : "geometry")));
    if (!properties.isEmpty()) {
      columns.add(col("properties.*"));
    }
    if (has(features, "id") && !properties.contains("id")) {
      columns.add(col("id"));
    }
    return features.select(columns.toArray(Column[]::new));
  }

  private static boolean startsWithWholeLine(SparkSession spark, String path) {
    return spark.read().textFile(path).where("trim(value) != ''").first().matches("\\s*\\{.*}\\s*");
  }

  /** Returns the CRS in the .prj files of any Shapefiles, or null. */
  static @Nullable String crs(List<InputFile> files, Configuration conf) throws IOException {
    Map<String, InputFile> found = new LinkedHashMap<>();
    for (InputFile file : files) {
      if (isShapefile(file)) {
        String prj = stem(file) + (file.location().endsWith("P") ? "PRJ" : "prj");
        boolean exists = AtomicOutput.fileSystem(file.path(), conf).exists(SmallFiles.path(prj));
        found.putIfAbsent(
            exists
                ? PrjFile.crs(
                    new String(SmallFiles.read(prj, conf), StandardCharsets.ISO_8859_1).strip(),
                    InputFile.display(prj))
                : ProjJson.LON_LAT,
            file);
      }
    }
    if (found.size() > 1) {
      throw new BadDataException(
          "%s conflict: their CRSs differ.",
          found.values().stream().limit(2).map(InputFile::toString).collect(joining(" and ")));
    }
    return found.keySet().stream().findFirst().orElse(null);
  }

  /** Sedona's readers misread paths with spaces or symbols, so on one machine they get a link. */
  private static String plainPath(SparkSession spark, InputFile file) throws IOException {
    if (!spark.sparkContext().isLocal() || !file.location().matches("(?s)file:.*[^\\w./:-].*")) {
      return literal(file.location());
    }
    Path folder = Files.createTempDirectory("gbx-link");
    folder.toFile().deleteOnExit();
    Path link = folder.resolve("input" + file.location().replaceFirst("(?s).*\\.", "."));
    Files.createSymbolicLink(link, Path.of(file.toString())).toFile().deleteOnExit();
    return link.toUri().toString();
  }

  /** Spark takes every path for a glob. */
  private static String literal(String path) {
    return path.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
  }

  private static boolean isShapefile(InputFile file) {
    return InputFiles.hasExtension(file.location(), List.of(".shp"));
  }

  private static String stem(InputFile shapefile) {
    return shapefile.location().replaceFirst("...$", "");
  }

  private static boolean has(Dataset<Row> table, String column) {
    return List.of(table.columns()).contains(column);
  }
}
