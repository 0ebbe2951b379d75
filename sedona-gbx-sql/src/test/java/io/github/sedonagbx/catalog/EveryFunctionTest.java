package io.github.sedonagbx.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.github.sedonagbx.catalyst.AggregateCall;
import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.catalyst.GeneratorCall;
import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.catalyst.ScalarCall;
import io.github.sedonagbx.cli.Values;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.testing.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateMutableProjection;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Gives each argument of every function, in turn, NULL and the {@link AwkwardValues}. The outcome
 * is a value or an error of ours, and the same with and without generated code and ANSI mode.
 */
class EveryFunctionTest {
  private static final String OPTIMIZER = "org.apache.spark.sql.catalyst.optimizer.";
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.sql.optimizer.excludedRules",
              OPTIMIZER + "ConstantFolding," + OPTIMIZER + "ConvertToLocalRelation",
          "spark.sql.adaptive.enabled", "false",
          // So that a call which is large but allowed stays quick.
          "spark.gbx.maxCells", "20000",
          "spark.gbx.maxRasterBytes", "2000000");
  private static final Map<String, DataType> DECLARED =
      Map.of(
          "INT",
          DataTypes.IntegerType,
          "BIGINT",
          DataTypes.LongType,
          "DOUBLE",
          DataTypes.DoubleType,
          "STRING",
          DataTypes.StringType,
          "GEOMETRY",
          Geometries.TYPE,
          "ARRAY<GEOMETRY>",
          DataTypes.createArrayType(Geometries.TYPE),
          "ARRAY<DOUBLE>",
          DataTypes.createArrayType(DataTypes.DoubleType));
  private static final int MOST_ROWS = 20;
  private static final String NOTHING = "NULL";
  private static final String REFUSED = "refused";

  private final List<String> faults = new ArrayList<>();
  private volatile String trying = "";

  @ParameterizedTest(name = "{0}")
  @MethodSource("io.github.sedonagbx.catalog.ExamplesTest#names")
  void awkwardArgumentsGiveAValueOrOurOwnError(String name) {
    Sql.with(
        SETTINGS,
        () ->
            assertTimeoutPreemptively(
                Duration.ofSeconds(30),
                () -> {
                  SparkSession.setActiveSession(Sql.spark());
                  Catalog.functions().get(name).stream().map(ExampleCall::of).forEach(this::vary);
                },
                () -> "hung on " + trying));
    assertThat(faults).isEmpty();
  }

  private void vary(ExampleCall example) {
    for (int i = 0; i < example.arguments().size(); i++) {
      Literal ordinary = example.arguments().get(i);
      Set<DataType> types = new LinkedHashSet<>(List.of(ordinary.dataType()));
      Stream.of(example.declaration().arguments().get(i).type().sqlName().split(" or "))
          .filter(DECLARED::containsKey)
          .map(DECLARED::get)
          .forEach(types::add);
      for (DataType type : types) {
        vary(example, i, type, type.equals(ordinary.dataType()) ? ordinary.value() : null);
      }
    }
  }

  private void vary(ExampleCall example, int at, DataType type, Object ordinary) {
    Declaration.Argument argument = example.declaration().arguments().get(at);
    Expression column = new BoundReference(0, type, true);
    Supplier<Expression> ofColumn = once(() -> inMode(false, () -> example.with(at, column)));
    Supplier<Function<InternalRow, InternalRow>> compiled =
        once(
            () ->
                GenerateMutableProjection.generate(Interop.seq(List.of(ofColumn.get())), false)
                    ::apply);
    // An aggregate skips the row, and an argument that must be constant refuses a column.
    boolean givesNull =
        !argument.nullable()
            && example.declaration().kind() != Declaration.Kind.AGGREGATE
            && !outcome(() -> ofColumn.get().prettyName()).equals(REFUSED);
    AwkwardValues.of(type, ordinary)
        .forEach(
            (label, value) -> {
              trying = argument.name() + " = " + label;
              InternalRow row = new GenericInternalRow(new Object[] {value});
              String constant =
                  outcome(
                      () ->
                          inMode(
                              true,
                              () -> interpret(example.with(at, new Literal(value, type)), row)));
              String varying =
                  outcome(
                      () ->
                          ofColumn.get() instanceof ScalarCall call
                              ? text(
                                  compiled.get().apply(row).get(0, call.dataType()),
                                  call.dataType())
                              : interpret(ofColumn.get(), row));
              if (!constant.equals(varying)) {
                faults.add(
                    "%s gives %.200s as a constant but %.200s in a column"
                        .formatted(trying, constant, varying));
              } else if (value == null && givesNull && !constant.equals(NOTHING)) {
                faults.add("%s gives %.200s".formatted(trying, constant));
              }
            });
  }

  private static <T> T inMode(boolean ansi, Supplier<T> work) {
    org.apache.spark.sql.internal.SQLConf conf = Sql.spark().sessionState().conf();
    String before = conf.getConfString("spark.sql.ansi.enabled");
    conf.setConfString("spark.sql.ansi.enabled", String.valueOf(ansi));
    try {
      return work.get();
    } finally {
      conf.setConfString("spark.sql.ansi.enabled", before);
    }
  }

  private String outcome(Supplier<String> call) {
    try {
      return call.get();
    } catch (Throwable failure) {
      boolean ours = failure instanceof GbxException || failure instanceof AnalysisException;
      String fault =
          "%s throws %.200s at %s"
              .formatted(
                  trying,
                  failure,
                  Stream.of(failure.getStackTrace())
                      .map(Object::toString)
                      .filter(frame -> frame.contains("sedonagbx"))
                      .map(frame -> frame.replaceAll(".*\\(", "("))
                      .limit(3)
                      .toList());
      if (!ours && !faults.contains(fault)) {
        faults.add(fault);
      }
      return REFUSED;
    }
  }

  private static String interpret(Expression call, InternalRow row) {
    if (call instanceof AggregateCall aggregate) {
      var shipped =
          aggregate.deserialize(
              aggregate.serialize(aggregate.update(aggregate.createAggregationBuffer(), row)));
      var local = aggregate.update(aggregate.createAggregationBuffer(), row);
      return text(aggregate.eval(aggregate.merge(local, shipped)), call.dataType());
    } else if (call instanceof GeneratorCall generator) {
      StringJoiner rows = new StringJoiner("\n").setEmptyValue(NOTHING);
      var made = generator.eval(row);
      for (int count = 0; count < MOST_ROWS && made.hasNext(); count++) {
        rows.add(text(made.next(), generator.elementSchema()));
      }
      return rows.toString();
    }
    return text(call.eval(row), call.dataType());
  }

  private static String text(Object value, DataType type) {
    return Values.text(CatalystTypeConverters.convertToScala(value, type));
  }

  private static <T> Supplier<T> once(Supplier<T> make) {
    Map<Boolean, T> made = new HashMap<>();
    return () -> made.computeIfAbsent(true, key -> make.get());
  }
}
