package io.github.sedonagbx.bench;

import io.github.sedonagbx.jobs.tin.Tin;
import io.github.sedonagbx.tin.Heights;
import io.github.sedonagbx.tin.Points;
import io.github.sedonagbx.tin.SampleGrid;
import io.github.sedonagbx.tin.Survey;
import io.github.sedonagbx.tin.Tolerances;
import io.github.sedonagbx.tin.Triangles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.triangulate.DelaunayTriangulationBuilder;
import org.locationtech.jts.triangulate.quadedge.QuadEdgeSubdivision;
import org.tinfour.common.Vertex;
import org.tinfour.standard.IncrementalTin;
import org.tinfour.utils.HilbertSort;

/** The JVM half of the tin suite. Points come as a file of little-endian x, y, z doubles. */
public final class TinBench {
  private TinBench() {}

  public static void main(String[] args) throws IOException {
    switch (args[0]) {
      case "triangulate" -> triangulate(read(args[1]), List.of(args).subList(2, args.length));
      case "dtm" ->
          dtm(
              read(args[1]),
              Stream.of(args).skip(3).mapToDouble(Double::parseDouble).toArray(),
              Path.of(args[2]));
      case "builder" -> builder(Long.parseLong(args[1]));
      default -> throw new IllegalArgumentException(args[0]);
    }
    System.exit(0);
  }

  private static Survey read(String file) throws IOException {
    var doubles =
        ByteBuffer.wrap(Files.readAllBytes(Path.of(file)))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asDoubleBuffer();
    Survey survey = new Survey();
    while (doubles.hasRemaining()) {
      survey.addPoint(doubles.get(), doubles.get(), doubles.get(), 0);
    }
    return survey;
  }

  /**
   * Each way starts from its own kind of input, and ends with a count of triangles, which is not
   * timed for peers.
   */
  private static void triangulate(Survey survey, List<String> peers) {
    Points points = survey.points();
    int runs = Math.max(2, Math.min(20, 3_000_000 / points.count()));
    var thread = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Stopwatch.report(
        "ours",
        runs,
        () -> {
          long before = thread.getCurrentThreadAllocatedBytes();
          return survey.triangulate(Tolerances.NONE, null).count()
              + " "
              + (thread.getCurrentThreadAllocatedBytes() - before) / points.count();
        });
    List<Vertex> vertices =
        IntStream.range(0, points.count())
            .mapToObj(i -> new Vertex(points.x(i), points.y(i), points.z(i)))
            .toList();
    Stopwatch.report(
        "Tinfour",
        runs,
        () -> {
          List<Vertex> sorted = new ArrayList<>(vertices);
          new HilbertSort().sort(sorted);
          IncrementalTin tin = new IncrementalTin(0.01);
          tin.add(sorted, null);
          return Stopwatch.later(() -> tin.countTriangles().getCount());
        });
    if (peers.contains("JTS")) {
      List<Coordinate> sites =
          vertices.stream().map(vertex -> new Coordinate(vertex.x, vertex.y)).toList();
      Stopwatch.report(
          "JTS",
          2,
          () -> {
            DelaunayTriangulationBuilder builder = new DelaunayTriangulationBuilder();
            builder.setSites(sites);
            QuadEdgeSubdivision mesh = builder.getSubdivision();
            return Stopwatch.later(() -> mesh.getTriangleEdges(false).size());
          });
    }
  }

  private static void dtm(Survey survey, double[] box, Path output) throws IOException {
    SampleGrid lattice =
        SampleGrid.inBox(box[0], box[1], box[2], box[3], (int) box[4], (int) box[4]);
    Triangles surface = survey.triangulate(Tolerances.NONE, null);
    Stopwatch.report("ours", 6, () -> new Heights(surface, lattice).all().values().length);
    Stopwatch.report(
        "with triangulating",
        4,
        () ->
            new Heights(survey.triangulate(Tolerances.NONE, null), lattice).all().values().length);
    double[] heights = new Heights(surface, lattice).all().values();
    ByteBuffer bytes =
        ByteBuffer.allocate(Double.BYTES * heights.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(heights);
    Files.write(output, bytes.array());
  }

  /**
   * Random points on a plane, in a square with its corners, less a round lake: so the answers are
   * known.
   */
  private static void builder(long count) {
    SparkSession spark = Stopwatch.spark();
    Dataset<Row> points =
        spark
            .range(0, count * 11 / 10, 1, 16)
            .selectExpr(
                "if(id < 4, id % 2, (pmod(xxhash64(id), 1e12) + 1) / 1.0001e12) * 8192 AS x",
                "if(id < 4, id div 2, (pmod(xxhash64(-id), 1e12) + 1) / 1.0001e12) * 8192 AS y")
            .where("hypot(x - 3000, y - 3000) > 1390")
            .selectExpr("x", "y", "x / 8 + y / 4 AS z");
    long actual = points.count();
    Stopwatch.report(
        "triangles", 1, () -> actual + " " + Tin.of(points, "x", "y", "z").triangles().count());
    Stopwatch.report(
        "tiles",
        1,
        () ->
            Tin.of(points, "x", "y", "z")
                .rasterTiles(1)
                .selectExpr("sum(RS_Count(tile, 1)) || ' ' || avg(RS_SummaryStats(tile, 'mean'))")
                .first()
                .get(0));
  }
}
