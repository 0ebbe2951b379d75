package io.github.sedonagbx.jobs.tiling;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.jobs.archive.SegmentStore;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.pmtiles.Compression;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.pmtiles.TileType;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.tiling.Census;
import io.github.sedonagbx.tiling.Estimates;
import io.github.sedonagbx.tiling.Style;
import io.github.sedonagbx.tiling.TileFrame;
import io.github.sedonagbx.tiling.TileRules;
import io.github.sedonagbx.tiling.WorkPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Makes a PMTiles map of DataFrames or files.
 *
 * <pre>{@code
 * Tiler.on(spark)
 *     .layer(TileLayer.of("roads", roads))
 *     .layer(TileLayer.ofFiles("buildings", "buildings.parquet").zooms(12, 14))
 *     .write("map.pmtiles");
 * }</pre>
 */
public final class Tiler {
  public static final int DEFAULT_SIZE_LIMIT = 500_000;
  public static final int DEFAULT_BUFFER = 64;

  private static final int TASKS_PER_CORE = 6;

  /** Hears how far a job has come. It is called from any thread. */
  @FunctionalInterface
  public interface Listener {
    /** {@code done} runs from 0 to 1 in each phase. */
    void update(String phase, double done);
  }

  private final SparkSession spark;
  private final Settings settings;
  private final Configuration conf;
  private final List<TileLayer> layers = new ArrayList<>();
  private final ObjectNode metadata = Json.MAPPER.createObjectNode();
  private int minZoom;
  private @Nullable Integer maxZoom;
  private int sizeLimit = DEFAULT_SIZE_LIMIT;
  private int buffer = DEFAULT_BUFFER;
  private @Nullable DegreeBox box;
  private boolean overwrite;
  private Listener listener = (phase, done) -> {};

  private Tiler(SparkSession spark, Settings settings, Configuration conf) {
    this.spark = spark;
    this.settings = settings;
    this.conf = conf;
  }

  /** Starts a map without layers. */
  public static Tiler on(SparkSession spark) {
    Platform.check();
    return new Tiler(spark, Settings.of(spark), spark.sessionState().newHadoopConf());
  }

  /** As {@link #on}, but it does not wake the session's SQL engine, which Parquet does not need. */
  public static Tiler onNewSession(SparkSession spark) {
    return new Tiler(
        spark,
        Settings.of(spark.sparkContext().getConf()),
        spark.sparkContext().hadoopConfiguration());
  }

  /**
   * Adds a layer above those before it. Layers of one name, with their own zooms, are one layer.
   */
  public Tiler layer(TileLayer layer) {
    layers.add(layer);
    return this;
  }

  /** The default is 0. */
  public Tiler minZoom(int zoom) {
    minZoom = zoom;
    return this;
  }

  /** The default follows from the data's detail. */
  public Tiler maxZoom(int zoom) {
    maxZoom = zoom;
    return this;
  }

  /** The most compressed bytes in a tile below the top zoom. 0 turns thinning off. */
  public Tiler tileSizeLimit(int bytes) {
    if (bytes < 0) {
      throw new BadArgumentException("The tile size limit is %d, but cannot be negative.", bytes);
    }
    sizeLimit = bytes;
    return this;
  }

  /** How far features run on past a tile's edge, in its 4096 units. */
  public Tiler tileBuffer(int units) {
    new TileFrame(Tile.WORLD, LayerWriter.DEFAULT_EXTENT, units);
    buffer = units;
    return this;
  }

  /** Keeps the features whose box meets this one. */
  public Tiler bbox(DegreeBox value) {
    box = value;
    return this;
  }

  /** Names the map. The default is its layers' names. */
  public Tiler name(String value) {
    metadata.put("name", value);
    return this;
  }

  /** Sets the credit that maps show. */
  public Tiler attribution(String value) {
    metadata.put("attribution", value);
    return this;
  }

  /** Lets {@link #write} replace the file at its path. */
  public Tiler overwrite(boolean value) {
    overwrite = value;
    return this;
  }

  /** Reports each phase as it runs. */
  public Tiler progress(Listener value) {
    listener = value;
    return this;
  }

  /** Writes the archive, whole or not at all. */
  public TileSummary write(String path) throws IOException {
    TileLayer.checkZooms(
        minZoom, maxZoom == null ? Math.max(0, Math.min(minZoom, TileRules.MAX_ZOOM)) : maxZoom);
    if (layers.isEmpty()) {
      throw new BadArgumentException("The map has no layers.");
    }
    List<Style> styles =
        IntStream.range(0, layers.size())
            .boxed()
            .flatMap(
                i ->
                    layers
                        .get(i)
                        .styles(i, minZoom, maxZoom == null ? Tile.MAX_ZOOM : maxZoom)
                        .stream())
            .toList();
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    try (AtomicOutput output = new AtomicOutput(path, AtomicOutput.Kind.FILE, conf, overwrite);
        Progress progress = new Progress(spark.sparkContext(), listener)) {
      Broadcast<SerializableConfiguration> shared =
          context.broadcast(new SerializableConfiguration(conf));
      SegmentStore store = new SegmentStore(output, spark.sparkContext(), shared);
      List<LayerScan> scans = new ArrayList<>();
      for (TileLayer layer : layers) {
        scans.add(
            LayerScan.of(
                layer, scans.size(), new LayerScan.Context(spark, shared, styles, box, settings)));
      }
      output.spare(scans.stream().flatMap(scan -> scan.files().stream()).toList());
      // The one scan of the input. From here on the job works from local disk.
      JavaRDD<RowPacker.Block> blocks =
          scans.stream()
              .map(LayerScan::blocks)
              .reduce(JavaRDD::union)
              .orElseThrow()
              .persist(StorageLevel.DISK_ONLY());
      try {
        Census census =
            census(
                progress.phase(
                    "Reading",
                    blocks
                        .filter(block -> block.census() != null)
                        .map(block -> new RowPacker.Block(new byte[0], block.census()))),
                styles.size());
        TileRules rules = rules(census, styles, scans);

        WorkPlan plan = new WorkPlan(census, rules, TASKS_PER_CORE * context.defaultParallelism());
        Drawing.Result drawing;
        try (Drawing job = new Drawing(context, plan, progress)) {
          drawing = job.draw(blocks.map(RowPacker.Block::features), store);
        }
        progress.onTheDriver("Writing");
        MapDescription map = MapDescription.of(drawing.sections(), census, rules, scans, metadata);
        Header header =
            store.join(
                drawing.sections(),
                TileType.MVT,
                Compression.GZIP,
                map.view(),
                map.metadata(),
                output.staged());
        output.commit();
        return TileSummary.of(census, rules, drawing.tally(), scans, header.data().end());
      } finally {
        blocks.unpersist(false);
      }
    }
  }

  private static Census census(JavaRDD<RowPacker.Block> lastBlocks, int styles) {
    RowPacker.Block all =
        lastBlocks.fold(
            new RowPacker.Block(new byte[0], new Census(styles)),
            (a, b) ->
                new RowPacker.Block(
                    a.features(), requireNonNull(a.census()).merge(requireNonNull(b.census()))));
    return requireNonNull(all.census());
  }

  private TileRules rules(Census census, List<Style> styles, List<LayerScan> scans) {
    if (census.box().isNull()) {
      throw nothingSelected(census, scans);
    }
    List<TileRules.Layer> described = new ArrayList<>();
    for (int i = 0; i < layers.size(); i++) {
      List<String> keys = scans.get(i).attributes().keys();
      described.add(Estimates.layer(census, i, layers.get(i).name, keys, sizeLimit));
    }
    // On a cluster, the executors may lack a library that the driver has.
    Gzip gzip = spark.sparkContext().isLocal() ? Gzip.fastest() : Gzip.JDK;
    return new TileRules(
        described,
        styles,
        minZoom,
        maxZoom == null ? guessMaxZoom(census) : maxZoom,
        buffer,
        sizeLimit,
        settings.limit(Setting.MAX_TILE_BYTES),
        gzip);
  }

  private int guessMaxZoom(Census census) {
    int asked = layers.stream().mapToInt(layer -> layer.maxZoom).max().orElseThrow();
    int needed =
        Math.max(minZoom, layers.stream().mapToInt(TileLayer::lastChange).max().orElseThrow());
    int named =
        layers.stream()
            .mapToInt(layer -> layer.maxZoom)
            .filter(zoom -> zoom <= TileRules.MAX_ZOOM)
            .max()
            .orElse(0);
    return Math.min(asked, Math.max(Math.max(needed, named), Estimates.maxZoom(census)));
  }

  private BadDataException nothingSelected(Census census, List<LayerScan> scans) {
    String inputs =
        scans.stream()
            .flatMap(scan -> scan.files().stream())
            .limit(3)
            .map(InputFile::toString)
            .collect(joining(", "));
    return new BadDataException(
        "There are no features to draw in %s%s.%s",
        inputs.isEmpty() ? "the input" : inputs,
        box != null || layers.stream().anyMatch(layer -> !layer.filters.isEmpty())
            ? " that match the selection"
            : "",
        census.skipped().isEmpty() ? "" : " Rows left out: " + census.skipped() + ".");
  }
}
