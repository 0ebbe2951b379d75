package io.github.sedonagbx.io.tiff;

import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.Parallel;
import io.github.sedonagbx.raster.Footprint;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Windows;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A GeoTIFF whose header has been read: what a planner needs to cut it into windows. */
public record TiffFile(InputFile file, TiffLayout layout) implements Serializable {
  public static final List<String> EXTENSIONS = List.of(".tif", ".tiff", ".gtiff", ".cog");

  private static final int PREFERRED_SIDE = 1024;
  private static final int MOST_WINDOW_BYTES = 64 << 20;

  /**
   * Reads the files' headers. A damaged file is an error, or goes to {@code skipped} if that is
   * given.
   */
  public static List<TiffFile> inspect(
      List<InputFile> files, Configuration conf, @Nullable Consumer<InputFile> skipped)
      throws IOException {
    List<Optional<TiffFile>> headers =
        Parallel.map(
            files,
            Parallel.LOOK_UPS,
            file -> {
              try {
                return Optional.of(inspect(file, conf));
              } catch (BadDataException e) {
                if (skipped == null) {
                  throw e;
                }
                return Optional.empty();
              }
            });
    for (int i = 0; skipped != null && i < files.size(); i++) {
      if (headers.get(i).isEmpty()) {
        skipped.accept(files.get(i));
      }
    }
    return headers.stream().flatMap(Optional::stream).toList();
  }

  private static TiffFile inspect(InputFile file, Configuration conf) {
    try (GeoTiff tiff = GeoTiff.open(TiffInput.open(file, conf))) {
      return new TiffFile(file, tiff.layout());
    }
  }

  public PixelGrid grid() {
    return layout.grid();
  }

  /** Refuses a file whose pixels cannot be placed on the Earth. */
  public void requireCrs() {
    if (!grid().crs().isKnown()) {
      throw new BadDataException(
          "%s has no CRS that can be used. Give it one, as with gdal_edit -a_srs, or in SQL with"
              + " gbx_rst_setsrid.",
          file);
    }
  }

  public int bytesPerPixel() {
    return layout.bands() * layout.type().bytes();
  }

  /** Returns windows of about 1024 x 1024 pixels, in whole blocks so that none is decoded twice. */
  public Windows preferredWindows() {
    double side = Math.min(PREFERRED_SIDE, Math.sqrt((double) MOST_WINDOW_BYTES / bytesPerPixel()));
    int width = inBlocks(side, layout.blockWidth());
    // Strips are as wide as the file, so their windows are low. One giant strip is cut anyway.
    double rows = Math.max(1, side * side / Math.min(width, Math.max(side, grid().width())));
    boolean giant = (double) layout.blockHeight() * width * bytesPerPixel() > MOST_WINDOW_BYTES;
    return Windows.of(grid(), width, giant ? (int) rows : inBlocks(rows, layout.blockHeight()));
  }

  private static int inBlocks(double pixels, int block) {
    return (int) Math.max(1, Math.round(pixels / block)) * block;
  }

  /**
   * Cuts the file.
   *
   * @param halo pixels added round each window
   * @param box if given, windows that do not meet it are left out
   */
  public List<TiffWindow> cut(Windows windows, int halo, @Nullable DegreeBox box) {
    if (box != null) {
      requireCrs();
    }
    List<TiffWindow> kept = new ArrayList<>();
    for (long i = 0; i < windows.count(); i++) {
      Rectangle pixels = windows.get(i);
      if (box == null
          || box.meets(
              Footprint.inDegrees(
                  grid().window(pixels.x, pixels.y, pixels.width, pixels.height)))) {
        pixels.grow(halo, halo);
        kept.add(
            new TiffWindow(
                file, grid(), pixels, (int) (i % windows.across()), (int) (i / windows.across())));
      }
    }
    return kept;
  }
}
