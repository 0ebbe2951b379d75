package io.github.sedonagbx.io;

import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.error.BadArgumentException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/**
 * A condition in Spark SQL, read the same whatever the session's settings: double quotes name
 * columns, a malformed date is an error, and times are in UTC. With Spark's defaults the first two
 * would silently select nothing.
 */
public final class RowFilter implements Serializable {
  public static final RowFilter ALL = new RowFilter(List.of(), List.of());

  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.sql.ansi.enabled", "true",
          "spark.sql.ansi.doubleQuotedIdentifiers", "true",
          "spark.sql.session.timeZone", "UTC",
          "spark.sql.timestampType", "TIMESTAMP_LTZ",
          "spark.sql.caseSensitive", "false",
          "spark.sql.optimizer.excludedRules", "");

  private final List<Expression> conditions;
  private final List<Attribute> attributes;

  private RowFilter(List<Expression> conditions, List<Attribute> attributes) {
    this.conditions = conditions;
    this.attributes = attributes;
  }

  /** Returns the filter that keeps the rows that meet every condition. */
  public static RowFilter of(SparkSession spark, StructType schema, List<String> conditions) {
    if (conditions.isEmpty()) {
      return ALL;
    }
    SQLConf conf = spark.sessionState().conf().clone();
    SETTINGS.forEach(conf::setConfString);
    return SQLConf.withExistingConf(conf, () -> compile(spark, schema, conditions));
  }

  private static RowFilter compile(SparkSession spark, StructType schema, List<String> texts) {
    Dataset<Row> table =
        spark.createDataFrame(
            JavaSparkContext.fromSparkContext(spark.sparkContext()).<Row>emptyRDD(), schema);
    List<Expression> conditions = new ArrayList<>();
    for (String text : texts) {
      LogicalPlan plan = optimize(table, text);
      if (plan instanceof org.apache.spark.sql.catalyst.plans.logical.Filter filter
          && filter.child().children().isEmpty()
          && !SubqueryExpression.hasSubquery(filter.condition())) {
        if (!filter.condition().deterministic()) {
          throw new BadArgumentException(
              "The filter '%s' would keep other rows on each run. To sample, use a hash of a"
                  + " column, as in pmod(hash(id), 10) = 0.",
              text);
        }
        split(filter.condition(), conditions);
      } else if (plan instanceof LocalRelation) {
        conditions.add(Literal.FalseLiteral());
      } else if (!plan.children().isEmpty()) {
        throw new BadArgumentException(
            "The filter '%s' needs more than one row at a time. Use --sql.", text);
      }
    }
    return new RowFilter(conditions, Interop.list(table.queryExecution().analyzed().output()));
  }

  private static LogicalPlan optimize(Dataset<Row> table, String text) {
    try {
      // Parsed here, because Dataset.filter on Spark 4 goes by the session's own settings.
      Expression condition =
          org.apache.spark.sql.catalyst.parser.CatalystSqlParser$.MODULE$.parseExpression(text);
      LogicalPlan filtered =
          new org.apache.spark.sql.catalyst.plans.logical.Filter(
              condition, table.queryExecution().analyzed());
      return table
          .sparkSession()
          .sessionState()
          .executePlan(filtered, CommandExecutionMode.SKIP())
          .optimizedPlan();
    } catch (Exception e) { // Scala throws AnalysisException unannounced.
      String problem = String.valueOf(e.getMessage()).strip().lines().findFirst().orElse("");
      Matcher unknown =
          Pattern.compile("^\\[UNRESOLVED_COLUMN.* name (.*) cannot be resolved").matcher(problem);
      throw unknown.find()
          ? new BadArgumentException(
              "The filter names %s, which is no column. The columns are: %s.",
              unknown.group(1), String.join(", ", table.columns()))
          : new BadArgumentException("The filter '%s' is not valid: %s", text, problem);
    }
  }

  private static void split(Expression condition, List<Expression> parts) {
    if (condition instanceof And and) {
      split(and.left(), parts);
      split(and.right(), parts);
    } else {
      parts.add(condition);
    }
  }

  /** Returns the names of the columns that it reads. */
  public List<String> columns() {
    return conditions.stream().flatMap(RowFilter::columns).distinct().toList();
  }

  private static Stream<String> columns(Expression condition) {
    return Interop.list(condition.references().toSeq()).stream().map(Attribute::name);
  }

  /** Returns those of its conditions that a file's statistics might answer. */
  public List<Filter> pushable() {
    return conditions.stream()
        .map(condition -> DataSourceStrategy$.MODULE$.translateFilter(condition, true))
        .filter(filter -> filter.isDefined())
        .map(filter -> filter.get())
        .toList();
  }

  /** Returns the test, for one thread, of those conditions that read only these columns. */
  public Predicate<InternalRow> on(StructType columns) {
    List<String> names = List.of(columns.fieldNames());
    Optional<Expression> all =
        conditions.stream()
            .filter(condition -> columns(condition).allMatch(names::contains))
            .reduce(And::new);
    if (all.isEmpty()) {
      return row -> true;
    }
    List<Attribute> input =
        names.stream()
            .map(
                name ->
                    attributes.stream()
                        .filter(attribute -> attribute.name().equals(name))
                        .findFirst()
                        .orElseThrow())
            .toList();
    BasePredicate test =
        org.apache.spark.sql.catalyst.expressions.Predicate$.MODULE$.create(
            all.get(), Interop.seq(input));
    test.initialize(0);
    return test::eval;
  }
}
