package io.github.sedonagbx.jobs.tiling;

import io.github.sedonagbx.io.parquet.ScanReport;
import io.github.sedonagbx.tiling.Census;
import io.github.sedonagbx.tiling.Style;
import io.github.sedonagbx.tiling.TileRules;
import io.github.sedonagbx.tiling.ZoomTally;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * What a run of the tiler did.
 *
 * @param skipped the rows that could not be drawn, by reason
 */
public record TileSummary(
    List<Zoom> zooms, Map<Census.Skip, Long> skipped, ScanReport scan, long archiveBytes) {

  /**
   * One zoom. A feature counts once however many tiles it is in, and equal neighbours' bytes once.
   */
  public record Zoom(int zoom, long tiles, long bytes, long largestTile, long kept, long dropped) {}

  static TileSummary of(
      Census census, TileRules rules, ZoomTally tally, List<LayerScan> scans, long archiveBytes) {
    List<Zoom> zooms = new ArrayList<>();
    for (int zoom = rules.minZoom(); zoom <= rules.maxZoom(); zoom++) {
      long inZoom = 0;
      for (int i = 0; i < rules.styles().size(); i++) {
        Style style = rules.styles().get(i);
        inZoom += zoom >= style.minZoom() && zoom <= style.maxZoom() ? census.features(i) : 0;
      }
      long kept = tally.features(zoom);
      zooms.add(
          new Zoom(
              zoom,
              tally.tiles(zoom),
              tally.bytes(zoom),
              tally.largest(zoom),
              kept,
              inZoom - kept));
    }
    ScanReport scan =
        scans.stream().map(LayerScan::report).reduce(ScanReport.NOTHING, ScanReport::plus);
    return new TileSummary(zooms, census.skipped(), scan, archiveBytes);
  }

  /** Returns the table that the command line prints. */
  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner(System.lineSeparator());
    lines.add(
        "%4s %12s %15s %10s %14s %14s"
            .formatted("zoom", "tiles", "bytes", "largest", "features kept", "dropped"));
    for (Zoom zoom : zooms) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%4d %,12d %,15d %,10d %,14d %,14d",
              zoom.zoom,
              zoom.tiles,
              zoom.bytes,
              zoom.largestTile,
              zoom.kept,
              zoom.dropped));
    }
    skipped.forEach(
        (reason, count) ->
            lines.add(String.format(Locale.ROOT, "Left out %,d row(s): %s.", count, reason)));
    if (scan.files() > 0) {
      lines.add(scan.toString());
    }
    return lines.toString();
  }
}
