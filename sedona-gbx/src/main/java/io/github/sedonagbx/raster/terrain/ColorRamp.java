package io.github.sedonagbx.raster.terrain;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Blocks;
import java.util.stream.Stream;

/** Colours at rising values, blended between them. Packed colours have red in the lowest byte. */
final class ColorRamp {
  private static final int FRACTION_BITS = 20;
  private static final long HALVES = (1L << 32 | 1) << FRACTION_BITS - 1;
  private static final long LOW_BYTES = 0xFFL << 32 | 0xFF;

  private final double[] stops;

  // Two channels to a long, so that one product blends both.
  private final long[] redAndBlue;
  private final long[] greenAndAlpha;
  private final int missing;
  private int below;

  ColorRamp(double[] stops, int[][] rgba, int[] missing) {
    this.stops = stops;
    redAndBlue = Stream.of(rgba).mapToLong(colour -> pair(colour, 0)).toArray();
    greenAndAlpha = Stream.of(rgba).mapToLong(colour -> pair(colour, 1)).toArray();
    this.missing = pack(pair(missing, 0), pair(missing, 1));
  }

  private static long pair(int[] rgba, int first) {
    return (long) rgba[first + 2] << 32 | rgba[first];
  }

  private static int pack(long redAndBlue, long greenAndAlpha) {
    long all = redAndBlue | greenAndAlpha << 8;
    return (int) (all | all >> 16);
  }

  /** Returns the first planes of red, green, blue and alpha. */
  byte[][] paint(Band band, int channels) {
    byte[][] planes = new byte[channels][band.length()];
    // A small type has fewer values than a raster has pixels, so each is worked out once.
    int[] known = band.type().bytes() <= 2 ? everyColour(band) : new int[0];
    double[] values = new double[Blocks.SIZE];
    int[] colours = new int[Blocks.SIZE];
    Blocks.forEach(
        band.length(),
        Blocks.SIZE,
        (from, count) -> {
          if (band.samples() instanceof byte[] samples) {
            lookUp(samples, from, count, known, colours);
          } else if (band.samples() instanceof short[] samples) {
            lookUp(samples, from, count, known, colours);
          } else {
            band.read(from, count, values, 0);
            colours(values, count, colours);
          }
          for (int channel = 0; channel < channels; channel++) {
            extract(colours, count, Byte.SIZE * channel, planes[channel], from);
          }
        });
    return planes;
  }

  /** Returns colours by a sample's bits. Beyond the stops they are all alike. */
  private int[] everyColour(Band band) {
    int[] known = new int[1 << Byte.SIZE * band.type().bytes()];
    int least = (int) band.type().min();
    int first = colour(Double.NEGATIVE_INFINITY);
    int last = colour(Double.POSITIVE_INFINITY);
    for (int value = least; value < least + known.length; value++) {
      known[value & known.length - 1] =
          value < stops[0] ? first : value > stops[stops.length - 1] ? last : colour(value);
    }
    if (band.hasNoData()) {
      known[(int) band.noData() & known.length - 1] = missing;
    }
    return known;
  }

  private static void lookUp(byte[] samples, int from, int count, int[] known, int[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = known[samples[from + i] & 0xFF];
    }
  }

  private static void lookUp(short[] samples, int from, int count, int[] known, int[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = known[samples[from + i] & 0xFFFF];
    }
  }

  private void colours(double[] values, int count, int[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = Double.isNaN(values[i]) ? missing : colour(values[i]);
    }
  }

  private static void extract(int[] colours, int count, int shift, byte[] plane, int to) {
    for (int i = 0; i < count; i++) {
      plane[to + i] = (byte) (colours[i] >> shift);
    }
  }

  private int colour(double value) {
    int at = below; // From the last stop: neighbours are alike.
    while (at > 0 && stops[at] >= value) {
      at--;
    }
    while (at + 1 < stops.length && stops[at + 1] < value) {
      at++;
    }
    below = at;
    if (value <= stops[at] || at + 1 == stops.length) {
      return pack(redAndBlue[at], greenAndAlpha[at]);
    }
    int share = (int) ((value - stops[at]) / (stops[at + 1] - stops[at]) * (1 << FRACTION_BITS));
    return pack(blend(redAndBlue, at, share), blend(greenAndAlpha, at, share));
  }

  private static long blend(long[] pairs, int at, int share) {
    long sums = (pairs[at] << FRACTION_BITS) + (pairs[at + 1] - pairs[at]) * share + HALVES;
    return sums >> FRACTION_BITS & LOW_BYTES;
  }
}
