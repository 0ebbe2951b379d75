package io.github.sedonagbx.cli;

import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.io.InputFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.jspecify.annotations.Nullable;

/** Boils a chain of exceptions down to the line or two that a user can act on. */
final class Failures {
  private Failures() {}

  static String explain(Throwable failure) {
    Throwable root = failure;
    // Whatever was being read or written at the time is not to blame.
    if (ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                String.valueOf(cause.getMessage())
                    .matches("(?s).*(No space left on device|Disk quota exceeded).*"))) {
      return "The disk is full: no space is left for the spill folder or the output. Free some, or"
          + " choose another --spill-dir.";
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof GbxException || cause instanceof AnalysisException) {
        return firstLines(
            cause instanceof AnalysisException e ? e.getSimpleMessage() : cause.getMessage());
      } else if (cause instanceof AccessDeniedException denied) {
        return "Access to "
            + InputFile.display(denied.getFile())
            + " is denied. "
            + firstLines(Objects.toString(denied.getReason(), "")).lines().findFirst().orElse("");
      } else if (cause instanceof OutOfMemoryError) {
        return "Out of memory. Give Java more, as in GBX_JAVA_OPTS=-Xmx8g.";
      }
      root = cause;
    }
    return root instanceof NoSuchFileException
        ? root.getMessage() + " does not exist."
        : firstLines(root.getMessage() == null ? root.toString() : root.getMessage());
  }

  private static String firstLines(@Nullable String message) {
    return String.valueOf(message)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("== SQL"))
        .limit(2)
        .collect(joining(System.lineSeparator()));
  }
}
