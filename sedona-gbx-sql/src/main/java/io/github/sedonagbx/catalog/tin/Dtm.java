package io.github.sedonagbx.catalog.tin;

import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.GeometryArray;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.StoredPoint;
import io.github.sedonagbx.tin.Heights;
import io.github.sedonagbx.tin.Points;
import io.github.sedonagbx.tin.SampleGrid;
import io.github.sedonagbx.tin.Segment;
import io.github.sedonagbx.tin.Survey;
import io.github.sedonagbx.tin.Tolerances;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of {@code gbx_rst_dtmfromgeoms_agg}: points as packed doubles, and what the group
 * shares.
 */
public final class Dtm implements Accumulator<Dtm, Raster> {
  /** All that is asked for, apart from the geometries. */
  record Request(
      double merge,
      double snap,
      double xmin,
      double ymin,
      double xmax,
      double ymax,
      int width,
      int height,
      int srid,
      double noData) {
    void check(Settings settings) {
      tolerances();
      Canvas.of(
          xmin,
          ymin,
          xmax,
          ymax,
          width,
          height,
          GeoToolsCrs.of(srid),
          settings.limit(Setting.MAX_RASTER_BYTES));
    }

    private Tolerances tolerances() {
      return new Tolerances(merge, snap);
    }

    Raster paint(Survey survey) {
      survey.agreeOn(srid);
      SampleGrid lattice = SampleGrid.inBox(xmin, ymin, xmax, ymax, width, height);
      return new Heights(survey.triangulate(tolerances(), null), lattice)
          .all()
          .toRaster(lattice.in(GeoToolsCrs.of(survey.srid())), noData);
    }
  }

  private final Survey survey = new Survey();
  private @Nullable Request request;
  private @Nullable GeometryArray lastBreaklines;

  void add(
      StoredPoint point, @Nullable GeometryArray breaklines, Request asked, Settings settings) {
    if (!asked.equals(request)
        || !(breaklines == null
            ? lastBreaklines == null
            : breaklines.isStoredLike(lastBreaklines))) {
      asked.check(settings);
      Survey lines = new Survey();
      lines.agreeOn(asked.srid());
      Surfaces.addEach(
          "breaklines", breaklines == null ? null : breaklines.read(), lines::addBreaklines);
      share(asked, lines);
      lastBreaklines = breaklines == null ? null : breaklines.keep();
    }
    if (!point.isEmpty()) {
      survey.addPoint(point.x(), point.y(), point.z(), point.srid());
    }
  }

  private void share(Request asked, Survey lines) {
    if (request == null) {
      request = asked;
      survey.segments().addAll(lines.segments());
    } else if (!request.equals(asked)
        || !new HashSet<>(survey.segments()).equals(new HashSet<>(lines.segments()))) {
      throw new BadArgumentException(
          "only the point may differ between the rows of a group. Group by the other arguments"
              + " too.");
    }
    survey.agreeOn(lines.srid());
  }

  @Override
  public void merge(Dtm other) {
    if (other.request != null) {
      share(other.request, other.survey);
      survey.points().addAll(other.survey.points());
    }
  }

  @Override
  public @Nullable Raster result() {
    return request == null ? null : request.paint(survey);
  }

  @Override
  public void write(StateOutput out) throws IOException {
    Request r = request;
    double[] asked =
        r == null
            ? new double[0]
            : new double[] {
              r.merge(),
              r.snap(),
              r.xmin(),
              r.ymin(),
              r.xmax(),
              r.ymax(),
              r.width(),
              r.height(),
              r.srid(),
              r.noData()
            };
    for (double[] values :
        List.of(asked, survey.points().toArray(), Segment.pack(survey.segments()))) {
      out.writeDoubles(values, values.length);
    }
    out.writeInt(survey.srid());
  }

  @Override
  public void read(StateInput in) throws IOException {
    double[] r = in.readDoubles();
    request =
        r.length == 0
            ? null
            : new Request(
                r[0], r[1], r[2], r[3], r[4], r[5], (int) r[6], (int) r[7], (int) r[8], r[9]);
    survey.points().addAll(new Points(in.readDoubles()));
    survey.segments().addAll(Segment.unpack(in.readDoubles()));
    survey.agreeOn(in.readInt());
  }
}
