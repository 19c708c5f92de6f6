package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.FromItem.JoinClause;
import dev.halite.sql.tree.FromItem.JoinType;
import dev.halite.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Binds a join of two sides that are already bound. */
record JoinBinder(StatementContext context) {
  BoundFrom cross(BoundFrom left, BoundFrom right) {
    return joined(JoinType.INNER, left, right, Expression.TRUE, List.of());
  }

  BoundFrom join(BoundFrom first, BoundFrom second, JoinClause clause, QueryScope scope) {
    JoinType type = clause.type();
    boolean keepsRight = type == JoinType.RIGHT || type == JoinType.FULL;
    if (keepsRight
        && Variables.freeIn(second.rows()).intersects(Variables.definedIn(first.rows()))) {
      throw INVALID_QUERY.error(
          "The right side of a %s JOIN cannot read the left side's columns. Use JOIN or LEFT JOIN.",
          type);
    }
    BoundFrom left = keepsRight ? nullable(first) : first;
    BoundFrom right = type == JoinType.LEFT || type == JoinType.FULL ? nullable(second) : second;
    if (clause.on() != null) {
      context.filters().add(clause.on());
      Scope on =
          Scope.ofRows(
              "ON", scope.with(new Namespace.Joined(left.names(), right.names(), List.of())));
      return joined(
          type, left, right, new ExpressionBinder(on, context).filter(clause.on()), List.of());
    }
    List<Expression> equalities = new ArrayList<>();
    List<Selected> merged = new ArrayList<>();
    for (String name : sharedNames(clause, left.names(), right.names())) {
      Selected inLeft = only(name, left.names(), "left");
      List<Expression> pair =
          List.of(inLeft.expression(), only(name, right.names(), "right").expression());
      equalities.add(context.calls().compare(Operator.EQUAL, pair.get(0), pair.get(1)));
      merged.add(
          new Selected(
              inLeft.name(),
              type == JoinType.FULL
                  ? new Functions(context.calls())
                      .apply("COALESCE", List.of(context.repeat(pair.get(0)), pair.get(1)))
                  : Conversions.unified(pair).get(keepsRight ? 1 : 0)));
    }
    return joined(type, left, right, Expressions.and(equalities), merged);
  }

  private static Set<String> sharedNames(JoinClause clause, Namespace left, Namespace right) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> names = new LinkedHashSet<>();
    for (Identifier name : clause.using()) {
      if (!seen.add(name.value())) {
        throw name.locate(INVALID_QUERY.error("USING lists %s twice. Keep one.", name.value()));
      }
      names.add(name.value());
    }
    if (clause.natural()) {
      left.columns().stream()
          .map(Selected::name)
          .filter(name -> !right.find(name).isEmpty())
          .forEach(names::add);
    }
    return names;
  }

  private static Selected only(String name, Namespace side, String which) {
    List<Selected> found = side.find(name);
    if (found.size() != 1) {
      throw INVALID_QUERY.error(
          "The %s side of the join has %s column %s. Write the condition with ON.",
          which, found.isEmpty() ? "no" : "more than one", name);
    }
    return found.get(0);
  }

  /** An outer join sets a side's variables to NULL, so each of that side's columns must be one. */
  private BoundFrom nullable(BoundFrom side) {
    BitSet own = Variables.definedIn(side.rows());
    ComputedColumns computed = new ComputedColumns(context);
    Namespace names =
        side.names()
            .rewritten(
                value ->
                    value instanceof Variable variable
                            && own.get(variable.source())
                            && !(variable.value() instanceof Match)
                        ? value
                        : computed.add(value));
    return new BoundFrom(computed.over(side.rows()), names);
  }

  private static BoundFrom joined(
      JoinType type, BoundFrom left, BoundFrom right, Expression condition, List<Selected> merged) {
    checkNames(left.names(), right.names());
    Join join =
        type == JoinType.RIGHT
            ? new Join(Join.Kind.LEFT, right.rows(), left.rows(), condition)
            : new Join(Join.Kind.valueOf(type.name()), left.rows(), right.rows(), condition);
    List<SortKey> order =
        left.order().isEmpty()
            ? List.of()
            : Stream.concat(left.order().stream(), right.order().stream()).toList();
    return new BoundFrom(
        join, new Namespace.Joined(left.names(), right.names(), merged), order, false);
  }

  /** Tables of one name from different databases can be told apart by the database. */
  private static void checkNames(Namespace left, Namespace right) {
    for (Namespace.Range first : left.ranges()) {
      for (Namespace.Range second : right.ranges()) {
        String name = second.name();
        if (name != null
            && name.equalsIgnoreCase(first.name())
            && !(first instanceof Relation one
                && second instanceof Relation other
                && one.isStoredAs(name)
                && other.isStoredAs(name)
                && !one.table().database().equals(other.table().database()))) {
          throw INVALID_QUERY.error("FROM has two tables named %s. Give one an alias.", name);
        }
      }
    }
  }
}
