package io.github.sedonagbx.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every function's examples. {@code -Dexamples=REGEX} picks some by name. */
class ExamplesTest {
  static Stream<String> names() {
    return Catalog.functions().keySet().stream()
        .filter(Pattern.compile(System.getProperty("examples", "")).asPredicate());
  }

  /** Examples name the sample data as it is seen from the root of a checkout. */
  static String fromRoot(String sql) {
    return sql.replace("notebooks/", Shared.project("notebooks") + "/");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("names")
  void exampleGivesItsResult(String name) {
    for (Declaration overload : Catalog.functions().get(name)) {
      assertThat(overload.examples()).as("examples of " + overload.signature()).isNotEmpty();
      for (Declaration.Sample example : overload.examples()) {
        Sql.inBothModes(
            () ->
                assertThat(Sql.text(fromRoot(example.sql())))
                    .as(example.sql())
                    .isEqualTo(example.result()));
      }
    }
  }
}
