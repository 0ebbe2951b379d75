package io.github.sedonagbx.jobs.tiling;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.catalyst.SessionlessSettings;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.ArchiveMetadata;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.io.parquet.ScanReport;
import io.github.sedonagbx.jobs.archive.SegmentStore;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.pmtiles.Compression;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.pmtiles.TileType;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.tiling.Census;
import io.github.sedonagbx.tiling.Estimates;
import io.github.sedonagbx.tiling.LayerInfo;
import io.github.sedonagbx.tiling.Style;
import io.github.sedonagbx.tiling.TileFrame;
import io.github.sedonagbx.tiling.TileRules;
import io.github.sedonagbx.tiling.WorkPlan;
import io.github.sedonagbx.tiling.ZoomTally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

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

  public static Tiler on(SparkSession spark) {
    Platform.check();
    return new Tiler(spark, Settings.of(spark), spark.sessionState().newHadoopConf());
  }

  /** As {@link #on}, but it does not wake the session's SQL engine, which Parquet does not need. */
  public static Tiler onNewSession(SparkSession spark) {
    return new Tiler(
        spark,
        SessionlessSettings.of(spark.sparkContext().getConf()),
        spark.sparkContext().hadoopConfiguration());
  }

  /**
   * Adds a layer above those before it. Layers of one name, with their own zooms, are one layer.
   */
  public Tiler layer(TileLayer layer) {
    layers.add(layer);
    return this;
  }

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

  public Tiler name(String value) {
    metadata.put("name", value);
    return this;
  }

  public Tiler attribution(String value) {
    metadata.put("attribution", value);
    return this;
  }

  /** Lets {@link #write} replace the file at its path. */
  public Tiler overwrite(boolean value) {
    overwrite = value;
    return this;
  }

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
    try (AtomicOutput output = new AtomicOutput(path, conf, overwrite);
        Progress progress = new Progress(spark.sparkContext(), listener)) {
      Broadcast<SerializableConfiguration> shared =
          context.broadcast(new SerializableConfiguration(conf));
      List<LayerScan> scans = new ArrayList<>();
      for (TileLayer layer : layers) {
        scans.add(
            LayerScan.of(
                layer, scans.size(), new LayerScan.Context(spark, shared, styles, box, settings)));
      }
      checkTarget(output, scans);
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
        SegmentStore store = new SegmentStore(output, shared);
        WorkPlan plan = new WorkPlan(census, rules, TASKS_PER_CORE * context.defaultParallelism());
        Drawing.Result drawing;
        try (Drawing job = new Drawing(context, plan, progress)) {
          drawing = job.draw(blocks.map(RowPacker.Block::features), store);
        }
        progress.onTheDriver("Writing");
        Header header = join(drawing, census, rules, scans, store, output);
        output.commit();
        return summary(census, rules, drawing.tally(), scans, header);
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

  private static void checkTarget(AtomicOutput output, List<LayerScan> scans) throws IOException {
    String target = output.target().toString();
    boolean folder =
        output.files().exists(output.target())
            && output.files().getFileStatus(output.target()).isDirectory();
    if (folder
        || scans.stream()
            .flatMap(scan -> scan.files().stream())
            .anyMatch(file -> file.location().equals(target))) {
      throw new BadArgumentException(
          "%s is %s, and will not be replaced by an archive.",
          InputFile.display(target), folder ? "a folder" : "an input");
    }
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
        skipped(census).isEmpty() ? "" : " Rows left out: " + skipped(census) + ".");
  }

  private Header join(
      Drawing.Result drawing,
      Census census,
      TileRules rules,
      List<LayerScan> scans,
      SegmentStore store,
      AtomicOutput output)
      throws IOException {
    if (drawing.sections().isEmpty()) {
      throw new BadDataException(
          "There are no features to draw at zooms %d to %d.", rules.minZoom(), rules.maxZoom());
    }
    java.util.IntSummaryStatistics zooms =
        drawing.sections().stream().mapToInt(Section::zoom).summaryStatistics();
    Map<String, LayerInfo> infos = new LinkedHashMap<>();
    for (Style style : rules.styles()) {
      TileLayer layer = layers.get(style.layer());
      Map<String, String> fields = scans.get(style.layer()).attributes().fields();
      if (style.clustered()) {
        fields.put(TileRules.POINT_COUNT, "Number");
      }
      IntUnaryOperator clamp = zoom -> Math.max(zooms.getMin(), Math.min(zooms.getMax(), zoom));
      infos.merge(
          layer.name,
          new LayerInfo(
              layer.name,
              fields,
              clamp.applyAsInt(style.minZoom()),
              clamp.applyAsInt(style.maxZoom())),
          LayerInfo::merge);
    }
    Envelope bounds = census.box();
    bounds.expandBy(1e-9); // One point still needs bounds with area.
    Header.View view =
        Header.View.of(bounds.intersection(Tile.WORLD.box(0)), zooms.getMin(), zooms.getMax());
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("name", String.join(", ", infos.keySet()))
            .put("generator", "sedona-gbx");
    json.setAll(metadata);
    ArchiveMetadata.putBounds(json, "bounds", view.bounds());
    json.putArray("center").add(view.longitude()).add(view.latitude()).add(view.zoom());
    return store.join(
        drawing.sections(),
        TileType.MVT,
        Compression.GZIP,
        view,
        ArchiveMetadata.withLayers(json, TileType.MVT, infos.values()).toString(),
        output.staged());
  }

  private static Map<Census.Skip, Long> skipped(Census census) {
    Map<Census.Skip, Long> skipped = new EnumMap<>(Census.Skip.class);
    Stream.of(Census.Skip.values())
        .filter(reason -> census.skipped(reason) > 0)
        .forEach(reason -> skipped.put(reason, census.skipped(reason)));
    return skipped;
  }

  private static TileSummary summary(
      Census census, TileRules rules, ZoomTally tally, List<LayerScan> scans, Header header) {
    List<TileSummary.Zoom> zooms = new ArrayList<>();
    for (int zoom = rules.minZoom(); zoom <= rules.maxZoom(); zoom++) {
      long inZoom = 0;
      for (int i = 0; i < rules.styles().size(); i++) {
        Style style = rules.styles().get(i);
        inZoom += zoom >= style.minZoom() && zoom <= style.maxZoom() ? census.features(i) : 0;
      }
      zooms.add(
          new TileSummary.Zoom(
              zoom,
              tally.tiles(zoom),
              tally.bytes(zoom),
              tally.largest(zoom),
              tally.features(zoom),
              inZoom - tally.features(zoom)));
    }
    return new TileSummary(
        zooms,
        skipped(census),
        scans.stream().map(LayerScan::report).reduce(ScanReport.NOTHING, ScanReport::plus),
        header.data().end());
  }
}
