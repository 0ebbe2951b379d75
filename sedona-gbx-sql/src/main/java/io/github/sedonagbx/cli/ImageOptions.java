package io.github.sedonagbx.cli;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.TextFiles;
import io.github.sedonagbx.io.parquet.GeoParquet;
import io.github.sedonagbx.io.tiff.TiffFile;
import io.github.sedonagbx.jobs.raster.RasterTiler;
import io.github.sedonagbx.raster.image.Stretch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The part of {@code gbx tile} that is for GeoTIFFs. */
final class ImageOptions {
  private static final String MANIFEST = "--files-from";
  private static final Set<String> USABLE =
      Set.of(
          "--hillshade",
          "--rescale",
          MANIFEST,
          "--min-zoom",
          "--max-zoom",
          "--bbox",
          "--name",
          "--attribution",
          "--spill-dir",
          "--overwrite",
          "--master",
          "--conf",
          "--quiet",
          "--verbose",
          "--anonymous");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--hillshade", description = "GeoTIFFs: draw band 1 as shaded relief.")
  private boolean hillshade;

  @Option(
      names = "--rescale",
      paramLabel = "RANGE",
      description = "GeoTIFFs: auto (the default), none, or MIN,MAX for black and white.")
  private @Nullable String rescale;

  private @Nullable String manifest() {
    return command.commandLine().getParseResult().matchedOptionValue(MANIFEST, null);
  }

  /**
   * Whether the inputs are GeoTIFFs: by these options, or by the names given or found on this
   * machine.
   */
  boolean apply(List<String> inputs) throws IOException {
    List<String> names = new ArrayList<>();
    for (String input : inputs) {
      if (new File(input).isDirectory()) {
        try (Stream<Path> files = Files.walk(Path.of(input))) {
          files.map(Path::toString).forEach(names::add);
        }
      }
      names.add(input);
    }
    String manifest = manifest();
    if (manifest != null && new File(manifest).isFile()) {
      names.addAll(
          TextFiles.decode(Files.readAllBytes(Path.of(manifest)), manifest).lines().toList());
    }
    return hillshade
        || rescale != null
        || (hasAny(names, TiffFile.EXTENSIONS) && !hasAny(names, GeoParquet.EXTENSIONS));
  }

  private static boolean hasAny(List<String> names, List<String> extensions) {
    return names.stream()
        .anyMatch(name -> InputFiles.hasExtension(InputFile.display(name.strip()), extensions));
  }

  RasterTiler tiler(Supplier<SparkSession> spark, List<String> inputs) {
    for (var option : command.commandLine().getParseResult().matchedOptions()) {
      if (!USABLE.contains(option.longestName())) {
        throw new BadArgumentException(
            "%s is for features, and the input is GeoTIFFs.", option.longestName());
      }
    }
    String range = Objects.requireNonNullElse(rescale, "auto");
    Stretch.parse(range); // Before Spark starts, so that a slip is reported at once.
    RasterTiler tiler =
        RasterTiler.of(spark.get(), inputs.toArray(String[]::new))
            .hillshade(hillshade)
            .rescale(range);
    Optional.ofNullable(manifest()).ifPresent(tiler::filesFrom);
    return tiler;
  }
}
