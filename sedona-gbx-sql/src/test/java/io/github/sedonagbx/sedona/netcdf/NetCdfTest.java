package io.github.sedonagbx.sedona.netcdf;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ucar.ma2.Array;
import ucar.ma2.DataType;
import ucar.ma2.InvalidRangeException;
import ucar.nc2.Attribute;
import ucar.nc2.Variable;
import ucar.nc2.write.NetcdfFormatWriter;

/** Expected values follow the CF conventions, sections 2.4, 2.5.1 and 8.1. */
class NetCdfTest {
  private static final Limit BYTES = new Limit("bytes", 96);

  @TempDir Path folder;

  private static Array array(DataType type, String numbers) {
    Array array = Array.factory(type, new int[] {numbers.split(" ", -1).length});
    for (int i = 0; i < array.getSize(); i++) {
      array.setDouble(i, Double.parseDouble(numbers.split(" ", -1)[i]));
    }
    return array;
  }

  /** Takes dimensions as "name=coordinates;..." and attributes as "TYPE name=numbers;...". */
  private byte[] file(String dimensions, DataType type, String attributes, String samples)
      throws IOException, InvalidRangeException {
    Path path = folder.resolve("v.nc");
    var builder = NetcdfFormatWriter.createNewNetcdf3(path.toString());
    String[][] axes =
        Arrays.stream(dimensions.split("; ", -1))
            .map(axis -> axis.split("=", -1))
            .toArray(String[][]::new);
    for (String[] axis : axes) {
      builder.addDimension(axis[0], axis[1].split(" ", -1).length);
      builder.addVariable(axis[0], DataType.DOUBLE, axis[0]);
    }
    Variable.Builder<?> grid =
        builder.addVariable("v", type, dimensions.replaceAll("=[^;]*;?", ""));
    for (String attribute : attributes == null ? new String[0] : attributes.split("; ", -1)) {
      String[] parts = attribute.split("[ =]", 3);
      grid.addAttribute(
          parts[0].equals("STRING")
              ? new Attribute(parts[1], parts[2])
              : Attribute.builder(parts[1])
                  .setValues(array(DataType.valueOf(parts[0]), parts[2]))
                  .build());
    }
    try (NetcdfFormatWriter writer = builder.build()) {
      for (String[] axis : axes) {
        writer.write(axis[0], array(DataType.DOUBLE, axis[1]));
      }
      writer.write("v", array(type, samples).reshape(writer.findVariable("v").getShape()));
    }
    return Files.readAllBytes(path);
  }

  private static double[] pixels(Raster raster) {
    return raster.bands().stream()
        .flatMapToDouble(band -> IntStream.range(0, band.length()).mapToDouble(band::get))
        .toArray();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "rising latitudes,   lat=50 52; lon=7 8 9, 4 5 6 1 2 3",
    "falling latitudes,  lat=52 50; lon=7 8 9, 1 2 3 4 5 6",
    "falling longitudes, lat=52 50; lon=9 8 7, 3 2 1 6 5 4",
    "longitude first,    lon=7 8 9; lat=50 52, 4 1 5 2 6 3",
    "nearly even,        y=52 50; x=7 8.09 9,  1 2 3 4 5 6",
  })
  void everyLayoutGivesTheSameMap(String why, String dimensions, String samples) throws Exception {
    Raster raster = NetCdf.read(file(dimensions, DataType.SHORT, null, samples), "v", BYTES);
    assertThat(raster.georeference()).isEqualTo(Georeference.northUp(6.5, 53, 1, 2));
    assertThat(raster.width()).isEqualTo(3);
    assertThat(pixels(raster)).containsExactly(1, 2, 3, 4, 5, 6);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "plain,            SHORT,  ,                                   -32767 0 1 2,  Int16,   -32767 0"
        + " 1 2",
    "signed bytes,     BYTE,   ,                                   -128 -1 0 127, Int16,   -128 -1"
        + " 0 127",
    "fill value,       SHORT,  SHORT _FillValue=-9,                -9 0 1 2,      Int16,   NaN 0 1"
        + " 2",
    "several gaps,     INT,    INT _FillValue=0; INT missing_value=1 2, 0 1 2 3,  Int32,   NaN NaN"
        + " NaN 3",
    "NaN as fill,      FLOAT,  FLOAT _FillValue=NaN,               NaN 0.5 1 2,   Float32, NaN 0.5"
        + " 1 2",
    "gap as a double,  FLOAT,  DOUBLE missing_value=-99.9,         -99.9 0 1 2,   Float32, NaN 0 1"
        + " 2",
    "never written,    DOUBLE, ,                     9.969209968386869e36 0 1 2,  Float64, NaN 0 1"
        + " 2",
    "valid range,      SHORT,  SHORT valid_range=0 1,              -1 0 1 2,      Int32,   NaN 0 1"
        + " NaN",
    "valid least,      FLOAT,  FLOAT valid_min=0,                  -1 0 1 2,      Float32, NaN 0 1"
        + " 2",
    "unsigned,         BYTE,   STRING _Unsigned=true; BYTE _FillValue=-1, -1 -2 0 1, Byte, NaN 254"
        + " 0 1",
    "packed,           SHORT,  SHORT _FillValue=10; DOUBLE scale_factor=0.5; DOUBLE add_offset=9,"
        + " 10 2 -1 0, Float64, NaN 10 8.5 9",
    "unpacked range,   SHORT,  FLOAT valid_range=100 200; FLOAT add_offset=150, -1 0 1 2, Float64,"
        + " 149 150 151 152",
  })
  void storedNumbersMeanWhatTheAttributesSay(
      String why, DataType stored, String attributes, String samples, String type, String values)
      throws Exception {
    Raster raster = NetCdf.read(file("y=1 0; x=0 1", stored, attributes, samples), "v", BYTES);
    assertThat(raster.type()).hasToString(type);
    assertThat(pixels(raster)).isEqualTo(array(DataType.DOUBLE, values).getStorage());
  }

  @Test
  void otherDimensionsAreBands() throws Exception {
    byte[] content =
        file("time=0 6 7; z=1; y=0 1; x=0 1", DataType.DOUBLE, null, "3 4 1 2 7 8 5 6 0 NaN 9 9");
    Raster raster = NetCdf.read(content, "v", BYTES);
    assertThat(raster.bands()).hasSize(3);
    assertThat(pixels(raster)).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 0, NaN);
    assertThatThrownBy(() -> NetCdf.read(content, "v", new Limit("bytes", 95)))
        .isInstanceOf(GbxException.class)
        .hasMessageContaining("95");
  }

  @ParameterizedTest
  @CsvSource({
    "y=0 1; x=0 1.11 2,    v, 0, are not evenly spaced",
    "y=3 3; x=0 1 2,       v, 0, are not evenly spaced",
    "y=0; x=0 1 2 3 4 5,   v, 0, needs two coordinates",
    "y=0 1; x=0 1 2,       w, 0, 'only [v]'",
    "y=0 1; x=0 1 2,       v, 4, not a whole netCDF file",
  })
  void refusesWhatIsNoGrid(String dimensions, String name, int bytesLost, String message)
      throws Exception {
    byte[] content = file(dimensions, DataType.INT, null, "1 2 3 4 5 6");
    assertThatThrownBy(
            () -> NetCdf.read(Arrays.copyOf(content, content.length - bytesLost), name, BYTES))
        .isInstanceOf(GbxException.class)
        .hasMessageContaining(message);
  }
}
