package io.github.sedonagbx.bench;

import io.github.sedonagbx.catalog.raster.RasterCells;
import io.github.sedonagbx.catalog.raster.RasterFiles;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Tally;
import io.github.sedonagbx.raster.terrain.ColorTable;
import io.github.sedonagbx.raster.vectorize.Contours;
import io.github.sedonagbx.sedona.Rasters;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * Times the methods behind the raster functions, and Sedona's where it has one, on one thread and
 * in memory. For each file and case it prints: file, case, tool, seconds and a digest of the
 * result.
 */
public final class RasterAnalysis {
  private static final long NANOS_PER_CASE = 80_000_000;
  private static final int MOST_ROUNDS = 4;

  private RasterAnalysis() {}

  /** Takes a regular expression for the cases, a colour table, and files of two bands. */
  public static void main(String[] args) throws Exception {
    ColorTable colours = ColorTable.parse(Files.readString(Path.of(args[1])), args[1]);
    Pattern wanted = Pattern.compile(args[0]);
    // The first three files are timed twice, and the later times stand: the JIT has warmed up.
    List<String> files = List.of(args).subList(2, args.length);
    timeAll(files.subList(0, 3), wanted, colours);
    for (long spent = -1; spent < compileMillis(); Thread.sleep(500)) {
      spent = compileMillis();
    }
    timeAll(files, wanted, colours);
  }

  private static long compileMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }

  private static void timeAll(List<String> files, Pattern wanted, ColorTable colours)
      throws Exception {
    for (String file : files) {
      Raster pair = BenchRasters.middle(file, Integer.MAX_VALUE);
      for (var entry : new RasterCases(pair, colours).cases.entrySet()) {
        String name = entry.getKey();
        if (wanted.matcher(name.replace(",Sedona", "")).find()) {
          time(file + "," + name + (name.contains(",") ? "" : ",ours"), entry.getValue());
        }
      }
    }
  }

  private static void time(String label, Callable<Object> work) throws Exception {
    double best = Double.POSITIVE_INFINITY;
    Object result = null;
    // A round during which the JIT was at work is run again, since it may have timed slow code.
    for (long round = 0, compiled = -1;
        round < MOST_ROUNDS && compiled < compileMillis();
        round++) {
      compiled = compileMillis();
      long end = System.nanoTime() + NANOS_PER_CASE;
      for (int run = 0; run < (best < 0.3 ? 3 : 1) || System.nanoTime() < end; run++) {
        long start = System.nanoTime();
        result = work.call();
        best = Math.min(best, (System.nanoTime() - start) / 1e9);
      }
      if (best > 0.03) {
        break;
      }
    }
    System.out.println(label + "," + best + "," + digest(result));
  }

  /** The sum of a raster's first band, the length of contours, or a number itself. */
  private static double digest(Object result) {
    if (result instanceof RasterCases.Pngs pngs) {
      return pngs.files().stream().mapToDouble(RasterAnalysis::brightness).sum();
    } else if (result instanceof byte[] file) {
      return digest(
          RasterFiles.fromContent(Settings.current(), file, RasterFiles.Driver.GTIFF, true));
    } else if (result instanceof List<?> parts) {
      return parts.stream().mapToDouble(RasterAnalysis::digest).sum();
    } else if (result instanceof Contours.Contour line) {
      return line.geom().getLength();
    } else if (result instanceof RasterCells.Chip chip) {
      return digest(chip.tile());
    } else if (result instanceof Number number) {
      return number.doubleValue();
    }
    Moments moments = Tally.summarise(Rasters.read(result).band(1), false);
    return moments == null ? 0 : moments.sum();
  }

  private static double brightness(byte[] png) {
    try {
      var pixels = ImageIO.read(new ByteArrayInputStream(png)).getRaster();
      return IntStream.of(pixels.getSamples(0, 0, 256, 256, 0, (int[]) null)).sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
