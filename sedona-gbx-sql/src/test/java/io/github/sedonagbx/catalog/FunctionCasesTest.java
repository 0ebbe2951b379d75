package io.github.sedonagbx.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.Sql;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionCasesTest {
  @Test
  void everyFunctionHasOneBenchmarkCaseThatAnalyses() throws IOException {
    List<FunctionCase> cases = FunctionCase.all();
    assertThat(cases.stream().map(one -> one.function().name()))
        .containsExactlyInAnyOrderElementsOf(Catalog.functions().keySet());
    FunctionTables.create(Sql.spark(), 1);
    org.assertj.core.api.SoftAssertions.assertSoftly(
        softly ->
            cases.forEach(
                one ->
                    softly
                        .assertThatCode(() -> Sql.spark().sql(one.query(1)))
                        .as(one.query(1))
                        .doesNotThrowAnyException()));
  }
}
