package io.github.sedonagbx.geometry;

/** Takes cells or pixels a row at a time. */
@FunctionalInterface
public interface RunConsumer {
  /** Takes the columns from {@code from} up to, but not including, {@code to}. Never empty. */
  void accept(long row, long from, long to);
}
