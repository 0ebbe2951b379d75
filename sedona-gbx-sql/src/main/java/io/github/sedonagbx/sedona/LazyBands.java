package io.github.sedonagbx.sedona;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.raster.Band;
import java.util.AbstractList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Bands that are each made when first asked for, so that a function pays only for those it uses.
 */
final class LazyBands extends AbstractList<Band> {
  private final @Nullable Band[] bands;
  private @Nullable IntFunction<Band> source;
  private int made;

  LazyBands(int count, IntFunction<Band> source) {
    this.bands = new Band[count];
    this.source = source;
  }

  @Override
  public int size() {
    return bands.length;
  }

  /** A literal argument is shared by the tasks of a query. */
  @Override
  public synchronized Band get(int index) {
    Band band = bands[index];
    if (band == null) {
      band = requireNonNull(source).apply(index);
      bands[index] = band;
      if (++made == bands.length) {
        source = null; // It holds the pixels a second time.
      }
    }
    return band;
  }
}
