package io.github.sedonagbx.sources;

import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.io.InputFiles;
import io.github.sedonagbx.jobs.archive.TileRows;
import io.github.sedonagbx.jobs.raster.RasterTiler;
import io.github.sedonagbx.raster.image.ImageFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;

/**
 * The PMTiles reader's {@code raster} source: a folder of GeoTIFFs as one image for each map tile.
 */
final class RasterTilesRelation extends BaseRelation implements TableScan {
  private final SQLContext context;
  private final RasterTiler tiler;

  private enum PixelSelection {
    FIRST
  }

  RasterTilesRelation(SQLContext context, PmtilesOptions options) {
    this.context = context;
    options.choice("pixelSelection", PixelSelection.class);
    tiler =
        RasterTiler.of(context.sparkSession(), options.path())
            .minZoom(options.number("minZoom", 0, 0))
            .maxZoom(options.number("maxZoom", 0, 0))
            .format(options.choice("tileFormat", ImageFormat.class).orElse(ImageFormat.PNG))
            .rescale(options.text("rescale").orElse("auto"));
    options.text("bbox").map(DegreeBox::parse).ifPresent(tiler::bbox);
    options.text("filterRegex").map(InputFiles::pattern).ifPresent(tiler::filter);
  }

  @Override
  public SQLContext sqlContext() {
    return context;
  }

  @Override
  public StructType schema() {
    return TileRows.SCHEMA;
  }

  @Override
  public RDD<Row> buildScan() {
    try {
      return tiler.tiles().rdd();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
