package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.SqlState;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Expressions;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.select.Select.Selected;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays out a group's row: the keys, then each distinct aggregate that the query uses. */
final class Aggregates {
  private final List<Expression> keys;
  private final BoundFrom from;
  private final StatementContext context;
  private final int source;
  private final Map<Aggregate, Variable> variables = new LinkedHashMap<>();

  Aggregates(List<Expression> keys, BoundFrom from, StatementContext context) {
    this.keys = keys;
    this.from = from;
    this.context = context;
    this.source = context.sources().next();
  }

  List<Expression> keys() {
    return keys;
  }

  int size() {
    return variables.size();
  }

  /** The variable that holds an aggregate's result. */
  Variable add(Aggregate aggregate) {
    Set<Variable> read = Variables.in(aggregate.expressions());
    if (!read.isEmpty() && read.stream().noneMatch(this::isOwn)) {
      throw INVALID_QUERY.error(
          "%s reads only columns of the outer query. Compute it there, in a subquery of FROM.",
          aggregate.kind());
    }
    Variable next = Variables.slot(source, keys.size() + variables.size(), aggregate.type());
    return variables.computeIfAbsent(aggregate.thenOrderedBy(from.order()), added -> next);
  }

  /** The groups of some rows. Call it once every expression has been rewritten. */
  Grouping over(PlanNode rows) {
    context.limits().addStep();
    return new Grouping(source, rows, keys, List.copyOf(variables.keySet()));
  }

  /** Rewrites an expression to read a group's row. Throws INVALID_QUERY if it needs single rows. */
  Expression overGroup(Expression expression) {
    return Expressions.substitute(expression, this::variableFor);
  }

  private @Nullable Expression variableFor(Expression part) {
    if (part instanceof Literal) {
      return part;
    }
    context.countPart();
    int position = keys.indexOf(part);
    if (position >= 0) {
      return Variables.slot(source, position, part.type());
    }
    return part instanceof Variable variable && isOwn(variable) ? dependent(variable) : null;
  }

  /**
   * A group has one row of a table whose primary key it is grouped by, so any of its values will
   * do.
   */
  private Expression dependent(Variable variable) {
    Scan scan = context.sources().scan(variable.source());
    if (scan != null && scan.isUniqueIn(keys)) {

      return add(new Aggregate(Aggregate.Kind.MIN, variable, false, variable.type()));
    }
    String text = nameOf(variable, scan);
    throw SqlState.GROUPING_ERROR.error(
        "%s can differ within a group. Add it to GROUP BY, or use an aggregate such as MIN(%s).",
        text, text);
  }

  private boolean isOwn(Variable variable) {
    return Variables.definedIn(from.rows()).get(variable.source());
  }

  private String nameOf(Variable variable, @Nullable Scan scan) {
    if (scan != null) {
      return (from.names().ranges().size() > 1 ? scan.name() + "." : "")
          + ExpressionText.of(variable.value(), scan.table());
    }
    return from.names().columns().stream()
        .filter(column -> Expressions.contains(column.expression(), variable::equals))
        .map(Selected::name)
        .findFirst()
        .orElse("A column");
  }
}
