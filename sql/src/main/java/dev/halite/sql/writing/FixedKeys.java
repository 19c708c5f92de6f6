package dev.halite.sql.writing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import dev.halite.plan.predicates.KeyCombinations;
import dev.halite.plan.predicates.Range;
import dev.halite.sql.requests.StatementRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The primary keys that a WHERE lists with = or IN.
 *
 * @param keysOnly whether the WHERE has no other condition
 */
record FixedKeys(List<List<Object>> keys, boolean keysOnly) {
  /** Bounds the product of several IN lists; one list is already bounded by the statement. */
  private static final long MOST_KEYS = 1_000_000;

  /** Empty unless the WHERE gives every key column a list of values. */
  static Optional<FixedKeys> of(Table table, Expression where) {
    Condition condition = Conditions.of(where);
    Map<Field, List<Object>> points = new HashMap<>();
    boolean keysOnly = true;
    for (Condition part :
        condition instanceof Condition.AllOf all ? all.parts() : List.of(condition)) {
      if (part instanceof Condition.Within within
          && table.key().positionOf(within.reference().field()) >= 0
          && within.domain().ranges().stream().allMatch(Range::isPoint)
          && !points.containsKey(within.reference().field())) {
        points.put(within.reference().field(), valuesOf(within));
      } else {
        keysOnly = false;
      }
    }
    long count =
        points.values().stream().mapToLong(List::size).reduce(1, LongMath::saturatedMultiply);
    if (points.size() < table.key().parts().size() || count > MOST_KEYS) {
      return Optional.empty();
    }
    KeyCombinations.check(table.key().fields(), condition);
    List<List<Object>> columns =
        table.key().fields().stream().map(field -> requireNonNull(points.get(field))).toList();
    return Optional.of(new FixedKeys(Lists.cartesianProduct(columns), keysOnly));
  }

  /** Under {@code scope=partition}, refuses keys that differ in a hashed column. */
  static void checkScope(Table table, List<List<Object>> keys, StatementRequest request) {
    if (request.scope() != StatementRequest.Scope.PARTITION) {
      return;
    }
    for (Field field : table.key().partitionFields()) {
      int position = table.key().positionOf(field);
      if (!keys.stream().allMatch(key -> key.get(position).equals(keys.get(0).get(position)))) {
        throw ErrorCode.NOT_PARTITION_SCOPED.error(
            "The write has several values of %s, a hashed column of %s. Send one statement for"
                + " each, or leave out scope.",
            table.nameOf(field), table.name());
      }
    }
  }

  /** Omits values that the column cannot hold, since no row has such a key. */
  private static List<Object> valuesOf(Condition.Within within) {
    return within.domain().ranges().stream()
        .map(range -> requireNonNull(range.low()))
        .filter(value -> fits(value, within.reference().type()))
        .toList();
  }

  private static boolean fits(Object value, Type type) {
    try {
      return value.equals(Coercion.toType(value, type));
    } catch (HaliteException invalidValue) {
      return false;
    }
  }
}
