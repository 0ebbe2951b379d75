package io.github.sedonagbx.catalyst;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.ExplodeBase;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractValue;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.slf4j.LoggerFactory;
import scala.Function1;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Refuses a query that compares our text ids with numbers. Spark would cast one to the other's type
 * and silently match nothing. Ids are followed through aliases, fields, generators and views.
 */
public final class TextIdCheck {
  private final Set<ExprId> ids = new HashSet<>();
  private final Set<ExprId> numbersAsText = new HashSet<>();

  private TextIdCheck() {}

  public static void inject(SparkSessionExtensions extensions) {
    extensions.injectCheckRule(session -> new AsRule());
  }

  /**
   * Spark has no call that adds a check to a running session, so this sets the analyzer's field. An
   * optimizer rule would come too late: by then {@code id IN (1, 2)} compares text with text.
   */
  public static void register(SparkSession spark) {
    Analyzer analyzer = spark.sessionState().analyzer();
    List<Function1<LogicalPlan, BoxedUnit>> rules = Interop.list(analyzer.extendedCheckRules());
    if (rules.stream().anyMatch(AsRule.class::isInstance)) {
      return;
    }
    rules.add(new AsRule());
    try {
      FieldUtils.writeField(analyzer, "extendedCheckRules", Interop.seq(rules), true);
    } catch (IllegalAccessException | IllegalArgumentException e) {
      LoggerFactory.getLogger(TextIdCheck.class)
          .warn("On this build of Spark only GbxExtensions can stop text ids meeting numbers.", e);
    }
  }

  private static final class AsRule extends AbstractFunction1<LogicalPlan, BoxedUnit> {
    @Override
    public BoxedUnit apply(LogicalPlan plan) {
      new TextIdCheck().visit(plan);
      return BoxedUnit.UNIT;
    }
  }

  private void visit(LogicalPlan plan) {
    Interop.list(plan.children()).forEach(this::visit);
    Interop.list(plan.expressions()).forEach(this::visit);
    if (plan instanceof Generate generate && holdsIds((Expression) generate.generator())) {
      Interop.list(generate.generatorOutput()).forEach(column -> ids.add(column.exprId()));
    }
  }

  private void visit(Expression expression) {
    if (expression instanceof SubqueryExpression subquery) {
      visit(subquery.plan());
    }
    List<Expression> operands = Interop.list(expression.children());
    operands.forEach(this::visit);
    if (expression instanceof Alias alias && holdsIds(alias.child())) {
      ids.add(alias.exprId());
    } else if (expression instanceof Alias alias && isNumberAsText(alias.child())) {
      numbersAsText.add(alias.exprId());
    } else if (expression instanceof InSubquery in && in.values().size() == 1) {
      compare(List.of(in.values().head(), in.query().plan().output().head()));
    } else if (expression instanceof BinaryComparison || expression instanceof In) {
      compare(operands);
    } else if (expression instanceof Cast cast
        && cast.dataType() instanceof NumericType
        && isId(cast.child())) {
      throw mismatch(cast.child());
    }
  }

  private void compare(List<Expression> operands) {
    for (Expression operand : operands) {
      if (isId(operand) && operands.stream().anyMatch(this::isNumberAsText)) {
        throw mismatch(operand);
      }
    }
  }

  private boolean isId(Expression expression) {
    return holdsIds(expression) && expression.dataType() instanceof StringType;
  }

  /** Whether the text in a value, at whatever depth, is ids. */
  private boolean holdsIds(Expression expression) {
    if (expression instanceof Call call) {
      return call.binding().givesTextIds();
    } else if (expression instanceof Attribute column) {
      return column.resolved() && ids.contains(column.exprId());
    }
    boolean passesOn =
        expression instanceof ExtractValue
            || expression instanceof ExplodeBase
            || expression instanceof Inline
            || (expression instanceof Cast && expression.dataType() instanceof StringType)
            || expression instanceof Coalesce
            || expression instanceof AggregateExpression;
    return passesOn && holdsIds(expression.children().head());
  }

  private boolean isNumberAsText(Expression expression) {
    return expression instanceof Attribute column
        ? numbersAsText.contains(column.exprId())
        : expression instanceof Cast cast
            && cast.dataType() instanceof StringType
            && cast.child().dataType() instanceof IntegralType;
  }

  private static RuntimeException mismatch(Expression id) {
    return Interop.analysisError(
        id.sql(),
        "this is a grid reference such as 'TQ3080', which never equals a number. Set "
            + Setting.BNG_ID_TYPE.key()
            + "=long for BIGINT ids, or convert one side with gbx_bng_aslong or gbx_bng_asstring.");
  }
}
