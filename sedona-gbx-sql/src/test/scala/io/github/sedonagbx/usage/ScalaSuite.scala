package io.github.sedonagbx.usage

import io.github.sedonagbx.Gbx
import io.github.sedonagbx.functions._
import io.github.sedonagbx.io.DegreeBox
import io.github.sedonagbx.jobs.join.GridJoin
import io.github.sedonagbx.jobs.raster.{GridKind, RasterTiler, RasterToGrid}
import io.github.sedonagbx.jobs.tiling.{TileLayer, Tiler}
import io.github.sedonagbx.jobs.tin.Tin
import io.github.sedonagbx.raster.Statistic
import java.nio.file.Files
import org.apache.commons.io.FileUtils
import org.apache.sedona.spark.SedonaContext
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.{array, count, lit, sum}
import org.apache.spark.sql.sedona_sql.expressions.st_constructors._
import org.apache.spark.sql.sedona_sql.expressions.st_functions.{ST_Area, ST_Buffer}
import org.apache.spark.sql.sedona_sql.expressions.st_predicates.ST_Intersects
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

/** Uses the plugin as a Scala job would: from `SedonaContext`, beside Sedona's own wrappers. */
class ScalaSuite extends AnyFunSuite with BeforeAndAfterAll {
  private val folder = Files.createTempDirectory("gbx-scala")
  private val dem = sys.props("gbx.root") + "/notebooks/data/jacksboro_dem.tif"

  private val spark: SparkSession = Gbx.register(
    SedonaContext.create(
      SedonaContext
        .builder()
        .master("local[2]")
        .config("spark.log.level", "ERROR")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", "2")
        .getOrCreate()))

  import spark.implicits._

  override def afterAll(): Unit = {
    spark.stop()
    FileUtils.deleteDirectory(folder.toFile)
  }

  test("scalars take Sedona's columns, and give typed results") {
    val found = Seq((538825.0, 179111.0))
      .toDF("x", "y")
      .select(bng_pointascell(ST_Point($"x", $"y"), lit("1km")).as("cell"))
      .select($"cell", bng_aslong($"cell"), bng_parent($"cell", lit("100km")))
      .as[(String, Long, String)]
    assert(found.head() == (("TQ3879", 1050138790L, "TQ")))
  }

  test("a generator and an aggregate") {
    val chips = spark
      .range(1)
      .select(bng_tessellateexplode(ST_MakeEnvelope(500.0, 0.0, 3000.0, 1000.0), lit("1km")))
    val found = chips.select($"cellid", $"core").as[(String, Boolean)].collect().toSet
    assert(found == Set("SV0000" -> false, "SV0100" -> true, "SV0200" -> true))

    val west = Seq(0, 1).toDF("y").select(quadbin_fromtile(lit(1), lit(0), $"y").as("cell"))
    val area = west.agg(ST_Area(quadbin_cellunion_agg($"cell"))).as[Double].head()
    assert(math.abs(area - 180 * 2 * 85.0511287798) < 1e-6)
  }

  test("every function has a wrapper") {
    val wrappers = classOf[io.github.sedonagbx.functions].getMethods.map(_.getName).toSet
    val names = spark.sql("SHOW FUNCTIONS LIKE 'gbx_*|grid_*'").as[String].collect()
    assert(names.length > 250 && names.map(_.stripPrefix("gbx_")).filterNot(wrappers).isEmpty)
  }

  test("raster functions nest") {
    val tiles = spark.read.format("gtiff_gbx").load(dem)
    val stacked = rst_frombands(array(rst_slope($"tile"), rst_aspect($"tile")))
    val shape = tiles.select(rst_numbands(stacked), rst_width(stacked)).as[(Int, Int)]
    assert(shape.head() == ((2, 403)))
  }

  test("the grid join gives Sedona's pairs") {
    val points = spark.range(500).select($"id", ST_Point($"id" % 25 * 100, $"id" * 4).as("geom"))
    val discs = points
      .where($"id" % 111 === 0)
      .select($"id".as("disc"), ST_Buffer($"geom", lit(450)).as("area"))
    val ours = GridJoin.points(points, "geom").to(discs, "area").grid("bng").inner()
    val sedonas = points.join(discs, ST_Intersects($"geom", $"area"))
    val Seq(found, expected) =
      Seq(ours, sedonas).map(_.select("id", "disc").as[(Long, Long)].collect().sorted.toSeq)
    assert(found == expected && found.size > 50)
  }

  test("a lattice of n by n points has 2 (n - 1)^2 triangles") {
    val lattice = (for (x <- 0 until 6; y <- 0 until 6) yield (x, y, x + y)).toDF("x", "y", "z")
    val triangles = Tin.of(lattice, "x", "y", "z").maxEdge(2).partitions(2).triangles()
    val totals = triangles.agg(count("*"), sum(ST_Area($"triangle"))).as[(Long, Double)]
    assert(totals.head() == ((50L, 25.0)))
  }

  test("raster to grid counts every pixel, and the raster tiler draws") {
    val cells = RasterToGrid
      .of(spark, dem)
      .grid(GridKind.QUADBIN)
      .resolution(11)
      .statistics(Statistic.COUNT, Statistic.MEAN)
      .cells()
    assert(cells.agg(sum("count")).as[Long].head() == 403 * 344)
    val tiles = RasterTiler.of(spark, dem).minZoom(3).maxZoom(3).hillshade(true).tiles()
    assert(tiles.select("z", "x", "y").as[(Int, Int, Int)].collect().toSeq == Seq((3, 2, 3)))
  }

  test("the tiler takes a lambda for its progress") {
    val places = Seq(("London", -0.1278, 51.5074), ("Lima", -77.04, -12.05))
      .toDF("name", "x", "y")
      .withColumn("geom", ST_Point($"x", $"y"))
    val path = folder.resolve("map.pmtiles").toString
    val phases = new java.util.concurrent.ConcurrentLinkedQueue[String]
    val summary = Tiler
      .on(spark)
      .layer(TileLayer.of("places", places).include("name").sortKey("y").crs("EPSG:4326"))
      .bbox(new DegreeBox(-1, 51, 1, 52))
      .maxZoom(3)
      .tileBuffer(0)
      .progress((phase, _) => phases.add(phase))
      .write(path)
    assert(summary.zooms.get(3).kept == 1 && !phases.isEmpty)
    val top = spark.read.format("pmtiles").load(path).where($"z" === 3)
    val features = top.select(st_frommvt($"bytes", $"z", $"x", $"y"))
    assert(features.select($"attrs"("name")).as[String].collect().toSeq == Seq("London"))
  }
}
