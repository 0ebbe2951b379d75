package io.github.sedonagbx.catalog.grids;

import io.github.sedonagbx.catalyst.ArgumentType;
import io.github.sedonagbx.catalyst.ArgumentTypes;
import io.github.sedonagbx.catalyst.CallSite;
import io.github.sedonagbx.catalyst.Converter;
import io.github.sedonagbx.catalyst.ResultType;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.GridReferences;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.NationalGrid;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The SQL forms of national-grid resolutions and ids, for use with {@code @As}. */
public final class NationalTypes {
  private NationalTypes() {}

  static NationalGrid grid(CallSite site) {
    return site.variants().stream()
        .filter(OnNationalGrid.class::isInstance)
        .map(variant -> ((OnNationalGrid) variant).nationalGrid())
        .findFirst()
        .orElse(NationalGrid.BRITISH);
  }

  /** A {@code NationalLevel} (or {@code Level}) parameter, from an index or a size. */
  public static final class Resolution implements ArgumentType {
    @Override
    public String sqlName() {
      return "INT or STRING";
    }

    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      NationalGrid grid = grid(site);
      if (type instanceof StringType) {
        return size -> grid.level(size.toString());
      }
      Converter index = ArgumentTypes.INT.reader(type, site);
      return index == null ? null : value -> grid.level((Integer) index.convert(value));
    }
  }

  /**
   * A {@code long} id. As an argument it takes either form; as a result it has the form that {@code
   * spark.gbx.bng.idType} chooses, and {@code Grid.NONE} is NULL.
   */
  public static class Id implements ArgumentType, ResultType {
    boolean isLong(CallSite site) {
      return site.settings().bngIdsAreLong();
    }

    @Override
    public String sqlName() {
      return "STRING or BIGINT";
    }

    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      NationalGrid grid = grid(site);
      if (type instanceof StringType) {
        return text -> grid.parse(text.toString());
      }
      return type instanceof IntegralType
          ? number -> canonical(grid, ((Number) number).longValue())
          : null;
    }

    /** Checks an id, and gives Mosaic's several numbers for one 500 km square as one. */
    private static long canonical(NationalGrid grid, long id) {
      Level level = grid.levelOf(id);
      return level.resolution() == -1 ? level.id(level.column(id), level.row(id)) : id;
    }

    @Override
    public DataType dataType(CallSite site) {
      return isLong(site) ? DataTypes.LongType : DataTypes.StringType;
    }

    @Override
    public boolean holdsTextIds(CallSite site) {
      return !isLong(site);
    }

    @Override
    public Converter writer(CallSite site) {
      return new IdWriter(grid(site), isLong(site));
    }
  }

  /**
   * An id in the form of the first argument's: that argument itself, or its field at the id's
   * place.
   */
  public static final class IdAsGiven extends Id {
    @Override
    boolean isLong(CallSite site) {
      Stream<DataType> types =
          site.type(0) instanceof StructType chip
              ? Stream.of(chip.fields()).map(StructField::dataType).limit(2)
              : Stream.of(site.type(0));
      return types
          .filter(type -> type instanceof StringType || type instanceof IntegralType)
          .findFirst()
          .map(IntegralType.class::isInstance)
          .orElse(super.isLong(site));
    }
  }

  /** An id that is BIGINT whatever the setting. */
  public static final class LongId extends Id {
    @Override
    boolean isLong(CallSite site) {
      return true;
    }

    @Override
    public String sqlName() {
      return "BIGINT";
    }
  }

  /** An id that is text whatever the setting. */
  public static final class TextId extends Id {
    @Override
    boolean isLong(CallSite site) {
      return false;
    }

    @Override
    public String sqlName() {
      return "STRING";
    }
  }

  private record IdWriter(NationalGrid grid, boolean asLong) implements Converter {
    @Override
    public Object convert(Object id) {
      return asLong ? id : fromLong((Long) id);
    }

    @Override
    public Object fromLong(long id) {
      byte[] text = new byte[GridReferences.LONGEST];
      return UTF8String.fromBytes(text, 0, GridReferences.write(grid, id, text));
    }

    @Override
    public long longToLong(long id) {
      return id;
    }

    @Override
    public boolean isAbsent(long id) {
      return id == Grid.NONE;
    }
  }
}
