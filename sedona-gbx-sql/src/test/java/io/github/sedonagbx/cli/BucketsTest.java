package io.github.sedonagbx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.GbxProcess;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command line in its own process, as a user would, against servers on loopback. */
class BucketsTest {
  private static final String ROADS = "li_roads.parquet";

  @TempDir Path folder;
  private final List<Process> servers = new ArrayList<>();
  private GbxProcess gbx;

  @BeforeEach
  void inTheFolder() {
    gbx = new GbxProcess(folder);
  }

  @AfterEach
  void stopServers() throws InterruptedException {
    for (Process server : servers) {
      server.destroyForcibly().waitFor();
    }
  }

  /** Starts a server on a free port, and returns its address once it listens. */
  private String serve(IntFunction<List<String>> command) throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      port = free.getLocalPort();
    }
    Path log = folder.resolve("server.log");
    Process server =
        new ProcessBuilder(command.apply(port))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    servers.add(server);
    while (true) {
      try {
        new Socket(loopback, port).close();
        return "http://127.0.0.1:" + port;
      } catch (IOException e) {
        assertThat(server.waitFor(200, TimeUnit.MILLISECONDS)).as(Files.readString(log)).isFalse();
      }
    }
  }

  private byte[] expected(Object... inputs) throws IOException {
    Path archive = folder.resolve("expected.pmtiles");
    assertThat(
            Cli.run(
                    Stream.concat(
                            Stream.concat(Stream.of("tile"), Stream.of(inputs)),
                            Stream.of(archive, "--max-zoom=9", "--layer-name=roads"))
                        .toArray())
                .status())
        .isZero();
    return Files.readAllBytes(archive);
  }

  private static boolean hasConnector(String name) {
    return BucketsTest.class.getResource("/" + name.replace('.', '/') + ".class") != null;
  }

  @Test
  void s3() throws Exception {
    Path proxy = Shared.project("target/test-servers/s3proxy.jar");
    assumeTrue(
        Files.exists(proxy) && hasConnector("org.apache.hadoop.fs.s3a.S3AFileSystem"),
        "needs -Pconnectors,buckets");
    Path store = folder.resolve("store");
    Path prefix = Files.createDirectories(store.resolve("input/roads"));
    Files.createDirectories(store.resolve("output"));
    for (String name : List.of("a.parquet", "z.parquet")) {
      Files.copy(Shared.data(ROADS), prefix.resolve(name));
    }
    for (int i = 0; i < 1001; i++) { // So that the second file is on the listing's second page.
      Files.createFile(prefix.resolve("marker" + i));
    }
    Files.createFile(prefix.resolve("_SUCCESS"));
    Files.createFile(prefix.resolve("empty.parquet"));
    Function<String, IntFunction<List<String>>> server =
        authorization ->
            port ->
                List.of(
                    GbxProcess.JAVA,
                    "-XX:TieredStopAtLevel=1",
                    "-Ds3proxy.endpoint=http://127.0.0.1:" + port,
                    "-Ds3proxy.authorization=" + authorization,
                    "-Ds3proxy.identity=test",
                    "-Ds3proxy.credential=test-secret",
                    "-Djclouds.provider=filesystem-nio2",
                    "-Djclouds.identity=unused",
                    "-Djclouds.credential=unused",
                    "-Djclouds.filesystem.basedir=" + store,
                    "-jar",
                    proxy.toString(),
                    "--properties",
                    "/dev/null");
    byte[] expected = expected(prefix);

    Path profiles =
        Files.writeString(
            folder.resolve("credentials"),
            "[maps]\naws_access_key_id = test\naws_secret_access_key = test-secret\n");
    gbx.environment.putAll(
        Map.of(
            "AWS_ENDPOINT_URL",
            serve(server.apply("aws-v4")),
            "AWS_REGION",
            "us-east-1",
            "AWS_PROFILE",
            "maps",
            "AWS_CREDENTIAL_PROFILES_FILE",
            profiles.toString()));
    assertThat(
            gbx.run(
                0,
                "tile",
                "s3://input/roads/",
                "s3://output/map.pmtiles",
                "--max-zoom=9",
                "--conf=spark.hadoop.fs.s3a.paging.maximum=1000"))
        .contains("Read 2 of 2 files");
    assertThat(store.resolve("output/map.pmtiles")).hasBinaryContent(expected);
    assertThat(store.resolve("output").toFile().list()).containsExactly("map.pmtiles");

    gbx.environment.putAll(
        Map.of("AWS_ACCESS_KEY_ID", "test", "AWS_SECRET_ACCESS_KEY", "test-secret"));
    assertThat(gbx.run(0, "inspect", "s3://output/map.pmtiles")).contains("0 to 9");
    assertThat(gbx.run(1, "inspect", "s3://output/map.pmtiles", "--anonymous"))
        .contains("s3://output/map.pmtiles", "403");
    gbx.environment.keySet().retainAll(List.of("AWS_REGION"));
    gbx.environment.put("AWS_ENDPOINT_URL", serve(server.apply("none")));
    assertThat(gbx.run(0, "inspect", "s3://output/map.pmtiles", "--anonymous")).contains("0 to 9");
  }

  private static byte[] http(String url, HttpRequest.BodyPublisher upload) throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
    if (upload != null) {
      request
          .header(
              "Content-Type", "application/" + (url.contains("/upload/") ? "octet-stream" : "json"))
          .POST(upload);
    }
    HttpResponse<byte[]> answer =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    assertThat(answer.statusCode()).as(url).isEqualTo(200);
    return answer.body();
  }

  private Path serviceAccountKey(String tokenServer) throws Exception {
    byte[] key = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
    Map<String, String> account =
        Map.of(
            "type",
            "service_account",
            "client_id",
            "1",
            "client_email",
            "maps@example.invalid",
            "private_key_id",
            "1",
            "private_key",
            "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(key)
                + "\n-----END PRIVATE KEY-----\n",
            "token_uri",
            tokenServer);
    return Files.write(folder.resolve("account.json"), Json.MAPPER.writeValueAsBytes(account));
  }

  @Test
  void gcs() throws Exception {
    assumeTrue(
        Programs.has("gcp-storage-emulator")
            && hasConnector("com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem"),
        "needs gcp-storage-emulator");
    String host =
        serve(
            port ->
                List.of(
                    "gcp-storage-emulator",
                    "start",
                    "--host=127.0.0.1",
                    "--port=" + port,
                    "--in-memory",
                    "--default-bucket=public"));
    http(host + "/storage/v1/b", HttpRequest.BodyPublishers.ofString("{\"name\": \"private\"}"));
    Path roads = Files.createDirectory(folder.resolve("roads"));
    for (String name : List.of("_SUCCESS", "c.parquet", "a.parquet", "b.parquet")) {
      Path copy = Files.copy(Shared.data(ROADS), roads.resolve(name));
      http(
          host + "/upload/storage/v1/b/public/o?uploadType=media&name=roads/" + name,
          HttpRequest.BodyPublishers.ofFile(copy));
    }
    try (GcsFront front = new GcsFront(host)) {
      gbx.environment.put(
          "GOOGLE_APPLICATION_CREDENTIALS", serviceAccountKey(front.url() + "/token").toString());
      assertThat(
              gbx.run(
                  0,
                  "tile",
                  "gs://public/roads/",
                  "gs://private/map.pmtiles",
                  "--max-zoom=9",
                  "--anonymous",
                  "--conf=spark.hadoop.fs.gs.storage.root.url=" + front.url() + "/",
                  "--conf=spark.hadoop.fs.gs.token.server.url=" + front.url() + "/token"))
          .contains("Read 3 of 3 files");
      assertThat(front.laterPages).hasPositiveValue();
      assertThat(front.requestsWithCredentials)
          .isNotEmpty()
          .noneMatch(request -> request.contains("/b/public"));
      assertThat(http(host + "/download/storage/v1/b/private/o/map.pmtiles", null))
          .isEqualTo(expected(roads));
      assertThat(
              Json.MAPPER
                  .readTree(http(host + "/storage/v1/b/private/o", null))
                  .findValuesAsText("name"))
          .containsExactly("map.pmtiles");

      gbx.environment.clear();
      gbx.environment.put("STORAGE_EMULATOR_HOST", front.url());
      assertThat(gbx.run(1, "inspect", "gs://private/map.pmtiles"))
          .startsWith("gbx: Cannot read gs://private/map.pmtiles: ")
          .contains("403");
    }
  }
}
