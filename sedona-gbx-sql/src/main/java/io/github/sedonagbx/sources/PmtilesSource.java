package io.github.sedonagbx.sources;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.jobs.archive.TileRows;
import io.github.sedonagbx.sedona.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.RelationProvider;
import scala.collection.immutable.Map;

/** {@code format("pmtiles")}: reads and writes archives as rows of z, x, y and bytes. */
public class PmtilesSource
    implements DataSourceRegister, RelationProvider, CreatableRelationProvider {
  private static final String EXTENSION = ".pmtiles";
  private static final String SHARD_FOLDER = "tileset";
  private static final int TILES_PER_PARTITION = 2048;

  enum Source {
    ARCHIVE,
    RASTER
  }

  /** The same source under GeoBrix's other name. */
  public static final class Alias extends PmtilesSource {
    @Override
    public String shortName() {
      return "pmtiles_gbx";
    }
  }

  @Override
  public String shortName() {
    return "pmtiles";
  }

  @Override
  public BaseRelation createRelation(SQLContext context, Map<String, String> parameters) {
    Platform.check();
    PmtilesOptions options = new PmtilesOptions(parameters);
    boolean named =
        InputFiles.hasExtension(options.path().replaceFirst("\\?.*", ""), List.of(EXTENSION));
    if (options.choice("source", Source.class).orElse(named ? Source.ARCHIVE : Source.RASTER)
        == Source.RASTER) {
      return new RasterTilesRelation(context, options);
    }
    return new ArchiveRelation(
        context,
        options.path(),
        conf(context, parameters),
        options.number("tilesPerPartition", 1, TILES_PER_PARTITION));
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context, SaveMode mode, Map<String, String> parameters, Dataset<Row> tiles) {
    if (mode == SaveMode.Append) {
      throw new BadArgumentException(
          "pmtiles: an archive cannot be appended to. Use mode(\"overwrite\").");
    }
    Platform.check();
    PmtilesOptions options = new PmtilesOptions(parameters);
    TileRows writer = options.writer();
    Configuration conf = conf(context, parameters);
    try {
      FileSystem files = AtomicOutput.fileSystem(new Path(options.path()), conf);
      boolean sharded = writer.shardZoom() > 0;
      Path target = target(options, sharded, files);
      if (mode != SaveMode.Ignore || !files.exists(target)) {
        try (AtomicOutput output =
            new AtomicOutput(
                target.toString(),
                sharded ? AtomicOutput.Kind.FOLDER : AtomicOutput.Kind.FILE,
                conf,
                mode == SaveMode.Overwrite)) {
          writer.write(tiles, output);
        }
      }
      return new ArchiveRelation(context, target.toString(), conf, TILES_PER_PARTITION);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Configuration conf(SQLContext context, Map<String, String> parameters) {
    return context.sparkSession().sessionState().newHadoopConfWithOptions(parameters);
  }

  /** For shards this is their own folder, so that overwriting spares whatever lies beside it. */
  private static Path target(PmtilesOptions options, boolean sharded, FileSystem files)
      throws IOException {
    Path path = files.makeQualified(new Path(options.path()));
    Optional<String> fileName = options.text("fileName");
    if (fileName.isPresent()) {
      path = new Path(path, fileName.get());
    } else if (files.exists(path)
        && files.getFileStatus(path).isDirectory()
        && !(sharded && files.exists(new Path(path, SHARD_FOLDER)))) {
      path = new Path(path, path.getName());
    }
    return sharded
        ? new Path(path, SHARD_FOLDER)
        : InputFiles.hasExtension(path.getName(), List.of(EXTENSION))
            ? path
            : path.suffix(EXTENSION);
  }
}
