package io.github.sedonagbx.sedona;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.error.GbxException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks what the plugin runs on, so that a bad set-up gives one sentence instead of a linkage
 * error. This class must load without Sedona, and on any Spark.
 */
public final class Platform {
  private static final Map<String, String> SCALA_OF_SPARK = Map.of("3.5", "2.12", "4.0", "2.13");
  private static final String SEDONA = "org.apache.sedona.spark.SedonaContext";
  private static final String GEOTOOLS = "org.geotools.coverage.grid.GridCoverage2D";
  private static final Properties BUILD = readBuild();

  private Platform() {}

  /** Refuses a Spark other than this jar's, and a class path without Sedona. */
  public static void check() {
    String spark = line(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    String scalaLine = line(scala.util.Properties.versionNumberString());
    if (!spark.equals(built("spark")) || !scalaLine.equals(built("scala"))) {
      String fix =
          scalaLine.equals(SCALA_OF_SPARK.get(spark))
              ? "use sedona-gbx-%s_%s-%s.jar instead".formatted(spark, scalaLine, built("version"))
              : "run it on Spark 3.5 with Scala 2.12, or on Spark 4.0 with Scala 2.13";
      throw new GbxException(
          "This sedona-gbx jar is for Spark %s (Scala %s), but this is Spark %s (Scala %s): %s."
              .formatted(built("spark"), built("scala"), spark, scalaLine, fix));
    }
    if (find(SEDONA) == null) {
      throw missing(
          "sedona-gbx needs Apache Sedona",
          "org.apache.sedona:sedona-spark-shaded-%s_%s:%s"
              .formatted(spark, scalaLine, built("sedona")));
    }
  }

  public static boolean hasGeoTools() {
    return find(GEOTOOLS) != null;
  }

  /** As {@link #check}, for a function or job that also needs GeoTools. */
  public static void requireGeoTools(String user) {
    check();
    if (!hasGeoTools()) {
      throw geoToolsMissing(user);
    }
  }

  /** Returns the failure of a function or job that has found no GeoTools. */
  public static GbxException geoToolsMissing(String user) {
    return missing(
        user + " needs GeoTools", "org.datasyslab:geotools-wrapper:" + built("sedona") + "-33.1");
  }

  /** Returns the jars that hold the plugin, Sedona and GeoTools. */
  public static List<String> jars() {
    return Stream.of(Platform.class.getName(), SEDONA, GEOTOOLS)
        .map(Platform::find)
        .filter(Objects::nonNull)
        .map(URL::toString)
        .filter(url -> url.startsWith("jar:"))
        .map(url -> url.substring("jar:".length(), url.lastIndexOf("!/")))
        .toList();
  }

  private static GbxException missing(String need, String artifact) {
    return new GbxException(
        "%s: add %s to --packages, or put its jar where the plugin's is."
            .formatted(need, artifact));
  }

  private static @Nullable URL find(String className) {
    return Platform.class.getResource("/" + className.replace('.', '/') + ".class");
  }

  private static String line(String version) {
    return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }

  private static String built(String key) {
    return requireNonNull(BUILD.getProperty(key), key);
  }

  private static Properties readBuild() {
    try (InputStream in = requireNonNull(Platform.class.getResourceAsStream("build.properties"))) {
      Properties build = new Properties();
      build.load(in);
      return build;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
