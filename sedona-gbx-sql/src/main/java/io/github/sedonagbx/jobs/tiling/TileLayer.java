package io.github.sedonagbx.jobs.tiling;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.tiling.Style;
import io.github.sedonagbx.tiling.TileRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** One layer of a map: where its features come from, and how they are drawn. */
public final class TileLayer {
  private static final Pattern ZOOMS = Pattern.compile("(\\d{1,2})(?:-(\\d{1,2}))?");

  final String name;
  final @Nullable Dataset<Row> table;
  final List<String> inputs;
  final List<String> filters = new ArrayList<>();
  final List<String> included = new ArrayList<>();
  final List<String> excluded = new ArrayList<>();
  @Nullable String manifest;
  @Nullable String geometryColumn;
  @Nullable String crs;
  @Nullable String tableName;
  @Nullable String idColumn;
  @Nullable String sortKey;
  @Nullable String minZoomColumn;
  boolean sphericalEdges;
  int minZoom;
  int maxZoom = Tile.MAX_ZOOM;
  private final BitSet dotZooms = new BitSet();
  private boolean cluster;

  private TileLayer(String name, @Nullable Dataset<Row> table, List<String> inputs) {
    if (name.isEmpty()) {
      throw new BadArgumentException("A layer's name is empty.");
    }
    this.name = name;
    this.table = table;
    this.inputs = inputs;
  }

  /** Takes a DataFrame with a GEOMETRY column. SRID 0 is lon/lat. */
  public static TileLayer of(String name, Dataset<Row> table) {
    return new TileLayer(name, table, List.of());
  }

  /** Takes files, folders, globs or URLs: GeoParquet, GeoJSON, Shapefile or GeoPackage. */
  public static TileLayer ofFiles(String name, String... inputs) {
    return new TileLayer(name, null, List.of(inputs));
  }

  /** Adds the files that a manifest lists, one on each line, in that order. */
  public TileLayer filesFrom(String path) {
    manifest = path;
    return this;
  }

  /** Names the geometry, or a column of WKB. The default is the primary or the first one. */
  public TileLayer geometryColumn(String column) {
    geometryColumn = column;
    return this;
  }

  /** Says what CRS the coordinates are in, as a code or WKT, whatever the input says. */
  public TileLayer crs(String codeOrWkt) {
    crs = codeOrWkt;
    return this;
  }

  /** For a DataFrame: takes edges as great circles, which cross 180° the short way. */
  public TileLayer sphericalEdges(boolean value) {
    sphericalEdges = value;
    return this;
  }

  /** Chooses among a GeoPackage's tables. */
  public TileLayer table(String value) {
    tableName = value;
    return this;
  }

  /** Keeps only the rows that meet a SQL condition, and any given before. */
  public TileLayer filter(String condition) {
    filters.add(condition);
    return this;
  }

  /** The default is all the archive's zooms. */
  public TileLayer zooms(int min, int max) {
    checkZooms(min, max);
    minZoom = min;
    maxZoom = max;
    return this;
  }

  /** Takes zooms as text: {@code 8-14}. */
  public TileLayer zooms(String range) {
    int[] zooms = parseZooms(range);
    return zooms(zooms[0], zooms[1]);
  }

  /** Keeps only these attributes, which may be nested: {@code names.primary}. */
  public TileLayer include(String... columns) {
    included.addAll(List.of(columns));
    return this;
  }

  /** Leaves out these attributes. */
  public TileLayer exclude(String... columns) {
    excluded.addAll(List.of(columns));
    return this;
  }

  /** Takes features' ids from a column. Any but a whole number from 0 to 2^53 is hashed. */
  public TileLayer id(String column) {
    idColumn = column;
    return this;
  }

  /** Lets the features with the highest values of a number or time survive thinning. */
  public TileLayer sortKey(String column) {
    sortKey = column;
    return this;
  }

  /** Shows each feature from the zoom in a column, however dense; NULL leaves it to thinning. */
  public TileLayer minZoomColumn(String column) {
    minZoomColumn = column;
    return this;
  }

  /** Takes bands such as {@code 0-7:point,8-14:geom}. At a {@code point} zoom a shape is a dot. */
  public TileLayer representation(String bands) {
    for (String band : bands.strip().split("\\s*,\\s*", -1)) {
      if (!band.matches(".*:(point|geom)")) {
        throw new BadArgumentException(
            "The representation '%s' is not ZOOMS:point or ZOOMS:geom, such as 0-7:point.", band);
      }
      int[] zooms = parseZooms(band.substring(0, band.indexOf(':')));
      dotZooms.set(zooms[0], zooms[1] + 1, band.endsWith("point"));
    }
    return this;
  }

  /** Merges nearby points, and gives each the attribute {@code point_count}. */
  public TileLayer cluster(boolean value) {
    cluster = value;
    return this;
  }

  boolean isClustered() {
    return cluster;
  }

  /** Returns the zoom by which all of its ways of being drawn have begun. */
  int lastChange() {
    return Math.max(minZoom, Math.min(TileRules.MAX_ZOOM, dotZooms.length()));
  }

  List<Style> styles(int layer, int firstZoom, int lastZoom) {
    List<Style> styles = new ArrayList<>();
    int last = Math.min(maxZoom, lastZoom);
    for (int from = Math.max(minZoom, firstZoom), to = from; to <= last; to++) {
      if (to == last || dotZooms.get(to + 1) != dotZooms.get(from)) {
        styles.add(new Style(layer, from, to, dotZooms.get(from), sortKey != null, cluster));
        from = to + 1;
      }
    }
    if (styles.isEmpty()) {
      throw new BadArgumentException(
          "The layer %s has zooms %d to %d, none of which is in the archive.",
          name, minZoom, maxZoom);
    }
    return styles;
  }

  private static int[] parseZooms(String range) {
    Matcher match = ZOOMS.matcher(range.strip());
    if (!match.matches()) {
      throw new BadArgumentException("'%s' is not a range of zooms, such as 8-14.", range);
    }
    int[] zooms = {
      Integer.parseInt(match.group(1)),
      Integer.parseInt(match.group(match.group(2) == null ? 1 : 2))
    };
    checkZooms(zooms[0], zooms[1]);
    return zooms;
  }

  /** Refuses zooms that do not rise, or that the tiler cannot draw. */
  public static void checkZooms(int min, int max) {
    if (min < 0 || min > max || max > TileRules.MAX_ZOOM) {
      throw new BadArgumentException(
          "The zooms are %d to %d, but must rise from 0 to at most %d.",
          min, max, TileRules.MAX_ZOOM);
    }
  }
}
