package dev.halite.stores.search.queries.groups;

import static java.util.Objects.requireNonNull;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.predicates.PathValue;
import dev.halite.plan.predicates.TimeBounds;
import dev.halite.stores.search.queries.paths.PathKeyReader;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.KeyReader;
import dev.halite.stores.search.segments.SearchSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that entries are counted by without being read. Each is split into the largest parts
 * that have ids in a segment: columns, JSON paths and buckets of time. Entries are grouped by
 * those, and an expression is evaluated once for each group.
 */
public final class IdKeys {
  private final SearchSchema schema;
  private final Budget budget;
  private final List<Expression> parts = new ArrayList<>();
  private final List<Function<SegmentScan, KeyReader>> readers = new ArrayList<>();
  private final List<ValueReader> values = new ArrayList<>();
  private final boolean computed;
  private List<@Nullable Object> current = List.of();

  /** The expressions must have no score. */
  public IdKeys(SearchSchema schema, List<Expression> expressions, Budget budget) {
    this.schema = schema;
    this.budget = budget;
    List<Expression> overParts = Expressions.substitute(expressions, this::overSlot);
    overParts.forEach(
        expression -> values.add(Evaluator.compile(expression, this::readerOf, budget)));
    this.computed = !overParts.stream().allMatch(Expression.Slot.class::isInstance);
  }

  public int parts() {
    return parts.size();
  }

  /** Whether groups of the parts can be finer than those of the expressions. */
  public boolean areComputed() {
    return computed;
  }

  /** The column that is the only part, or null if there is any other. */
  SearchSchema.@Nullable Column onlyColumn() {
    return parts.size() == 1 && parts.get(0) instanceof Expression.Reference only
        ? schema.column(only.field())
        : null;
  }

  /** A reader of each part. */
  public List<KeyReader> in(SegmentScan scan) {
    return readers.stream().map(reader -> reader.apply(scan)).toList();
  }

  /**
   * Appends the expressions' values for a group to a row. The caller releases them in the budget.
   */
  public void evaluate(List<@Nullable Object> partValues, List<@Nullable Object> row) {
    current = partValues;
    values.forEach(value -> row.add(value.read()));
  }

  /** A part as it is computed from a group's values, or null if it has no ids. */
  private @Nullable Expression overSlot(Expression part) {
    if (part instanceof Expression.Reference reference) {
      SearchSchema.Column column = schema.column(reference.field());
      return slot(part, part.type(), scan -> scan.values(column));
    }
    PathValue path = PathValue.of(part);
    if (path != null && schema.column(path.column().field()).paths() != SearchSchema.NO_FIELD) {
      return slot(
          part,
          part.type(),
          scan -> new PathKeyReader(scan, schema.column(path.column().field()), path, part));
    }
    Expression.Reference time = TimeBounds.columnOf(part);
    if (time == null) {
      return null;
    }
    Expression slot =
        slot(part, time.type(), new TimeBuckets(part, schema.column(time.field()), budget)::in);
    return Expressions.substitute(part, inner -> inner.equals(time) ? slot : null);
  }

  private Expression.Slot slot(
      Expression part, Type type, Function<SegmentScan, KeyReader> reader) {
    if (!parts.contains(part)) {
      parts.add(part);
      readers.add(reader);
    }
    return new Expression.Slot(parts.indexOf(part), type);
  }

  /** A MATCH asks for its columns without having them as parts. */
  private ValueReader readerOf(Expression.Input input) {
    int position =
        ((Expression.Slot)
                (input instanceof Expression.Slot ? input : requireNonNull(overSlot(input))))
            .position();
    return () -> current.get(position);
  }
}
