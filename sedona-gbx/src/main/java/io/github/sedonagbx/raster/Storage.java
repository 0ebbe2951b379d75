package io.github.sedonagbx.raster;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The pixel type and each band's NoData value for a result, chosen so that no valid pixel of the
 * inputs is lost to either.
 */
public record Storage(PixelType type, double[] noData) {
  /** Returns the storage that the raster has. */
  public static Storage of(Raster raster) {
    return new Storage(raster.type(), raster.bands().stream().mapToDouble(Band::noData).toArray());
  }

  /** Returns the raster's storage, with a NoData value for each band. */
  public static Storage withGaps(Raster raster) {
    return holding(raster.bands().stream().map(List::of).toList(), true);
  }

  /** Returns storage for rasters that are combined band by band. */
  public static Storage combining(List<Raster> rasters, boolean gaps) {
    return holding(byBand(rasters), gaps);
  }

  /** Returns every raster's first band, then every raster's second, and so on. */
  public static List<List<Band>> byBand(List<Raster> rasters) {
    int count = rasters.get(0).bands().size();
    rasters.forEach(raster -> requireBands(count, raster.bands().size()));
    return IntStream.range(0, count)
        .mapToObj(b -> rasters.stream().map(raster -> raster.bands().get(b)).toList())
        .toList();
  }

  public static void requireBands(int count, int other) {
    if (count != other) {
      throw new BadArgumentException(
          "the rasters have %d and %d bands. Pick the same ones from each with gbx_rst_band.",
          Math.min(count, other), Math.max(count, other));
    }
  }

  public static Storage uniform(PixelType type, double noData, int bands) {
    return new Storage(type, DoubleStream.generate(() -> noData).limit(bands).toArray());
  }

  /**
   * Returns storage with a band for each group of inputs. It takes a NoData value of theirs, or the
   * type's default, if no valid pixel has it; otherwise a wider type.
   *
   * @param gaps whether the result can have missing pixels even where no input has
   */
  public static Storage holding(List<List<Band>> groups, boolean gaps) {
    PixelType type =
        groups.stream()
            .flatMap(List::stream)
            .map(Band::type)
            .reduce(PixelType::union)
            .orElseThrow();
    while (true) {
      double[] noData = new double[groups.size()];
      boolean found = true;
      for (int i = 0; found && i < noData.length; i++) {
        List<Band> group = groups.get(i);
        OptionalDouble free =
            gaps || group.stream().anyMatch(Band::hasNoData)
                ? unused(group, type)
                : OptionalDouble.of(Double.NaN);
        found = free.isPresent() || type == PixelType.FLOAT64;
        noData[i] = free.orElse(Double.NaN); // In the end NaN itself will do.
      }
      if (found) {
        return new Storage(type, noData);
      }
      type = type.wider();
    }
  }

  private static OptionalDouble unused(List<Band> bands, PixelType type) {
    return DoubleStream.concat(
            bands.stream().filter(Band::hasNoData).mapToDouble(Band::noData).distinct().sorted(),
            DoubleStream.of(type.defaultNoData()))
        .filter(
            value ->
                bands.stream()
                    .noneMatch(
                        band ->
                            band.noData() != value
                                && band.type().holds(value)
                                && band.hasValueIn(value, value)))
        .findFirst();
  }

  /** Returns new bands, for a kernel that writes every pixel. */
  public Raster allocate(PixelGrid grid, Limit bytes) {
    Canvas.checkSize(grid.width(), grid.height(), type.bytes() * noData.length, bytes);
    return Raster.of(
        grid,
        DoubleStream.of(noData)
            .mapToObj(value -> Band.allocate(type, (int) grid.pixelCount(), value))
            .toList());
  }

  /** Returns new bands in which every pixel is NoData. */
  public Raster blank(PixelGrid grid, Limit bytes) {
    Raster raster = allocate(grid, bytes);
    raster.bands().forEach(band -> band.fill(0, band.length(), Double.NaN));
    return raster;
  }

  /**
   * Returns a band's values in this storage's band {@code index}, sharing the samples where it can.
   */
  public Band convert(Band band, int index) {
    if (band.type() == type && (!band.hasNoData() || band.noData() == noData[index])) {
      return band.withNoData(noData[index]);
    }
    return PixelLoop.convert(band, Band.allocate(type, band.length(), noData[index]));
  }
}
