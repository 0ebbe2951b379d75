package io.github.sedonagbx.io;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.GbxException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkContext;

/**
 * An output file or folder that is complete or absent. The job writes to {@link #staged}, in a
 * hidden folder beside the target, and {@link #commit} renames it into place. What was there before
 * survives a failed or killed run. Closing removes whatever is left, and on a local disk so does
 * the run after one that was killed.
 */
public final class AtomicOutput implements Closeable {
  private static final String PREVIOUS = "-previous";

  private final Configuration conf;
  private final FileSystem files;
  private final Path target;
  private final Path scratch;
  private final boolean overwrite;
  private final Runnable cleanUp = this::deleteScratch;

  /** What an output is. Overwriting with a file must not take a whole folder with it. */
  public enum Kind {
    FILE,
    FOLDER
  }

  /** Refuses at once if the target exists and is not to be overwritten, or cannot be. */
  public AtomicOutput(String location, Kind kind, Configuration conf, boolean overwrite)
      throws IOException {
    if (HttpFile.isUrl(location)) {
      throw new BadArgumentException(
          "Cannot write to %s. Write to a disk or a bucket.", InputFile.display(location));
    }
    Path path = new Path(location);
    this.conf = conf;
    this.files = fileSystem(path, conf);
    this.target = files.makeQualified(path);
    this.overwrite = overwrite;
    String prefix = "." + target.getName() + ".gbx-";
    if (files instanceof RawLocalFileSystem local) {
      recover(local.pathToFile(target), prefix);
    }
    refuseExisting();
    if (kind == Kind.FILE && files.exists(target) && files.getFileStatus(target).isDirectory()) {
      throw new BadArgumentException(
          "%s is a folder, and will not be replaced by a file.", display(target));
    }
    this.scratch = new Path(target.getParent(), Leftovers.newName(prefix));
    if (!files.mkdirs(scratch)) {
      throw new GbxException("Cannot write in " + display(target.getParent()) + ".");
    }
    // Lower than Spark's own hooks, so that on Ctrl-C its tasks have stopped writing first.
    ShutdownHookManager.get().addShutdownHook(cleanUp, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
  }

  /** Clears up after killed runs. One may have died with the old output moved aside. */
  private static void recover(File target, String prefix) throws IOException {
    for (File left :
        Leftovers.in(Objects.requireNonNullElse(target.getParentFile(), target), prefix)) {
      if (left.getName().endsWith(PREVIOUS) && !target.exists()) {
        Files.move(left.toPath(), target.toPath());
      } else {
        FileUtil.fullyDelete(left);
      }
    }
  }

  /** Returns a path's file system; the local one without its {@code .crc} side files. */
  public static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
    FileSystem files = path.getFileSystem(Buckets.forBucket(path.toUri().getAuthority(), conf));
    return files instanceof LocalFileSystem local ? local.getRawFileSystem() : files;
  }

  /** Returns a path as the user would type it: a local one has no scheme. */
  public static String display(Path path) {
    return InputFile.display(path.toString());
  }

  public Configuration conf() {
    return conf;
  }

  public FileSystem files() {
    return files;
  }

  public Path target() {
    return target;
  }

  /** Returns where to write the output. It does not exist yet. */
  public Path staged() {
    return scratch("output");
  }

  /** Returns a place for intermediate files that executors and the driver both reach. */
  public Path scratch(String name) {
    return new Path(scratch, name);
  }

  /** Refuses a target that is one of the inputs, or a folder that holds one. */
  public void spare(List<InputFile> inputs) throws IOException {
    String replaced = resolved(target) + "/";
    for (InputFile input : inputs) {
      if (!input.isUrl() && (resolved(input.path()) + "/").startsWith(replaced)) {
        throw new BadArgumentException(
            "Writing to %s would replace the input %s.", display(target), input);
      }
    }
  }

  /** Returns one spelling of a path, whatever symbolic links lead to it. */
  private static String resolved(Path path) throws IOException {
    return "file".equals(path.toUri().getScheme())
        ? new File(path.toUri().getPath()).getCanonicalPath().replace(File.separatorChar, '/')
        : path.toString();
  }

  /** Refuses, before any work is done, a disk that the executors do not share. */
  public SharedDisk shareWith(SparkContext spark) {
    return spark.isLocal() || !"file".equals(scratch.toUri().getScheme())
        ? SharedDisk.CERTAIN
        : SharedDisk.probe(scratch.toUri().getPath(), spark);
  }

  public void commit() throws IOException {
    refuseExisting();
    boolean replacing = files.exists(target);
    boolean fileOverFile =
        replacing && files.getFileStatus(target).isFile() && files.getFileStatus(staged()).isFile();
    // One step where the file system allows it, as a local one does for files.
    if ((!replacing || fileOverFile) && files.rename(staged(), target)) {
      return;
    }
    // Outside the scratch folder, so that no clean-up can take the only copy.
    Path previous = scratch.suffix(PREVIOUS);
    if (!files.rename(target, previous) || !files.rename(staged(), target)) {
      if (files.exists(previous)) {
        files.rename(previous, target);
      }
      throw new GbxException("Cannot move the output to " + display(target) + ".");
    }
    files.delete(previous, true);
  }

  private void refuseExisting() throws IOException {
    if (!overwrite && files.exists(target)) {
      throw new GbxException(
          display(target)
              + " already exists. Choose another name, or ask to overwrite it (--overwrite).");
    }
  }

  private void deleteScratch() {
    try {
      files.delete(scratch, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      ShutdownHookManager.get().removeShutdownHook(cleanUp);
      deleteScratch();
    }
  }
}
