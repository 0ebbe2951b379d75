package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.error.Limit;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** The value of each {@link Setting}, as it was when a query was analysed or a job began. */
public final class Settings implements Serializable {
  private final long[] values;
  private final Limit[] limits;

  /** {@code lookUp} takes a key and its default. */
  private Settings(BinaryOperator<String> lookUp) {
    values = new long[Setting.values().length];
    limits = new Limit[values.length];
    for (Setting setting : Setting.values()) {
      long value = setting.parse(lookUp.apply(setting.key(), setting.defaultText()));
      values[setting.ordinal()] = value;
      limits[setting.ordinal()] = new Limit(setting.key(), value);
    }
  }

  /** Returns the settings of the session that is active on this thread, or of the running task. */
  public static Settings current() {
    return new Settings(SQLConf.get()::getConfString);
  }

  public static Settings of(SparkSession spark) {
    return new Settings(spark.sessionState().conf()::getConfString);
  }

  /** Returns the settings that Spark starts with, without building a session's SQL engine. */
  public static Settings of(SparkConf started) {
    return new Settings(started::get);
  }

  public boolean badDataIsNull() {
    return values[Setting.BAD_DATA.ordinal()] == 1;
  }

  public boolean bngIdsAreLong() {
    return values[Setting.BNG_ID_TYPE.ordinal()] == 1;
  }

  public Limit limit(Setting setting) {
    return limits[setting.ordinal()];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}
