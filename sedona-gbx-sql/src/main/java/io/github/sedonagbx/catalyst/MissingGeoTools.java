package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.sedona.Platform;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import scala.runtime.BoxedUnit;

/**
 * Without GeoTools, has Sedona's raster constructors name the fix. They cannot work then, and as
 * arguments they fail with a reflection error before a function of ours is asked.
 */
public final class MissingGeoTools {
  private static final List<String> CONSTRUCTORS =
      List.of("RS_FromGeoTiff", "RS_FromArcInfoAsciiGrid", "RS_FromNetCDF", "RS_MakeEmptyRaster");

  private MissingGeoTools() {}

  public static void register(SparkSession spark) {
    if (Platform.hasGeoTools()) {
      return;
    }
    var registry = spark.sessionState().functionRegistry();
    for (String name : CONSTRUCTORS) {
      registry.dropFunction(new FunctionIdentifier(name));
      registry.createOrReplaceTempFunction(
          name,
          arguments -> {
            throw Platform.geoToolsMissing(name);
          },
          "java_udf");
    }
  }

  /**
   * Sedona's extension registers its functions as its check rule is built, so this follows suit.
   */
  public static void inject(SparkSessionExtensions extensions) {
    extensions.injectCheckRule(
        session -> {
          register(session);
          return plan -> BoxedUnit.UNIT;
        });
  }
}
