package io.github.sedonagbx.cli;

import io.github.sedonagbx.jobs.tiling.Tiler;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Shows a job's phase and the time left in it: redrawn on a terminal, a few lines in a log. */
final class ProgressBar implements Tiler.Listener, AutoCloseable {
  private static final int WIDTH = 24;
  private static final long NANOS_BETWEEN_LOG_LINES = 10_000_000_000L;

  private final PrintWriter err;
  private final LongSupplier nanos;

  @SuppressWarnings("SystemConsoleNull") // Its replacement needs Java 22.
  private final boolean terminal = System.console() != null;

  private String phase = "";
  private long phaseStart;
  private long lastShown;

  ProgressBar(PrintWriter err, LongSupplier nanos) {
    this.nanos = nanos;
    this.err = err;
  }

  @Override
  public synchronized void update(String newPhase, double done) {
    long now = nanos.getAsLong();
    if (!newPhase.equals(phase)) {
      phase = newPhase;
      phaseStart = now;
    } else if (!terminal && now - lastShown < NANOS_BETWEEN_LOG_LINES) {
      return;
    }
    lastShown = now;
    int filled = (int) (done * WIDTH);
    long left = done == 0 ? 0 : Math.round((now - phaseStart) / 1e9 * (1 - done) / done);
    String time =
        done == 0 ? "" : String.format(Locale.ROOT, "  %d:%02d left", left / 60, left % 60);
    err.printf(
        Locale.ROOT,
        terminal ? "\r%-8s [%s] %3.0f%%%s\033[K" : "%-8s [%s] %3.0f%%%s%n",
        phase,
        "#".repeat(filled) + "-".repeat(WIDTH - filled),
        100 * done,
        time);
    err.flush();
  }

  @Override
  public synchronized void close() {
    if (terminal && !phase.isEmpty()) {
      err.print("\r\033[K");
      err.flush();
    }
  }
}
