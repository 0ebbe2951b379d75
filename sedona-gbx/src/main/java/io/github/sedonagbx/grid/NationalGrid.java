package io.github.sedonagbx.grid;

import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The British National Grid and the Irish Grid. Ids are Mosaic's decimal numbers, easting first:
 *
 * <pre>
 *   1  05  01  38  79  4      is TQ3879SE
 *   |  |   |   |   |   quadrant: 0 none, 1 SW, 2 NW, 3 NE, 4 SE
 *   |  |   |   easting and northing within the 100 km square, 0 to 5 digits each
 *   |  column and row of the 100 km square
 *   1 British, 2 Irish
 * </pre>
 *
 * The six 500 km squares are 1, the column, and the unpadded row of their south-west 100 km square.
 */
public enum NationalGrid implements Grid {
  BRITISH("the British National Grid", 27700, 1, 700_000, 1_300_000),
  IRISH("the Irish Grid", 29903, 2, 500_000, 500_000);

  static final int SQUARE_METRES = 100_000;
  private static final int TM65_IRISH_GRID = 29902;

  private final String title;
  private final int srid;
  private final int leadingDigit;
  final int width;
  final int height;

  /** From coarse to fine: 500 km, 100 km, 50 km and so on to 1 m. */
  @SuppressWarnings("ImmutableEnumChecker") // Never written after this.
  private final NationalLevel[] levels = new NationalLevel[12];

  NationalGrid(String title, int srid, int leadingDigit, int width, int height) {
    this.title = title;
    this.srid = srid;
    this.leadingDigit = leadingDigit;
    this.width = width;
    this.height = height;
    Arrays.setAll(
        levels, rank -> new NationalLevel(this, rank % 2 == 0 ? -(rank / 2 + 1) : rank / 2 + 1));
  }

  int leadingDigit() {
    return leadingDigit;
  }

  /** Returns the levels from coarse to fine. The Irish Grid has no 500 km squares. */
  public List<NationalLevel> levels() {
    return List.of(levels).subList(this == IRISH ? 1 : 0, levels.length);
  }

  @Override
  public NationalLevel level(int resolution) {
    if (resolution == 0
        || resolution < -6
        || resolution > 6
        || (resolution == -1 && this == IRISH)) {
      throw noSuchResolution(Integer.toString(resolution));
    }
    return levels[resolution > 0 ? 2 * resolution - 1 : -2 * resolution - 2];
  }

  /** Returns the level some steps finer (or, if negative, coarser) than another. */
  public NationalLevel step(Level level, int steps) {
    int rank = levels().indexOf(level) + steps;
    if (rank < 0 || rank >= levels().size()) {
      throw new BadArgumentException(
          "%s has no cells %s than %s.", title, steps < 0 ? "larger" : "smaller", level);
    }
    return levels().get(rank);
  }

  /** Returns the level for a size such as {@code 1km}, or for an index written as text. */
  public NationalLevel level(String resolution) {
    String wanted = resolution.strip();
    for (NationalLevel level : levels()) {
      if (level.toString().equalsIgnoreCase(wanted)
          || Integer.toString(level.resolution()).equals(wanted)) {
        return level;
      }
    }
    throw noSuchResolution("'" + resolution + "'");
  }

  private BadArgumentException noSuchResolution(String given) {
    return new BadArgumentException(
        "%s is not a resolution of %s. Give a size or its index: %s.",
        given,
        title,
        levels().stream()
            .map(level -> "'" + level + "' (" + level.resolution() + ")")
            .collect(joining(", ")));
  }

  @Override
  public NationalLevel levelOf(long id) {
    NationalLevel level = levelByLength(id);
    if (level == null || !level.isWellFormed(id)) {
      throw new BadDataException("%d is not a cell id of %s.", id, title);
    }
    return level;
  }

  private @Nullable NationalLevel levelByLength(long id) {
    if (id < 100_000) {
      return this == BRITISH ? levels[0] : null;
    }
    int rank = 1;
    for (long bound = 1_000_000; id >= bound && rank < levels.length; bound *= 100) {
      rank += 2;
    }
    rank += id % 10 == 0 ? 0 : 1;
    return rank < levels.length ? levels[rank] : null;
  }

  /** Returns a cell's grid reference, such as {@code TQ3879SE}. */
  public String format(long id) {
    levelOf(id);
    byte[] text = new byte[GridReferences.LONGEST];
    return new String(text, 0, GridReferences.write(this, id, text), StandardCharsets.US_ASCII);
  }

  /** Returns the id of a grid reference, in any letter case and with any spaces. */
  public long parse(CharSequence reference) {
    return GridReferences.parse(this, reference);
  }

  @Override
  public int srid() {
    return srid;
  }

  @Override
  public void checkSrid(int given) {
    if (given != 0 && given != srid && !(this == IRISH && given == TM65_IRISH_GRID)) {
      throw new BadDataException(
          "the geometry has SRID %d, but %s needs %d (metres). Try ST_Transform(geom, 'EPSG:%d',"
              + " 'EPSG:%d').",
          given, title, srid, given, srid);
    }
  }

  @Override
  public void checkUnlabelled(double x, double y) {
    Grid.checkFinite(x, y);
    if (x <= 2 && x >= -11 && y >= 49 && y <= 61) {
      throw new BadDataException(
          "(%s, %s) looks like longitude and latitude, but %s needs metres. Try ST_Transform(geom,"
              + " 'EPSG:4326', 'EPSG:%d').",
          x, y, title, srid);
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
