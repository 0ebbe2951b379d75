package io.github.sedonagbx.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.io.ArchiveFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves, on loopback only, the map page and one archive by ranges. */
final class Viewer implements AutoCloseable {
  /** The page pins these by their hashes too. */
  static final Map<String, String> LIBRARIES = Map.of("maplibre-gl", "6.20.0", "pmtiles", "4.5.0");

  private static final String CDN = "https://unpkg.com";
  private static final List<String> LIBRARY_FILES =
      List.of(
          "maplibre-gl/dist/maplibre-gl.mjs",
          "maplibre-gl/dist/maplibre-gl-worker.mjs",
          "maplibre-gl/dist/maplibre-gl.css",
          "pmtiles/dist/pmtiles.js");
  private static final Pattern RANGE = Pattern.compile("bytes=(?=.*\\d)(\\d{0,18})-(\\d{0,18})");
  private static final Pattern OWN_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
  private static final int CHUNK = 1 << 20;

  private final ArchiveFile archive;
  private final Map<String, byte[]> pages = new HashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  /** {@code libraries} is a node_modules folder, or null for the CDN. Port 0 takes any free one. */
  Viewer(ArchiveFile archive, @Nullable Path libraries, int port) throws IOException {
    this.archive = archive;
    String page = new String(resource("index.html"), StandardCharsets.UTF_8);
    if (libraries != null) {
      for (Map.Entry<String, String> library : LIBRARIES.entrySet()) {
        page =
            page.replace(CDN + "/" + library.getKey() + "@" + library.getValue(), library.getKey());
      }
    }
    pages.put("/", page.getBytes(StandardCharsets.UTF_8));
    pages.put("/view.js", resource("view.js"));
    pages.put("/view.css", resource("view.css"));
    if (libraries != null) {
      for (String file : LIBRARY_FILES) {
        pages.put("/" + file, library(libraries, file));
      }
    }
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Viewer.class.getResourceAsStream("view/" + name))) {
      return in.readAllBytes();
    }
  }

  private static byte[] library(Path folder, String file) throws IOException {
    for (Path candidate :
        List.of(folder.resolve(file), folder.resolve("node_modules").resolve(file))) {
      if (Files.isRegularFile(candidate)) {
        return Files.readAllBytes(candidate);
      }
    }
    String packages =
        new TreeMap<>(LIBRARIES)
            .entrySet().stream()
                .map(library -> library.getKey() + "@" + library.getValue())
                .collect(joining(" "));
    throw new GbxException(
        "%s has no %s. Run there: npm install %s".formatted(folder, file, packages));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      byte[] page = pages.get(path);
      exchange
          .getResponseHeaders()
          .set("Cache-Control", "no-store"); // The port may next serve another archive.
      exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
      // A web page could otherwise read the archive by pointing its own name at this machine.
      if (!OWN_HOST
          .matcher(Objects.toString(exchange.getRequestHeaders().getFirst("Host"), ""))
          .matches()) {
        exchange.sendResponseHeaders(403, -1);
      } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
        exchange.sendResponseHeaders(405, -1);
      } else if (path.equals("/archive.pmtiles")) {
        sendArchive(exchange);
      } else if (page == null) {
        exchange.sendResponseHeaders(404, -1);
      } else if (begin(
          exchange,
          200,
          "text/"
              + (path.endsWith("js") ? "javascript" : path.endsWith("css") ? "css" : "html")
              + "; charset=utf-8",
          page.length)) {
        exchange.getResponseBody().write(page);
      }
    }
  }

  /** Sends the headers, and returns whether the body is wanted. */
  private static boolean begin(HttpExchange exchange, int status, String type, long length)
      throws IOException {
    boolean body = exchange.getRequestMethod().equals("GET");
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.getResponseHeaders().set("Content-Length", Long.toString(length));
    exchange.sendResponseHeaders(status, body ? length : -1);
    return body;
  }

  private void sendArchive(HttpExchange exchange) throws IOException {
    long length = archive.file().length();
    Matcher range =
        RANGE.matcher(Objects.toString(exchange.getRequestHeaders().getFirst("Range"), ""));
    boolean partial = range.matches();
    boolean fromEnd = partial && range.group(1).isEmpty();
    long start =
        !partial
            ? 0
            : fromEnd
                ? Math.max(0, length - Long.parseLong(range.group(2)))
                : Long.parseLong(range.group(1));
    long end =
        !partial || fromEnd || range.group(2).isEmpty()
            ? length
            : Math.min(length, Long.parseLong(range.group(2)) + 1);
    exchange.getResponseHeaders().set("Accept-Ranges", "bytes");
    if (partial) {
      exchange
          .getResponseHeaders()
          .set(
              "Content-Range",
              "bytes " + (start < end ? start + "-" + (end - 1) : "*") + "/" + length);
    }
    if (start >= end) {
      exchange.sendResponseHeaders(416, -1);
    } else if (begin(exchange, partial ? 206 : 200, "application/vnd.pmtiles", end - start)) {
      for (long at = start; at < end; at += CHUNK) {
        exchange.getResponseBody().write(archive.read(at, (int) Math.min(CHUNK, end - at)));
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
