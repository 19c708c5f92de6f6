package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.sql.binding.Namespace.Range;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.Identifier;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The FROM of a query, and those of the queries around it.
 *
 * @param outer where a name that is not found here is looked for
 * @param correlation set if this is the outermost scope of a subquery in an expression, so that
 *     values from {@code outer} become its parameters
 */
record NameScope(Namespace from, @Nullable NameScope outer, @Nullable Correlation correlation) {
  static final NameScope NONE = new NameScope(Namespace.EMPTY, null, null);

  /** The values that a subquery takes from the queries around it. */
  record Correlation(int subquery, List<Expression> values) {
    private Expression parameterFor(Expression value) {
      if (value instanceof Literal) {
        return value;
      } else if (!values.contains(value)) {
        values.add(value);
      }
      return Variables.slot(subquery, values.indexOf(value), value.type());
    }
  }

  /** A scope inside this one, whose rows can read this one's variables directly. */
  NameScope with(Namespace inner) {
    return new NameScope(inner, this, null);
  }

  /**
   * This scope without the names that were added inside {@code enclosing}, as a WITH query sees it.
   */
  NameScope asSeenFrom(NameScope enclosing) {
    return isSame(enclosing) || outer == null
        ? this
        : new NameScope(Namespace.EMPTY, outer.asSeenFrom(enclosing), correlation);
  }

  @SuppressWarnings("ReferenceEquality") // Two levels may have equal names.
  private boolean isSame(NameScope other) {
    return this == other;
  }

  /**
   * Resolves a column, or throws INVALID_QUERY. An alias hides no table of an outer query, but
   * where there is no such table, the aliased one keeps its own name too.
   *
   * @param read turns the column's value into the wanted one, in the query that has the column
   * @param clause begins the message if there is no table at all
   */
  Selected resolve(ColumnReference column, UnaryOperator<Expression> read, String clause) {
    String name = column.field().name().value();
    Selected found;
    if (column.prefix().isEmpty() || innermostRanges().isEmpty()) {
      found = search(level -> only(name, level.find(name), level), read);
    } else {
      Range range = range(column.prefix());
      found =
          search(
              level ->
                  level.ranges().stream().anyMatch(each -> isSame(each, range))
                      ? only(name, range.find(name), range)
                      : null,
              read);
    }
    if (found == null) {
      throw column.field().locate(noColumn(column, clause).as(SqlState.UNDEFINED_COLUMN));
    }
    return found;
  }

  /** Whether a name without a prefix is a column of this query or of one around it. */
  boolean has(String name) {
    return !from.find(name).isEmpty() || (outer != null && outer.has(name));
  }

  /** The columns of {@code prefix.*}. */
  List<Selected> columnsOf(Identifier prefix) {
    Range range = range(List.of(prefix));
    return range.columns().stream()
        .map(
            column ->
                requireNonNull(
                    search(
                        level ->
                            level.ranges().stream().anyMatch(each -> isSame(each, range))
                                ? column
                                : null,
                        value -> value)))
        .toList();
  }

  @SuppressWarnings("ReferenceEquality") // Two ranges may have equal names and columns.
  private static boolean isSame(Range first, Range second) {
    return first == second;
  }

  private @Nullable Selected search(
      Function<Namespace, @Nullable Selected> lookUp, UnaryOperator<Expression> read) {
    Selected own = lookUp.apply(from);
    if (own != null) {
      return new Selected(own.name(), read.apply(own.expression()));
    }
    Selected found = outer == null ? null : outer.search(lookUp, read);
    return found == null || correlation == null
        ? found
        : new Selected(found.name(), correlation.parameterFor(found.expression()));
  }

  private static @Nullable Selected only(String name, List<Selected> found, Namespace level) {
    if (found.size() > 1) {
      List<String> ways =
          level.ranges().stream()
              .filter(range -> range.name() != null && range.find(name).size() == 1)
              .map(range -> range.name() + "." + name)
              .toList();
      throw SqlState.AMBIGUOUS_COLUMN.error(
          "The column %s is ambiguous. %s",
          name,
          ways.size() > 1
              ? "Write " + String.join(" or ", ways) + "."
              : "Give the columns different names with AS.");
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private Range range(List<Identifier> names) {
    String prefix =
        names.size() == 1
            ? names.get(0).value()
            : names.stream().map(Identifier::value).collect(joining("."));
    List<Range> found = nearest(range -> prefix.equalsIgnoreCase(range.name()));
    if (found.isEmpty()) {
      found = nearest(range -> range instanceof Relation table && table.isStoredAs(prefix));
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    String read =
        nearest(range -> range.name() != null).stream().map(Range::name).collect(joining(", "));
    throw names
        .get(0)
        .locate(
            found.isEmpty()
                ? INVALID_QUERY.error(
                    "The statement reads %s, not %s. A family and its qualifier are written with a"
                        + " colon.",
                    read.isEmpty() ? "no table here" : read, prefix)
                : INVALID_QUERY.error(
                    "%s names more than one table here. Give each an alias, and use that.",
                    prefix));
  }

  /** The ranges that pass a test, in the innermost query that has any. */
  private List<Range> nearest(Predicate<Range> test) {
    List<Range> found = from.ranges().stream().filter(test).toList();
    return found.isEmpty() && outer != null ? outer.nearest(test) : found;
  }

  private List<Range> innermostRanges() {
    return nearest(range -> !range.equals(Namespace.EMPTY));
  }

  private HaliteException noColumn(ColumnReference column, String clause) {
    String name = column.field().name().value();
    List<Range> ranges =
        column.prefix().isEmpty() || innermostRanges().isEmpty()
            ? innermostRanges()
            : List.of(range(column.prefix()));
    if (ranges.isEmpty()) {
      return INVALID_QUERY.error(
          "%s cannot read the column %s. Text takes single quotes.", clause, column.spelling());
    } else if (ranges.size() > 1) {
      return INVALID_QUERY.error(
          "None of %s has a column %s.%s",
          ranges.stream()
              .map(range -> requireNonNullElse(range.name(), "the subquery"))
              .collect(joining(", ")),
          name,
          Suggestions.didYouMean(
              name,
              ranges.stream()
                  .flatMap(range -> range.columns().stream())
                  .map(Selected::name)
                  .toList()));
    }
    return INVALID_QUERY.error(
        "%s",
        column.field().qualifier() != null
                && ranges.get(0) instanceof Relation table
                && !table.scan().cells()
            ? table.noFamily(name)
            : ranges.get(0).noColumn(name));
  }
}
