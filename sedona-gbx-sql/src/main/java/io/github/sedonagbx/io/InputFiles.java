package io.github.sedonagbx.io;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.GbxException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns what the user named, whether files, folders or globs, into a list of files. */
public final class InputFiles {
  static final Pattern GLOB = Pattern.compile("[*?\\[{]");

  private InputFiles() {}

  /**
   * Expands each input in turn, its files sorted by path, and lists each file once. A file that is
   * named outright is taken whatever it is called. Folders, at any depth, and globs give the files
   * with one of the extensions that are neither empty nor hidden (starting with a dot or an
   * underscore). An input that gives no file is an error.
   *
   * @param extensions such as {@code .tif}, matched in any letter case; none means every file
   */
  public static List<InputFile> expand(
      List<String> inputs, List<String> extensions, Configuration conf) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (List<InputFile> found :
        Parallel.map(
            inputs,
            Parallel.LOOK_UPS,
            input -> {
              try {
                return expandOne(input, extensions, conf);
              } catch (IOException e) {
                throw SmallFiles.unreadable(input, e);
              }
            })) {
      files.addAll(found);
    }
    return eachOnce(files);
  }

  private static List<InputFile> eachOnce(List<InputFile> files) {
    Set<String> seen = new HashSet<>();
    return files.stream().filter(file -> seen.add(file.location())).toList();
  }

  /** As above, followed by the files of a manifest, if there is one, in its order. */
  public static List<InputFile> expand(
      List<String> inputs, @Nullable String manifest, List<String> extensions, Configuration conf)
      throws IOException {
    List<InputFile> files = new ArrayList<>(expand(inputs, extensions, conf));
    if (manifest != null) {
      files.addAll(Manifest.files(manifest, extensions, conf));
    } else if (files.isEmpty()) {
      throw new BadArgumentException("Name a file, folder, glob or URL to read.");
    }
    return eachOnce(files);
  }

  /** Finds exactly one file: a folder is refused, and a glob is taken for a name. */
  public static InputFile find(String location, Configuration conf) throws IOException {
    if (HttpFile.isUrl(location)) {
      return HttpFile.find(location);
    }
    Path path = SmallFiles.path(location);
    FileStatus status = AtomicOutput.fileSystem(path, conf).getFileStatus(path);
    if (!status.isFile()) {
      throw new FileNotFoundException(InputFile.display(location) + " is a folder");
    }
    return InputFile.of(status, List.of());
  }

  private static List<InputFile> expandOne(
      String input, List<String> extensions, Configuration conf) throws IOException {
    if (input.isBlank()) {
      throw new GbxException("The name of an input is empty.");
    } else if (HttpFile.isUrl(input)) {
      return List.of(HttpFile.find(input));
    }
    Path path = new Path(input);
    FileSystem files = AtomicOutput.fileSystem(path, conf);
    List<InputFile> found = new ArrayList<>();
    try {
      FileStatus named = files.getFileStatus(path); // First, as a real name may hold brackets.
      if (named.isFile()) {
        return List.of(InputFile.of(named, List.of()));
      }
      walk(files, named.getPath(), List.of(), extensions, found);
    } catch (FileNotFoundException e) {
      if (!GLOB.matcher(input).find()) {
        throw new GbxException(AtomicOutput.display(path) + " does not exist.", e);
      }
      for (FileStatus match :
          Objects.requireNonNullElse(files.globStatus(path), new FileStatus[0])) {
        // Folders that a pattern matched count too, so that year=*/x.parquet has its column.
        List<String> names = List.of(match.getPath().getParent().toUri().getPath().split("/"));
        int fixed =
            (int)
                Stream.of(files.makeQualified(path).toUri().getPath().split("/"))
                    .takeWhile(name -> !GLOB.matcher(name).find())
                    .count();
        visit(
            files,
            match,
            List.copyOf(names.subList(Math.min(fixed, names.size()), names.size())),
            extensions,
            found);
      }
    }
    if (found.isEmpty()) {
      String kind = extensions.isEmpty() ? "" : String.join(" or ", extensions) + " ";
      throw new GbxException(
          "There are no %sfiles in %s.".formatted(kind, AtomicOutput.display(path)));
    }
    found.sort(Comparator.comparing(InputFile::location));
    return found;
  }

  private static void walk(
      FileSystem files,
      Path folder,
      List<String> folders,
      List<String> extensions,
      List<InputFile> found)
      throws IOException {
    for (FileStatus child : files.listStatus(folder)) {
      visit(files, child, folders, extensions, found);
    }
  }

  private static void visit(
      FileSystem files,
      FileStatus status,
      List<String> folders,
      List<String> extensions,
      List<InputFile> found)
      throws IOException {
    String name = status.getPath().getName();
    if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
      return;
    }
    if (status.isDirectory()) {
      walk(
          files,
          status.getPath(),
          Stream.concat(folders.stream(), Stream.of(name)).toList(),
          extensions,
          found);
    } else if (status.getLen() > 0 && (extensions.isEmpty() || hasExtension(name, extensions))) {
      found.add(InputFile.of(status, folders));
    }
  }

  /** Compiles a pattern by which the user picks or groups paths. */
  public static Pattern pattern(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new BadArgumentException(
          "'%s' is not a regular expression: %s.", regex, e.getDescription());
    }
  }

  /** Whether a name ends in one of the extensions, in any letter case. */
  public static boolean hasExtension(String name, List<String> extensions) {
    return extensions.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
  }
}
