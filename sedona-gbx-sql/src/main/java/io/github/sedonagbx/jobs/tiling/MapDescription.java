package io.github.sedonagbx.jobs.tiling;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.ArchiveMetadata;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.pmtiles.Header;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.pmtiles.Tile;
import io.github.sedonagbx.pmtiles.TileType;
import io.github.sedonagbx.tiling.Census;
import io.github.sedonagbx.tiling.LayerInfo;
import io.github.sedonagbx.tiling.Style;
import io.github.sedonagbx.tiling.TileRules;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.locationtech.jts.geom.Envelope;

/** What an archive says about its map: where to open it, and its JSON metadata. */
record MapDescription(Header.View view, String metadata) {
  /** The user's metadata wins over the defaults. */
  static MapDescription of(
      List<Section> sections,
      Census census,
      TileRules rules,
      List<LayerScan> scans,
      ObjectNode given) {
    if (sections.isEmpty()) {
      throw new BadDataException(
          "There are no features to draw at zooms %d to %d.", rules.minZoom(), rules.maxZoom());
    }
    IntSummaryStatistics zooms = sections.stream().mapToInt(Section::zoom).summaryStatistics();
    Map<String, LayerInfo> layers = layers(rules, scans, zooms);
    Envelope bounds = census.box();
    bounds.expandBy(1e-9); // One point still needs bounds with area.
    Header.View view =
        Header.View.of(bounds.intersection(Tile.WORLD.box(0)), zooms.getMin(), zooms.getMax());
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("name", String.join(", ", layers.keySet()))
            .put("generator", "sedona-gbx");
    json.setAll(given);
    ArchiveMetadata.putBounds(json, "bounds", view.bounds());
    json.putArray("center").add(view.longitude()).add(view.latitude()).add(view.zoom());
    return new MapDescription(
        view, ArchiveMetadata.withLayers(json, TileType.MVT, layers.values()).toString());
  }

  private static Map<String, LayerInfo> layers(
      TileRules rules, List<LayerScan> scans, IntSummaryStatistics zooms) {
    IntUnaryOperator clamp = zoom -> Math.max(zooms.getMin(), Math.min(zooms.getMax(), zoom));
    Map<String, LayerInfo> layers = new LinkedHashMap<>();
    for (Style style : rules.styles()) {
      String name = rules.layers().get(style.layer()).name();
      Map<String, String> fields = scans.get(style.layer()).attributes().fields();
      if (style.clustered()) {
        fields.put(TileRules.POINT_COUNT, "Number");
      }
      layers.merge(
          name,
          new LayerInfo(
              name, fields, clamp.applyAsInt(style.minZoom()), clamp.applyAsInt(style.maxZoom())),
          LayerInfo::merge);
    }
    return layers;
  }
}
