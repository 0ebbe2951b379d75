package io.github.sedonagbx.io;

import io.github.sedonagbx.error.GbxException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file on one of Hadoop's file systems. */
final class HadoopFile implements OpenFile {
  private final InputFile file;
  private final Path path;
  private final FileSystem files;

  /**
   * A bucket's stream serves one read at a time, so each thread that reads at once gets its own.
   */
  private final Queue<FSDataInputStream> idle = new ConcurrentLinkedQueue<>();

  HadoopFile(InputFile file, Configuration conf) throws IOException {
    this.file = file;
    this.path = file.path();
    this.files = AtomicOutput.fileSystem(path, conf);
  }

  @Override
  public void readFully(long position, byte[] into, int at, int count) throws IOException {
    FSDataInputStream in = idle.poll();
    if (in == null) {
      checkUnchanged();
      in = files.open(path);
    }
    try {
      in.readFully(position, into, at, count);
    } catch (IOException e) {
      checkUnchanged();
      throw e;
    } finally {
      idle.add(in);
    }
  }

  private void checkUnchanged() throws IOException {
    try {
      if (!InputFile.of(files.getFileStatus(path), file.folders()).equals(file)) {
        throw file.changed();
      }
    } catch (FileNotFoundException e) {
      throw new GbxException(file + " was removed while it was being read.", e);
    }
  }

  @Override
  public void close() throws IOException {
    for (FSDataInputStream in : idle) {
      in.close();
    }
    idle.clear();
    checkUnchanged();
  }
}
