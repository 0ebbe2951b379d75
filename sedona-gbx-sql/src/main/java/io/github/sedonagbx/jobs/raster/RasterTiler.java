package io.github.sedonagbx.jobs.raster;

import io.github.sedonagbx.catalyst.Frozen;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.io.tiff.Decoding;
import io.github.sedonagbx.io.tiff.TiffFile;
import io.github.sedonagbx.io.tiff.TiffWindow;
import io.github.sedonagbx.jobs.archive.ShardCatalog;
import io.github.sedonagbx.jobs.archive.TileRows;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.image.ImageFormat;
import io.github.sedonagbx.raster.image.MapSheet;
import io.github.sedonagbx.raster.image.Stretch;
import io.github.sedonagbx.sedona.Platform;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Draws GeoTIFFs as one seamless image pyramid, with one colour stretch for all.
 *
 * <pre>{@code
 * RasterTiler.of(spark, "dem/").hillshade(true).write("relief.pmtiles");
 * }</pre>
 *
 * The top zoom is drawn in sheets of 4 x 4 tiles, each from all the files under it, so neither
 * window nor file edges show. Lower zooms are halved from that, two zooms to a shuffle.
 */
public final class RasterTiler {
  private final SparkSession spark;
  private final List<String> inputs;
  private int minZoom;
  private @Nullable Integer maxZoom;
  private boolean hillshade;
  private ImageFormat format = ImageFormat.PNG;
  private @Nullable Stretch stretch;
  private @Nullable DegreeBox box;
  private Predicate<InputFile> filter = file -> true;
  private @Nullable String manifest;
  private final Map<String, String> metadata = new TreeMap<>();
  private boolean overwrite;

  private RasterTiler(SparkSession spark, List<String> inputs) {
    this.spark = spark;
    this.inputs = inputs;
  }

  /**
   * Starts on GeoTIFF files, folders or globs. Where they overlap, the first valid pixel is shown.
   */
  public static RasterTiler of(SparkSession spark, String... inputs) {
    Platform.requireGeoTools("RasterTiler");
    return new RasterTiler(spark, List.of(inputs));
  }

  /** The default is 0. */
  public RasterTiler minZoom(int value) {
    minZoom = value;
    return this;
  }

  /** The default is the first zoom that shows the finest file's detail. */
  public RasterTiler maxZoom(int value) {
    maxZoom = value;
    return this;
  }

  /** Draws band 1 as shaded relief. */
  public RasterTiler hillshade(boolean value) {
    hillshade = value;
    return this;
  }

  /** The default is PNG. */
  public RasterTiler format(ImageFormat value) {
    format = value;
    return this;
  }

  /**
   * Takes {@code auto} (the default: each band's range over all files), {@code none} or {@code
   * min,max}.
   */
  public RasterTiler rescale(String value) {
    stretch = Stretch.parse(value);
    return this;
  }

  /** Draws only what lies in a box. */
  public RasterTiler bbox(DegreeBox value) {
    box = value;
    return this;
  }

  /** Keeps only the files whose whole path matches. */
  public RasterTiler filter(Pattern value) {
    filter = file -> value.matcher(file.toString()).matches();
    return this;
  }

  /** Adds the files that a manifest lists, in its order. */
  public RasterTiler filesFrom(String value) {
    manifest = value;
    return this;
  }

  /** Names the map. */
  public RasterTiler name(String value) {
    metadata.put("name", value);
    return this;
  }

  /** Sets the credit that maps show. */
  public RasterTiler attribution(String value) {
    metadata.put("attribution", value);
    return this;
  }

  /** Lets {@link #write} replace what is at its path. */
  public RasterTiler overwrite(boolean value) {
    overwrite = value;
    return this;
  }

  /** Writes a PMTiles archive, whole or not at all. */
  public void write(String path) throws IOException {
    try (AtomicOutput output =
        new AtomicOutput(
            path, AtomicOutput.Kind.FILE, spark.sessionState().newHadoopConf(), overwrite)) {
      String json = Json.MAPPER.writeValueAsString(metadata);
      List<TiffFile> files = files(output.conf());
      output.spare(files.stream().map(TiffFile::file).toList());
      new TileRows(null, null, json, 0, ShardCatalog.NONE).write(tiles(files), output);
    }
  }

  /**
   * Returns rows of {@code z}, {@code x}, {@code y} and {@code bytes}. Tiles with nothing on them
   * are left out.
   */
  public Dataset<Row> tiles() throws IOException {
    return tiles(files(spark.sessionState().newHadoopConf()));
  }

  private Dataset<Row> tiles(List<TiffFile> files) {
    Settings settings = Settings.of(spark);
    Configuration conf = spark.sessionState().newHadoopConf();
    int detailZoom =
        files.stream().mapToInt(file -> SheetPainter.zoomFor(file.grid())).max().orElseThrow();
    int topZoom = maxZoom != null ? maxZoom : Math.max(minZoom, detailZoom);
    MapSheet.checkZooms(minZoom, topZoom);
    // Drawn at full detail even if fewer zooms are wanted, so that a sheet never needs much of a
    // file.
    int drawnZoom = Math.max(topZoom, detailZoom);
    int sheetZoom = Math.max(0, drawnZoom - Pyramid.ZOOMS_PER_ROUND);

    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    var sharedConf = context.broadcast(new SerializableConfiguration(conf));
    Decoding decoding = Decoding.of(true, settings);
    DegreeBox area = box;
    double sheets =
        files.stream()
            .flatMap(file -> SheetPainter.reach(file, area).stream())
            .mapToDouble(part -> MapSheet.countOver(part, sheetZoom))
            .sum();
    settings
        .limit(Setting.MAX_PYRAMID_TILES)
        .check(
            Math.scalb(sheets, 2 * (drawnZoom - sheetZoom)),
            "map tiles",
            "Lower the highest zoom, give a box");
    Stretch colours =
        hillshade
            ? Stretch.none()
            : stretch != null ? stretch : measure(files, decoding, context, sharedConf);
    SheetPainter painter =
        new SheetPainter(
            sheetZoom,
            Pyramid.TILE << drawnZoom - sheetZoom,
            colours,
            hillshade,
            area,
            decoding,
            sharedConf);
    Pyramid pyramid = new Pyramid(minZoom, topZoom, format);

    int cores = context.defaultParallelism();
    List<Tuple2<Integer, byte[]>> numbered =
        IntStream.range(0, files.size())
            .mapToObj(i -> new Tuple2<>(i, Frozen.of(files.get(i))))
            .toList();
    JavaPairRDD<int[], byte[]> round =
        context
            .parallelize(numbered, Math.min(cores, files.size()))
            .flatMapToPair(
                file ->
                    Lazy.map(
                        painter.sheetsUnder(Frozen.thaw(file._2(), TiffFile.class)),
                        sheet -> new Tuple2<>(Pyramid.key(sheet.x(), sheet.y()), file)))
            .groupByKey(partitions(sheets, cores))
            .flatMapToPair(
                sheet ->
                    pyramid.cut(
                        painter.zoom(), sheet._1(), painter.paint(sheet._1(), sheet._2()), true));
    JavaRDD<Row> tiles = context.emptyRDD();
    for (int zoom = sheetZoom; zoom > minZoom; ) {
      int child = zoom;
      int parent = Math.max(minZoom, zoom - Pyramid.ZOOMS_PER_ROUND);
      round.persist(StorageLevel.DISK_ONLY());
      tiles = tiles.union(round.flatMap(Pyramid::finished));
      sheets /= 16;
      round =
          round
              .flatMapToPair(piece -> Pyramid.carried(piece, child - parent))
              .groupByKey(partitions(sheets, cores))
              .flatMapToPair(
                  sheet ->
                      pyramid.cut(
                          parent, sheet._1(), Pyramid.join(sheet._2(), child - parent), false));
      zoom = parent;
    }
    return spark.createDataFrame(tiles.union(round.flatMap(Pyramid::finished)), TileRows.SCHEMA);
  }

  private static int partitions(double sheets, int cores) {
    return (int) Math.max(1, Math.max(Math.min(sheets, 2.0 * cores), sheets / 64));
  }

  private List<TiffFile> files(Configuration conf) throws IOException {
    List<TiffFile> files =
        TiffFile.inspect(
            InputFiles.expand(inputs, manifest, TiffFile.EXTENSIONS, conf).stream()
                .filter(filter)
                .toList(),
            conf,
            null);
    if (files.isEmpty()) {
      throw new BadArgumentException("No file's whole path matches the filter.");
    }
    for (TiffFile file : files) {
      file.requireCrs();
      if (file.layout().bands() != files.get(0).layout().bands()) {
        throw new BadDataException(
            "%s has %d bands, but %s has %d.",
            file.file(), file.layout().bands(), files.get(0).file(), files.get(0).layout().bands());
      }
    }
    return files;
  }

  private Stretch measure(
      List<TiffFile> files,
      Decoding decoding,
      JavaSparkContext context,
      Broadcast<SerializableConfiguration> conf) {
    List<byte[]> windows =
        files.stream()
            .flatMap(file -> file.cut(file.preferredWindows(), 0, box).stream())
            .map(Frozen::of)
            .toList();
    if (windows.isEmpty()
        || files.stream().allMatch(file -> file.layout().type() == PixelType.BYTE)) {
      return Stretch.none();
    }
    byte[] range =
        context
            .parallelize(windows, partitions(windows.size(), context.defaultParallelism()))
            .map(
                window ->
                    Frozen.of(
                        Stretch.of(
                            Frozen.thaw(window, TiffWindow.class)
                                .read(decoding, conf.value().value()))))
            .reduce(
                (a, b) ->
                    Frozen.of(Frozen.thaw(a, Stretch.class).union(Frozen.thaw(b, Stretch.class))));
    return Frozen.thaw(range, Stretch.class);
  }
}
