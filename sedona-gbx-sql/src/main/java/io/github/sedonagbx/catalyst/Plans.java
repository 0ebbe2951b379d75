package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.sedona.Geometries;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** What jobs need of a query's plan. */
public final class Plans {
  private Plans() {}

  /** Returns the rows in Catalyst's form, which are reused. This runs any shuffles below them. */
  public static JavaRDD<InternalRow> rows(Dataset<Row> query) {
    return query.queryExecution().toRdd().toJavaRDD();
  }

  /** Returns a column, or raises in the name of a job if it is not GEOMETRY. */
  public static Column geometryColumn(String job, Dataset<Row> table, String name) {
    DataType type = table.select(name).schema().apply(0).dataType();
    if (!Geometries.isGeometry(type)) {
      throw new BadArgumentException(
          "%s: the column %s is %s, not GEOMETRY. Convert it with ST_GeomFromWKB or"
              + " ST_GeomFromWKT.",
          job, name, type.sql());
    }
    return org.apache.spark.sql.functions.col(name);
  }

  /** Returns Spark's estimate of a query's bytes, which is huge when it has none. */
  public static double estimatedBytes(Dataset<Row> query) {
    return query.queryExecution().optimizedPlan().stats().sizeInBytes().doubleValue();
  }
}
