package io.github.sedonagbx;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows that docs/architecture.md draws. */
class ArchitectureTest {
  private static final String ROOT = "io.github.sedonagbx";
  private static final List<String> KERNELS =
      List.of(
          "error",
          "bytes",
          "geometry",
          "grid",
          "raster",
          "binning",
          "tin",
          "mvt",
          "pmtiles",
          "tiling");
  private static final List<String> SPARK_LAYERS =
      List.of("sedona", "catalyst", "io", "catalog", "jobs", "sources", "", "cli", "generate");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("test-classes"))
          .importPackages(ROOT);

  private static String[] packages(Stream<String> names) {
    return names
        .map(name -> name.isEmpty() ? ROOT : ROOT + "." + name + "..")
        .toArray(String[]::new);
  }

  private static void forbid(Stream<String> users, String... used) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(users))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .allowEmptyShould(true)
        .check(CLASSES);
  }

  private static Stream<String> allBut(String... allowed) {
    return Stream.concat(KERNELS.stream(), SPARK_LAYERS.stream())
        .filter(name -> !List.of(allowed).contains(name));
  }

  @ParameterizedTest
  @CsvSource({
    "bytes,    bytes",
    "geometry, geometry",
    "grid,     geometry",
    "raster,   geometry",
    "binning,  geometry grid raster",
    "tin,      geometry raster",
    "mvt,      geometry",
    "pmtiles,  geometry",
    "tiling,   geometry mvt pmtiles"
  })
  void kernelsUseOnlyWhatTheyMay(String kernel, String mayUse) {
    forbid(Stream.of(kernel), packages(allBut((kernel + " error bytes " + mayUse).split(" "))));
  }

  @Test
  void sparkLayersUseOnlyThoseBelow() {
    for (int i = 0; i < SPARK_LAYERS.size() - 1; i++) {
      forbid(Stream.of(SPARK_LAYERS.get(i)), packages(SPARK_LAYERS.stream().skip(i + 1L)));
    }
  }

  @Test
  void onlyOnePackageKnowsSedonaAndGeoTools() {
    forbid(
        allBut("sedona"),
        "org.apache.sedona..",
        "org.apache.spark.sql.sedona_sql..",
        "org.geotools..");
  }

  @Test
  void sparksPlanningInternalsStayInCatalystAndIo() {
    forbid(
        allBut("catalyst", "io"),
        "org.apache.spark.sql.catalyst.plans..",
        "org.apache.spark.sql.catalyst.rules..",
        "org.apache.spark.sql.catalyst.expressions.codegen..",
        "org.apache.spark.sql.execution..");
  }
}
