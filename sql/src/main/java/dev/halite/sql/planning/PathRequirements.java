package dev.halite.sql.planning;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Budget;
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
 * The parts of a query that every access path must serve.
 *
 * @param condition the WHERE clause
 * @param seekCondition the part of the condition that can locate entries: its domains, except those
 *     that admit NULL in a field that can expire. An expired value reads as NULL, but its entry
 *     stays under the old value until the entry is swept.
 * @param fields every field that the query reads
 * @param scores every MATCH score that the query uses
 * @param outOfOrder the fields that the path can match by equality, but not by range or in order
 * @param budget the budget that planning is charged to
 */
public record PathRequirements(
    Select select,
    Condition condition,
    Condition seekCondition,
    Set<Field> fields,
    List<Score> scores,
    List<Field> outOfOrder,
    Budget budget) {

  static PathRequirements of(Select select, Budget budget) {
    Table table = select.table();
    Condition condition = Conditions.of(select.where());
    Condition seekCondition =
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
        select, condition, seekCondition, fields, List.copyOf(scores), List.of(), budget);
  }

  /** The requirements for an index, given its {@link Table#fieldsOutOfOrder}. */
  PathRequirements through(Index index) {
    List<Field> unordered = table().fieldsOutOfOrder(index);
    return unordered.isEmpty()
        ? this
        : new PathRequirements(
            select,
            condition,
            withoutRanges(seekCondition, unordered),
            fields,
            scores,
            unordered,
            budget);
  }

  /** Replaces range tests of some fields with TRUE. Tests against lists of values stay. */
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

  /** Whether the field of each matching row still has its indexed value, despite cell expiry. */
  boolean readsAsStored(Field field) {
    return !canExpire(table(), field) || !Conditions.domainOf(seekCondition, field).nullAllowed();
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
      grouping.aggregates().forEach(aggregate -> expressions.addAll(aggregate.expressions()));
    }
    return expressions;
  }
}
