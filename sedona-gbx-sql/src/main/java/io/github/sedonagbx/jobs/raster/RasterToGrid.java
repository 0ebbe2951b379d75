package io.github.sedonagbx.jobs.raster;

import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.catalyst.Frozen;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.SharedDisk;
import io.github.sedonagbx.io.tiff.TiffFile;
import io.github.sedonagbx.io.tiff.TiffWindow;
import io.github.sedonagbx.raster.Footprint;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.raster.Windows;
import io.github.sedonagbx.sedona.Platform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Bins GeoTIFFs of any size to cells: one row for each source, band and cell.
 *
 * <pre>{@code
 * RasterToGrid.of(spark, "dem.tif").grid(GridKind.H3).resolution(8).write("cells");
 * }</pre>
 *
 * Each window is binned on its own; the parts of a cell that lies on a seam meet in one shuffle.
 */
public final class RasterToGrid {
  /** The {@code source} of every row when all files are pooled. */
  public static final String MERGED = "merged";

  public static final List<Statistic> DEFAULT_STATISTICS =
      List.of(Statistic.COUNT, Statistic.SUM, Statistic.MIN, Statistic.MAX, Statistic.MEAN);

  private static final int MOST_CELLS_IN_A_WINDOW = 1 << 20;
  private static final int WINDOWS_IN_A_TASK = 16;
  private static final double PARTIAL_BYTES_IN_A_TASK = 256e6;

  private final SparkSession spark;
  private final List<String> inputs;
  private GridKind kind = GridKind.H3;
  private @Nullable String resolution;
  private List<Statistic> statistics = DEFAULT_STATISTICS;
  private @Nullable String manifest;
  private Assignment assignment = Assignment.CENTROID;
  private Function<InputFile, String> source = InputFile::toString;
  private boolean pooled;
  private @Nullable DegreeBox box;
  private boolean overwrite;

  /**
   * What a run did.
   *
   * @param pixelsOutside valid pixels, over all bands, that are off the grid or off the Earth
   * @param filesSkipped damaged files, left out because {@code spark.gbx.badData} is {@code null}
   */
  public record Summary(
      int files,
      int windows,
      CellGrid grid,
      long rows,
      long pixelsOutside,
      List<String> filesSkipped) {}

  /** The rows, not yet computed, and their summary, which is complete once they have been. */
  public record Plan(
      Dataset<Row> cells, CellGrid grid, List<InputFile> inputs, Supplier<Summary> summary) {}

  private RasterToGrid(SparkSession spark, List<String> inputs) {
    this.spark = spark;
    this.inputs = inputs;
  }

  /** Starts on GeoTIFF files, folders or globs. */
  public static RasterToGrid of(SparkSession spark, String... inputs) {
    Platform.requireGeoTools("RasterToGrid");
    return new RasterToGrid(spark, List.of(inputs));
  }

  /** Adds the files that a manifest lists, one on each line. */
  public RasterToGrid filesFrom(String path) {
    manifest = path;
    return this;
  }

  /** The default is H3. */
  public RasterToGrid grid(GridKind value) {
    kind = value;
    return this;
  }

  /** The default is the finest at which a cell holds 16 pixels of the coarsest file. */
  public RasterToGrid resolution(int value) {
    return resolution(Integer.toString(value));
  }

  /** Takes a number or, on a national grid, a size such as {@code 1km}. */
  public RasterToGrid resolution(String value) {
    resolution = value;
    return this;
  }

  /** The default is count, sum, min, max and mean. */
  public RasterToGrid statistics(Statistic... values) {
    statistics = Stream.of(values).distinct().toList();
    return this;
  }

  /** The default is by pixel centre. */
  public RasterToGrid assignment(Assignment value) {
    assignment = value;
    return this;
  }

  /**
   * Pools all files into one source. By default each is its own, so that dates and bands never
   * blend.
   */
  public RasterToGrid merge() {
    source = file -> MERGED;
    pooled = true;
    return this;
  }

  /** Pools the files whose paths give the same captured text, which becomes their source. */
  public RasterToGrid groupBy(String regex) {
    Pattern pattern = InputFiles.pattern(regex);
    source = file -> captured(pattern, file);
    pooled = true;
    return this;
  }

  private static String captured(Pattern pattern, InputFile file) {
    Matcher match = pattern.matcher(file.toString());
    if (!match.find()) {
      throw new BadArgumentException("%s does not match the grouping '%s'.", file, pattern);
    }
    return match.groupCount() == 0
        ? match.group()
        : IntStream.rangeClosed(1, match.groupCount())
            .mapToObj(i -> Objects.toString(match.group(i), ""))
            .collect(joining("/"));
  }

  /** Keeps the cells that meet a box, each with all its pixels. Other blocks are not read. */
  public RasterToGrid bbox(DegreeBox value) {
    box = value;
    return this;
  }

  /** Lets {@link #write} replace what is at its path. */
  public RasterToGrid overwrite(boolean value) {
    overwrite = value;
    return this;
  }

  /**
   * Returns the rows: {@code source}, {@code band}, {@code cellID} and a column for each statistic.
   */
  public Dataset<Row> cells() throws IOException {
    return plan().cells();
  }

  /** Writes the rows as a folder of Parquet, whole or not at all. */
  public Summary write(String path) throws IOException {
    Plan plan = plan();
    try (AtomicOutput output =
        new AtomicOutput(
            path, AtomicOutput.Kind.FOLDER, spark.sessionState().newHadoopConf(), overwrite)) {
      output.spare(plan.inputs());
      SharedDisk disk = output.shareWith(spark.sparkContext());
      disk.checkingEachTask(plan.cells()).write().parquet(output.staged().toString());
      output.commit();
    }
    return plan.summary().get();
  }

  /** Reads the files' headers and checks the options. No pixel is read yet. */
  public Plan plan() throws IOException {
    if (assignment == Assignment.COVERING && statistics.contains(Statistic.MEDIAN)) {
      throw new BadArgumentException(
          "The median is of whole pixels. Leave it out, or assign by centroid.");
    }
    CellGrid chosen = resolution == null ? null : kind.at(resolution);
    Settings settings = Settings.of(spark);
    Configuration conf = spark.sessionState().newHadoopConf();
    List<String> skipped = new ArrayList<>();
    List<TiffFile> files =
        TiffFile.inspect(
            InputFiles.expand(inputs, manifest, TiffFile.EXTENSIONS, conf),
            conf,
            settings.badDataIsNull() ? file -> skipped.add(file.toString()) : null);
    if (files.isEmpty()) {
      throw new GbxException("None of the files can be read: " + String.join(", ", skipped) + ".");
    }
    files.forEach(TiffFile::requireCrs);
    CellGrid grid =
        chosen != null
            ? chosen
            : kind.suiting(
                Collections.max(
                    files.stream().map(TiffFile::grid).toList(),
                    Comparator.comparingDouble(Footprint::pixelSquareMetres)));

    List<String> sources =
        files.stream().map(file -> source.apply(file.file())).distinct().sorted().toList();
    if (!pooled && sources.size() < files.size()) {
      throw new BadArgumentException(
          "Some URLs differ only after the ?, which is left out of a source's name. Bin them in"
              + " separate runs, or pool them with --merge.");
    }
    List<byte[]> tasks = new ArrayList<>();
    double partialBytes = 0;
    for (TiffFile file : files) {
      int number = Collections.binarySearch(sources, source.apply(file.file()));
      double cellsPerPixel = Footprint.pixelSquareMetres(file.grid()) / grid.areaSquareMetres(60);
      for (TiffWindow window :
          file.cut(
              windows(file, cellsPerPixel), 0, box == null ? null : CellBox.reach(box, grid))) {
        tasks.add(Frozen.of(new WindowBinner.Task(number, window)));
        double perPixel =
            100 * (assignment == Assignment.COVERING ? cellsPerPixel : Math.min(1, cellsPerPixel))
                + (statistics.contains(Statistic.MEDIAN) ? 8 : 0);
        partialBytes += perPixel * window.grid().pixelCount() * file.layout().bands();
      }
    }

    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    int cores = context.defaultParallelism();
    LongAccumulator outside = spark.sparkContext().longAccumulator();
    LongAccumulator rows = spark.sparkContext().longAccumulator();
    WindowBinner binner =
        new WindowBinner(
            grid,
            assignment,
            statistics,
            settings,
            context.broadcast(new SerializableConfiguration(conf)),
            outside);
    int slices =
        Math.max(1, Math.min(tasks.size(), Math.max(2 * cores, tasks.size() / WINDOWS_IN_A_TASK)));
    Dataset<Row> partials =
        spark.createDataFrame(
            context.parallelize(tasks, slices).flatMap(binner), WindowBinner.SCHEMA);
    CellMerger merger =
        new CellMerger(
            sources,
            statistics,
            settings.bngIdsAreLong() ? null : kind.national(),
            box == null ? null : new CellBox(box, grid),
            rows);
    Column[] key = Stream.of("source", "band", "cellID").map(partials::col).toArray(Column[]::new);
    Dataset<Row> cells =
        partials
            .repartition(
                (int) Math.max(Math.min(cores, slices), partialBytes / PARTIAL_BYTES_IN_A_TASK),
                key)
            .sortWithinPartitions(key)
            .mapPartitions(merger, Encoders.row(merger.schema()));
    return new Plan(
        cells,
        grid,
        files.stream().map(TiffFile::file).toList(),
        () -> new Summary(files.size(), tasks.size(), grid, rows.sum(), outside.sum(), skipped));
  }

  /**
   * Under area weighting a pixel can have many cells, so windows shrink to keep their number down.
   */
  private Windows windows(TiffFile file, double cellsPerPixel) {
    Windows preferred = file.preferredWindows();
    double pixels = MOST_CELLS_IN_A_WINDOW / cellsPerPixel;
    if (assignment == Assignment.CENTROID
        || pixels >= (double) preferred.windowWidth() * preferred.windowHeight()) {
      return preferred;
    }
    int side = (int) Math.max(1, Math.sqrt(pixels));
    return Windows.of(file.grid(), side, side);
  }
}
