package io.github.sedonagbx.sedona;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.raster.Raster;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.sedona.common.raster.RasterConstructors;

/** The formats that Sedona's own readers and writers get right. */
public final class RasterFormats {
  private RasterFormats() {}

  public static Raster readAsciiGrid(byte[] content) {
    try {
      return Rasters.read(RasterConstructors.fromArcInfoAsciiGrid(content));
    } catch (IOException | RuntimeException e) {
      throw new BadDataException(
          e, "the content is not an Arc/Info ASCII grid (%s).", e.getMessage());
    }
  }

  /** Returns a description of each variable that has two dimensions or more, by its name. */
  public static Map<String, String> netCdfVariables(byte[] content) {
    try (ucar.nc2.NetcdfFile file = ucar.nc2.NetcdfFiles.openInMemory("content", content)) {
      Map<String, String> variables = new LinkedHashMap<>();
      for (ucar.nc2.Variable variable : file.getVariables()) {
        if (variable.getRank() >= 2) {
          variables.put(
              variable.getFullName(),
              variable.getDataType() + " " + variable.getNameAndDimensions());
        }
      }
      return variables;
    } catch (IOException | RuntimeException e) {
      throw new BadDataException(e, "the content is not a netCDF file (%s).", e.getMessage());
    }
  }

  public static Raster readNetCdf(byte[] content, String variable) {
    try {
      return Rasters.read(RasterConstructors.fromNetCDF(content, variable));
    } catch (IOException | org.geotools.api.referencing.FactoryException | RuntimeException e) {
      Set<String> known = netCdfVariables(content).keySet();
      if (!known.contains(variable)) {
        throw new BadArgumentException("there is no variable '%s', only %s.", variable, known);
      }
      throw new BadDataException(
          e, "the variable '%s' cannot be read (%s).", variable, e.getMessage());
    }
  }
}
