package io.github.sedonagbx.raster.terrain;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Colours by height, linear between entries and constant beyond the ends. */
public final class ColorTable {
  /** A stop at a value or, if {@code percent}, at a share of the band's range. NaN is NoData. */
  private record Entry(double value, boolean percent, int[] rgba) {}

  private static final Pattern EMPTY_CELL =
      Pattern.compile("(^|[,;])[\\h\"]*+[,;][\\h\"]*+[^,;\\s]");

  private final List<Entry> entries;
  private final int channels;

  private ColorTable(List<Entry> entries, int channels) {
    this.entries = entries;
    this.channels = channels;
  }

  /**
   * Parses lines of {@code value R G B [A]}, split by spaces, tabs, commas, semicolons or colons.
   */
  public static ColorTable parse(String text, String name) {
    List<Entry> entries = new ArrayList<>();
    int channels = 3;
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      String content = line.replaceFirst("#.*", "");
      // Between semicolons, a comma is a decimal comma.
      String[] fields =
          (content.contains(";") ? content.replace(',', '.') : content)
              .replaceAll("\\h+%", "%")
              .replaceAll("[\\s\\h,;:\"]+", " ")
              .strip()
              .split(" ", -1);
      if (fields[0].isEmpty()) {
        continue;
      }
      try {
        if (fields.length == 4 && EMPTY_CELL.matcher(content).find()) {
          throw new IllegalArgumentException(); // Its alpha would be taken for blue.
        }
        entries.add(entry(fields));
      } catch (IllegalArgumentException e) {
        throw new BadArgumentException(
            "line %d of %s is '%.80s', but must be a value (a number, n%% or nv) and 3 or 4 numbers"
                + " from 0 to 255.",
            number, name, line);
      }
      channels = Math.max(channels, fields.length - 1);
    }
    if (entries.stream().allMatch(entry -> Double.isNaN(entry.value()))) {
      throw new BadArgumentException("%s has no line with a value and a colour.", name);
    }
    return new ColorTable(entries, channels);
  }

  private static Entry entry(String[] fields) {
    int[] rgba = {0, 0, 0, 255};

    if (fields.length < 4 || fields.length > 5) {
      throw new IllegalArgumentException();
    }
    for (int i = 1; i < fields.length; i++) {
      double level = Double.parseDouble(fields[i]);
      if (!PixelType.BYTE.holds(level)) {
        throw new IllegalArgumentException();
      }
      rgba[i - 1] = (int) level;
    }
    String value = fields[0].replace('\u2212', '-');
    boolean percent = value.endsWith("%");
    return new Entry(
        value.equalsIgnoreCase("nv")
            ? Double.NaN
            : Double.parseDouble(percent ? value.substring(0, value.length() - 1) : value),
        percent,
        rgba);
  }

  /**
   * Returns band 1 as Byte RGB, or RGBA if an entry has alpha. NoData is black and clear unless
   * "nv" says.
   */
  public Raster paint(Raster raster, Limit bytes) {
    raster.checkResult(PixelType.BYTE, channels, bytes);
    byte[][] planes = fit(raster.band(1)).paint(raster.band(1), channels);
    return Raster.of(
        raster.grid(),
        Stream.of(planes).map(plane -> new Band(PixelType.BYTE, plane, Double.NaN)).toList());
  }

  private ColorRamp fit(Band band) {
    boolean shares = entries.stream().anyMatch(Entry::percent);
    double min = shares ? Distribution.finiteExtreme(band, false) : Double.NaN;
    double max = shares ? Distribution.finiteExtreme(band, true) : Double.NaN;
    ToDoubleFunction<Entry> place =
        entry ->
            entry.percent() && !Double.isNaN(min)
                ? min + entry.value() / 100 * (max - min)
                : entry.value();
    List<Entry> sorted =
        entries.stream()
            .filter(entry -> !Double.isNaN(entry.value()))
            .sorted(Comparator.comparingDouble(place))
            .toList();
    return new ColorRamp(
        sorted.stream().mapToDouble(place).toArray(),
        sorted.stream().map(Entry::rgba).toArray(int[][]::new),
        entries.stream()
            .filter(entry -> Double.isNaN(entry.value()))
            .map(Entry::rgba)
            .findFirst()
            .orElse(new int[4]));
  }
}
