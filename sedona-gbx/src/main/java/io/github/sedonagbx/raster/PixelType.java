package io.github.sedonagbx.raster;

/** The sample types that a Sedona raster can hold. */
public enum PixelType {
  BYTE("Byte", 1, 0, 255, 0),
  INT16("Int16", 2, Short.MIN_VALUE, Short.MAX_VALUE, Short.MIN_VALUE),
  UINT16("UInt16", 2, 0, 65535, 65535),
  INT32("Int32", 4, Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE),
  FLOAT32("Float32", 4, -Float.MAX_VALUE, Float.MAX_VALUE, -Float.MAX_VALUE),
  FLOAT64("Float64", 8, -Double.MAX_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE);

  private final String label;
  private final int bytes;
  private final double min;
  private final double max;
  private final double defaultNoData;

  PixelType(String label, int bytes, double min, double max, double defaultNoData) {
    this.label = label;
    this.bytes = bytes;
    this.min = min;
    this.max = max;
    this.defaultNoData = defaultNoData;
  }

  public int bytes() {
    return bytes;
  }

  public double min() {
    return min;
  }

  public double max() {
    return max;
  }

  public double defaultNoData() {
    return defaultNoData;
  }

  public boolean isFloating() {
    return this == FLOAT32 || this == FLOAT64;
  }

  /** Whether a sample of this type can equal the value, taking floats at their own precision. */
  public boolean holds(double value) {
    return isFloating()
        ? this == FLOAT64 || Float.isFinite((float) value) || Double.isInfinite(value)
        : value >= min && value <= max && value == Math.rint(value);
  }

  /** Returns the least sample that is not below a value, or a number above them all. */
  double ceiling(double value) {
    return isFloating() ? roundedUp(value) : Math.ceil(Math.max(min, value));
  }

  /** Returns the greatest sample that is not above a value, or a number below them all. */
  double floor(double value) {
    return isFloating() ? -roundedUp(-value) : Math.floor(Math.min(max, value));
  }

  private double roundedUp(double value) {
    float narrow = (float) value;
    return this == FLOAT64 ? value : narrow < value ? Math.nextUp(narrow) : narrow;
  }

  /** Returns the next type that holds all of this one's values and has some to spare. */
  public PixelType wider() {
    return switch (this) {
      case BYTE -> INT16;
      case INT16, UINT16 -> INT32;
      case INT32, FLOAT32, FLOAT64 -> FLOAT64;
    };
  }

  /** Returns the narrowest type that holds every value of both. */
  public PixelType union(PixelType other) {
    if (ordinal() > other.ordinal()) {
      return other.union(this);
    }
    boolean clash = (this == INT16 && other == UINT16) || (this == INT32 && other == FLOAT32);
    return clash ? wider() : other;
  }

  /** Returns a zeroed array of the matching primitive type. */
  public Object allocate(int length) {
    return switch (this) {
      case BYTE -> new byte[length];
      case INT16, UINT16 -> new short[length];
      case INT32 -> new int[length];
      case FLOAT32 -> new float[length];
      case FLOAT64 -> new double[length];
    };
  }

  @Override
  public String toString() {
    return label;
  }
}
