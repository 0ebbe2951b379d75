package io.github.sedonagbx.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.testing.Tiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Stands before the GCS emulator and adds what it lacks: a token for service accounts, a bucket
 * {@code private} that demands it, errors in JSON, and listings in pages of two.
 */
final class GcsFront implements AutoCloseable {
  private static final int PAGE = 2;
  private static final String TOKEN = "granted";

  final List<String> requestsWithCredentials = new CopyOnWriteArrayList<>();
  final AtomicInteger laterPages = new AtomicInteger();

  private final String emulator;
  private final HttpServer server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  GcsFront(String emulator) throws IOException {
    this.emulator = emulator;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/token",
        exchange ->
            send(
                exchange,
                200,
                utf8(
                    "{\"access_token\": \""
                        + TOKEN
                        + "\", \"token_type\": \"Bearer\", \"expires_in\": 3600}")));
    server.createContext("/", this::forward);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void forward(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString();
    String credentials = exchange.getRequestHeaders().getFirst("Authorization");
    if (credentials != null) {
      requestsWithCredentials.add(target);
    }
    if (target.contains("/b/private") && !("Bearer " + TOKEN).equals(credentials)) {
      refuse(exchange, 403);
      return;
    }
    boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
    byte[] body = exchange.getRequestBody().readAllBytes();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(emulator + target))
            .method(
                exchange.getRequestMethod(),
                HttpRequest.BodyPublishers.ofByteArray(
                    zipped ? Gzip.plain(body, Tiles.NO_LIMIT) : body));
    for (String name : List.of("Content-Type", "Content-Range", "Range")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(name, List.of())
          .forEach(value -> request.header(name, value));
    }
    HttpResponse<byte[]> answer =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    if (answer.statusCode() >= 400) {
      refuse(exchange, answer.statusCode());
      return;
    }
    answer
        .headers()
        .map()
        .forEach(
            (name, values) ->
                exchange.getResponseHeaders().set(name, values.get(0).replace(emulator, url())));
    boolean listing =
        exchange.getRequestMethod().equals("GET")
            && exchange.getRequestURI().getPath().endsWith("/o");
    send(exchange, answer.statusCode(), listing ? page(answer.body(), target) : answer.body());
  }

  private byte[] page(byte[] all, String target) throws IOException {
    Matcher token = Pattern.compile("pageToken=(\\d+)").matcher(target);
    int from = token.find() ? Integer.parseInt(token.group(1)) : 0;
    laterPages.addAndGet(Integer.signum(from));
    ObjectNode listing = (ObjectNode) Json.MAPPER.readTree(all);
    JsonNode items = listing.path("items");
    ArrayNode page = listing.putArray("items");
    IntStream.range(from, Math.min(items.size(), from + PAGE)).forEach(i -> page.add(items.get(i)));
    if (from + PAGE < items.size()) {
      listing.put("nextPageToken", Integer.toString(from + PAGE));
    }
    return Json.MAPPER.writeValueAsBytes(listing);
  }

  private static void refuse(HttpExchange exchange, int status) throws IOException {
    String error =
        "{'error': {'code': %d, 'message': 'No.', 'errors': [{'domain': 'global', 'reason': 'no',"
            + " 'message': 'No.'}]}}";
    send(exchange, status, utf8(error.formatted(status).replace('\'', '"')));
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().putIfAbsent("Content-type", List.of("application/json"));
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
