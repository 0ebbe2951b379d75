package io.github.sedonagbx.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.catalyst.Declarations;
import io.github.sedonagbx.catalyst.MissingGeoTools;
import io.github.sedonagbx.catalyst.Registration;
import io.github.sedonagbx.catalyst.Registration.Listing;
import io.github.sedonagbx.catalyst.TextIdCheck;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;

/** Every declared function. */
public final class Catalog {
  /** The resource in which the build lists each function: its name, kind and family classes. */
  public static final String INDEX = "functions.txt";

  private static final Map<List<String>, Map<String, List<Declaration>>> BY_FAMILIES =
      new ConcurrentHashMap<>();

  private Catalog() {}

  /** Returns each function's overloads, in order of name. */
  public static Map<String, List<Declaration>> functions() {
    Map<String, List<Declaration>> functions = new TreeMap<>();
    listings().forEach(function -> functions.put(function.name(), function.overloads().get()));
    return functions;
  }

  /** Returns the lines of {@link #INDEX}. */
  public static List<String> index(List<Class<?>> families) {
    return Declarations.of(families).values().stream()
        .map(
            overloads ->
                overloads.stream()
                    .map(overload -> overload.method().getDeclaringClass().getName())
                    .distinct()
                    .collect(
                        joining(
                            " ",
                            overloads.get(0).name() + " " + overloads.get(0).kind() + " ",
                            "")))
        .toList();
  }

  /** Adds everything to a running session. Doing so again changes nothing. */
  public static void register(SparkSession spark) {
    Registration.register(spark, listings());
    TextIdCheck.register(spark);
    MissingGeoTools.register(spark);
  }

  /** Adds everything to the sessions that are built with these extensions. */
  public static void inject(SparkSessionExtensions extensions) {
    Registration.inject(extensions, listings());
    TextIdCheck.inject(extensions);
    MissingGeoTools.inject(extensions);
  }

  private static List<Listing> listings() {
    try (InputStream index = requireNonNull(Catalog.class.getResourceAsStream(INDEX), INDEX)) {
      return new String(index.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(Catalog::listing)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Listing listing(String line) {
    List<String> words = List.of(line.split(" "));
    String name = words.get(0);
    List<String> families = words.subList(2, words.size());
    return new Listing(
        name,
        Declaration.Kind.valueOf(words.get(1)),
        families.get(0),
        () -> requireNonNull(BY_FAMILIES.computeIfAbsent(families, Catalog::read).get(name)));
  }

  private static Map<String, List<Declaration>> read(List<String> families) {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : families) {
      try {
        classes.add(Class.forName(name, false, Catalog.class.getClassLoader()));
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("The plugin jar is incomplete.", e);
      }
    }
    return Declarations.of(classes);
  }
}
