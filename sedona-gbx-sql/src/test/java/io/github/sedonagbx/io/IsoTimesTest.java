package io.github.sedonagbx.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTimesTest {
  @Test
  void matchesTheJdkInEveryEraAndPrecision() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100_000; trial++) {
      long step = List.of(1L, 1000L, 1_000_000L).get(trial % 3);
      long micros = (random.nextLong() >> random.nextInt(12)) / step * step;
      int day = random.nextInt() >> random.nextInt(16);
      assertThat(IsoTimes.instant(micros))
          .asString()
          .isEqualTo(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).toString());
      assertThat(IsoTimes.date(day)).asString().isEqualTo(LocalDate.ofEpochDay(day).toString());
    }
  }
}
