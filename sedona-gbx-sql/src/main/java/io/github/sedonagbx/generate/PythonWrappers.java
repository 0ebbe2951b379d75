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
  private static final Map<String, String> LITERALS =
      Map.of("NULL", "None", "true", "True", "false", "False");

  private PythonWrappers() {}

  static String source(Map<String, List<Declaration>> functions) {
    return """
    \"""The SQL functions for DataFrames, without their gbx_ prefix.

    An argument is a Column or a constant. A str is the name of a column, except where the
    argument is an option such as a resolution, a format or a formula.
    \"""

    from collections.abc import Mapping, Sequence

    from pyspark.sql import Column
    from pyspark.sql import functions as _sql
    from shapely.geometry.base import BaseGeometry

    from sedona_gbx import _call
    """
        + functions.values().stream().map(PythonWrappers::function).collect(joining());
  }

  /** Python has no overloads, so a function with several takes its arguments by position. */
  private static String function(List<Declaration> overloads) {
    Declaration first = overloads.get(0);
    boolean named = overloads.size() == 1;
    String call =
        named
            ? "_sql.call_function(\"%s\", %s)"
                .formatted(first.name(), each(first, a -> reader(a) + "(" + name(a) + ")"))
            : overloads.stream()
                .map(overload -> ", [" + each(overload, PythonWrappers::reader) + "]")
                .collect(joining("", "_call.overload(\"" + first.name() + "\", arguments", ")"));
    return "\n\ndef %s(%s) -> Column:\n    r\"\"\"%s\n    \"\"\"\n    return %s\n"
        .formatted(
            first.name().replaceFirst("^gbx_", ""),
            named ? each(first, PythonWrappers::parameter) : "*arguments: object",
            overloads.stream().map(PythonWrappers::help).collect(joining("\n\n")).indent(4).strip(),
            call);
  }

  private static String each(Declaration function, Function<Argument, String> text) {
    return function.arguments().stream().map(text).collect(joining(", "));
  }

  private static String name(Argument argument) {
    return KEYWORDS.contains(argument.name()) ? argument.name() + "_" : argument.name();
  }

  private static String parameter(Argument argument) {
    boolean takesNull = argument.nullable() || argument.orElse().equals("NULL");
    return name(argument)
        + ": "
        + hint(argument.type().sqlName())
        + (takesNull ? " | None" : "")
        + (argument.isRequired()
            ? ""
            : " = " + LITERALS.getOrDefault(argument.orElse(), argument.orElse()));
  }

  private static String hint(String type) {
    String constant = "";
    if (type.startsWith("ARRAY<")) {
      constant = " | Sequence[" + hint(type.substring("ARRAY<".length(), type.length() - 1)) + "]";
    } else if (type.startsWith("MAP<")) {
      constant = " | Mapping[str, object]";
    } else if (!type.startsWith("STRUCT")) {
      constant +=
          (type.contains("INT") ? " | int" : "")
              + (type.contains("DOUBLE") ? " | float" : "")
              + (type.contains("BOOLEAN") ? " | bool" : "")
              + (type.contains("BINARY") ? " | bytes" : "")
              + (type.contains("GEOMETRY") ? " | BaseGeometry" : "");
    }
    return "Column | str" + constant;
  }

  /** Cell ids and chips can be text too, but they are data: a str names their column. */
  private static String reader(Argument argument) {
    boolean isOption = argument.type().sqlName().matches("(ARRAY<)?STRING>?|INT .*STRING.*");
    return isOption ? "_call.text" : "_call.column";
  }

  private static String help(Declaration function) {
    return "%s\n\n%s -> %s\n%s\n\nIn SQL:\n%s"
        .formatted(
            (function.summary() + " " + function.details()).strip(),
            function.signature(),
            function.returns(),
            function.arguments().stream()
                .map(a -> "\n:param " + name(a) + ": " + a.help())
                .collect(joining()),
            function.examples().get(0).sql().indent(4).stripTrailing())
        .replace("\"\"\"", "'''");
  }
}
