package io.github.sedonagbx.jobs.archive;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.shiftright;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.ArchiveMetadata;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.pmtiles.Compression;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.pmtiles.SegmentWriter;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.pmtiles.TileType;
import io.github.sedonagbx.raster.image.PngStack;
import io.github.sedonagbx.tiling.LayerInfo;
import io.github.sedonagbx.tiling.TileMerger;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes rows of z, x, y and bytes as one archive, or as one for each tile of a zoom. The rows are
 * computed once and shuffled once; rows for the same tile are merged by {@link TileMerger}.
 *
 * @param type null to tell it from the bytes, and likewise {@code compression}
 * @param shardZoom 0 for a single archive
 */
public record TileRows(
    @Nullable TileType type,
    @Nullable Compression compression,
    String metadata,
    int shardZoom,
    ShardCatalog catalog)
    implements Serializable {
  public static final StructType SCHEMA = StructType.fromDDL("z INT, x INT, y INT, bytes BINARY");

  /** Ids are dealt to tasks in blocks of 2^8, which needs no sampling pass, as ranges would. */
  private static final int BLOCK_BITS = 8;

  @DefaultSerializer(JavaSerializer.class) // Kryo cannot take a record apart.
  private record Written(List<Section> sections, TileMerger merger) implements Serializable {}

  public TileRows {
    ArchiveMetadata.parse(metadata);
    Tile.checked(shardZoom, 0, 0);
  }

  /** Writes and commits: a file or, for shards, the folder that holds them. */
  public void write(Dataset<Row> tiles, AtomicOutput output) throws IOException {
    if (!tiles.schema().catalogString().equalsIgnoreCase(SCHEMA.catalogString())) {
      throw new BadArgumentException(
          "The columns must be exactly %s, but are %s.", SCHEMA.toDDL(), tiles.schema().toDDL());
    }
    Settings settings = Settings.of(tiles.sparkSession());
    SparkContext spark = tiles.sparkSession().sparkContext();
    SegmentStore store =
        new SegmentStore(
            output,
            spark,
            JavaSparkContext.fromSparkContext(spark)
                .broadcast(new SerializableConfiguration(output.conf())));
    List<Written> parts =
        tiles
            .where("length(bytes) > 0")
            .map(
                (MapFunction<Row, Tuple2<Long, byte[]>>) TileRows::withId,
                Encoders.tuple(Encoders.LONG(), Encoders.BINARY()))
            .repartition(shiftright(col("_1"), BLOCK_BITS))
            .sortWithinPartitions("_1")
            .javaRDD()
            .mapPartitions(
                rows -> {
                  TileMerger merger = merger(settings);
                  List<Section> sections =
                      rows.hasNext()
                          ? store.write(out -> writeSorted(rows, merger, out))
                          : List.of();
                  return List.of(new Written(sections, merger)).iterator();
                })
            .collect();
    TileMerger all = merger(settings);
    Map<String, List<Section>> shards = new TreeMap<>();
    for (Written part : parts) {
      all.absorb(part.merger());
      part.sections()
          .forEach(
              section ->
                  shards
                      .computeIfAbsent(
                          shardName(Tile.of(section.firstId())), name -> new ArrayList<>())
                      .add(section));
    }
    if (shards.isEmpty()) {
      throw new BadDataException(
          "There are no tiles to write, and a PMTiles archive cannot be empty.");
    }
    join(shards, all, store, output);
    output.commit();
  }

  private TileMerger merger(Settings settings) {
    return new TileMerger(
        settings.limit(Setting.MAX_TILE_BYTES),
        settings.limit(Setting.MAX_DECOMPRESSED_BYTES),
        PngStack::flatten,
        type,
        compression);
  }

  private static Tuple2<Long, byte[]> withId(Row row) {
    return new Tuple2<>(
        Tile.checked(row.getAs(0), row.getAs(1), row.getAs(2)).id(), (byte[]) row.get(3));
  }

  private String shardName(Tile tile) {
    return shardZoom == 0
        ? ""
        : (tile.z() < shardZoom ? "overview" : tile.ancestor(shardZoom)) + ".pmtiles";
  }

  private void writeSorted(
      Iterator<Tuple2<Long, byte[]>> rows, TileMerger merger, SegmentWriter out) {
    Tile last = Tile.WORLD;
    Tuple2<Long, byte[]> row = rows.next();
    while (row != null) {
      long id = row._1();
      Tile tile = Tile.of(id);
      List<byte[]> payloads = new ArrayList<>(1);
      for (long size = 0;
          row != null && row._1() == id;
          row = rows.hasNext() ? rows.next() : null) {
        size += row._2().length;
        merger.checkGathered(tile, size);
        payloads.add(row._2());
      }
      if (id >> BLOCK_BITS != last.id() >> BLOCK_BITS || !shardName(tile).equals(shardName(last))) {
        out.endSections();
      }
      byte[] merged = merger.merge(tile, payloads);
      if (merged.length > 0) {
        out.add(tile, merged);
      }
      last = tile;
    }
  }

  private void join(
      Map<String, List<Section>> shards, TileMerger tiles, SegmentStore store, AtomicOutput output)
      throws IOException {
    Map<String, Header> headers = new TreeMap<>();
    for (Map.Entry<String, List<Section>> shard : shards.entrySet()) {
      Path target = shardZoom == 0 ? output.staged() : new Path(output.staged(), shard.getKey());
      String json =
          metadata(tiles, shard.getValue().stream().mapToInt(Section::zoom).summaryStatistics())
              .toString();
      headers.put(
          shard.getKey(),
          store.join(shard.getValue(), tiles.type(), tiles.compression(), null, json, target));
    }
    if (shardZoom > 0 && catalog != ShardCatalog.NONE) {
      try (OutputStream out = output.files().create(new Path(output.staged(), "catalog.json"))) {
        Json.MAPPER
            .writerWithDefaultPrettyPrinter()
            .writeValue(
                out,
                catalog.describe(
                    headers, metadata(tiles, IntStream.of(0, Tile.MAX_ZOOM).summaryStatistics())));
      }
    }
  }

  /** A layer's zooms must lie within those of its archive. */
  private ObjectNode metadata(TileMerger tiles, IntSummaryStatistics zooms) {
    List<LayerInfo> layers =
        tiles.layers().stream()
            .map(
                layer ->
                    new LayerInfo(
                        layer.name(),
                        layer.fields(),
                        Math.max(layer.minZoom(), zooms.getMin()),
                        Math.min(layer.maxZoom(), zooms.getMax())))
            .filter(layer -> layer.minZoom() <= layer.maxZoom())
            .toList();
    return ArchiveMetadata.withLayers(ArchiveMetadata.parse(metadata), tiles.type(), layers);
  }
}
