package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.sedona.Geometries;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;

/**
 * Finds the two numbers from which a query makes its points with {@code ST_Point}. Sedona builds
 * points outside generated code, which costs as much as a whole join.
 */
public final class PointSources {
  public static final List<String> COLUMNS = List.of("__gbx_x", "__gbx_y");

  private final int srid;

  private PointSources(int srid) {
    this.srid = srid;
  }

  /**
   * Returns the table with the numbers as two more {@link #COLUMNS}, if that is how a column is
   * made and it is given no SRID but this one.
   */
  public static Optional<Dataset<Row>> addTo(Dataset<Row> table, String name, int srid) {
    PointSources sources = new PointSources(srid);
    ExprId column = table.select(name).queryExecution().analyzed().output().head().exprId();
    // A cache holds only the points, and a changed plan would no longer use it.
    return sources
        .widen(table.queryExecution().withCachedData(), column)
        .flatMap(uncached -> sources.widen(table.queryExecution().analyzed(), column))
        .map(plan -> withPlan(table, plan));
  }

  /** Looks only through nodes that keep each row's values together. */
  private Optional<LogicalPlan> widen(LogicalPlan plan, ExprId column) {
    if (plan instanceof Project project) {
      return Interop.list(project.projectList()).stream()
          .filter(item -> item.exprId().equals(column))
          .findFirst()
          .flatMap(item -> widen(project, bare((Expression) item)));
    } else if (plan instanceof View view) {
      return widen(view.child(), column);
    } else if (plan instanceof Filter filter) {
      return widen(filter.child(), column).map(child -> new Filter(filter.condition(), child));
    } else if (plan instanceof SubqueryAlias alias) {
      return widen(alias.child(), column)
          .map(child -> new SubqueryAlias(alias.identifier(), child));
    }
    return Optional.empty();
  }

  private Optional<LogicalPlan> widen(Project project, Expression point) {
    List<NamedExpression> items = Interop.list(project.projectList());
    if (point instanceof Attribute below) {
      return widen(project.child(), below.exprId())
          .map(
              child -> {
                List<Attribute> output = Interop.list(child.output());
                items.addAll(output.subList(output.size() - COLUMNS.size(), output.size()));
                return new Project(Interop.seq(items), child);
              });
    } else if (!point.nodeName().equals("ST_Point")
        || point.children().size() != COLUMNS.size()
        || !point.deterministic()) {
      return Optional.empty();
    }
    for (int i = 0; i < COLUMNS.size(); i++) {
      items.add(
          new Alias(
              point.children().apply(i),
              COLUMNS.get(i),
              NamedExpression.newExprId(),
              Interop.seq(List.of()),
              scala.Option.empty(),
              Interop.seq(List.of())));
    }
    return Optional.of(new Project(Interop.seq(items), project.child()));
  }

  /** Strips what does not change a point. */
  private Expression bare(Expression point) {
    boolean same =
        point instanceof Alias
            || (point instanceof Cast cast && Geometries.isGeometry(cast.child().dataType()))
            || (point.nodeName().equals("ST_SetSRID")
                && point.children().last() instanceof Literal given
                && Objects.equals(given.value(), srid));
    return same ? bare(point.children().head()) : point;
  }

  @SuppressWarnings("unchecked")
  private static Dataset<Row> withPlan(Dataset<Row> table, LogicalPlan plan) {
    try { // The class that has this method differs between the Spark lines.
      return (Dataset<Row>)
          MethodUtils.invokeStaticMethod(table.getClass(), "ofRows", table.sparkSession(), plan);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
