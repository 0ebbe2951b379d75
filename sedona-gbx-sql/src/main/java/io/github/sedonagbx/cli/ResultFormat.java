package io.github.sedonagbx.cli;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.transform_values;
import static org.apache.spark.sql.functions.when;

import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Rasters;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** The ways that {@code gbx sql} prints a result. All stream, holding one partition at a time. */
enum ResultFormat {
  TABLE,
  CSV,
  JSON;

  /** A table's columns are as wide as this many leading rows need. */
  private static final int ROWS_MEASURED = 1000;

  void print(Dataset<Row> result, PrintWriter out) {
    switch (this) {
      case TABLE -> table(withTimesAsText(result), out);
      case CSV -> csv(withTimesAsText(result), out);
      case JSON -> json(result, out);
    }
  }

  /** A collected timestamp would print in Java's time zone, and not in the session's. */
  private static Dataset<Row> withTimesAsText(Dataset<Row> result) {
    return converted(result, TimestampType.class::isInstance, (time, type) -> time.cast("string"));
  }

  private static void table(Dataset<Row> result, PrintWriter out) {
    List<List<String>> head = new ArrayList<>(List.of(List.of(result.columns())));
    Iterator<Row> rows = result.toLocalIterator();
    while (rows.hasNext() && head.size() <= ROWS_MEASURED) {
      head.add(Values.texts(rows.next()));
    }
    int[] widths = new int[result.columns().length];
    Arrays.setAll(widths, i -> head.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    head.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    head.forEach(cells -> out.println(line(cells, widths)));
    rows.forEachRemaining(row -> out.println(line(Values.texts(row), widths)));
  }

  private static String line(List<String> cells, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(
            i ->
                cells.get(i)
                    + " "
                        .repeat(
                            i + 1 == widths.length
                                ? 0
                                : Math.max(0, widths[i] - cells.get(i).length())))
        .collect(joining(" | "));
  }

  private static void csv(Dataset<Row> result, PrintWriter out) {
    Iterator<Row> rows = result.toLocalIterator();
    boolean more = rows.hasNext(); // A query that fails at once prints no header.
    out.println(Stream.of(result.columns()).map(ResultFormat::quoted).collect(joining(",")));
    for (; more; more = rows.hasNext()) {
      Row row = rows.next();
      out.println(
          IntStream.range(0, row.size())
              .mapToObj(i -> row.isNullAt(i) ? "" : quoted(Values.text(row.get(i))))
              .collect(joining(",")));
    }
  }

  /** Empty text is quoted too, to tell it from NULL. */
  private static String quoted(String text) {
    boolean plain = !text.isEmpty() && text.chars().noneMatch(c -> ",\"\r\n".indexOf(c) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private static void json(Dataset<Row> result, PrintWriter out) {
    converted(
            result,
            type -> Geometries.isGeometry(type) || Rasters.isRaster(type),
            (value, type) ->
                call_function(
                    Geometries.isGeometry(type) ? "ST_AsText" : "gbx_rst_georeference", value))
        .toJSON()
        .toLocalIterator()
        .forEachRemaining(out::println);
  }

  /** Converts the values of some types, however deep they lie. */
  private static Dataset<Row> converted(
      Dataset<Row> result,
      Predicate<DataType> wanted,
      BiFunction<Column, DataType, Column> convert) {
    if (!result.schema().existsRecursively(wanted::test)) {
      return result;
    }
    // Columns go by position, since their names may repeat or hold dots.
    StructField[] fields = result.schema().fields();
    String[] positions =
        IntStream.range(0, fields.length).mapToObj(i -> "c" + i).toArray(String[]::new);
    Column[] columns = new Column[fields.length];
    Arrays.setAll(
        columns,
        i ->
            converted(col(positions[i]), fields[i].dataType(), wanted, convert)
                .as(fields[i].name()));
    return result.toDF(positions).select(columns);
  }

  private static Column converted(
      Column column,
      DataType type,
      Predicate<DataType> wanted,
      BiFunction<Column, DataType, Column> convert) {
    if (!type.existsRecursively(wanted::test)) {
      return column;
    } else if (type instanceof ArrayType array) {
      return transform(column, member -> converted(member, array.elementType(), wanted, convert));
    } else if (type instanceof MapType map) {
      return transform_values(
          column, (key, value) -> converted(value, map.valueType(), wanted, convert));
    } else if (type instanceof StructType struct) {
      Column[] fields =
          Stream.of(struct.fields())
              .map(
                  field ->
                      converted(column.getField(field.name()), field.dataType(), wanted, convert)
                          .as(field.name()))
              .toArray(Column[]::new);
      return when(column.isNotNull(), struct(fields));
    }
    return convert.apply(column, type);
  }
}
