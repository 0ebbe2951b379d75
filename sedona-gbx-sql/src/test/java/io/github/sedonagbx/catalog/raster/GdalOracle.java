package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.RasterSql.raster;

import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Envelope;

/** Cuts of real data with NoData, and GDAL's programs to run on them. */
abstract class GdalOracle {
  @TempDir static Path folder;

  /**
   * COAST is Int16 with sea, NEVIS Float32, VOIDS lon/lat with gaps, COVER classes and SCENE six
   * bands.
   */
  private static final Map<String, String> CUTS =
      Map.of(
          "COAST", "-srcwin 0 2000 600 500 dem_highlands_27700.tif",
          "NEVIS", "-srcwin 100 100 480 420 dem_ben_nevis_27700.tif",
          "VOIDS", "-srcwin 300 300 480 420 dem_srtm_n42e001_4326.tif",
          "COVER", "-srcwin 300 300 360 300 landcover_zion_26912.tif",
          "SCENE", "landsat8_carolina_32617.tif");

  static Path input(String name) {
    Path path = folder.resolve(name + ".tif");
    if (!Files.exists(path)) {
      Programs.oracle(
          "gdal_translate -q "
              + CUTS.get(name).replaceFirst("\\S+$", Shared.data("") + "/$0")
              + " "
              + path);
    }
    return path;
  }

  static String fill(String command, Path input, Path output) {
    return command
        .replaceAll("\\bIN\\b", input.toString())
        .replaceAll("\\bOUT\\b", output.toString());
  }

  static Path gdal(String command, Path input) throws IOException {
    Path output = Files.createTempDirectory(folder, "gdal").resolve("out.tif");
    Programs.oracle(fill(command, input, output));
    return output;
  }

  static String extent(Raster raster) {
    Envelope box = raster.grid().envelope();
    return "%s %s %s %s".formatted(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
  }
}
