package dev.halite.sql.planning;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A total order of rows, and how much of it a scan provides. Redundant sort keys are left out, so
 * each field of the primary key is either among the keys or a constant.
 *
 * @param presorted how many leading keys the scan follows
 * @param reverse whether the scan must run backwards to follow them
 * @param stored whether the keys make up the whole stored key, so that a scan can resume at a row
 * @param constants the fields that the condition fixes to one value, which may be NULL
 */
public record Ordering(
    List<SortKey> keys,
    int presorted,
    boolean reverse,
    boolean stored,
    Map<Field, @Nullable Object> constants) {

  /** Whether a scan can stop early, and go on later without reading everything again. */
  public boolean followsScan() {
    return presorted > 0;
  }

  /** The values of fields that are sort keys or constants, for a row that begins with its keys. */
  public List<@Nullable Object> valuesOf(List<Field> fields, List<@Nullable Object> row) {
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (Field field : fields) {
      int position = positionOf(field);
      values.add(position < 0 ? constants.get(field) : row.get(position));
    }
    return values;
  }

  /** A condition on the first sort key that holds for all rows that sort after the given row. */
  Condition from(List<@Nullable Object> row) {
    SortKey first = keys.get(0);
    if (!(first.expression() instanceof Reference reference)) {
      return Condition.ALL;
    }
    Object value = row.get(0);
    if (value == null) {
      return Conditions.within(reference, first.descending() ? Domain.ONLY_NULL : Domain.ALL);
    }
    Range onward = first.descending() ? Range.below(value, true) : Range.above(value, true);
    return Conditions.within(reference, Domain.of(onward).withNull(first.descending()));
  }

  private int positionOf(Field field) {
    for (int position = 0; position < keys.size(); position++) {
      if (keys.get(position).expression() instanceof Reference reference
          && reference.field().equals(field)) {
        return position;
      }
    }
    return -1;
  }
}
