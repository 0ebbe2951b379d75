package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;

/**
 * What the scan learns about the features, in bounded memory. All of it but the {@link #loads},
 * which only divide the work, is the same however the input was split.
 */
public final class Census implements Serializable {
  private static final int SAMPLE_SIZE = 2048;
  private static final int MAX_LOADS = 1 << 17;
  private static final int BYTES_IN_LOAD = 16 << 10;

  /** What a feature costs in memory and time beyond its bytes, as if it were more bytes. */
  private static final int FEATURE_OVERHEAD = 96;

  /** Why a row is left out. */
  public enum Skip {
    NULL("NULL geometry"),
    EMPTY("empty geometry"),
    NOT_FINITE("NaN or infinite coordinates"),
    OFF_THE_MAP("beyond 85.05 degrees"),
    BAD_DATA("bad data");

    private final String reason;

    Skip(String reason) {
      this.reason = reason;
    }

    @Override
    public String toString() {
      return reason;
    }
  }

  record Sample(Style style, long order, double x, double y, boolean point, byte[] attributes)
      implements Serializable {}

  /** Stands, at one feature's place, for it and those read just before it. */
  record Load(double x, double y, double bytes, double outline) implements Serializable {}

  private final long[] skipped = new long[Skip.values().length];
  private final long[] byStyle;
  private final Envelope box = new Envelope();

  /** Steps between vertices, by the number of bits in their length. */
  final long[] steps = new long[Long.SIZE + 1];

  /** The features with the least hashes. */
  final TreeMap<Long, Sample> samples = new TreeMap<>();

  List<Load> loads = new ArrayList<>();
  long bytes;
  private int lastFirstZoom;
  private long sampleBelow = Long.MAX_VALUE;
  private double pendingBytes;
  private double pendingOutline;

  public Census(int styles) {
    byStyle = new long[styles];
  }

  public void skip(Skip reason) {
    skipped[reason.ordinal()]++;
  }

  void count(int style, int minZoom, Envelope featureBox, int size) {
    byStyle[style]++;
    lastFirstZoom = Math.max(lastFirstZoom, minZoom);
    box.expandToInclude(featureBox);
    bytes += size;
    pendingBytes += size + FEATURE_OVERHEAD;
    pendingOutline += featureBox.getWidth() + featureBox.getHeight();
    if (pendingBytes >= BYTES_IN_LOAD || loads.isEmpty()) {
      loads.add(
          new Load(
              featureBox.getMinX() + featureBox.getWidth() / 2,
              featureBox.getMinY() + featureBox.getHeight() / 2,
              pendingBytes,
              pendingOutline));
      pendingBytes = 0;
      pendingOutline = 0;
    }
  }

  void countStep(long length) {
    steps[Long.SIZE - Long.numberOfLeadingZeros(length)]++;
  }

  void sample(
      long hash,
      Style style,
      long order,
      double x,
      double y,
      boolean point,
      ByteWriter attributes) {
    if (hash < sampleBelow) {
      addSample(hash, new Sample(style, order, x, y, point, attributes.toArray()));
    }
  }

  private void addSample(long hash, Sample sample) {
    // Equal features have one hash. The first stands for them, whichever task reports first.
    samples.merge(hash, sample, (a, b) -> Long.compareUnsigned(a.order(), b.order()) <= 0 ? a : b);
    if (samples.size() > SAMPLE_SIZE) {
      sampleBelow = samples.pollLastEntry().getKey();
    }
  }

  /** Takes in another census, and returns this one. */
  public Census merge(Census other) {
    addTo(skipped, other.skipped);
    addTo(steps, other.steps);
    addTo(byStyle, other.byStyle);
    lastFirstZoom = Math.max(lastFirstZoom, other.lastFirstZoom);
    box.expandToInclude(other.box);
    bytes += other.bytes;
    other.samples.forEach(this::addSample);
    loads.addAll(other.loads);
    while (loads.size() > MAX_LOADS) {
      List<Load> all = loads;
      loads = new ArrayList<>();
      for (int i = 1; i < all.size(); i += 2) {
        Load load = all.get(i);
        loads.add(
            new Load(
                load.x(),
                load.y(),
                load.bytes() + all.get(i - 1).bytes(),
                load.outline() + all.get(i - 1).outline()));
      }
    }
    return this;
  }

  static void addTo(long[] sums, long[] more) {
    Arrays.setAll(sums, i -> sums[i] + more[i]);
  }

  /** Returns how many rows were left out, for each reason that had any. */
  public Map<Skip, Long> skipped() {
    Map<Skip, Long> counts = new EnumMap<>(Skip.class);
    Stream.of(Skip.values())
        .filter(reason -> skipped[reason.ordinal()] > 0)
        .forEach(reason -> counts.put(reason, skipped[reason.ordinal()]));
    return counts;
  }

  public long features(int style) {
    return byStyle[style];
  }

  long features() {
    return LongStream.of(byStyle).sum();
  }

  /** Returns the highest zoom at which the user asked a feature to start. */
  int lastFirstZoom() {
    return lastFirstZoom;
  }

  /** Returns the features' box on the unit square. */
  public Envelope box() {
    return box.copy();
  }
}
