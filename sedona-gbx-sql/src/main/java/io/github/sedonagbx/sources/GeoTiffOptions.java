package io.github.sedonagbx.sources;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.catalyst.ArgumentTypes;
import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.io.tiff.Compression;
import io.github.sedonagbx.io.tiff.Decoding;
import io.github.sedonagbx.io.tiff.GeoTiffWriter;
import io.github.sedonagbx.io.tiff.TiffFile;
import io.github.sedonagbx.io.tiff.TiffWindow;
import io.github.sedonagbx.raster.Windows;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The options of the {@code gtiff_gbx} reader and writer, and the windows that they choose. */
record GeoTiffOptions(CaseInsensitiveStringMap given) {
  Configuration hadoopConf(SparkSession spark) {
    return spark
        .sessionState()
        .newHadoopConfWithOptions(Interop.scalaMap(given.asCaseSensitiveMap()));
  }

  Decoding decoding(Settings settings) {
    boolean unscale =
        option(
            "unscale",
            "true or false",
            true,
            text ->
                requireNonNull(
                    Map.of("true", true, "false", false).get(text.toLowerCase(Locale.ROOT))));
    return Decoding.of(unscale, settings)
        .withFallback(
            option("scale", "a number", 1.0, Double::valueOf),
            option("offset", "a number", 0.0, Double::valueOf))
        .withOverhang(halo() > 0);
  }

  List<TiffWindow> windows(Configuration conf, Settings settings) throws IOException {
    Pattern filter =
        option("filterRegex", "a regular expression", Pattern.compile(".*"), Pattern::compile);
    List<InputFile> files =
        InputFiles.expand(paths(), given.get("filesFrom"), TiffFile.EXTENSIONS, conf).stream()
            .filter(file -> filter.matcher(file.toString()).matches())
            .toList();
    if (files.isEmpty()) {
      throw new BadArgumentException(
          "gtiff_gbx: no file's whole path matches filterRegex '%s'.", filter);
    }
    DegreeBox box = given.containsKey("bbox") ? DegreeBox.parse(given.get("bbox")) : null;
    return TiffFile.inspect(files, conf, settings.badDataIsNull() ? skipped -> {} : null).stream()
        .flatMap(file -> file.cut(cuts(file), halo(), box).stream())
        .toList();
  }

  String outputPath() throws IOException {
    return paths().stream()
        .findFirst()
        .orElseThrow(() -> new BadArgumentException("gtiff_gbx: give a folder to write to."));
  }

  GeoTiffWriter writer(Settings settings) {
    Compression compression =
        option(
            "compression",
            "deflate, zstd, lzw or none",
            Compression.DEFLATE,
            text -> ArgumentTypes.choice(Compression.class, text));
    return new GeoTiffWriter(compression, 256, settings.limit(Setting.MAX_RASTER_BYTES));
  }

  private Windows cuts(TiffFile file) {
    if (given.containsKey("tileSize") && given.containsKey("sizeInMB")) {
      throw new BadArgumentException("gtiff_gbx: give tileSize or sizeInMB, not both.");
    } else if (given.containsKey("sizeInMB")) {
      return Windows.within(
          file.grid(),
          file.bytesPerPixel(),
          option("sizeInMB", "a whole number", -1, Integer::valueOf));
    } else if (!given.containsKey("tileSize")) {
      return file.preferredWindows();
    }
    int size = pixels("tileSize");
    return size == 0
        ? Windows.of(file.grid(), file.grid().width(), file.grid().height())
        : Windows.of(file.grid(), size, size);
  }

  private int halo() {
    return pixels("halo");
  }

  private int pixels(String name) {
    return option(
        name,
        "a whole number of pixels, 0 or more",
        0,
        text -> Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(text))));
  }

  private List<String> paths() throws IOException {
    if (given.containsKey("paths")) {
      return List.of(Json.MAPPER.readValue(given.get("paths"), String[].class));
    } else if (given.containsKey("path")) {
      return List.of(given.get("path"));
    }
    return List.of();
  }

  private <T> T option(String name, String allowed, T orElse, Function<String, T> parse) {
    try {
      return given.containsKey(name) ? parse.apply(given.get(name).strip()) : orElse;
    } catch (RuntimeException e) {
      throw new BadArgumentException(
          "gtiff_gbx: the option %s is '%s', but must be %s.", name, given.get(name), allowed);
    }
  }
}
