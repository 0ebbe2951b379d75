package io.github.sedonagbx.catalog;

import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of {@code src/bench/function-cases.txt}, filled in for one function. */
public record FunctionCase(Declaration function, String table, String arguments, String peer) {
  /** Returns the case of each function that has one, in the file's order. */
  public static List<FunctionCase> all() throws IOException {
    List<FunctionCase> cases = new ArrayList<>();
    for (String line :
        Files.readAllLines(Shared.project("sedona-gbx-sql/src/bench/function-cases.txt"))) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] fields = (FunctionTables.expand(line) + " :: ").split(" :: ", -1);
      Catalog.functions()
          .forEach(
              (name, overloads) -> {
                Matcher match = Pattern.compile("^(?:" + fields[1] + ")$").matcher(name);
                if (match.matches()) {
                  cases.add(
                      new FunctionCase(
                          overloads.get(0),
                          fields[0],
                          match.replaceAll(fields[2]),
                          match.replaceAll(fields[3])));
                }
              });
    }
    return cases;
  }

  /** Returns the query that calls the function on the table of a size. */
  public String query(int size) {
    String grouping = function.kind() == Declaration.Kind.AGGREGATE ? " GROUP BY part" : "";
    return select(function.name() + "(" + arguments + ")", size) + grouping;
  }

  public String select(String columns, int size) {
    return "SELECT " + columns + " FROM " + table + "_" + size;
  }
}
