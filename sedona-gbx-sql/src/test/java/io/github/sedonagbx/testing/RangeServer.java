package io.github.sedonagbx.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/**
 * Serves a folder on loopback by ranges, counts the bytes, refuses HEAD, and misbehaves on request.
 */
public final class RangeServer implements AutoCloseable {
  /** What to do in place of a proper answer. */
  public enum Fault {
    NONE,
    BUSY,
    BROKEN,
    RESET,
    SHORT_BODY,
    WHOLE_BODY,
    NEW_VERSION
  }

  public final AtomicLong bytes = new AtomicLong();
  public final AtomicInteger requests = new AtomicInteger();
  public final List<String> authorizations = new CopyOnWriteArrayList<>();
  public volatile IntFunction<Fault> faults = request -> Fault.NONE;
  public volatile String redirectTo;

  private final Path folder;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public RangeServer(Path folder) throws IOException {
    this(folder, HttpServer.create());
  }

  /** Takes a server that is not yet bound, which may be one for https. */
  public RangeServer(Path folder, HttpServer server) throws IOException {
    this.folder = folder;
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  public String url(String name) {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort()
        + "/"
        + name;
  }

  private void answer(HttpExchange exchange) throws IOException {
    Fault fault = faults.apply(requests.getAndIncrement());
    authorizations.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
    Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
    int status =
        !exchange.getRequestMethod().equals("GET")
            ? 403
            : redirectTo != null
                ? 302
                : !Files.isRegularFile(file)
                    ? 404
                    : fault == Fault.BUSY ? 429 : fault == Fault.BROKEN ? 503 : 0;
    if (fault == Fault.RESET) {
      throw new IOException("The server drops the connection.");
    } else if (status != 0) {
      exchange.getResponseHeaders().set("Location", String.valueOf(redirectTo));
      exchange.sendResponseHeaders(status, -1);
    } else {
      send(exchange, Files.readAllBytes(file), fault);
    }
    exchange.close();
  }

  private void send(HttpExchange exchange, byte[] content, Fault fault) throws IOException {
    String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
    int from = fault == Fault.WHOLE_BODY ? 0 : Integer.parseInt(range[1]);
    int count =
        fault == Fault.WHOLE_BODY
            ? content.length
            : Math.min(content.length, Integer.parseInt(range[2]) + 1) - from;
    exchange.getResponseHeaders().set("ETag", fault == Fault.NEW_VERSION ? "\"2\"" : "\"1\"");
    exchange
        .getResponseHeaders()
        .set("Content-Range", "bytes %d-%d/%d".formatted(from, from + count - 1, content.length));
    exchange.sendResponseHeaders(fault == Fault.WHOLE_BODY ? 200 : 206, count);
    int sent = fault == Fault.SHORT_BODY ? count / 2 : count;
    bytes.addAndGet(sent);
    exchange.getResponseBody().write(content, from, sent);
    exchange.getResponseBody().flush();
    if (sent < count) {
      throw new IOException("The server drops the connection.");
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
