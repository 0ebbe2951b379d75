package io.github.sedonagbx.io;

import io.github.sedonagbx.error.GbxException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * One file of a data set, as it was when it was listed.
 *
 * @param location the qualified path or URL. It may hold a signature, so print {@link #toString}.
 * @param version its ETag or time of change, by which a change during a job is noticed
 * @param folders the folders between the listed input and the file, such as {@code year=2024}
 */
public record InputFile(String location, long length, String version, List<String> folders)
    implements Serializable {

  static InputFile of(FileStatus status, List<String> folders) {
    // Whole seconds, as a bucket's listing has finer times than its answer about one object.
    long perTick = "file".equals(status.getPath().toUri().getScheme()) ? 1 : 1000;
    return new InputFile(
        status.getPath().toString(),
        status.getLen(),
        Long.toString(status.getModificationTime() / perTick),
        folders);
  }

  public Path path() {
    return new Path(location);
  }

  /** Whether it is on a web server. */
  public boolean isUrl() {
    return HttpFile.isUrl(location);
  }

  public OpenFile open(Configuration conf) throws IOException {
    return isUrl() ? new HttpFile(this) : new HadoopFile(this, conf);
  }

  GbxException changed() {
    return new GbxException(this + " changed while it was being read. Run the job again.");
  }

  /** Returns a location as the user would type it, without credentials or a URL's query. */
  public static String display(String location) {
    String bare = HttpFile.isUrl(location) ? location.replaceFirst("(?s)[?#].*", "") : location;
    return bare.replaceFirst("^file:(//)?", "")
        .replaceFirst("^((https?|s3.?|gs|s?ftp)://)[^/]*@", "$1");
  }

  @Override
  public String toString() {
    return display(location);
  }
}
