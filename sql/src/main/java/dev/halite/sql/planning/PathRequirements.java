package dev.halite.sql.planning;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Condition.Within;
import dev.halite.plan.predicates.Conditions;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a query asks of any path.
 *
 * @param select with a DISTINCT over rows turned into groups
 * @param condition the WHERE clause
 * @param placed what the condition says about where entries lie: its domains, less any that admit
 *     NULL in a field that can expire. Such an entry stays where its old value put it until it is
 *     swept, but already reads as NULL.
 * @param fields all that the query reads
 * @param scores all that the query uses
 * @param outOfOrder the fields of which the path finds single values, but no ranges and no order
 * @param budget what planning is charged to
 */
public record PathRequirements(
    Select select,
    Condition condition,
    Condition placed,
    Set<Field> fields,
    List<Score> scores,
    List<Field> outOfOrder,
    Budget budget) {

  static PathRequirements of(Select written, Budget budget) {
    Select select = DistinctRewrite.asGrouping(written);
    Table table = select.table();
    Condition condition = Conditions.of(select.where());
    Condition placed =
        Conditions.relax(
            condition,
            leaf ->
                leaf instanceof Within within
                    && !(within.domain().nullAllowed()
                        && canExpire(table, within.reference().field())));
    Set<Field> fields = new HashSet<>();
    Set<Score> scores = new LinkedHashSet<>();
    for (Expression expression : expressionsOverRows(select)) {
      for (Input input : Expressions.inputs(expression)) {
        fields.addAll(Expressions.fields(input));
        if (input instanceof Score score) {
          scores.add(score);
        }
      }
    }
    return new PathRequirements(
        select, condition, placed, fields, List.copyOf(scores), List.of(), budget);
  }

  /**
   * What is left of it for an index, which may {@linkplain Table#fieldsOutOfOrder lack an order}.
   */
  PathRequirements through(Index index) {
    List<Field> unordered = table().fieldsOutOfOrder(index);
    return unordered.isEmpty()
        ? this
        : new PathRequirements(
            select, condition, withoutRanges(placed, unordered), fields, scores, unordered, budget);
  }

  /** Takes the ranges of some fields for true. Their lists of single values stay. */
  static Condition withoutRanges(Condition condition, List<Field> fields) {
    return Conditions.relax(
        condition,
        leaf ->
            !(leaf instanceof Within within)
                || within.domain().isPoints()
                || !fields.contains(within.reference().field()));
  }

  public Table table() {
    return select.table();
  }

  Reference referenceTo(Field field) {
    return Reference.to(field, table());
  }

  /** Whether every match that an index holds under a value of the field still has that value. */
  boolean readsAsStored(Field field) {
    return !canExpire(table(), field) || !Conditions.domainOf(placed, field).nullAllowed();
  }

  private static boolean canExpire(Table table, Field field) {
    return table.hasCellTtl() && table.key().positionOf(field) < 0;
  }

  private static List<Expression> expressionsOverRows(Select select) {
    List<Expression> expressions = new ArrayList<>(List.of(select.where()));
    Select.Grouping grouping = select.grouping();
    if (grouping == null) {
      expressions.addAll(select.expressions());
      select.order().forEach(key -> expressions.add(key.expression()));
    } else {
      expressions.addAll(grouping.keys());
      for (Aggregate aggregate : grouping.aggregates()) {
        if (aggregate.argument() != null) {
          expressions.add(aggregate.argument());
        }
      }
    }
    return expressions;
  }
}
