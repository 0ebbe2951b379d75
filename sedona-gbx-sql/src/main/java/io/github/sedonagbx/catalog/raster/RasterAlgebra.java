package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.FROM_PIXEL;
import static io.github.sedonagbx.catalog.raster.Help.TILE;
import static io.github.sedonagbx.catalog.raster.RasterArguments.bytes;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Masks;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.algebra.Formula;
import io.github.sedonagbx.raster.algebra.SpectralIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Formulas over bands. The indices are formulas on the same engine. */
@Family("Map algebra")
public final class RasterAlgebra {
  private static final String RESULT =
      "The result is one Float32 band, with NoData -9999 wherever an input is not valid or the"
          + " value is not finite.";
  private static final String RED = "The red band, from 1.";
  private static final String NIR = "The near-infrared band.";
  private static final Limit OUR_FORMULAS = new Limit("none", Long.MAX_VALUE);

  private RasterAlgebra() {}

  /** The comparisons of a threshold. */
  public enum Comparison {
    ABOVE(">"),
    FROM(">="),
    BELOW("<"),
    UP_TO("<="),
    EQUAL("=="),
    OTHER("!=");

    private final String symbol;

    Comparison(String symbol) {
      this.symbol = symbol;
    }

    private Band test(Band band, double bound) {
      boolean number = !Double.isNaN(bound);
      return switch (this) {
        case FROM, BELOW ->
            Masks.test(band, bound, Double.POSITIVE_INFINITY, this == FROM || !number);
        case UP_TO, ABOVE ->
            Masks.test(band, Double.NEGATIVE_INFINITY, bound, this == UP_TO || !number);
        case EQUAL, OTHER -> Masks.test(band, bound, bound, this == EQUAL);
      };
    }

    @Override
    public String toString() {
      return symbol;
    }
  }

  @SqlFunction(
      name = "gbx_rst_mapalgebra",
      summary = "Evaluates a formula in which A is the first raster, B the second, and so on.",
      details =
          "It has Python's operators and precedence, with NumPy's `where`, `sqrt`, `abs`, `exp`,"
              + " `log`, `log10`, `minimum`, `maximum`, `floor`, `ceil` and trigonometry. "
              + RESULT)
  @Example(
      sql =
          "SELECT gbx_rst_avg(gbx_rst_mapalgebra(array(r), '{\"calc\": \"A * 2 + B\", \"B_index\":"
              + " 0, \"B_band\": 2}'))"
              + FROM_PIXEL,
      result = "[5.0]")
  public static @Nullable Raster mapAlgebra(
      Settings settings,
      @Arg("Rasters on one grid. If the formula uses a NULL member, the result is NULL.")
          List<@Nullable Raster> tiles,
      @Arg(
              "A formula, or JSON with it under `calc`, a variable's raster (from 0) under"
                  + " `A_index` and its band under `A_band`.")
          String jsonSpec) {
    JsonNode spec = spec(jsonSpec);
    Formula formula =
        Formula.parse(spec.path("calc").asText(), settings.limit(Setting.MAX_FORMULA_DEPTH));
    Raster first = tiles.stream().filter(Objects::nonNull).findFirst().orElse(null);
    Map<Integer, Band> bands = new HashMap<>();
    for (int variable : formula.variables()) {
      char letter = (char) ('A' + variable);
      int index = spec.path(letter + "_index").asInt(variable);
      if (first != null && (index < 0 || index >= tiles.size())) {
        throw new BadArgumentException(
            "%s is raster %d (from 0), but there are only %d. For another band of one, give"
                + " %s_index and %s_band in JSON.",
            letter, index, tiles.size(), letter, letter);
      }
      Raster tile = first == null ? null : tiles.get(index);
      if (first == null || tile == null) {
        return null; // Skipping it would give every later raster another letter.
      }
      first.grid().requireSame(tile.grid());
      bands.put(variable, tile.band(spec.path(letter + "_band").asInt(1)));
    }
    return first == null
        ? null
        : evaluate(
            settings,
            first,
            formula,
            variable -> requireNonNull(bands.get(variable)),
            PixelType.FLOAT32);
  }

  private static JsonNode spec(String text) {
    if (!text.strip().startsWith("{")) {
      return Json.MAPPER.createObjectNode().put("calc", text);
    }
    JsonNode spec = Json.object(text, "json_spec");
    spec.fields()
        .forEachRemaining(
            field -> {
              if (!field.getKey().equals("calc")
                  && !(field.getKey().matches("[A-Z]_(index|band)")
                      && field.getValue().asText().matches("\\d{1,9}"))) {
                throw new BadArgumentException(
                    "'%s': %s is not known. Give calc, and whole numbers for keys such as A_index"
                        + " and A_band.",
                    field.getKey(), field.getValue());
              }
            });
    return spec;
  }

  static Raster evaluate(
      Settings settings,
      Raster tile,
      Formula formula,
      IntFunction<Band> variables,
      PixelType type) {
    tile.checkResult(type, 1, bytes(settings));

    return Raster.of(
        tile.grid(),
        formula.evaluate(
            variables, Band.allocate(type, tile.width() * tile.height(), Band.COMPUTED_NO_DATA)));
  }

  private static Raster index(Settings settings, Raster tile, String formula, int... bands) {
    return evaluate(
        settings,
        tile,
        Formula.parse(formula, OUR_FORMULAS),
        variable -> tile.band(bands[variable]),
        PixelType.FLOAT32);
  }

  private static String number(double value) {
    return Double.isInfinite(value)
        ? Math.signum(value) + "e999"
        : Double.isNaN(value) ? "nan" : Double.toString(value);
  }

  @SqlFunction(
      name = "gbx_rst_ndvi",
      summary = "Returns the vegetation index (nir - red) / (nir + red).",
      details = RESULT)
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_ndvi(r, 1, 2))" + FROM_PIXEL, result = "[0.5]")
  public static Raster ndvi(
      Settings settings, @Arg(TILE) Raster tile, @Arg(RED) int redIdx, @Arg(NIR) int nirIdx) {
    return index(settings, tile, SpectralIndex.NDVI.formula(), nirIdx, redIdx);
  }

  @SqlFunction(
      name = "gbx_rst_ndwi",
      summary = "Returns the water index (green - nir) / (green + nir).",
      details = RESULT)
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_ndwi(r, 1, 2))" + FROM_PIXEL, result = "[-0.5]")
  public static Raster ndwi(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("The green band, from 1.") int greenIdx,
      @Arg(NIR) int nirIdx) {
    return index(settings, tile, SpectralIndex.NDWI.formula(), greenIdx, nirIdx);
  }

  @SqlFunction(
      name = "gbx_rst_nbr",
      summary = "Returns the burn ratio (nir - swir) / (nir + swir).",
      details = RESULT)
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_nbr(r, 2, 1))" + FROM_PIXEL, result = "[0.5]")
  public static Raster nbr(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(NIR) int nirIdx,
      @Arg("The short-wave infrared band.") int swirIdx) {
    return index(settings, tile, SpectralIndex.NBR.formula(), nirIdx, swirIdx);
  }

  @SqlFunction(
      name = "gbx_rst_savi",
      summary = "Returns the soil-adjusted vegetation index (1 + l)(nir - red) / (nir + red + l).",
      details = RESULT)
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_savi(r, 1, 2, 4))" + FROM_PIXEL, result = "[1.25]")
  public static Raster savi(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(RED) int redIdx,
      @Arg(NIR) int nirIdx,
      @Arg(value = "The soil brightness term.", orElse = "0.5") double l) {
    return index(
        settings,
        tile,
        "%s * (A - B) / (A + B + %s)".formatted(number(1 + l), number(l)),
        nirIdx,
        redIdx);
  }

  @SqlFunction(
      name = "gbx_rst_evi",
      summary =
          "Returns the enhanced vegetation index g (nir - red) / (nir + c1 red - c2 blue + l).",
      details = RESULT)
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_evi(r, 1, 2, 3, 4.75))" + FROM_PIXEL, result = "[0.5]")
  public static Raster evi(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(RED) int redIdx,
      @Arg(NIR) int nirIdx,
      @Arg("The blue band.") int blueIdx,
      @Arg(value = "The canopy term.", orElse = "1.0") double l,
      @Arg(value = "The weight of red.", orElse = "6.0") double c1,
      @Arg(value = "The weight of blue.", orElse = "7.5") double c2,
      @Arg(value = "The gain.", orElse = "2.5") double g) {
    String formula =
        "%s * (A - B) / (A + %s * B - %s * C + %s)"
            .formatted(number(g), number(c1), number(c2), number(l));
    return index(settings, tile, formula, nirIdx, redIdx, blueIdx);
  }

  @SqlFunction(
      name = "gbx_rst_index",
      summary = "Returns a spectral index by its name.",
      details = RESULT)
  @Example(
      sql = "SELECT gbx_rst_avg(gbx_rst_index(r, 'gndvi', map('NIR', 2, 'green', 1)))" + FROM_PIXEL,
      result = "[0.5]")
  public static Raster named(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("ndvi, gndvi, ndvi_re, ndmi, nbr, ndwi, ndsi or msavi.") SpectralIndex formulaName,
      @Arg("The bands that it needs, of nir, red, green, red_edge and swir.")
          Map<String, Integer> bandMap) {
    Map<String, Integer> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(bandMap);
    if (!formulaName.bands().stream().allMatch(anyCase::containsKey)) {
      throw new BadArgumentException(
          "%s needs the bands %s, but band_map has %s.",
          formulaName, formulaName.bands(), bandMap.keySet());
    }
    return index(
        settings,
        tile,
        formulaName.formula(),
        formulaName.bands().stream().mapToInt(name -> requireNonNull(anyCase.get(name))).toArray());
  }

  @SqlFunction(
      name = "gbx_rst_threshold",
      summary =
          "Returns 1 where band 1 passes a comparison and 0 where it does not, as Byte with NoData"
              + " 255.",
      details = "A Float32 band is compared with the value at its own precision.")
  @Example(
      sql = "SELECT RS_Count(gbx_rst_mask(r, gbx_rst_threshold(r, '>=', 7)))" + FROM_NINE,
      result = "3")
  public static Raster threshold(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("One of >, >=, <, <=, == and !=.") Comparison op,
      @Arg("What to compare with.") double value) {
    double bound = tile.type() == PixelType.FLOAT32 ? (float) value : value;
    tile.checkResult(PixelType.BYTE, 1, bytes(settings));
    return Raster.of(tile.grid(), op.test(tile.band(1), bound));
  }

  @SqlFunction(
      name = "gbx_rst_mask",
      summary = "Returns the raster with NoData wherever a mask is 0 or not valid.")
  @Example(
      sql = "SELECT gbx_rst_avg(gbx_rst_mask(r, gbx_rst_threshold(r, '<', 3)))" + FROM_NINE,
      result = "[1.5]")
  public static Raster mask(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("A raster on the same grid, whose band 1 is used.") Raster mask) {
    return Masks.mask(tile, mask, bytes(settings));
  }
}
