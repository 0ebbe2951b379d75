package io.github.sedonagbx.catalog;

import static org.apache.spark.sql.catalyst.expressions.NamedExpression.newExprId;

import io.github.sedonagbx.catalyst.Call;
import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.testing.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.CommandExecutionMode;

/** The arguments that a declaration's example gives its function, as a start for other calls. */
record ExampleCall(Declaration declaration, List<Literal> arguments) {
  /** Needs constant folding to be off, so that the call is still in the plan. */
  static ExampleCall of(Declaration declaration) {
    return declaration.examples().stream()
        .map(example -> Sql.spark().sql(ExamplesTest.fromRoot(example.sql())))
        .flatMap(query -> in(query.queryExecution().optimizedPlan(), declaration))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No example calls " + declaration.signature()));
  }

  private static Stream<ExampleCall> in(LogicalPlan plan, Declaration declaration) {
    return Stream.concat(
        Interop.list(plan.expressions()).stream()
            .flatMap(expression -> calls(expression, declaration))
            .map(call -> new ExampleCall(declaration, firstRow(call, plan.children().head()))),
        Interop.list(plan.children()).stream().flatMap(child -> in(child, declaration)));
  }

  private static Stream<Expression> calls(Expression expression, Declaration declaration) {
    if (expression instanceof Call call
        && call.binding().name().equals(declaration.name())
        && call.binding().inputs().size() == declaration.arguments().size()) {
      return Stream.of(expression);
    }
    return expression instanceof LambdaFunction
        ? Stream.empty()
        : Interop.list(expression.children()).stream().flatMap(child -> calls(child, declaration));
  }

  private static List<Literal> firstRow(Expression call, LogicalPlan input) {
    List<Expression> children = Interop.list(call.children());
    Project values =
        new Project(Interop.seq(children.stream().map(ExampleCall::named).toList()), input);
    InternalRow row =
        Sql.spark()
            .sessionState()
            .executePlan(values, CommandExecutionMode.ALL())
            .executedPlan()
            .executeTake(1)[0];
    return IntStream.range(0, children.size())
        .mapToObj(
            i -> new Literal(row.get(i, children.get(i).dataType()), children.get(i).dataType()))
        .toList();
  }

  private static NamedExpression named(Expression value) {
    return new Alias(
        value,
        "value",
        newExprId(),
        Interop.seq(List.of()),
        scala.Option.empty(),
        Interop.seq(List.of()));
  }

  /** Analyses the call with one argument replaced. */
  Expression with(int argument, Expression value) {
    List<Expression> children = new ArrayList<>(arguments);
    children.set(argument, value);
    try {
      return Sql.spark()
          .sessionState()
          .functionRegistry()
          .lookupFunction(new FunctionIdentifier(declaration.name()), Interop.seq(children));
    } catch (Exception e) {
      throw Interop.rethrow(e);
    }
  }
}
