package io.github.sedonagbx.raster;

import io.github.sedonagbx.error.Limit;
import java.util.List;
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
    return band.type() == PixelType.BYTE
        ? testPacked(band, min, max, inside, result)
        : testEach(band, min, max, inside, result);
  }

  /** Samples as wide as their answers can stay packed, which is twice as fast. */
  private static Band testPacked(Band band, double min, double max, boolean inside, Band result) {
    Sieve samples = new Sieve(band);
    Sieve answers = new Sieve(result);
    result.fill(0, band.length(), inside ? 0 : 1);
    Blocks.forEach(
        band.length(),
        samples.blockSize(),
        (from, count) ->
            answers
                .at(from, count)
                .put(inside ? 1 : 0, samples.at(from, count).within(min, max))
                .put(NO_ANSWER, samples.gaps())
                .store());
    return result;
  }

  private static Band testEach(Band band, double min, double max, boolean inside, Band result) {
    PixelType type = band.type();
    double low = type.ceiling(min);
    double high = type.floor(max);
    String number = type == PixelType.FLOAT32 ? "float" : type.bytes() <= 2 ? "int" : "double";
    // An open end needs no comparison, and one alone compiles without a branch.
    String passes =
        "%s && %s && %s"
            .formatted(
                low <= high,
                min > Double.NEGATIVE_INFINITY ? "s0 >= low" : "true",
                max < Double.POSITIVE_INFINITY ? "s0 <= high" : "true");
    return new PixelLoop(
            "%s low = (%<s) a0[0], high = (%<s) a0[1];".formatted(number),
            "value = %s ? %s; if (!ok0) value = gap;".formatted(passes, inside ? "1 : 0" : "0 : 1"),
            "",
            PixelLoop.Store.AS_IT_IS)
        .run(List.of(band), result, new double[] {low, high});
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
    if (band.type().isFloating()) { // A NaN becomes NoData too, since Sedona takes it for data.
      return new PixelLoop("value = ok0 && ok1 && s1 != 0 ? s0 : gap;", PixelLoop.Store.AS_IT_IS)
          .run(List.of(band, mask), result);
    }
    System.arraycopy(band.samples(), 0, result.samples(), 0, band.length());
    return new PixelLoop("if (ok0 && s0 != 0) continue; value = gap;", PixelLoop.Store.AS_IT_IS)
        .run(List.of(mask), result);
  }
}
