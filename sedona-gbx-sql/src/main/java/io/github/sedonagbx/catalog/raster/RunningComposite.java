package io.github.sedonagbx.catalog.raster;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelGrid;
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
import java.util.stream.IntStream;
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

  /** Whether the inputs differ in a NoData value, so that the one kept can be another's data. */
  private boolean mixed;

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
    mixed |= !Arrays.equals(noData, otherNoData);
    Arrays.setAll(
        noData,
        band ->
            Double.compare(noData[band], otherNoData[band]) < 0 ? noData[band] : otherNoData[band]);
  }

  private void checkSize() {
    Layout known = requireNonNull(layout);
    double perPixel = reducers.stream().mapToInt(Reducer::bytesPerPixel).sum();
    known.bytes.check(
        perPixel * (double) known.grid.pixelCount(),
        "bytes held for one group",
        "Work in smaller windows");
  }

  @Override
  public void merge(RunningComposite other) {
    if (other.layout != null) {
      join(other.layout, other.type, other.noData);
      mixed |= other.mixed;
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
    Storage storage =
        layout.pooled
            ? Storage.uniform(PixelType.FLOAT64, Band.COMPUTED_NO_DATA, 1)
            : mixed && reachesNoData(layout.grid)
                ? Storage.uniform(type.wider(), type.wider().defaultNoData(), noData.length)
                : new Storage(type, noData);
    Raster result = storage.allocate(layout.grid, layout.bytes);
    for (int band = 0; band < reducers.size(); band++) {
      reducers.get(band).result(result.bands().get(band));
    }
    return result;
  }

  private boolean reachesNoData(PixelGrid grid) {
    Band values = Band.allocate(PixelType.FLOAT64, (int) grid.pixelCount(), Double.NaN);
    return IntStream.range(0, noData.length)
        .anyMatch(band -> reducers.get(band).result(values).hasValueIn(noData[band], noData[band]));
  }

  @Override
  public void write(StateOutput out) throws IOException {
    States.writeObject(out, layout);
    out.writeByte(type.ordinal());
    out.writeBoolean(mixed);
    out.writeDoubles(noData, noData.length);
    for (Reducer reducer : reducers) {
      reducer.compact();
      out.writeInt(reducer.planes().size());
      for (double[] plane : reducer.planes()) {
        out.writeDoubles(plane, plane.length);
      }
      out.writeInt(reducer.waiting().size());
      for (Band band : reducer.waiting()) {
        States.writeBand(out, band);
      }
    }
  }

  @Override
  public void read(StateInput in) throws IOException {
    layout = States.readObject(in, Layout.class);
    type = PixelType.values()[in.readByte()];
    mixed = in.readBoolean();
    noData = in.readDoubles();
    while (reducers.size() < noData.length) {
      List<double[]> planes = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        planes.add(in.readDoubles());
      }
      Reducer reducer =
          new Reducer(requireNonNull(layout).statistic, (int) layout.grid.pixelCount(), planes);
      for (int count = in.readInt(); count > 0; count--) {
        reducer.add(States.readBand(in));
      }
      reducers.add(reducer);
    }
  }
}
