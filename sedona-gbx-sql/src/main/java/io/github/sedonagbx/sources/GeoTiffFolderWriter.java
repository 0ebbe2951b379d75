package io.github.sedonagbx.sources;

import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.tiff.GeoTiffWriter;
import io.github.sedonagbx.sedona.Rasters;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gtiff_gbx} writer: one GeoTIFF for each row. Each task attempt writes to a folder of
 * its own, and only the files of those that finished are moved into place.
 */
final class GeoTiffFolderWriter {
  private GeoTiffFolderWriter() {}

  static void write(Dataset<Row> rows, SaveMode mode, GeoTiffOptions options) throws IOException {
    Configuration conf = options.hadoopConf(rows.sparkSession());
    Path target = new Path(options.outputPath());
    FileSystem files = AtomicOutput.fileSystem(target, conf);
    if (mode == SaveMode.Ignore && files.exists(target)) {
      return;
    }
    boolean adding = mode == SaveMode.Append && files.exists(target);
    String nameColumn = options.given().get("nameCol");
    Column name =
        nameColumn == null ? org.apache.spark.sql.functions.lit(null) : rows.col(nameColumn);
    try (AtomicOutput output =
        new AtomicOutput(
            target.toString(),
            AtomicOutput.Kind.FOLDER,
            conf,
            adding || mode == SaveMode.Overwrite)) {
      Task task =
          new Task(
              output.scratch("attempts").toString(),
              nameColumn != null,
              UUID.randomUUID().toString(),
              "." + options.given().getOrDefault("ext", "tif").replaceFirst("^\\.", ""),
              options.writer(Settings.of(rows.sparkSession())),
              new SerializableConfiguration(conf));
      List<String> written =
          output
              .shareWith(rows.sparkSession().sparkContext())
              .checkingEachTask(rows.select(rasterColumn(rows), name.cast("string")))
              .mapPartitions(task, Encoders.STRING())
              .collectAsList();
      Path folder = adding ? output.target() : output.staged();
      Map<Path, Path> moves = new LinkedHashMap<>();
      for (String file : written) {
        Path to = new Path(folder, new Path(file).getName());
        if (moves.put(to, new Path(file)) != null || (adding && files.exists(to))) {
          throw new GbxException(
              "gtiff_gbx: two rasters would be named "
                  + to.getName()
                  + ". Give each its own name in nameCol.");
        }
      }
      files.mkdirs(folder);
      for (Map.Entry<Path, Path> move : moves.entrySet()) {
        if (!files.rename(move.getValue(), move.getKey())) {
          throw new GbxException(
              "gtiff_gbx: cannot move " + move.getKey().getName() + " into place.");
        }
      }
      if (!adding) {
        output.commit();
      }
    }
  }

  private static Column rasterColumn(Dataset<Row> rows) {
    List<String> rasters =
        Stream.of(rows.schema().fields())
            .filter(field -> Rasters.isRaster(field.dataType()))
            .map(StructField::name)
            .toList();
    if (rasters.size() != 1 && !rasters.contains("tile")) {
      throw new BadArgumentException(
          "gtiff_gbx: there must be one RASTER column, or one named tile, but there are %s.",
          rasters);
    }
    return rows.col("`" + (rasters.size() == 1 ? rasters.get(0) : "tile").replace("`", "``") + "`");
  }

  private record Task(
      String attempts,
      boolean named,
      String run,
      String extension,
      GeoTiffWriter writer,
      SerializableConfiguration conf)
      implements MapPartitionsFunction<Row, String> {
    @Override
    public Iterator<String> call(Iterator<Row> rows) throws IOException {
      TaskContext task = TaskContext.get();
      Path folder = new Path(attempts, Long.toString(task.taskAttemptId()));
      FileSystem files = AtomicOutput.fileSystem(folder, conf.value());
      List<String> written = new ArrayList<>();
      while (rows.hasNext()) {
        Row row = rows.next();
        if (!row.isNullAt(0)) {
          String name =
              named
                  ? checked(row.getString(1))
                  : String.format(
                      Locale.ROOT, "part-%05d-%05d-%s", task.partitionId(), written.size(), run);
          Path file = new Path(folder, name.endsWith(extension) ? name : name + extension);
          try (OutputStream out = files.create(file, true)) {
            out.write(writer.plain(Rasters.read(row.get(0))));
          }
          written.add(file.toString());
        }
      }
      return written.iterator();
    }

    /** A name is data, and must not be able to choose a folder. */
    private static String checked(@Nullable String name) {
      if (name == null || !name.matches("[^./\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]*")) {
        throw new BadDataException(
            "gtiff_gbx: '%s' is not a file name. It may not start with a dot or hold a slash or"
                + " colon.",
            name);
      }
      return name;
    }
  }
}
