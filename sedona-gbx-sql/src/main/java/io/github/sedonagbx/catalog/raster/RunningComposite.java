package io.github.sedonagbx.catalog.raster;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelLoop;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.raster.Storage;
import io.github.sedonagbx.raster.algebra.Reducer;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statistic at each pixel across a group's rasters, held as running planes and not as the
 * rasters.
 */
public final class RunningComposite implements Accumulator<RunningComposite, Raster> {
  private @Nullable Layout layout;
  private final List<Reducer> reducers = new ArrayList<>();

  /** For each band, the lowest NoData value that an input had, or NaN. */
  private double[] noData = new double[0];

  private PixelType type = PixelType.BYTE;

  /** With {@code pooled}, all bands go into one Float64 band. */
  private record Layout(PixelGrid grid, Statistic statistic, boolean pooled, Limit bytes)
      implements Serializable {}

  void add(Raster tile, Statistic statistic, boolean pooled, Limit bytes) {
    int bands = pooled ? 1 : tile.bands().size();

    join(
        new Layout(tile.grid(), statistic, pooled, bytes),
        tile.type(),
        Arrays.copyOf(Storage.of(tile).noData(), bands));
    for (int band = 0; band < tile.bands().size(); band++) {
      reducers.get(pooled ? 0 : band).add(tile.bands().get(band));
    }
    checkSize();
  }

  private void join(Layout other, PixelType otherType, double[] otherNoData) {
    if (layout == null) {
      layout = other;
      noData = otherNoData.clone();
      while (reducers.size() < noData.length) {
        reducers.add(new Reducer(other.statistic, (int) other.grid.pixelCount()));
      }
    }
    layout.grid.requireSame(other.grid);
    RasterArguments.constant(layout.statistic, other.statistic, "formula");
    Storage.requireBands(noData.length, otherNoData.length);
    type = type.union(otherType);
    Arrays.setAll(
        noData,
        band ->
            Double.compare(noData[band], otherNoData[band]) < 0 ? noData[band] : otherNoData[band]);
  }

  private void checkSize() {
    Layout known = requireNonNull(layout);
    double planes = reducers.stream().mapToInt(Reducer::planeCount).sum();
    known.bytes.check(
        planes * Double.BYTES * (double) known.grid.pixelCount(),
        "bytes held for one group",
        "Work in smaller windows");
  }

  @Override
  public void merge(RunningComposite other) {
    if (other.layout != null) {
      join(other.layout, other.type, other.noData);
      for (int band = 0; band < reducers.size(); band++) {
        reducers.get(band).merge(other.reducers.get(band));
      }
      checkSize();
    }
  }

  @Override
  public @Nullable Raster result() {
    if (layout == null) {
      return null;
    }
    int length = (int) layout.grid.pixelCount();
    if (layout.pooled) {
      Raster result =
          Storage.uniform(PixelType.FLOAT64, Band.COMPUTED_NO_DATA, 1)
              .allocate(layout.grid, layout.bytes);
      reducers.get(0).result(result.band(1));
      return result;
    }
    Storage storage = new Storage(type, noData);
    List<Band> values =
        reducers.stream()
            .map(reducer -> reducer.result(Band.allocate(PixelType.FLOAT64, length, Double.NaN)))
            .toList();
    // With several NoData values among the inputs, the one chosen can be another's valid value.
    for (int band = 0; band < noData.length; band++) {
      if (values.get(band).hasValueIn(noData[band], noData[band])) {
        storage = Storage.uniform(type.wider(), type.wider().defaultNoData(), noData.length);
      }
    }
    Raster result = storage.allocate(layout.grid, layout.bytes);
    for (int band = 0; band < values.size(); band++) {
      PixelLoop.convert(values.get(band), result.bands().get(band));
    }
    return result;
  }

  @Override
  public void write(StateOutput out) throws IOException {
    States.writeObject(out, layout);
    out.writeByte(type.ordinal());
    out.writeDoubles(noData, noData.length);
    for (Reducer reducer : reducers) {
      out.writeInt(reducer.planeCount());
      for (double[] plane : reducer.planes()) {
        out.writeDoubles(plane, plane.length);
      }
    }
  }

  @Override
  public void read(StateInput in) throws IOException {
    layout = States.readObject(in, Layout.class);
    type = PixelType.values()[in.readByte()];
    noData = in.readDoubles();
    while (reducers.size() < noData.length) {
      List<double[]> planes = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        planes.add(in.readDoubles());
      }
      reducers.add(
          new Reducer(requireNonNull(layout).statistic, (int) layout.grid.pixelCount(), planes));
    }
  }
}
