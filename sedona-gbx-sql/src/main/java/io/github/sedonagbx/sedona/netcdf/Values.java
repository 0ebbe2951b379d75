package io.github.sedonagbx.sedona.netcdf;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelType;
import java.io.IOException;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import ucar.ma2.Array;
import ucar.ma2.DataType;
import ucar.nc2.Attribute;
import ucar.nc2.Variable;

/** What a variable's stored numbers mean under the CF conventions: gaps, packing and sign. */
final class Values {
  /** Stands in floating-point samples that were never written. */
  private static final double DEFAULT_FILL = 0x1.ep122;

  private final Variable variable;
  private final DataType stored;
  private final double[] missing;
  private final double least;
  private final double greatest;
  private final double scale;
  private final double offset;

  Values(Variable variable) {
    this.variable = variable;
    boolean unsigned =
        variable.attributes().findAttributeString("_Unsigned", "").equalsIgnoreCase("true");
    DataType declared = variable.getDataType();
    stored = unsigned ? declared.withSignedness(DataType.Signedness.UNSIGNED) : declared;
    double[] gaps = DoubleStream.concat(samples("_FillValue"), samples("missing_value")).toArray();
    missing = gaps.length == 0 && stored.isFloatingPoint() ? new double[] {DEFAULT_FILL} : gaps;
    least = bounds("valid_min").min().orElse(Double.NEGATIVE_INFINITY);
    greatest = bounds("valid_max").max().orElse(Double.POSITIVE_INFINITY);
    scale = variable.attributes().findAttributeDouble("scale_factor", 1);
    offset = variable.attributes().findAttributeDouble("add_offset", 0);
  }

  /** Returns an attribute's numbers as the variable would store them. */
  private DoubleStream samples(String name) {
    Attribute attribute = variable.findAttribute(name);
    if (attribute == null || attribute.isString()) {
      return DoubleStream.empty();
    }
    double span = stored.isUnsigned() ? Math.scalb(1.0, Byte.SIZE * stored.getSize()) : 0;
    return IntStream.range(0, attribute.getLength())
        .mapToDouble(attribute.getValues()::getDouble)
        .map(value -> stored == DataType.FLOAT ? (float) value : value < 0 ? value + span : value);
  }

  /** Fractional bounds on packed integers are in unpacked units, against CF, and are ignored. */
  private DoubleStream bounds(String end) {
    Attribute given = variable.findAttribute("valid_range");
    given = given == null ? variable.findAttribute(end) : given;
    return given == null || (stored.isIntegral() && !given.getDataType().isIntegral())
        ? DoubleStream.empty()
        : samples(given.getShortName());
  }

  /** Returns a band that holds every value and has a NoData value if one is needed. */
  Band allocate(int length) {
    boolean packed = scale != 1 || offset != 0;
    PixelType type =
        switch (packed ? DataType.DOUBLE : stored) {
          case UBYTE -> PixelType.BYTE;
          case BYTE, SHORT -> PixelType.INT16;
          case USHORT -> PixelType.UINT16;
          case INT -> PixelType.INT32;
          case FLOAT -> PixelType.FLOAT32;
          default -> PixelType.FLOAT64;
        };
    if (!packed && missing.length > 0 && Double.isFinite(missing[0]) && type.holds(missing[0])) {
      return Band.allocate(type, length, missing[0]);
    } else if (type.isFloating()) {
      return Band.allocate(type, length, type.defaultNoData());
    }
    return missing.length > 0 || least > type.min() || greatest < type.max()
        ? Band.allocate(type.wider(), length, type.wider().defaultNoData())
        : Band.allocate(type, length, Double.NaN);
  }

  Array readStored() throws IOException {
    Array array = variable.read();
    return Array.factory(stored, array.getShape(), array.get1DJavaArray(array.getDataType()));
  }

  /** Fills a row with the values at evenly spaced places; missing ones as NaN. */
  void decode(Array samples, int first, int stride, double[] row) {
    for (int i = 0; i < row.length; i++) {
      double sample = samples.getDouble(first + i * stride);
      boolean valid = sample >= least && sample <= greatest;
      for (double gap : missing) {
        valid &= sample != gap;
      }
      row[i] = valid ? sample * scale + offset : Double.NaN;
    }
  }
}
