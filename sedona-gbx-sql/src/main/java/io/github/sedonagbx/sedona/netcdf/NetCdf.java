package io.github.sedonagbx.sedona.netcdf;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ucar.ma2.Array;
import ucar.nc2.NetcdfFile;
import ucar.nc2.NetcdfFiles;
import ucar.nc2.Variable;

/**
 * Reads a netCDF file's gridded variables. Sedona's own reader is not used: it turns a file with
 * falling latitudes upside down, and ignores {@code _FillValue} and packing.
 */
public final class NetCdf {
  private interface Reading<T> {
    T from(Map<String, Variable> grids) throws IOException;
  }

  private NetCdf() {}

  /** Returns a description of each numeric variable of two dimensions or more, by its name. */
  public static Map<String, String> describe(byte[] content) {
    Map<String, String> descriptions = new LinkedHashMap<>();
    return open(
        content,
        grids -> {
          grids.forEach(
              (name, grid) ->
                  descriptions.put(name, grid.getDataType() + " " + grid.getNameAndDimensions()));
          return descriptions;
        });
  }

  /** The last two dimensions are the map, and each step of the others is a band. */
  public static Raster read(byte[] content, String name, Limit rasterBytes) {
    return open(
        content,
        grids -> {
          Variable grid = grids.get(name);
          if (grid == null) {
            throw new BadArgumentException(
                "there is no variable '%s', only %s.", name, grids.keySet());
          }
          return read(grid, rasterBytes);
        });
  }

  private static <T> T open(byte[] content, Reading<T> reading) {
    try (NetcdfFile file = NetcdfFiles.openInMemory("content", content)) {
      Map<String, Variable> grids = new LinkedHashMap<>();
      for (Variable variable : file.getVariables()) {
        if (variable.getRank() >= 2 && variable.getDataType().isNumeric()) {
          grids.put(variable.getFullName(), variable);
        }
      }
      return reading.from(grids);
    } catch (GbxException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new BadDataException(e, "the content is not a whole netCDF file (%s).", e.getMessage());
    }
  }

  private static Raster read(Variable variable, Limit rasterBytes) throws IOException {
    Values values = new Values(variable);
    int last = variable.getRank() - 1;
    int columns = variable.getShape(last);
    Canvas.checkSize(
        columns,
        (double) variable.getSize() / columns,
        values.allocate(0).type().bytes(),
        rasterBytes);
    GridAxis slow = GridAxis.of(variable, last - 1);
    GridAxis fast = GridAxis.of(variable, last);
    boolean transposed = slow.isEasting() && !fast.isEasting();
    GridAxis x = transposed ? slow : fast;
    GridAxis y = transposed ? fast : slow;
    int east = (transposed ? columns : 1) * (x.step() > 0 ? 1 : -1);
    int south = (transposed ? 1 : columns) * (y.step() < 0 ? 1 : -1);
    int corner = Math.max(0, -east) * (x.count() - 1) + Math.max(0, -south) * (y.count() - 1);

    Array samples = values.readStored();
    int pixels = x.count() * y.count();
    double[] row = new double[x.count()];
    List<Band> bands = new ArrayList<>();
    for (int first = 0; first < samples.getSize(); first += pixels) {
      Band band = values.allocate(pixels);
      for (int r = 0; r < y.count(); r++) {
        values.decode(samples, first + corner + r * south, east, row);
        band.write(r * row.length, row.length, row, 0);
      }
      bands.add(band);
    }
    double north = y.leastEdge() + y.count() * y.pixelSize();
    Georeference map = Georeference.northUp(x.leastEdge(), north, x.pixelSize(), y.pixelSize());
    return Raster.of(new PixelGrid(x.count(), y.count(), map, GeoToolsCrs.of(0)), bands);
  }
}
