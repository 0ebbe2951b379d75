package io.github.sedonagbx;

import io.github.sedonagbx.catalog.Catalog;
import io.github.sedonagbx.sedona.Platform;
import org.apache.spark.sql.SparkSession;

/** Adds sedona-gbx to a running session: {@code Gbx.register(SedonaContext.create(spark))}. */
public final class Gbx {
  private Gbx() {}

  /**
   * Registers every function and returns the same session. This does not reach sessions made with
   * {@code newSession()}; {@link GbxExtensions} does.
   */
  public static SparkSession register(SparkSession spark) {
    Platform.check();
    Catalog.register(spark);
    return spark;
  }
}
