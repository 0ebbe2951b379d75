package io.github.sedonagbx.tiling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.VectorTile;
import io.github.sedonagbx.pmtiles.ArchiveReader;
import io.github.sedonagbx.pmtiles.Compression;
import io.github.sedonagbx.pmtiles.SegmentWriter;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.pmtiles.TileType;
import io.github.sedonagbx.raster.image.PngStack;
import io.github.sedonagbx.testing.Mutations;
import io.github.sedonagbx.testing.Tiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

/**
 * The readers of WKB, tiles and archives answer damaged bytes with an error of ours, or read them.
 */
class DamagedInputTest {
  private static final Limit LIMIT = new Limit("limit", 1 << 20);
  private static final List<String> SHAPES =
      List.of(
          "POINT Z (1 2 3)",
          "MULTIPOINT ((1 2), (179 80))",
          "LINESTRING (0 0, 10 10, 20 -5)",
          "POLYGON ((0 0, 40 0, 40 40, 0 40, 0 0), (10 10, 10 20, 20 20, 10 10))",
          "MULTIPOLYGON (((170 0, 190 0, 190 9, 170 0)), ((1 1, 2 1, 2 2, 1 1)))",
          "GEOMETRYCOLLECTION (POINT EMPTY, GEOMETRYCOLLECTION (MULTILINESTRING ((0 0, 1 1))))");

  private static List<byte[]> wkb() throws ParseException {
    List<byte[]> samples = new ArrayList<>();
    for (String text : SHAPES) {
      Geometry geometry = new WKTReader().read(text);
      samples.add(new WKBWriter(2, ByteOrderValues.LITTLE_ENDIAN).write(geometry));
      samples.add(new WKBWriter(3, ByteOrderValues.BIG_ENDIAN, true).write(geometry));
    }
    return samples;
  }

  /** Returns the one tile of zoom 0, uncompressed, or no bytes. */
  private static byte[] draw(byte[] wkb) {
    FlatGeometry geometry = new FlatGeometry().setWkb(wkb);
    List<Style> styles = List.of(new Style(0, 0, 0, false, false, false));
    FeaturePacker packer = new FeaturePacker(styles, 0, new Census(1));
    FeaturePacker.Properties properties = new FeaturePacker.Properties();
    Attributes.writeText("text", properties.attributes);
    Attributes.writeInteger(-7, properties.attributes);
    Attributes.writeDouble(0.5, properties.attributes);
    properties.id = 3;
    if (geometry.isFinite()) {
      packer.add(
          geometry,
          new WorldProjection(CoordinateTransform.IDENTITY, WorldProjection.Edges.PLANAR),
          properties);
    }
    TileRules rules =
        new TileRules(
            List.of(new TileRules.Layer("a", List.of("s", "n", "d"), 1, new double[0])),
            styles,
            0,
            0,
            64,
            0,
            LIMIT,
            Gzip.JDK);
    List<Piece> pieces =
        Feature.read(List.of(packer.takeBlock()), rules).stream().map(Piece::new).toList();
    return Gzip.plain(
        new TilePainter(rules).paint(rules.frame(Tile.WORLD), pieces, 0).bytes(), LIMIT);
  }

  @Test
  void whateverWkbIsReadDrawsAValidTile() throws ParseException {
    int refused = Mutations.ofBytes(wkb(), 10_000, wkb -> Tiles.decode(Tile.WORLD, draw(wkb)));
    assertThat(refused).isPositive();
  }

  @Test
  void vectorTilesAreReadAndMerged() throws ParseException {
    List<byte[]> tiles = new ArrayList<>(wkb().stream().map(DamagedInputTest::draw).toList());
    byte[] sound = tiles.get(0);
    tiles.add(Gzip.JDK.compress(sound, sound.length));
    Mutations.Parser<byte[]> parser =
        bytes -> {
          new TileMerger(LIMIT, LIMIT, PngStack::flatten, TileType.MVT, Compression.NONE)
              .merge(Tile.WORLD, List.of(bytes, sound));
          for (VectorTile.Layer layer : VectorTile.read(Gzip.plain(bytes, LIMIT)).layers()) {
            for (VectorTile.Feature feature : layer.features()) {
              layer.properties(feature);
              Shapes.toGeometry(feature.shape(flaw -> {}), Shapes.factory(0));
            }
          }
        };
    assertThat(Mutations.ofBytes(tiles, 20_000, parser)).isPositive();
  }

  @Test
  void pngsAreStacked() throws IOException {
    List<byte[]> images = new ArrayList<>();
    for (int type :
        List.of(
            BufferedImage.TYPE_INT_ARGB,
            BufferedImage.TYPE_BYTE_GRAY,
            BufferedImage.TYPE_BYTE_BINARY)) {
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      ImageIO.write(new BufferedImage(4, 4, type), "png", png);
      images.add(png.toByteArray());
    }
    assertThat(
            Mutations.ofBytes(
                images, 2000, png -> PngStack.flatten(List.of(png, images.get(0)), LIMIT)))
        .isPositive();
  }

  /** Its directories are not compressed, so that damage reaches them. */
  private static byte[] archiveWithALeaf() {
    // Each is a count, then steps in id, runs, lengths and offsets.
    byte[] leaf = {2, 1, 4, 3, 1, 2, 2, 1, 0};
    byte[] root = {2, 0, 1, 1, 0, 2, (byte) leaf.length, 1, 1};
    ByteWriter out = new ByteWriter().raw("PMTiles\3".getBytes(StandardCharsets.US_ASCII), 0, 8);
    long offset = 127;
    for (int length : new int[] {root.length, 2, leaf.length, 4}) {
      out.fixed64(offset).fixed64(length);
      offset += length;
    }
    out.fixed64(5)
        .fixed64(3)
        .fixed64(2)
        .raw(new byte[] {1, 1, 1, 1, 0, 2}, 0, 6)
        .raw(new byte[25], 0, 25);
    return out.raw(root, 0, root.length)
        .oneByte('{')
        .oneByte('}')
        .raw(leaf, 0, leaf.length)
        .fixed32(7)
        .toArray();
  }

  @Test
  void archivesAreWalked() throws IOException {
    ByteArrayOutputStream segment = new ByteArrayOutputStream();
    SegmentWriter writer = new SegmentWriter("", segment);
    writer.add(Tile.WORLD, new byte[] {1});
    writer.fill(new Tile(1, 1, 0), 9, new byte[] {2, 3});
    List<byte[]> archives =
        List.of(archiveWithALeaf(), Tiles.join(writer.endSections(), segment.toByteArray()));
    Mutations.Parser<byte[]> parser =
        bytes -> {
          ArchiveReader archive =
              new ArchiveReader(
                  "a",
                  bytes.length,
                  (from, length) -> {
                    Objects.checkFromIndexSize(from, length, bytes.length);
                    return Arrays.copyOfRange(bytes, (int) from, (int) from + length);
                  },
                  LIMIT);
          archive.metadata();
          archive.tile(new Tile(1, 0, 1));
          archive
              .entries(0, Tile.END_ID)
              .forEachRemaining(entry -> archive.tile(Tile.of(entry.id() + entry.run() - 1)));
        };
    assertThat(Mutations.ofBytes(archives, 20_000, parser)).isPositive();
  }

  @Test
  void aLeafThatPointsToItselfIsRefused() {
    byte[] archive = archiveWithALeaf();
    byte[] selfish = {2, 1, 4, 0, 1, 9, 2, 1, 1};
    System.arraycopy(selfish, 0, archive, archive.length - 4 - selfish.length, selfish.length);
    assertThatThrownBy(() -> Tiles.open(archive).tile(Tile.of(1)))
        .hasMessageContaining("nested too deep");
  }
}
