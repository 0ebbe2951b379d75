package io.github.sedonagbx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.sedonagbx.io.ArchiveFile;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.jobs.archive.TileRows;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.testing.GbxProcess;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.Tiles;
import java.awt.image.BufferedImage;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewerTest {
  private static final String MARKUP =
      "\"'></script><img src=x onerror=alert(1)> &amp; ${1} {name}";

  @TempDir Path folder;

  private static ArchiveFile open(Path archive) throws IOException {
    return new ArchiveFile(
        ArchiveFile.find(archive.toString(), new Configuration()),
        new Configuration(),
        Tiles.NO_LIMIT);
  }

  private static String get(Viewer viewer, String path, String headers) throws IOException {
    URI address = URI.create(viewer.url());
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write(
              ("GET " + path + " HTTP/1.0\r\n" + headers + "\r\n\r\n")
                  .getBytes(StandardCharsets.ISO_8859_1));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  @Test
  void servesRangesAndNothingElse() throws IOException {
    try (ArchiveFile archive = open(Shared.conformance("pmtiles/countries_z0-3.pmtiles"));
        Viewer viewer = new Viewer(archive, null, 0)) {
      String host = "Host: localhost";
      assertThat(get(viewer, "/archive.pmtiles", host + "\r\nRange: bytes=2-6"))
          .contains(" 206 ", "bytes 2-6/113957")
          .endsWith("\r\nTiles");
      assertThat(get(viewer, "/archive.pmtiles", host + "\r\nRange: bytes=-7"))
          .contains("bytes 113950-113956/113957");
      assertThat(get(viewer, "/archive.pmtiles", host + "\r\nRange: bytes=113957-"))
          .contains(" 416 ");
      assertThat(get(viewer, "/", host))
          .contains(
              "https://unpkg.com/maplibre-gl@6.20.0/dist/maplibre-gl.mjs", "integrity=\"sha384-");
      assertThat(get(viewer, "/../pom.xml", host)).contains(" 404 ");
      assertThat(get(viewer, "/archive.pmtiles", "Host: elsewhere.invalid")).contains(" 403 ");
    }
  }

  @Test
  void theCommandPrintsAnAddressThatServesTheArchive() throws Exception {
    Process run =
        new GbxProcess(folder)
            .start("view", Shared.conformance("pmtiles/countries_z0-3.pmtiles"), "--port=0");
    try (BufferedReader out = run.inputReader(StandardCharsets.UTF_8)) {
      String address = out.readLine();
      assertThat(address).startsWith("http://127.0.0.1:");
      assertThat(URI.create(address + "archive.pmtiles").toURL().openStream())
          .hasBinaryContent(
              Files.readAllBytes(Shared.conformance("pmtiles/countries_z0-3.pmtiles")));
    } finally {
      run.destroyForcibly();
    }
  }

  private JsonNode visit(String... attribute) throws Exception {
    Path browser = Shared.project("sedona-gbx-sql/src/test/browser");
    assumeTrue(
        Files.exists(browser.resolve("node_modules")) && Programs.has("chromium"),
        "needs Chromium, and npm install in " + browser);
    try (ArchiveFile archive = open(folder.resolve("map.pmtiles"));
        Viewer viewer = new Viewer(archive, browser, 0)) {
      Object[] command =
          Stream.concat(
                  Stream.of("node", "visit.mjs", viewer.url(), folder.resolve("page.png")),
                  Stream.of(attribute))
              .toArray();
      JsonNode found = Json.MAPPER.readTree(Programs.run(browser, command));
      assertThat(found.path("errors")).isEmpty();
      assertThat(found.at("/problem/0").asText()).isEmpty();
      return found;
    }
  }

  private int middlePixel() throws IOException {
    return ImageIO.read(folder.resolve("page.png").toFile()).getRGB(550, 350) & 0xffffff;
  }

  @Test
  void drawsColoursAndDescribesFeaturesAndKeepsTextAsText() throws Exception {
    Dataset<Row> square =
        Sql.spark()
            .sql("SELECT ST_PolygonFromEnvelope(1, 1, 2, 2) AS geom")
            .withColumn(MARKUP, org.apache.spark.sql.functions.lit(MARKUP));
    Tiler.on(Sql.spark())
        .layer(TileLayer.of(MARKUP, square))
        .name(MARKUP)
        .attribution(MARKUP)
        .write(folder + "/map.pmtiles");
    JsonNode found = visit(MARKUP);
    assertThat(
            Stream.of("name", "attribution", "layer", "choice", "legend", "title", "key", "popup")
                .map(part -> found.path(part).path(0).asText()))
        .containsOnly(MARKUP);
    assertThat(found.path("images").asInt()).isZero();
    assertThat((middlePixel() & 0xff) - (middlePixel() >> 16))
        .as("blue over red")
        .isGreaterThan(50);
  }

  @Test
  void drawsImages() throws Exception {
    BufferedImage green = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    green.setRGB(0, 0, 0x00c800);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(green, "png", png);
    Sql.spark()
        .createDataFrame(List.of(RowFactory.create(3, 4, 3, png.toByteArray())), TileRows.SCHEMA)
        .write()
        .format("pmtiles")
        .save(folder + "/map.pmtiles");
    visit();
    assertThat(middlePixel()).isEqualTo(0x00c800);
  }
}
