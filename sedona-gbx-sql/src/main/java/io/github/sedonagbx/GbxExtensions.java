package io.github.sedonagbx;

import io.github.sedonagbx.catalog.Catalog;
import io.github.sedonagbx.sedona.Platform;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Adds sedona-gbx to every session, when named in {@code spark.sql.extensions} after Sedona's. */
public final class GbxExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    Platform.check();
    Catalog.inject(extensions);
    return BoxedUnit.UNIT;
  }
}
