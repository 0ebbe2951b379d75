package io.github.sedonagbx.io;

import io.github.sedonagbx.error.GbxException;
import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkEnv;

/**
 * A file on a web server, read by range requests. From a server that ignores them the whole file is
 * copied to Spark's local folder, where it stays until it is copied again or Spark stops.
 */
final class HttpFile implements OpenFile {
  private static final Pattern URL = Pattern.compile("(?is)https?://.*");
  private static final Pattern CONTENT_RANGE =
      Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");
  private static final Map<String, Copy> COPIES = new ConcurrentHashMap<>();

  private record Copy(InputFile of, File file) {}

  private final InputFile file;

  HttpFile(InputFile file) {
    this.file = file;
  }

  static boolean isUrl(String location) {
    return URL.matcher(location).matches();
  }

  /** Learns a file's length and version from a request for its first byte. */
  static InputFile find(String url) throws IOException {
    return HttpRange.get(
        url,
        0,
        0,
        response -> {
          if (response.getResponseCode() == 200) {
            return copy(url, response);
          } else if (response.getResponseCode() == 416) {
            return new InputFile(url, 0, "", List.of());
          }
          response.getInputStream().readNBytes(2); // To its end, so that the connection is kept.
          return new InputFile(
              url,
              Long.parseLong(contentRange(url, response).group(3)),
              version(response),
              List.of());
        });
  }

  private static String version(HttpURLConnection response) {
    return Objects.requireNonNullElse(
        response.getHeaderField("ETag"),
        Objects.toString(response.getHeaderField("Last-Modified"), ""));
  }

  private static Matcher contentRange(String url, HttpURLConnection response) {
    Matcher range =
        CONTENT_RANGE.matcher(
            Objects.toString(response.getHeaderField("Content-Range"), "").strip());
    if (!range.matches()) {
      throw new GbxException(
          "The server does not say which bytes of " + InputFile.display(url) + " it sent.");
    }
    return range;
  }

  private static InputFile copy(String url, HttpURLConnection response) throws IOException {
    SparkEnv spark = SparkEnv.get();
    File copy =
        spark == null || spark.isStopped()
            ? Files.createTempFile("gbx-download", null).toFile()
            : spark.blockManager().diskBlockManager().createTempLocalBlock()._2();
    copy.deleteOnExit();
    try (InputStream in = response.getInputStream();
        OutputStream out = Files.newOutputStream(copy.toPath())) {
      InputFile file = new InputFile(url, in.transferTo(out), version(response), List.of());
      if (file.length() < response.getContentLengthLong()) {
        throw new EOFException("the body was cut short");
      }
      Copy older = COPIES.put(url, new Copy(file, copy));
      if (older != null) {
        FileUtils.deleteQuietly(older.file);
      }
      return file;
    } catch (IOException e) {
      Files.deleteIfExists(copy.toPath());
      throw e;
    }
  }

  @Override
  public void readFully(long position, byte[] into, int at, int count) throws IOException {
    for (int done = 0; done < count; ) {
      if (readCopy(position, into, at, count)) {
        return;
      }
      int from = done;
      done +=
          HttpRange.get(
              file.location(),
              position + from,
              position + count - 1,
              response -> receive(response, position + from, into, at + from, count - from));
    }
  }

  private boolean readCopy(long position, byte[] into, int at, int count) throws IOException {
    Copy copy = COPIES.get(file.location());
    if (copy == null || !copy.of.equals(file)) {
      return false;
    }
    try (RandomAccessFile local = new RandomAccessFile(copy.file, "r")) {
      local.seek(position);
      local.readFully(into, at, count);
      return true;
    } catch (FileNotFoundException e) {
      // Another task has just replaced it, or Spark has stopped since.
      return !COPIES.remove(file.location(), copy) && readCopy(position, into, at, count);
    }
  }

  /** Returns how many bytes came. Those of a body that breaks off are kept, not fetched again. */
  private int receive(HttpURLConnection response, long position, byte[] into, int at, int count)
      throws IOException {
    if (response.getResponseCode() == 200) {
      if (!copy(file.location(), response).equals(file)) {
        throw file.changed();
      }
      return 0;
    } else if (response.getResponseCode() == 416) {
      throw file.changed();
    }
    Matcher range = contentRange(file.location(), response);
    if (Long.parseLong(range.group(3)) != file.length()
        || !version(response).equals(file.version())) {
      throw file.changed();
    } else if (Long.parseLong(range.group(1)) != position) {
      throw new GbxException("The server sent other bytes of " + file + " than those asked for.");
    }
    try (InputStream in = response.getInputStream()) {
      int received = in.readNBytes(into, at, count);
      if (received < Math.min(count, Long.parseLong(range.group(2)) - position + 1)
          && received < count / 8 + 1) {
        throw new EOFException("the body was cut short");
      }
      return received;
    }
  }

  @Override
  public void close() {}
}
