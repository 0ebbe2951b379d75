package io.github.sedonagbx.generate;

import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.catalyst.Declaration.Argument;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Writes {@code sedona_gbx.functions}: a Python function for each SQL function. */
final class PythonWrappers {
  private static final Set<String> KEYWORDS =
      Set.of("as", "class", "from", "global", "in", "is", "lambda", "pass", "with");

  private PythonWrappers() {}

  static String source(Map<String, List<Declaration>> functions) {
    return """
    \"""The SQL functions for DataFrames, without their gbx_ prefix.

    A str is text where the argument takes STRING, and elsewhere the name of a column.
    \"""

    from pyspark.sql import Column

    from sedona_gbx._call import Value, call
    """
        + functions.values().stream().map(PythonWrappers::function).collect(joining());
  }

  /** Python has no overloads, so a function with several takes its arguments by position. */
  private static String function(List<Declaration> overloads) {
    Declaration first = overloads.get(0);
    boolean named = overloads.size() == 1;
    return "\n\ndef %s(%s) -> Column:\n    r\"\"\"%s\n    \"\"\"\n    return call(\"%s\", [%s], [%s])\n"
        .formatted(
            first.name().replaceFirst("^gbx_", ""),
            named
                ? each(first, a -> name(a) + ": Value" + (a.isRequired() ? "" : " = ..."))
                : "*arguments: Value",
            overloads.stream().map(PythonWrappers::help).collect(joining("\n\n")).indent(4).strip(),
            first.name(),
            named ? each(first, PythonWrappers::name) : "*arguments",
            overloads.stream()
                .map(overload -> "[" + each(overload, PythonWrappers::description) + "]")
                .collect(joining(", ")));
  }

  private static String each(Declaration function, Function<Argument, String> text) {
    return function.arguments().stream().map(text).collect(joining(", "));
  }

  private static String name(Argument argument) {
    return KEYWORDS.contains(argument.name()) ? argument.name() + "_" : argument.name();
  }

  private static String description(Argument argument) {
    String type = argument.type().sqlName();
    boolean takesText = type.matches("(INT or )?STRING( or \\w+)?");
    return "(%s, \"%s\")"
        .formatted(
            takesText ? "True" : "False",
            argument.orElse().replace("\\", "\\\\").replace("\"", "\\\""));
  }

  private static String help(Declaration function) {
    return ((function.summary() + " " + function.details()).strip()
            + "\n\n"
            + function.signature()
            + " -> "
            + function.returns()
            + "\n"
            + function.arguments().stream()
                .map(a -> "\n:param " + name(a) + ": " + a.help())
                .collect(joining()))
        .replace("\"\"\"", "'''");
  }
}
