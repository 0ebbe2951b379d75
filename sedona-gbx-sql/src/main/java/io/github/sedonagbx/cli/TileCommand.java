package io.github.sedonagbx.cli;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.jobs.raster.RasterTiler;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.raster.image.MapSheet;
import io.github.sedonagbx.tiling.TileRules;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gbx tile}. */
@Command(
    name = "tile",
    sortOptions = false,
    description =
        "Makes a PMTiles map of GeoParquet, GeoJSON, Shapefiles, GeoPackages, a query or GeoTIFFs.")
final class TileCommand extends GbxCommand {
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9})\\s*([km]?)b?");

  @Parameters(
      arity = "1..*",
      paramLabel = "[INPUT...] OUTPUT.pmtiles",
      hideParamSyntax = true,
      description = "Files, folders, globs or URLs; then the archive.")
  private List<String> paths;

  @Option(names = "--min-zoom", paramLabel = "N", description = "The first zoom (default: 0).")
  private int minZoom;

  @Option(
      names = "--max-zoom",
      paramLabel = "N",
      description = "The zoom that has every feature (default: from the data's detail).")
  private @Nullable Integer maxZoom;

  @Option(
      names = "--bbox",
      paramLabel = "W,S,E,N",
      description = "Keep the features whose box meets this one, in degrees.")
  private @Nullable String box;

  @Mixin private LayerOptions layerOptions;

  @Mixin private ImageOptions imageOptions;

  @Option(
      names = "--tile-size-limit",
      paramLabel = "BYTES",
      description = "Compressed, below the top zoom (default: 500K). 0 turns thinning off.")
  private String sizeLimit = Integer.toString(Tiler.DEFAULT_SIZE_LIMIT);

  @Option(
      names = "--tile-buffer",
      paramLabel = "UNITS",
      description = "How far features run past a tile's edge, of 4096 (default: 64).")
  private int buffer = Tiler.DEFAULT_BUFFER;

  @Option(names = "--name", paramLabel = "TEXT", description = "The map's name.")
  private @Nullable String name;

  @Option(names = "--attribution", paramLabel = "TEXT", description = "The credit that maps show.")
  private @Nullable String attribution;

  @Option(names = "--overwrite", description = "Replace an existing archive.")
  private boolean overwrite;

  @Override
  void run() throws IOException {
    String output = output();
    List<String> inputs = paths.subList(0, paths.size() - 1);
    if (!InputFiles.hasExtension(output, List.of(".pmtiles"))) {
      throw wrongCall(
          "The last name, "
              + InputFile.display(output)
              + ", must be the output, and end in .pmtiles.");
    }
    if (imageOptions.apply(inputs)) {
      writeImages(inputs, output);
      return;
    }
    Tiler tiler;
    try {
      tiler = tiler(inputs);
    } catch (BadArgumentException e) {
      throw wrongCall(requireNonNull(e.getMessage()));
    }
    writeMap(tiler.overwrite(overwrite), output);
  }

  private void writeImages(List<String> inputs, String output) throws IOException {
    RasterTiler tiler;
    try {
      MapSheet.checkZooms(minZoom, maxZoom == null ? MapSheet.MAX_ZOOM : maxZoom);
      DegreeBox degrees = box == null ? null : DegreeBox.parse(box);
      tiler = imageOptions.tiler(this::spark, inputs).minZoom(minZoom).overwrite(overwrite);
      Optional.ofNullable(degrees).ifPresent(tiler::bbox);
    } catch (BadArgumentException e) {
      throw wrongCall(requireNonNull(e.getMessage()));
    }
    Optional.ofNullable(maxZoom).ifPresent(tiler::maxZoom);
    Optional.ofNullable(name).ifPresent(tiler::name);
    Optional.ofNullable(attribution).ifPresent(tiler::attribution);
    progress("Drawing the image pyramid...");
    tiler.write(output);
    out().println("Wrote " + InputFile.display(output) + ".");
  }

  private Tiler tiler(List<String> inputs) {
    // What can be checked before Spark starts is, so that a slip is reported at once.
    TileLayer.checkZooms(minZoom, maxZoom == null ? TileRules.MAX_ZOOM : maxZoom);
    int bytes = bytes(sizeLimit);
    DegreeBox degrees = box == null ? null : DegreeBox.parse(box);
    List<TileLayer> layers = layerOptions.layers(inputs, query -> sedona().sql(query));

    Tiler tiler = Tiler.onNewSession(layerOptions.needsSedona(inputs) ? sedona() : spark());
    layers.forEach(tiler::layer);
    Optional.ofNullable(maxZoom).ifPresent(tiler::maxZoom);
    Optional.ofNullable(degrees).ifPresent(tiler::bbox);
    Optional.ofNullable(name).ifPresent(tiler::name);
    Optional.ofNullable(attribution).ifPresent(tiler::attribution);
    return tiler.minZoom(minZoom).tileSizeLimit(bytes).tileBuffer(buffer);
  }

  private static int bytes(String text) {
    Matcher size = SIZE.matcher(text.strip());
    if (!size.matches()) {
      throw new BadArgumentException("'%s' is not a size, such as 500000, 500K or 2M.", text);
    }
    long unit =
        size.group(2).isEmpty() ? 1 : size.group(2).equalsIgnoreCase("k") ? 1000 : 1_000_000;
    return (int) Math.min(Integer.MAX_VALUE, Long.parseLong(size.group(1)) * unit);
  }

  @Override
  SparkConf sparkConf() {
    SparkConf conf = super.sparkConf();
    // Packed features are dense already, and on one machine they cross no network.
    return isLocal(conf) ? conf.setIfMissing("spark.shuffle.compress", "false") : conf;
  }

  @Override
  String output() {
    return paths.get(paths.size() - 1);
  }
}
