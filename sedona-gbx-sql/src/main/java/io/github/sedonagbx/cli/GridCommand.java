package io.github.sedonagbx.cli;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.grid.NationalLevel;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.tiff.TiffFile;
import io.github.sedonagbx.jobs.raster.GridKind;
import io.github.sedonagbx.jobs.raster.RasterToGrid;
import io.github.sedonagbx.jobs.tiling.CellLayers;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.raster.Statistic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gbx grid}. */
@Command(
    name = "grid",
    description =
        "Bins GeoTIFFs to cells, and writes Parquet with a row for each source, band and cell.")
final class GridCommand extends GbxCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT... OUTPUT",
      hideParamSyntax = true,
      description =
          "GeoTIFF files, folders, globs or URLs; then the output folder, or a map ending in"
              + " .pmtiles.")
  private List<String> paths;

  @Option(
      names = "--grid",
      required = true,
      paramLabel = "GRID",
      description = "h3, quadbin, bng or irish.")
  private GridKind kind;

  @Option(
      names = "--resolution",
      paramLabel = "R",
      description = "A number, or a size such as 1km (default: 16 or more pixels to a cell).")
  private @Nullable String resolution;

  @Option(
      names = "--stats",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "STAT",
      description = "Of ${COMPLETION-CANDIDATES} (default: count,sum,min,max,mean).")
  private List<Statistic> statistics = new ArrayList<>();

  @Option(
      names = "--assignment",
      paramLabel = "RULE",
      description = "centroid (the default), or covering to share pixels by area.")
  private Assignment assignment = Assignment.CENTROID;

  @Option(names = "--merge", description = "Pool all files into one source.")
  private boolean merge;

  @Option(
      names = "--group-by",
      paramLabel = "REGEX",
      description = "Pool the files whose paths give the same captured text.")
  private @Nullable String groupBy;

  @Option(
      names = "--bbox",
      paramLabel = "W,S,E,N",
      description = "Keep the cells that meet this box, in degrees.")
  private @Nullable String box;

  @Option(
      names = "--files-from",
      paramLabel = "MANIFEST",
      description = "A list of inputs, one on each line.")
  private @Nullable String manifest;

  @Option(names = "--overwrite", description = "Replace an existing output.")
  private boolean overwrite;

  @Override
  void run() throws IOException {
    if (merge && groupBy != null) {
      throw wrongCall("Give --merge or --group-by, not both.");
    }
    if ((manifest == null) == (paths.size() == 1)) {
      throw wrongCall("Give either inputs before the output, or --files-from.");
    }
    String output = output();
    if (InputFiles.hasExtension(output, TiffFile.EXTENSIONS)) {
      throw wrongCall(
          "The last name, " + output + ", is a GeoTIFF. Give the output after the inputs.");
    }
    RasterToGrid job = job();
    progress("Binning to " + kind + "...");
    RasterToGrid.Summary summary =
        InputFiles.hasExtension(output, List.of(".pmtiles"))
            ? draw(job, output)
            : job.write(output);
    progress(
        String.format(
            Locale.ROOT,
            "Wrote %,d rows at %s resolution %s to %s, from %,d window(s) of %,d file(s).",
            summary.rows(),
            kind,
            label(summary.grid()),
            output,
            summary.windows(),
            summary.files()));
    if (summary.pixelsOutside() > 0) {
      err()
          .printf(
              Locale.ROOT,
              "Left out %,d valid pixels that lie outside the grid.%n",
              summary.pixelsOutside());
    }
    summary
        .filesSkipped()
        .forEach(file -> err().println("Left out " + file + ", which cannot be read."));
  }

  private RasterToGrid.Summary draw(RasterToGrid job, String output) throws IOException {
    // Refuses before the binning starts.
    new AtomicOutput(output, AtomicOutput.Kind.FILE, hadoopConf(), overwrite).close();
    List<Statistic> shown =
        statistics.isEmpty()
            ? RasterToGrid.DEFAULT_STATISTICS
            : statistics.stream().distinct().toList();
    RasterToGrid.Plan plan = job.statistics(CellLayers.needed(shown)).plan();
    try (CellLayers cells = new CellLayers(spark(), plan, shown)) {
      writeMap(cells.addTo(Tiler.on(spark())).overwrite(overwrite), output);
    }
    return plan.summary().get();
  }

  private RasterToGrid job() {
    DegreeBox parsedBox;
    try { // Before Spark starts, so that a slip is reported at once.
      parsedBox = box == null ? null : DegreeBox.parse(box);
      if (resolution != null) {
        kind.at(resolution);
      }
    } catch (BadArgumentException e) {
      throw wrongCall(requireNonNull(e.getMessage()));
    }
    String[] inputs = paths.subList(0, paths.size() - 1).toArray(String[]::new);
    RasterToGrid job =
        RasterToGrid.of(spark(), inputs).grid(kind).assignment(assignment).overwrite(overwrite);
    if (resolution != null) {
      job.resolution(resolution);
    }
    if (!statistics.isEmpty()) {
      job.statistics(statistics.toArray(Statistic[]::new));
    }
    if (manifest != null) {
      job.filesFrom(manifest);
    }
    if (merge) {
      job.merge();
    }
    if (groupBy != null) {
      job.groupBy(groupBy);
    }
    return parsedBox == null ? job : job.bbox(parsedBox);
  }

  private static String label(CellGrid grid) {
    return grid instanceof CellGrid.Squares squares && squares.level() instanceof NationalLevel size
        ? size.toString()
        : Integer.toString(grid.resolution());
  }

  @Override
  String output() {
    return paths.get(paths.size() - 1);
  }
}
