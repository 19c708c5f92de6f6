package dev.halite.sql.binding;

import static java.util.stream.Collectors.joining;

import dev.halite.config.errors.Suggestions;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.select.Select.Selected;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM, or a part of it, offers to expressions. */
sealed interface Namespace permits Namespace.Range, Namespace.Joined {
  Namespace EMPTY = new Derived(null, List.of());

  /** What {@code *} selects. */
  List<Selected> columns();

  /** Every column that a name without a prefix can mean. */
  List<Selected> find(String name);

  List<Range> ranges();

  /** The same names, with the values of subqueries and of USING rewritten. */
  Namespace rewritten(UnaryOperator<Expression> rewrite);

  /** One table, subquery or function of a FROM. */
  sealed interface Range extends Namespace permits Relation, Derived {
    /** The alias, or else the table's name. */
    @Nullable String name();

    /** The message for a name that is no column here. */
    String noColumn(String column);

    @Override
    default List<Range> ranges() {
      return List.of(this);
    }
  }

  /**
   * A range that is not a stored table, or one whose columns have new names.
   *
   * @param scalar whether the range's own name also means its first column, as for a function
   */
  record Derived(@Nullable String name, List<Selected> columns, boolean scalar) implements Range {
    Derived(@Nullable String name, List<Selected> columns) {
      this(name, columns, false);
    }

    @Override
    public List<Selected> find(String column) {
      List<Selected> found = named(column, columns);
      return found.isEmpty() && scalar && column.equalsIgnoreCase(name)
          ? List.of(new Selected(column, columns.get(0).expression()))
          : found;
    }

    @Override
    public Namespace rewritten(UnaryOperator<Expression> rewrite) {
      return new Derived(name, Namespace.rewritten(columns, rewrite), scalar);
    }

    @Override
    public String noColumn(String column) {
      List<String> names = columns.stream().map(Selected::name).toList();
      return "%s has no column %s.%s It has %s."
          .formatted(
              name == null ? "The subquery" : name,
              column,
              Suggestions.didYouMean(column, names),
              names.stream().limit(20).collect(joining(", ")));
    }
  }

  /** Two sides of a join. Each merged column of USING hides the two that it is made of. */
  record Joined(Namespace left, Namespace right, List<Selected> merged) implements Namespace {
    @Override
    public List<Selected> columns() {
      List<Selected> columns = new ArrayList<>(merged);
      Stream.concat(left.columns().stream(), right.columns().stream())
          .filter(column -> named(column.name(), merged).isEmpty())
          .forEach(columns::add);
      return columns;
    }

    @Override
    public List<Selected> find(String name) {
      List<Selected> found = named(name, merged);
      if (found.isEmpty()) {
        found.addAll(left.find(name));
        found.addAll(right.find(name));
      }
      return found;
    }

    @Override
    public List<Range> ranges() {
      List<Range> ranges = new ArrayList<>(left.ranges());
      ranges.addAll(right.ranges());
      return ranges;
    }

    @Override
    public Namespace rewritten(UnaryOperator<Expression> rewrite) {
      return new Joined(
          left.rewritten(rewrite), right.rewritten(rewrite), Namespace.rewritten(merged, rewrite));
    }
  }

  private static List<Selected> named(String name, List<Selected> columns) {
    List<Selected> found = new ArrayList<>(1);
    for (Selected column : columns) {
      if (column.name().equalsIgnoreCase(name)) {
        found.add(column);
      }
    }
    return found;
  }

  private static List<Selected> rewritten(
      List<Selected> columns, UnaryOperator<Expression> rewrite) {
    return columns.stream()
        .map(column -> new Selected(column.name(), rewrite.apply(column.expression())))
        .toList();
  }
}
