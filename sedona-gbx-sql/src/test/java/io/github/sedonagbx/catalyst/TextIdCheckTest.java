package io.github.sedonagbx.catalyst;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.Gbx;
import io.github.sedonagbx.testing.Sql;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check in a session that was started without our extension. */
class TextIdCheckTest {
  private static SparkSession late;

  @BeforeAll
  static void registerLate() {
    SparkSession usual = Sql.spark();
    SparkConf conf = usual.sparkContext().conf();
    String extensions = conf.get("spark.sql.extensions");
    try {
      conf.remove("spark.sql.extensions");
      SparkSession.clearActiveSession();
      SparkSession.clearDefaultSession();
      late = SparkSession.builder().getOrCreate();
      assertThat(late.catalog().functionExists("gbx_bng_asstring")).isFalse();
      int rules = late.sessionState().analyzer().extendedCheckRules().size();
      Gbx.register(Gbx.register(late));
      assertThat(late.sessionState().analyzer().extendedCheckRules().size()).isEqualTo(rules + 1);
    } finally {
      conf.set("spark.sql.extensions", extensions);
      SparkSession.setDefaultSession(usual);
      SparkSession.setActiveSession(usual);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT gbx_bng_asstring(id) = id FROM range(1)",
        "SELECT gbx_bng_eastnorthasbng(530034, 180381, '1km') = 1050130800",
        "SELECT * FROM range(1) WHERE gbx_bng_asstring(id) IN (1050130800, 1050130810)",
        "SELECT * FROM VALUES 530034 t(x) WHERE gbx_bng_eastnorthasbng(x, 180381, '1km') = x"
      })
  void numbersAreRefusedBeforeSparkFoldsThem(String sql) {
    assertThat(Sql.error(() -> late.sql(sql))).contains("spark.gbx.bng.idType");
  }

  @Test
  void textIsStillCompared() {
    assertThat(
            Sql.text(late.sql("SELECT gbx_bng_eastnorthasbng(530034, 180381, '1km') = 'TQ3080'")))
        .isEqualTo("true");
  }
}
