package io.github.sedonagbx.catalog.tiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.pmtiles.ArchiveReader;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.Tiles;
import io.github.sedonagbx.tiling.FlatGeometry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stated limit of the tile functions, the tiler and the readers, from either side. */
class TileLimitsTest {
  /** The one tile of a point with no attributes, in a layer {@code a}. It has 19 bytes. */
  private static final String TILE = "X'1A1178020A0161288020120718012203093222'";

  @TempDir Path folder;

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          gbx_st_tileenvelope(%d, 0, 0)                                     | 31        | zoom 32
          gbx_st_tileenvelope(30, %d, 0)                                    | 1073741823 | there is no tile
          gbx_st_asmvtgeom('POINT (1 1)', 0, 0, 0, %d)                      | 16777216  | the extent is
          gbx_st_asmvtgeom('POINT (1 1)', 0, 0, 0, 256, %d)                 | 256       | the buffer is
          gbx_st_asmvt(ST_PolygonFromEnvelope(-%1$d, 0, %1$d, %1$d), NULL, 'a') | 268435456 | not in tile coordinates
          max(z) FROM gbx_st_asmvt_pyramid('POINT (1 1)', NULL, 30, %d)     | 31        | at most 31
          """)
  void anArgumentAtItsLimit(String call, long most, String refusal) {
    assertThat(Sql.rows("SELECT " + call.formatted(most)).get(0).get(0)).isNotNull();
    assertThat(Sql.error("SELECT " + call.formatted(most + 1))).contains(refusal);
  }

  private static void fromEitherSide(String setting, long needed, Runnable action) {
    Sql.with(Map.of("spark.gbx." + setting, Long.toString(needed)), action);
    Sql.with(
        Map.of("spark.gbx." + setting, Long.toString(needed - 1)),
        () -> assertThat(Sql.error(action)).contains("spark.gbx." + setting));
  }

  @ParameterizedTest(name = "{0}: {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          maxPyramidTiles      | 4  | SELECT * FROM gbx_st_asmvt_pyramid('POINT (30 50)', NULL, 0, 3)
          maxArchiveBytes      | 57 | SELECT gbx_pmtiles_agg(TILE, int(id), 0, 0) FROM range(3)
          maxTileBytes         | 19 | SELECT gbx_pmtiles_agg(TILE, 0, 0, 0)
          maxTileBytes         | 19 | SELECT gbx_st_asmvt(ST_Point(25, 17), NULL, 'a')
          maxDecompressedBytes | 19 | SELECT * FROM gbx_st_frommvt(ZIPPED, 0, 0, 0)
          """)
  void aSettingAtWhatIsNeeded(String setting, long needed, String sql) {
    byte[] tile = (byte[]) Sql.rows("SELECT " + TILE).get(0).get(0);
    String zipped = "X'" + HexFormat.of().formatHex(Gzip.JDK.compress(tile, tile.length)) + "'";
    fromEitherSide(
        setting, needed, () -> Sql.rows(sql.replace("TILE", TILE).replace("ZIPPED", zipped)));
  }

  private ArchiveReader map(String sql, UnaryOperator<Tiler> options) {
    try {
      TileLayer layer = TileLayer.of("a", Sql.spark().sql(sql));
      options
          .apply(Tiler.on(Sql.spark()).layer(sql.contains("AS n") ? layer.id("n") : layer))
          .overwrite(true)
          .write(folder + "/map.pmtiles");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Tiles.open(folder.resolve("map.pmtiles"));
  }

  @Test
  void theTilersZoomsBufferAndTileBytes() {
    String point = "SELECT ST_Point(10, 10)";
    assertThat(Tiles.features(map(point, tiler -> tiler.maxZoom(22)), 22)).isNotEmpty();
    assertThat(Sql.error(() -> map(point, tiler -> tiler.maxZoom(23)))).contains("at most 22");
    assertThat(Tiles.features(map(point, tiler -> tiler.maxZoom(3).tileBuffer(4096)), 3))
        .hasSize(9);
    assertThat(Sql.error(() -> map(point, tiler -> tiler.tileBuffer(4097))))
        .contains("the buffer is 4097");
    byte[] tile = map(point, tiler -> tiler.maxZoom(0)).tile(Tile.WORLD).orElseThrow();
    fromEitherSide(
        "maxTileBytes",
        Gzip.plain(tile, Tiles.NO_LIMIT).length,
        () -> map(point, tiler -> tiler.maxZoom(0)));
  }

  @Test
  void anIdIsHashedOnlyPastWhatJavaScriptHolds() {
    String rows = "SELECT 9007199254740992 + id AS n, ST_Point(id, 0) FROM range(2)";
    assertThat(
            Tiles.features(map(rows, tiler -> tiler.maxZoom(0)), 0).stream()
                .map(Tiles.Drawn::id)
                .sorted())
        .satisfiesExactly(
            id -> assertThat(id).isLessThan(1L << 53), id -> assertThat(id).isEqualTo(1L << 53));
  }

  @Test
  void collectionsNest64Deep() {
    IntFunction<FlatGeometry> nested =
        depth ->
            new FlatGeometry()
                .setWkb(
                    HexFormat.of()
                        .parseHex(
                            "010700000001000000".repeat(depth) + "0101000000" + "00".repeat(16)));
    assertThat(nested.apply(64).isEmpty()).isFalse();
    assertThatThrownBy(() -> nested.apply(65)).hasMessageContaining("nest more than 64 deep");
  }
}
