package io.github.sedonagbx.catalog.grids;

import static io.github.sedonagbx.catalog.grids.MosaicCells.GEOMETRY;
import static io.github.sedonagbx.catalog.grids.NationalCells.RESOLUTION;
import static io.github.sedonagbx.catalog.grids.NationalChips.KEEP_CORE;
import static io.github.sedonagbx.catalog.grids.NationalCovers.TRIANGLE;
import static io.github.sedonagbx.grid.NationalGrid.BRITISH;

import io.github.sedonagbx.catalog.grids.NationalTypes.IdAsGiven;
import io.github.sedonagbx.catalog.grids.NationalTypes.LongId;
import io.github.sedonagbx.catalog.grids.NationalTypes.Resolution;
import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Field;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.catalyst.WkbType;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.geometry.ValidShapes;
import io.github.sedonagbx.grid.Chip;
import io.github.sedonagbx.grid.NationalLevel;
import io.github.sedonagbx.grid.Tessellation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/**
 * Mosaic's names for tessellation and overlay on the British National Grid, with its chip layout.
 */
@Family("Mosaic")
public final class MosaicChips {
  private static final String CHIP = "A chip in Mosaic's layout, with either type of id.";
  private static final String EXPLODE = "grid_tessellateexplode";
  private static final String WEST =
      "(false, 'SO1534', ST_AsBinary(ST_MakeEnvelope(315000, 234000, 315600, 235000)))";
  private static final String EAST =
      "(false, 'SO1534', ST_AsBinary(ST_MakeEnvelope(315400, 234000, 315900, 235000)))";
  private static final String BOTH =
      " FROM (SELECT explode(array(" + WEST + ", " + EAST + ")) AS c)";
  private static final String PAIRS =
      " FROM grid_tessellateexplode("
          + TRIANGLE
          + ", 3) a JOIN grid_tessellateexplode(ST_MakeEnvelope(315500, 234000, 317000, 236000), 3)"
          + " b ON a.index.index_id = b.index.index_id";

  private MosaicChips() {}

  /** A chip as tessellation gives it. */
  public record NewChip(
      @Field("is_core") boolean core,
      @Field("index_id") @As(NationalTypes.Id.class) long id,
      @As(WkbType.class) @Nullable Geometry wkb) {
    static NewChip of(Chip chip) {
      return new NewChip(chip.core(), chip.id(), chip.geometry());
    }
  }

  /** A chip with a BIGINT id, whatever the setting. */
  public record LongChip(
      @Field("is_core") boolean core,
      @Field("index_id") @As(LongId.class) long id,
      @As(WkbType.class) @Nullable Geometry wkb) {}

  /** A chip that keeps the type of id that it came with. */
  public record GivenChip(
      @Field("is_core") boolean core,
      @Field("index_id") @As(IdAsGiven.class) long id,
      @As(WkbType.class) @Nullable Geometry wkb) {
    static GivenChip of(Chip chip) {
      return new GivenChip(chip.core(), chip.id(), chip.geometry());
    }

    Chip open() {
      return new NationalChips.GivenChip(id, core, wkb).on(National.BNG);
    }
  }

  /** A whole tessellation. */
  public record Chips(List<NewChip> chips) {}

  /** A whole tessellation with BIGINT ids. */
  public record LongChips(List<LongChip> chips) {}

  /** A row of a generator. */
  public record Index(NewChip index) {}

  /** The state of the two aggregates over one cell. */
  public static final class Overlay extends CellChips implements Accumulator<Overlay, GivenChip> {
    @Override
    public void merge(Overlay other) {
      addAll(other);
    }

    @Override
    public @Nullable GivenChip result() {
      return overlay(GivenChip::of);
    }
  }

  /** Whether any pair of chips has met. */
  public static final class AnyPair implements Accumulator<AnyPair, Boolean> {
    private boolean met;

    @Override
    public void merge(AnyPair other) {
      met |= other.met;
    }

    @Override
    public Boolean result() {
      return met;
    }

    @Override
    public void write(StateOutput out) throws IOException {
      out.writeBoolean(met);
    }

    @Override
    public void read(StateInput in) throws IOException {
      met = in.readBoolean();
    }
  }

  /** What each pair of chips has in common. */
  public static final class SharedParts implements Accumulator<SharedParts, Geometry> {
    private final List<Geometry> parts = new ArrayList<>();

    @Override
    public void merge(SharedParts other) {
      parts.addAll(other.parts);
    }

    @Override
    public @Nullable Geometry result() {
      return parts.isEmpty()
          ? null
          : Shapes.factory(BRITISH.srid()).createGeometry(ValidShapes.union(parts));
    }

    @Override
    public void write(StateOutput out) throws IOException {
      out.writeInt(parts.size());
      for (Geometry part : parts) {
        out.writeGeometry(part);
      }
    }

    @Override
    public void read(StateInput in) throws IOException {
      for (int left = in.readInt(); left > 0; left--) {
        parts.add(in.readGeometry());
      }
    }
  }

  @SqlFunction(
      name = "grid_tessellate",
      summary = "Is `gbx_bng_tessellate`, with Mosaic's chips inside a struct.")
  @Example(
      sql = "SELECT grid_tessellate(" + TRIANGLE + ", 3).chips.index_id",
      result = "[SO1534, SO1535, SO1634]")
  public static Chips tessellate(
      Settings settings,
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution,
      @Arg(value = KEEP_CORE, orElse = "true") boolean keepCoreGeom) {
    return new Chips(
        GridCalls.chips(
            new Tessellation(geom, resolution), keepCoreGeom, settings, EXPLODE, NewChip::of));
  }

  @SqlFunction(
      name = "grid_tessellateaslong",
      summary = "Is `grid_tessellate` with BIGINT ids, whatever the setting.")
  @Example(
      sql = "SELECT grid_tessellateaslong(" + TRIANGLE + ", 3).chips.index_id",
      result = "[1030215340, 1030215350, 1030216340]")
  public static LongChips tessellateAsLong(
      Settings settings,
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution) {
    return new LongChips(
        GridCalls.chips(
            new Tessellation(geom, resolution),
            true,
            settings,
            EXPLODE,
            chip -> new LongChip(chip.core(), chip.id(), chip.geometry())));
  }

  @SqlFunction(name = EXPLODE, summary = "Gives a row for each chip of `grid_tessellate`.")
  @Example(
      sql =
          "SELECT index.index_id FROM grid_tessellateexplode("
              + TRIANGLE
              + ", 3) WHERE index.is_core",
      result = "SO1534")
  public static Iterator<Index> tessellateRows(
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution,
      @Arg(value = KEEP_CORE, orElse = "true") boolean keepCoreGeom) {
    return Lazy.map(
        new Tessellation(geom, resolution).chips(keepCoreGeom),
        chip -> new Index(NewChip.of(chip)));
  }

  @SqlFunction(
      name = "grid_cell_intersection",
      summary = "Returns what two chips of one cell have in common.")
  @Example(
      sql =
          "SELECT ST_Area(ST_GeomFromWKB(grid_cell_intersection(" + WEST + ", " + EAST + ").wkb))",
      result = "200000.0")
  public static GivenChip intersection(@Arg(CHIP) GivenChip left, @Arg(CHIP) GivenChip right) {
    return GivenChip.of(CellChips.intersection(BRITISH, left.open(), right.open()));
  }

  @SqlFunction(name = "grid_cell_union", summary = "Returns the union of two chips of one cell.")
  @Example(
      sql = "SELECT ST_Area(ST_GeomFromWKB(grid_cell_union(" + WEST + ", " + EAST + ").wkb))",
      result = "900000.0")
  public static GivenChip union(@Arg(CHIP) GivenChip left, @Arg(CHIP) GivenChip right) {
    return GivenChip.of(CellChips.union(BRITISH, left.open(), right.open()));
  }

  @SqlFunction(
      name = "grid_cell_intersection_agg",
      summary = "Is `gbx_bng_cellintersection_agg`, on Mosaic's chips.")
  @Example(
      sql = "SELECT ST_Area(ST_GeomFromWKB(grid_cell_intersection_agg(c).wkb))" + BOTH,
      result = "200000.0")
  public static void intersectAll(Overlay state, @Arg(CHIP) GivenChip chip) {
    state.add(National.BNG, false, chip.open());
  }

  @SqlFunction(
      name = "grid_cell_union_agg",
      summary = "Is `gbx_bng_cellunion_agg`, on Mosaic's chips.")
  @Example(
      sql = "SELECT ST_Area(ST_GeomFromWKB(grid_cell_union_agg(c).wkb))" + BOTH,
      result = "900000.0")
  public static void uniteAll(Overlay state, @Arg(CHIP) GivenChip chip) {
    state.add(National.BNG, true, chip.open());
  }

  @SqlFunction(
      name = "st_intersects_agg",
      summary =
          "Returns whether two geometries meet, from the pairs of their chips in a join on the cell"
              + " id.",
      details = "Geometries that touch only along a cell edge share no cell, and so have no pairs.")
  @Example(sql = "SELECT st_intersects_agg(a.index, b.index)" + PAIRS, result = "true")
  public static void anyPairMeets(
      AnyPair state, @Arg(CHIP) GivenChip left, @Arg(CHIP) GivenChip right) {
    Chip a = left.open();
    Chip b = right.open();
    Chip.commonCell(List.of(a, b));
    state.met =
        state.met
            || a.core()
            || b.core()
            || RelateNG.relate(a.shape(BRITISH), b.shape(BRITISH), RelatePredicate.intersects());
  }

  @SqlFunction(
      name = "st_intersection_agg",
      summary =
          "Returns the whole intersection of two geometries, from the pairs of their chips in a"
              + " join on the cell id.")
  @Example(
      sql = "SELECT ST_Area(st_intersection_agg(a.index, b.index))" + PAIRS,
      result = "1125000.0")
  public static void gatherShared(
      SharedParts state, @Arg(CHIP) GivenChip left, @Arg(CHIP) GivenChip right) {
    state.parts.add(CellChips.intersection(BRITISH, left.open(), right.open()).shape(BRITISH));
  }
}
