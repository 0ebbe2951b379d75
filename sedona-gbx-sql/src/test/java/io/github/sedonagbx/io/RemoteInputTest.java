package io.github.sedonagbx.io;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.RangeServer;
import io.github.sedonagbx.testing.RangeServer.Fault;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.Tiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.geom.Envelope;

class RemoteInputTest {
  private static final String ROADS = "li_roads.parquet";

  @TempDir Path folder;
  private RangeServer server;

  @BeforeEach
  void start() throws IOException {
    server = new RangeServer(Shared.data(""));
  }

  @AfterEach
  void stop() {
    if (server != null) { // Without the shared data, the test was skipped before it started.
      server.close();
    }
  }

  private Cli tile(Object... args) {
    return Cli.run(
        Stream.concat(
                Stream.of("tile", "--max-zoom=9", "--layer-name=a", "--overwrite", "--quiet"),
                Stream.concat(Stream.of(args), Stream.of(folder.resolve("map.pmtiles"))))
            .toArray());
  }

  private byte[] archive(Object... args) throws IOException {
    Cli run = tile(args);
    assertThat(run.status()).as(run.err()).isZero();
    return Files.readAllBytes(folder.resolve("map.pmtiles"));
  }

  /**
   * Returns the bytes of the footer, and of the row groups that meet a box without their covering.
   */
  private static long neededBytes(Path file, Envelope box) throws IOException {
    byte[] content = Files.readAllBytes(file);
    int footer = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getInt(content.length - 8);
    long needed = footer + 8L;
    InputStream thrift = new ByteArrayInputStream(content, content.length - 8 - footer, footer);
    for (RowGroup group : Util.readFileMetaData(thrift).getRow_groups()) {
      Envelope bounds = new Envelope();
      Map<String, Statistics> covering = new HashMap<>();
      long bytes = 0;
      for (ColumnChunk chunk : group.getColumns()) {
        List<String> path = chunk.getMeta_data().getPath_in_schema();
        if (path.get(0).equals("bbox")) {
          covering.put(path.get(1), chunk.getMeta_data().getStatistics());
        } else {
          bytes += chunk.getMeta_data().getTotal_compressed_size();
        }
      }
      bounds.init(
          number(covering.get("xmin").getMin_value()),
          number(covering.get("xmax").getMax_value()),
          number(covering.get("ymin").getMin_value()),
          number(covering.get("ymax").getMax_value()));
      needed += bounds.intersects(box) ? bytes : 0;
    }
    return needed;
  }

  private static float number(byte[] statistic) {
    return ByteBuffer.wrap(statistic).order(ByteOrder.LITTLE_ENDIAN).getFloat();
  }

  @ParameterizedTest
  @CsvSource({
    "gb_postcodes.parquet, -0.2, 51.45, 0, 51.55",
    "li_roads.parquet, -180, -90, 180, 90"
  })
  void aBoxFetchesWhatItNeedsOnceAndSaysSo(
      String name, double west, double south, double east, double north) throws IOException {
    Cli run = tile(server.url(name), "--bbox", west + "," + south + "," + east + "," + north);
    long needed = neededBytes(Shared.data(name), new Envelope(west, east, south, north));
    assertThat(server.bytes).as("with one byte to learn the length").hasValue(needed + 1);
    assertThat(run.out())
        .contains(
            String.format(
                Locale.ROOT,
                "row groups and %,d of %,d bytes",
                needed,
                Files.size(Shared.data(name))));
  }

  /** Returns TLS that presents, and trusts, a new certificate for the loopback address. */
  private SSLContext ownCertificate() throws Exception {
    char[] password = "unused".toCharArray();
    Programs.run(
        folder,
        Path.of(System.getProperty("java.home"), "bin", "keytool"),
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=test",
        "-ext",
        "san=ip:127.0.0.1",
        "-keystore",
        "keys.p12",
        "-storepass",
        "unused");
    KeyStore store = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), password);
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, password);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return tls;
  }

  @Test
  void httpsNeedsATrustedCertificateAndNeverFallsBackToHttp() throws Exception {
    SSLContext tls = ownCertificate();
    HttpsServer https = HttpsServer.create();
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
    try (RangeServer secure = new RangeServer(Shared.data(""), https)) {
      assertThat(tile(secure.url(ROADS + "?signature=secret")).err())
          .contains("The certificate of " + secure.url(ROADS) + " is not trusted")
          .doesNotContain("secret");
      HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());
      secure.faults = request -> request == 1 ? Fault.SHORT_BODY : Fault.NONE;
      assertThat(archive(secure.url(ROADS))).isEqualTo(archive(Shared.data(ROADS)));
      secure.redirectTo = server.url(ROADS);
      assertThat(tile(secure.url(ROADS)).err())
          .contains("redirects to http, which is not followed");
      assertThat(server.requests).hasValue(0);
    } finally {
      HttpsURLConnection.setDefaultSSLSocketFactory(usual);
    }
  }

  @Test
  void aServerThatStaysBrokenIsGivenUpAfterSixTries() {
    server.faults = request -> Fault.BROKEN;
    assertThat(tile(server.url(ROADS)).err()).contains(ROADS, "after 6 tries: status 503");
    assertThat(server.requests).hasValue(6);
  }

  @ParameterizedTest
  @EnumSource(names = {"BUSY", "BROKEN", "RESET", "SHORT_BODY", "WHOLE_BODY"})
  void aFaultChangesNothing(Fault fault) throws IOException {
    server.faults = request -> request % 2 == 0 || fault == Fault.WHOLE_BODY ? fault : Fault.NONE;
    assertThat(archive(server.url(ROADS + "?signature=secret")))
        .isEqualTo(archive(Shared.data(ROADS)));
    assertThat(server.bytes.get()).isLessThanOrEqualTo(Files.size(Shared.data(ROADS)));
  }

  @Test
  void aRedirectToAnotherServerGetsNoCredentials() throws IOException {
    try (RangeServer front = new RangeServer(folder)) {
      front.redirectTo = server.url(ROADS);
      assertThat(archive(front.url(ROADS).replace("//", "//user:secret@")))
          .isEqualTo(archive(Shared.data(ROADS)));
      assertThat(front.authorizations).isNotEmpty();
      assertThat(server.authorizations).isEmpty();
    }
  }

  @Test
  void errorsNameTheFileButNotItsSecrets() {
    Cli missing =
        tile(server.url("absent.parquet?signature=secret").replace("//", "//user:secret@"));
    assertThat(missing.err())
        .contains(server.url("absent.parquet") + " does not exist")
        .doesNotContain("secret");
    server.faults = request -> request > 3 ? Fault.NEW_VERSION : Fault.NONE;
    assertThat(tile(server.url(ROADS + "?signature=secret")).err())
        .contains(server.url(ROADS) + " changed while it was being read")
        .doesNotContain("secret");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aManifestGivesTheRowOrder() throws IOException {
    List<String> lines = new ArrayList<>(List.of("\uFEFF# parts", ""));
    try (RangeServer parts = new RangeServer(folder)) {
      for (String name : List.of("c", "a", "b")) {
        Sql.spark()
            .sql("SELECT '" + name + "' AS name, ST_Point(1, 2) AS geometry")
            .write()
            .format("geoparquet")
            .save(folder + "/set/part=" + name);
        String file =
            InputFiles.expand(
                    List.of(folder + "/set/part=" + name), List.of(".parquet"), new Configuration())
                .get(0)
                .toString();
        lines.add(
            name.equals("a")
                ? parts.url(folder.relativize(Path.of(file)).toString())
                : Path.of("").toAbsolutePath().relativize(Path.of(file)).toString());
      }
      Path manifest = Files.writeString(folder.resolve("list.txt"), String.join("\r\n", lines));
      assertThat(
              Tiles.features(Tiles.open(archive("--files-from", manifest)), 9).stream()
                  .map(point -> point.properties().get("name")))
          .containsExactly("c", "a", "b");
      assertThat(
              Sql.text(
                  Sql.spark()
                      .read()
                      .format("geoparquet_gbx")
                      .option("filesFrom", manifest.toString())
                      .load()
                      .select("name")))
          .isEqualTo("c\na\nb");

      for (String set : List.of("/set", "/set/part=*/*.parquet")) {
        assertThat(tile(folder + set, "--filter", "part > 'a'").out())
            .contains("Read 2 of 3 files");
        assertThat(
                Tiles.features(Tiles.open(folder.resolve("map.pmtiles")), 9).stream()
                    .map(point -> point.properties().get("part")))
            .containsExactly("b", "c");
      }
      for (String line :
          List.of(folder + "/set", folder + "/set/*/*.parquet", folder + "/absent.parquet")) {
        Files.writeString(manifest, lines.get(2) + "\n\n" + line);
        assertThat(tile("--files-from", manifest).err()).contains("list.txt, line 3", line);
      }
    }
  }

  @Test
  void filesThatConflictAreNamed() {
    assertThat(tile(Shared.data(ROADS), Shared.data("li_buildings.parquet")).err())
        .contains(ROADS, "li_buildings.parquet conflict", "column building");
    Path vermont = Shared.conformance("geoparquet/natural-earth");
    assertThat(tile(vermont + "/example-crs_vermont-{utm,crs84}_geo.parquet").err())
        .contains("conflict: the CRS is EPSG:4326 in the first and EPSG:32618");
  }

  @Test
  void aRasterIsReadBlockByBlockAndAnArchiveByRanges() throws IOException {
    String dem = "dem_highlands_27700.tif";
    Path manifest = Files.writeString(folder.resolve("list.txt"), server.url(dem));
    Function<List<Object>, String> cells =
        input -> {
          Cli run =
              Cli.run(
                  Stream.concat(
                          Stream.of(
                              "grid",
                              "--grid=h3",
                              "--resolution=7",
                              "--merge",
                              "--overwrite",
                              "--bbox=-5.1,56.7,-4.9,56.9"),
                          Stream.concat(input.stream(), Stream.of(folder + "/cells")))
                      .toArray());
          assertThat(run.status()).as(run.err()).isZero();
          return Sql.text(Sql.spark().read().parquet(folder + "/cells").orderBy("cellID"));
        };
    assertThat(cells.apply(List.of("--files-from", manifest)))
        .isNotEmpty()
        .isEqualTo(cells.apply(List.of(Shared.data(dem))));
    assertThat(server.bytes.get()).isLessThan(Files.size(Shared.data(dem)) / 5);

    try (RangeServer archives = new RangeServer(Shared.conformance("pmtiles"))) {
      assertThat(Cli.run("inspect", archives.url("countries_z0-3.pmtiles")).out())
          .contains("78 in 77 entries");
      assertThat(archives.bytes.get()).isLessThan(1000);
      assertThat(
              Sql.spark()
                  .read()
                  .format("pmtiles")
                  .load(archives.url("countries_z0-3.pmtiles"))
                  .count())
          .isEqualTo(78);
    }
  }
}
