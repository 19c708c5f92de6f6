package dev.halite.sql.operators;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.partition.GroupKey;
import dev.halite.plan.partition.SizeEstimator;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a subquery, reduced to what decides {@code operands comparison ANY (rows)}. */
final class ComparedRows {
  private final Operator comparison;
  private final QueryMemory.Share memory;
  private final Budget budget;

  /** For equality, the distinct rows without a NULL. */
  private final Map<GroupKey, @Nullable Object[]> whole = new HashMap<>();

  private final Map<GroupKey, @Nullable Object[]> withNulls = new HashMap<>();

  /** For any other comparison, which has one column. */
  private @Nullable Object least;

  private @Nullable Object greatest;

  ComparedRows(Operator comparison, QueryMemory.Share memory, Budget budget) {
    this.budget = budget;
    this.comparison = comparison;
    this.memory = memory;
  }

  void add(@Nullable Object[] row) {
    List<@Nullable Object> values = Arrays.asList(row);
    boolean hasNull = values.contains(null);
    if (!hasNull && comparison != Operator.EQUAL) {
      least = least == null || Values.compare(row[0], least) < 0 ? row[0] : least;
      greatest = Values.compare(row[0], greatest) > 0 ? row[0] : greatest;
    } else if ((hasNull ? withNulls : whole).putIfAbsent(GroupKey.of(values), row) == null) {
      memory.grow(SizeEstimator.SET_ENTRY + SizeEstimator.ofRow(values));
    }
  }

  /** Null if no comparison is true, and some is NULL. */
  @Nullable Boolean anyMatches(@Nullable Object[] operands) {
    List<@Nullable Object> values = Arrays.asList(operands);
    boolean hasNull = values.contains(null);
    if (!hasNull
        && (comparison == Operator.EQUAL
            ? whole.containsKey(GroupKey.of(values))
            : least != null && isInRange(operands[0]))) {
      return true;
    }
    boolean unknown =
        mayEqualAny(operands, withNulls)
            || (hasNull && (least != null || mayEqualAny(operands, whole)));
    return unknown ? null : false;
  }

  private boolean isInRange(@Nullable Object operand) {
    int toLeast = Values.compare(operand, least);
    int toGreatest = Values.compare(operand, greatest);
    return switch (comparison) {
      case LESS -> toGreatest < 0;
      case LESS_OR_EQUAL -> toGreatest <= 0;
      case GREATER -> toLeast > 0;
      case GREATER_OR_EQUAL -> toLeast >= 0;
      default -> toLeast != 0 || toGreatest != 0;
    };
  }

  private boolean mayEqualAny(@Nullable Object[] operands, Map<GroupKey, @Nullable Object[]> rows) {
    for (@Nullable Object[] row : rows.values()) {
      budget.spend(Execution.ROW_STEPS);
      if (IntStream.range(0, row.length)
          .allMatch(
              i ->
                  operands[i] == null
                      || row[i] == null
                      || Values.compare(operands[i], row[i]) == 0)) {
        return true;
      }
    }
    return false;
  }
}
