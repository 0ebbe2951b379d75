package io.github.sedonagbx.catalyst;

import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.catalyst.Declaration.Kind;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import scala.Tuple3;

/** Puts declared functions in a session's registries. Nothing here touches the SparkContext. */
public final class Registration {
  private Registration() {}

  /**
   * A function whose declarations are read only when it is called or described. Reading them all
   * would add half a second to every start.
   *
   * @param family the name of the class that declares it
   */
  public record Listing(
      String name, Kind kind, String family, Supplier<List<Declaration>> overloads) {}

  /** Adds the functions to a session that is already running. */
  public static void register(SparkSession spark, List<Listing> functions) {
    var state = spark.sessionState();
    for (Listing function : functions) {
      FunctionIdentifier name = new FunctionIdentifier(function.name());
      // Spark warns of each function that is replaced, even by itself.
      if (state.functionRegistry().lookupFunction(name).exists(Help.class::isInstance)) {
        continue;
      }
      Help help = new Help(function);
      state.functionRegistry().registerFunction(name, help, given -> call(function, given));
      if (function.kind() == Kind.GENERATOR) {
        state.tableFunctionRegistry().registerFunction(name, help, given -> table(function, given));
      }
    }
  }

  /** Adds the functions to every session that is built with these extensions. */
  public static void inject(SparkSessionExtensions extensions, List<Listing> functions) {
    for (Listing function : functions) {
      FunctionIdentifier name = new FunctionIdentifier(function.name());
      ExpressionInfo help = new Help(function);
      extensions.injectFunction(new Tuple3<>(name, help, given -> call(function, given)));
      if (function.kind() == Kind.GENERATOR) {
        extensions.injectTableFunction(new Tuple3<>(name, help, given -> table(function, given)));
      }
    }
  }

  private static Expression call(Listing function, scala.collection.Seq<Expression> given) {
    return Binder.bind(function.overloads().get(), Interop.list(given));
  }

  private static LogicalPlan table(Listing function, scala.collection.Seq<Expression> given) {
    return new Generate(
        (Generator) call(function, given),
        Interop.seq(List.of()),
        false,
        scala.Option.empty(),
        Interop.seq(List.of()),
        new OneRowRelation());
  }

  /** What {@code DESCRIBE FUNCTION} shows, indented as Spark's own help is. */
  private static final class Help extends ExpressionInfo {
    private final Supplier<List<Declaration>> overloads;

    Help(Listing function) {
      super(function.family(), function.name());
      overloads = function.overloads();
    }

    @Override
    public String getUsage() {
      return overloads.get().stream()
          .map(
              form ->
                  "%s -> %s - %s %s"
                      .formatted(form.signature(), form.returns(), form.summary(), form.details())
                      .strip())
          .collect(joining("\n"));
    }

    @Override
    public String getArguments() {
      return overloads.get().stream()
          .flatMap(form -> form.arguments().stream())
          .map(argument -> "      * " + argument.name() + " - " + argument.help() + "\n")
          .distinct()
          .collect(joining("", "\n    Arguments:\n", ""));
    }

    @Override
    public String getExamples() {
      return overloads.get().stream()
          .flatMap(form -> form.examples().stream())
          .map(example -> ("> " + example.sql() + ";\n" + example.result()).indent(6))
          .collect(joining("", "\n    Examples:\n", ""));
    }

    @Override
    public String getExtended() {
      return getArguments() + getExamples();
    }
  }
}
