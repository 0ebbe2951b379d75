package io.github.sedonagbx.binning;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.bytes.OrderedBits;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.raster.Selection;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The exact median of any number of values. Past a buffer's worth they go to a temporary file, and
 * the middle ones are found 16 bits at a time by counting passes over it.
 */
public final class MedianSpool implements AutoCloseable {
  private final int capacity;
  private double[] buffer = new double[256];
  private int buffered;
  private long spilled;
  private @Nullable FileChannel file;

  /** Holds up to {@code capacity} values in memory. */
  public MedianSpool(int capacity) {
    this.capacity = capacity;
  }

  public void add(double value) {
    if (buffered == capacity) {
      spill();
    } else if (buffered == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * buffered);
    }
    buffer[buffered++] = value;
  }

  /** Returns the median of what was added, and starts afresh. */
  public double take() {
    double median;
    if (spilled == 0) {
      median = Selection.median(buffer, 0, buffered);
    } else {
      spill();
      double upper = select(spilled / 2);
      median = spilled % 2 == 1 ? upper : select(spilled / 2 - 1) / 2 + upper / 2;
    }
    close();
    return median;
  }

  private void spill() {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("gbx-median-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
      for (int i = 0; i < buffered; i++) {
        out.writeLong(OrderedBits.of(buffer[i]) ^ Long.MIN_VALUE);
      }
      out.flush();
      spilled += buffered;
      buffered = 0;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private double select(long rank) {
    try {
      long prefix = 0;
      long before = rank;
      for (int shift = 48; shift >= 0; shift -= 16) {
        long[] counts = new long[1 << 16];
        DataInputStream in =
            new DataInputStream(
                new BufferedInputStream(
                    Channels.newInputStream(requireNonNull(file).position(0)), 1 << 16));
        for (long i = 0; i < spilled; i++) {
          long key = in.readLong() >>> shift;
          if (key >>> 16 == prefix) {
            counts[(int) key & 0xFFFF]++;
          }
        }
        int digit = 0;
        while (before >= counts[digit]) {
          before -= counts[digit++];
        }
        prefix = prefix << 16 | digit;
      }
      return OrderedBits.toDouble(prefix ^ Long.MIN_VALUE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      buffered = 0;
      spilled = 0;
      if (file != null) {
        file.close();
        file = null;
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static GbxException failure(IOException cause) {
    return new GbxException(
        "Cannot spill a cell's values to the temporary folder: " + cause.getMessage(), cause);
  }
}
