package io.github.sedonagbx.io;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names temporary folders after the process that makes them, so that a later run on the same
 * machine can tell which were left by one that was killed.
 */
public final class Leftovers {
  /** The runtime's name is PID@HOST. */
  private static final String HOST =
      Integer.toHexString(
          ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "").hashCode());

  private Leftovers() {}

  /** Returns a name that no other folder has. */
  public static String newName(String prefix) {
    return prefix + HOST + "-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID();
  }

  /** Returns what in a folder was given such a name by a process that has ended. */
  public static List<File> in(File folder, String prefix) {
    Pattern owned = Pattern.compile(Pattern.quote(prefix + HOST) + "-(\\d{1,18})-.+");
    return Stream.of(Objects.requireNonNullElse(folder.list(), new String[0]))
        .map(owned::matcher)
        .filter(name -> name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty())
        .map(name -> new File(folder, name.group()))
        .toList();
  }
}
