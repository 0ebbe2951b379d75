package io.github.sedonagbx.raster;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import java.awt.Rectangle;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Operations that move, relabel or retype pixels without computing new ones. */
public final class Reshape {
  private Reshape() {}

  /** Returns a window that lies inside the raster. */
  public static Raster crop(Raster raster, Rectangle window) {
    return raster.mapBands(
        raster.grid().window(window.x, window.y, window.width, window.height),
        band -> {
          Band part = Band.allocate(band.type(), window.width * window.height, band.noData());
          for (int row = 0; row < window.height; row++) {
            copy(
                band,
                (window.y + row) * raster.width() + window.x,
                part,
                row * window.width,
                window.width);
          }
          return part;
        });
  }

  /** Returns a window with NoData in all but the kept pixels, which are numbered within it. */
  public static Raster cutOut(
      Raster raster, Rectangle window, BitSet kept, Storage storage, Limit bytes) {
    Raster result =
        storage.blank(raster.grid().window(window.x, window.y, window.width, window.height), bytes);
    for (int from = kept.nextSetBit(0), end = 0, to; from >= 0; from = kept.nextSetBit(to)) {
      int row = from / window.width;
      end = end > from ? end : kept.nextClearBit(from);
      to = Math.min(end, (row + 1) * window.width);
      int source = (window.y + row) * raster.width() + window.x + from - row * window.width;
      for (int band = 0; band < result.bands().size(); band++) {
        copy(raster.bands().get(band), source, result.bands().get(band), from, to - from);
      }
    }
    return result;
  }

  /** Copies a stretch of pixels, converting them if the two bands store them differently. */
  public static void copy(Band source, int from, Band target, int to, int count) {
    if (source.type() == target.type()
        && (!source.hasNoData() || source.noData() == target.noData())) {
      System.arraycopy(source.samples(), from, target.samples(), to, count);
    } else {
      double[] values = new double[count];
      source.read(from, count, values, 0);
      target.write(to, count, values, 0);
    }
  }

  /** Cuts the same number of pixels off every side. */
  public static Raster trim(Raster raster, int pixels) {
    if (pixels < 0 || 2L * pixels >= Math.min(raster.width(), raster.height())) {
      throw new BadArgumentException(
          "%d pixels cannot be cut off each side of %d x %d.",
          pixels, raster.width(), raster.height());
    }
    return crop(
        raster,
        new Rectangle(pixels, pixels, raster.width() - 2 * pixels, raster.height() - 2 * pixels));
  }

  /** Returns all the bands in order, in the widest of their types and each with its own NoData. */
  public static Raster stack(List<Raster> rasters, Limit bytes) {
    Raster first = rasters.get(0);
    rasters.forEach(raster -> first.grid().requireSame(raster.grid()));
    List<Band> bands = rasters.stream().flatMap(raster -> raster.bands().stream()).toList();
    Storage storage = Storage.holding(bands.stream().map(List::of).toList(), false);
    first.checkResult(storage.type(), bands.size(), bytes);
    return Raster.of(
        first.grid(),
        IntStream.range(0, bands.size()).mapToObj(i -> storage.convert(bands.get(i), i)).toList());
  }

  /** Converts to a type, rounding and clamping. */
  public static Raster retype(Raster raster, PixelType type, Limit bytes) {
    raster.checkResult(type, raster.bands().size(), bytes);
    return type == raster.type()
        ? raster
        : raster.mapBands(raster.grid(), band -> retype(band, type));
  }

  private static Band retype(Band band, PixelType type) {
    boolean narrowing = band.type().union(type) != type;
    // NaN has to become something in a type that lacks it.
    boolean gaps =
        band.hasNoData()
            || (band.type().isFloating()
                && !type.isFloating()
                && Distribution.count(band) < band.length());
    double noData =
        !gaps
            ? Double.NaN
            : band.hasNoData() && type.holds(band.noData()) ? band.noData() : type.defaultNoData();
    if (gaps && narrowing && type.bytes() <= 2) {
      noData = spareValue(band, type, noData);
    }
    return PixelLoop.convert(band, Band.allocate(type, band.length(), noData));
  }

  /**
   * Returns the preferred value if no pixel converts to it, else the highest that none does, if
   * any.
   */
  private static double spareValue(Band band, PixelType type, double preferred) {
    int least = (int) type.min();
    boolean[] used = new boolean[1 << 8 * type.bytes()];
    Blocks.forEach(
        band,
        (block, count) -> {
          for (int i = 0; i < count; i++) {
            if (!Double.isNaN(block[i])) {
              used[
                      Math.max(least, Math.min(least + used.length - 1, (int) Math.rint(block[i])))
                          - least] =
                  true;
            }
          }
        });
    int spare = (int) preferred - least;
    for (int value = used.length - 1; used[spare] && value >= 0; value--) {
      spare = used[value] ? spare : value;
    }
    return spare + least;
  }
}
