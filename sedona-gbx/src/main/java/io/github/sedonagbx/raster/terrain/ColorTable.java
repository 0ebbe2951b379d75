package io.github.sedonagbx.raster.terrain;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Blocks;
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
    Band band = raster.band(1);
    Ramp ramp = new Ramp(band);
    byte[][] planes = new byte[channels][band.length()];
    int[] colours = new int[Blocks.SIZE];
    for (int from = 0, count; from < band.length(); from += count) {
      count = Math.min(colours.length, band.length() - from);
      ramp.colours(from, count, colours);
      for (int channel = 0; channel < channels; channel++) {
        extract(colours, count, Byte.SIZE * channel, planes[channel], from);
      }
    }
    return Raster.of(
        raster.grid(),
        Stream.of(planes).map(plane -> new Band(PixelType.BYTE, plane, Double.NaN)).toList());
  }

  private static void extract(int[] colours, int count, int shift, byte[] plane, int to) {
    for (int i = 0; i < count; i++) {
      plane[to + i] = (byte) (colours[i] >> shift);
    }
  }

  /** The table fitted to a band. Colours are packed with red in the lowest byte. */
  private final class Ramp {
    private final double[] stops;
    private final int[][] colours;
    private final int[] missing;
    private final Band band;

    /** A small type has fewer values than a raster has pixels, so each is worked out once. */
    private final int[] known;

    private int below;

    Ramp(Band band) {
      this.band = band;
      known = new int[band.type().bytes() <= 2 ? 1 << Byte.SIZE * band.type().bytes() : 0];
      boolean shares = entries.stream().anyMatch(Entry::percent);
      double min = shares ? Distribution.extreme(band, false) : Double.NaN;
      double max = shares ? Distribution.extreme(band, true) : Double.NaN;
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
      stops = sorted.stream().mapToDouble(place).toArray();
      colours = sorted.stream().map(Entry::rgba).toArray(int[][]::new);
      missing =
          entries.stream()
              .filter(entry -> Double.isNaN(entry.value()))
              .map(Entry::rgba)
              .findFirst()
              .orElse(new int[4]);
    }

    void colours(int from, int count, int[] into) {
      if (band.samples() instanceof byte[] samples) {
        for (int i = 0; i < count; i++) {
          into[i] = remembered(from + i, samples[from + i] & 0xFF);
        }
      } else if (band.samples() instanceof short[] samples) {
        for (int i = 0; i < count; i++) {
          into[i] = remembered(from + i, samples[from + i] & 0xFFFF);
        }
      } else {
        for (int i = 0; i < count; i++) {
          into[i] = colour(band.get(from + i));
        }
      }
    }

    private int remembered(int pixel, int sample) {
      if (known[sample] == 0) {
        known[sample] = colour(band.get(pixel));
      }
      return known[sample];
    }

    private int colour(double value) {
      if (Double.isNaN(value)) {
        return blend(missing, missing, 0);
      }
      while (below > 0 && stops[below] >= value) { // From the last stop: neighbours are alike.
        below--;
      }
      while (below + 1 < stops.length && stops[below + 1] < value) {
        below++;
      }
      boolean beyond = value <= stops[below] || below + 1 == stops.length;
      return beyond
          ? blend(colours[below], colours[below], 0)
          : blend(
              colours[below],
              colours[below + 1],
              (value - stops[below]) / (stops[below + 1] - stops[below]));
    }

    private int blend(int[] low, int[] high, double share) {
      int fixed = (int) (share * (1 << 20));
      int packed = 0;
      for (int channel = 0; channel < 4; channel++) {
        packed |=
            low[channel] + ((high[channel] - low[channel]) * fixed + (1 << 19) >> 20)
                << 8 * channel;
      }
      return packed;
    }
  }
}
