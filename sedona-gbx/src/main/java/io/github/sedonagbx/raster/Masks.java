package io.github.sedonagbx.raster;

import io.github.sedonagbx.error.Limit;
import java.util.stream.IntStream;

/** Chooses among pixels by their values, without computing on them. */
public final class Masks {
  private static final int NO_ANSWER = 255;

  private Masks() {}

  /**
   * Returns 1 where a sample is from min to max, or with {@code inside} false where it is not, and
   * 0 elsewhere, as Byte with NoData 255.
   */
  public static Band test(Band band, double min, double max, boolean inside) {
    Band result = Band.allocate(PixelType.BYTE, band.length(), NO_ANSWER);
    Sieve sieve = new Sieve(band);
    long ones = Lanes.repeated(1, Byte.SIZE * band.type().bytes());
    Lanes.forEachBlock(
        band.length(),
        (from, count) -> {
          Lanes passed = sieve.at(from, count).within(min, max, inside);
          Lanes answers = sieve.samples().fill(ones).keep(passed, 0).keep(sieve.valid(), -1);
          answers.resize(PixelType.BYTE).store(result, from);
        });
    return result;
  }

  /** Returns the raster with NoData wherever the mask is 0 or not valid. */
  public static Raster mask(Raster raster, Raster mask, Limit bytes) {
    raster.grid().requireSame(mask.grid());
    Storage storage = Storage.withGaps(raster);
    raster.checkResult(storage.type(), raster.bands().size(), bytes);
    return Raster.of(
        raster.grid(),
        IntStream.range(0, raster.bands().size())
            .mapToObj(i -> mask(storage.convert(raster.bands().get(i), i), mask.band(1)))
            .toList());
  }

  private static Band mask(Band band, Band mask) {
    Band result = Band.allocate(band.type(), band.length(), band.noData());
    long noData = Sieve.noDataWord(band);
    Sieve values = new Sieve(band);
    Sieve shown = new Sieve(mask, band.type());
    Lanes.forEachBlock(
        band.length(),
        (from, count) -> {
          Lanes kept = values.at(from, count).samples();
          if (band.type().isFloating()) {
            kept.keep(values.valid(), noData); // Sedona does not take NaN for NoData.
          }
          kept.keep(shown.at(from, count).within(0, 0, false).resize(band.type()), noData);
          kept.store(result, from);
        });
    return result;
  }

  /**
   * Copies the valid samples of a band, in rows of {@code width}, to rows that are {@code stride}
   * apart in another of the same type and NoData value.
   */
  public static void overlay(Band band, int width, Band target, int start, int stride) {
    Sieve sieve = new Sieve(band);
    Lanes under = new Lanes(band.length(), band.type());
    int run = width == stride ? band.length() : width;
    for (int row = 0; row < band.length() / run; row++) {
      int source = row * run;
      int to = start + row * stride;
      Lanes.forEachBlock(
          run,
          (from, count) -> {
            sieve.at(source + from, count);
            if (sieve.isAllValid()) {
              System.arraycopy(band.samples(), source + from, target.samples(), to + from, count);
            } else {
              under
                  .load(target, to + from, count)
                  .blend(sieve.valid(), sieve.samples())
                  .store(target, to + from);
            }
          });
    }
  }
}
