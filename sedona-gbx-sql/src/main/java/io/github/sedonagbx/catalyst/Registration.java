package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.catalyst.Declaration.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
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

  /** Adds the functions to a session that is already running. */
  public static void register(SparkSession spark, Map<String, List<Declaration>> functions) {
    var state = spark.sessionState();
    for (List<Declaration> overloads : functions.values()) {
      FunctionIdentifier name = identifier(overloads);
      ExpressionInfo help = help(overloads);
      // Spark warns of each function that is replaced, even by itself.
      if (state
          .functionRegistry()
          .lookupFunction(name)
          .exists(known -> help.getClassName().equals(known.getClassName()))) {
        continue;
      }
      state.functionRegistry().registerFunction(name, help, given -> call(overloads, given));
      if (isGenerator(overloads)) {
        state
            .tableFunctionRegistry()
            .registerFunction(name, help, given -> table(overloads, given));
      }
    }
  }

  /** Adds the functions to every session that is built with these extensions. */
  public static void inject(
      SparkSessionExtensions extensions, Map<String, List<Declaration>> functions) {
    for (List<Declaration> overloads : functions.values()) {
      FunctionIdentifier name = identifier(overloads);
      ExpressionInfo help = help(overloads);
      extensions.injectFunction(new Tuple3<>(name, help, given -> call(overloads, given)));
      if (isGenerator(overloads)) {
        extensions.injectTableFunction(new Tuple3<>(name, help, given -> table(overloads, given)));
      }
    }
  }

  private static FunctionIdentifier identifier(List<Declaration> overloads) {
    return new FunctionIdentifier(overloads.get(0).name());
  }

  private static boolean isGenerator(List<Declaration> overloads) {
    return overloads.get(0).kind() == Kind.GENERATOR;
  }

  private static Expression call(
      List<Declaration> overloads, scala.collection.Seq<Expression> given) {
    return Binder.bind(overloads, Interop.list(given));
  }

  private static LogicalPlan table(
      List<Declaration> overloads, scala.collection.Seq<Expression> given) {
    return new Generate(
        (Generator) call(overloads, given),
        Interop.seq(List.of()),
        false,
        scala.Option.empty(),
        Interop.seq(List.of()),
        new OneRowRelation());
  }

  /** The indentation is what Spark checks for and {@code DESCRIBE FUNCTION} expects. */
  private static ExpressionInfo help(List<Declaration> overloads) {
    StringJoiner usage = new StringJoiner("\n");
    Set<String> arguments = new LinkedHashSet<>();
    StringBuilder examples = new StringBuilder("\n    Examples:\n");
    for (Declaration overload : overloads) {
      usage.add(
          "%s -> %s - %s %s"
              .formatted(
                  overload.signature(), overload.returns(), overload.summary(), overload.details())
              .strip());
      overload
          .arguments()
          .forEach(a -> arguments.add("      * " + a.name() + " - " + a.help() + "\n"));
      for (Declaration.Sample example : overload.examples()) {
        examples.append(("> " + example.sql() + ";\n" + example.result()).indent(6));
      }
    }
    Declaration first = overloads.get(0);
    return new ExpressionInfo(
        first.method().getDeclaringClass().getName(),
        null,
        first.name(),
        usage.toString(),
        "\n    Arguments:\n" + String.join("", arguments),
        examples.toString(),
        "",
        "",
        "",
        "",
        "");
  }
}
