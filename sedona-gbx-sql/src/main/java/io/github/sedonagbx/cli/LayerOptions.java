package io.github.sedonagbx.cli;

import io.github.sedonagbx.catalyst.ArgumentTypes;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code gbx tile} that describe a layer. Each is also a key of {@code --layer}. */
final class LayerOptions {
  private static final Map<String, BiConsumer<TileLayer, String>> SETTERS = new TreeMap<>();

  static {
    SETTERS.put("zooms", TileLayer::zooms);
    SETTERS.put("filter", TileLayer::filter);
    SETTERS.put("files-from", TileLayer::filesFrom);
    SETTERS.put("include", (layer, names) -> layer.include(names.strip().split("\\s*,\\s*")));
    SETTERS.put("exclude", (layer, names) -> layer.exclude(names.strip().split("\\s*,\\s*")));
    SETTERS.put("id", TileLayer::id);
    SETTERS.put("sort-key", TileLayer::sortKey);
    SETTERS.put("min-zoom-column", TileLayer::minZoomColumn);
    SETTERS.put("representation", TileLayer::representation);
    SETTERS.put(
        "cluster",
        (layer, value) -> layer.cluster(ArgumentTypes.choice(Truth.class, value) == Truth.TRUE));
    SETTERS.put("geometry-column", TileLayer::geometryColumn);
    SETTERS.put("crs", TileLayer::crs);
    SETTERS.put("table", TileLayer::table);
  }

  private enum Truth {
    TRUE,
    FALSE
  }

  private static final List<String> SOURCE_KEYS = List.of("name", "input", "sql");

  /** A semicolon within quotes belongs to a value. */
  private static final Pattern ITEM = Pattern.compile("(?:[^;'\"]++|'[^']*+'|\"[^\"]*+\"|['\"])++");

  @Option(
      names = "--layer",
      paramLabel = "SPEC",
      description =
          "A layer, as in 'name=roads;input=roads.parquet;zooms=8-14'. Any option of a layer may be"
              + " a key. Repeatable.")
  private List<String> specs = new ArrayList<>();

  @Option(
      names = "--layer-name",
      paramLabel = "NAME",
      description = "The layer's name (default: the first input's).")
  private @Nullable String name;

  @Option(
      names = "--sql",
      paramLabel = "QUERY",
      description = "Tile a query's result, in place of inputs.")
  private @Nullable String query;

  @Option(
      names = "--files-from",
      paramLabel = "MANIFEST",
      description = "A list of inputs, one on each line, in drawing order.")
  private @Nullable String manifest;

  @Option(
      names = {"--filter", "--where"},
      paramLabel = "SQL",
      description = "Keep the rows that meet a condition.")
  private List<String> filters = new ArrayList<>();

  @Option(
      names = "--include",
      paramLabel = "COLUMNS",
      description = "Keep only these attributes, such as height,names.primary.")
  private List<String> included = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "COLUMNS", description = "Leave these attributes out.")
  private List<String> excluded = new ArrayList<>();

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "The features' ids. Text is hashed, and kept as an attribute.")
  private @Nullable String id;

  @Option(
      names = "--sort-key",
      paramLabel = "COLUMN",
      description = "The highest values survive thinning.")
  private @Nullable String sortKey;

  @Option(
      names = "--min-zoom-column",
      paramLabel = "COLUMN",
      description = "The zoom at which each feature appears.")
  private @Nullable String minZoomColumn;

  @Option(
      names = "--representation",
      paramLabel = "ZOOMS:point",
      description = "Draw dots in place of shapes at these zooms, as in 0-7:point.")
  private List<String> representations = new ArrayList<>();

  @Option(names = "--cluster", description = "Merge nearby points, and add point_count.")
  private boolean cluster;

  @Option(
      names = "--geometry-column",
      paramLabel = "COLUMN",
      description = "The geometry, or a column of WKB in plain Parquet.")
  private @Nullable String geometryColumn;

  @Option(
      names = "--crs",
      paramLabel = "CRS",
      description = "The input's CRS, such as EPSG:27700, if it does not say or is wrong.")
  private @Nullable String crs;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Which of a GeoPackage's tables to read.")
  private @Nullable String table;

  /** Whether anything may call on Sedona's readers or functions, which take seconds to load. */
  boolean needsSedona(List<String> inputs) {
    Pattern sign =
        Pattern.compile(
            "(?i)\\b(st|rs|gbx)_\\w+\\s*\\(|\\.(geojsonl?|(nd)?jsonl?|shp|gpkg)\\s*(;|$)");
    return Stream.of(inputs, filters, specs)
        .flatMap(List::stream)
        .anyMatch(text -> sign.matcher(text).find());
  }

  /** {@code sql} runs a query. */
  List<TileLayer> layers(List<String> inputs, Function<String, Dataset<Row>> sql) {
    if (!specs.isEmpty() && name != null) {
      throw new BadArgumentException("Give --layer-name or --layer, not both.");
    }
    List<List<Map.Entry<String, String>>> parsed =
        specs.isEmpty() ? List.of(List.of()) : specs.stream().map(LayerOptions::parse).toList();
    Optional<String> sharedSource =
        Stream.of(
                inputs.stream(),
                Stream.ofNullable(manifest),
                Stream.ofNullable(query).map(text -> "--sql"))
            .flatMap(sources -> sources)
            .findFirst();
    if (sharedSource.isPresent() && parsed.stream().allMatch(LayerOptions::hasOwnSource)) {
      throw new BadArgumentException(
          "Every --layer has its own input, so %s would not be read.",
          InputFile.display(sharedSource.get()));
    }
    return parsed.stream().map(items -> layer(items, inputs, sql)).toList();
  }

  private static List<Map.Entry<String, String>> parse(String spec) {
    List<Map.Entry<String, String>> items = new ArrayList<>();
    for (Matcher item = ITEM.matcher(spec); item.find(); ) {
      String[] pair = item.group().strip().split("\\s*=\\s*", 2);
      if (pair.length == 1 && (items.isEmpty() || pair[0].equals("cluster"))) {
        items.add(items.isEmpty() ? Map.entry("name", pair[0]) : Map.entry("cluster", "true"));
      } else if (pair.length == 2
          && (SETTERS.containsKey(pair[0]) || SOURCE_KEYS.contains(pair[0]))) {
        items.add(Map.entry(pair[0], pair[1]));
      } else {
        throw new BadArgumentException(
            "--layer takes KEY=VALUE;KEY=VALUE, and '%.30s' is not one of %s, %s.",
            InputFile.display(pair[0]),
            String.join(", ", SOURCE_KEYS),
            String.join(", ", SETTERS.keySet()));
      }
    }
    return items;
  }

  private static List<String> values(List<Map.Entry<String, String>> items, String key) {
    return items.stream()
        .filter(item -> item.getKey().equals(key))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static boolean hasOwnSource(List<Map.Entry<String, String>> items) {
    return Stream.of("input", "sql", "files-from").anyMatch(key -> !values(items, key).isEmpty());
  }

  private TileLayer layer(
      List<Map.Entry<String, String>> items,
      List<String> sharedInputs,
      Function<String, Dataset<Row>> sql) {
    boolean own = hasOwnSource(items);
    List<String> inputs = own ? values(items, "input") : sharedInputs;
    List<String> queries = own ? values(items, "sql") : Stream.ofNullable(query).toList();
    List<String> manifests =
        own ? values(items, "files-from") : Stream.ofNullable(manifest).toList();
    if (Stream.of(inputs, queries, manifests).filter(source -> !source.isEmpty()).count() != 1) {
      throw new BadArgumentException(
          "Give one source of features: inputs before the output, --files-from or --sql.");
    }
    String layerName =
        Stream.of(
                values(items, "name").stream(),
                Stream.ofNullable(name),
                Stream.concat(inputs.stream(), manifests.stream()).map(LayerOptions::stem))
            .flatMap(names -> names)
            .findFirst()
            .orElse("layer");
    TileLayer layer =
        queries.isEmpty()
            ? TileLayer.ofFiles(layerName, inputs.toArray(String[]::new))
            : TileLayer.of(layerName, sql.apply(queries.get(0)));
    manifests.forEach(layer.cluster(cluster)::filesFrom);
    Stream.concat(shared(), items.stream())
        .forEach(
            item ->
                SETTERS
                    .getOrDefault(item.getKey(), (any, value) -> {})
                    .accept(layer, item.getValue()));
    return layer;
  }

  private Stream<Map.Entry<String, String>> shared() {
    Map<String, Stream<String>> given =
        Map.of(
            "filter",
            filters.stream(),
            "include",
            included.stream(),
            "exclude",
            excluded.stream(),
            "representation",
            representations.stream(),
            "id",
            Stream.ofNullable(id),
            "sort-key",
            Stream.ofNullable(sortKey),
            "min-zoom-column",
            Stream.ofNullable(minZoomColumn),
            "geometry-column",
            Stream.ofNullable(geometryColumn),
            "crs",
            Stream.ofNullable(crs),
            "table",
            Stream.ofNullable(table));
    return given.entrySet().stream()
        .flatMap(option -> option.getValue().map(value -> Map.entry(option.getKey(), value)));
  }

  /** Returns the last name in a path that is not a pattern, without its extension. */
  private static String stem(String input) {
    return Stream.of(InputFile.display(input).split("/"))
        .map(part -> part.replaceFirst("\\.[^.]*$", ""))
        .filter(part -> part.matches("[^*?\\[{]*[^*?\\[{.]"))
        .reduce((before, last) -> last)
        .orElse("layer");
  }
}
