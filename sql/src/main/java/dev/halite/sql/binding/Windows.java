package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Window;
import dev.halite.sql.relational.TieBreaks;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.relational.WindowFunction;
import dev.halite.sql.tree.ExpressionNode.WindowCall;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.SelectQuery.SortItem;
import dev.halite.sql.tree.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Collects the window functions of one SELECT. Those with the same partitions and order share one
 * sort.
 */
final class Windows {
  private final StatementContext context;
  private final Map<String, WindowSpec> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Window> windows = new ArrayList<>();

  Windows(List<WindowSpec.Named> definitions, StatementContext context) {
    this.context = context;
    for (WindowSpec.Named definition : definitions) {
      Identifier name = definition.name();
      if (named.put(name.value(), expanded(definition.window())) != null) {
        throw name.locate(
            INVALID_QUERY.error("WINDOW defines %s twice. Rename one.", name.value()));
      }
    }
  }

  /**
   * Returns the variable for a call's result. {@code rows} binds what the call reads from each row.
   */
  Variable add(WindowCall call, ExpressionBinder rows) {
    WindowSpec spec = expanded(call.window());
    List<Expression> partitionBy = rows.bindAll(spec.partitionBy());
    List<Expression> sorted =
        rows.bindAll(spec.orderBy().stream().map(SortItem::expression).toList());
    // The bounds of a RANGE are timestamps, which must be comparable with the key.
    sorted.replaceAll(
        key ->
            Conversions.is(key, Type.Kind.DATE) && spec.frame() != null && !spec.frame().rows()
                ? Conversions.convert(key, Type.TIMESTAMP)
                : key);
    List<SortKey> order = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      order.addAll(SortKeys.of(spec.orderBy().get(i), sorted.get(i)));
    }
    WindowFunction function =
        new WindowFunctionBinder(rows, context).bind(call.call(), spec, sorted);
    if (Stream.of(partitionBy, sorted, function.expressions())
        .flatMap(List::stream)
        .anyMatch(this::isReadBy)) {
      throw INVALID_QUERY.error(
          "A window function cannot read another. Compute the first in a subquery.");
    }
    Window window =
        windows.stream()
            .filter(each -> each.partitionBy().equals(partitionBy) && each.order().equals(order))
            .findFirst()
            .orElse(null);
    if (window == null) {
      window =
          new Window(
              context.newSource(),
              PlanNode.Values.ONE_ROW,
              partitionBy,
              order,
              List.of(),
              new ArrayList<>());
      windows.add(window);
    }
    if (!window.functions().contains(function)) {
      window.functions().add(function);
    }
    return Variables.slot(window.source(), window.functions().indexOf(function), function.type());
  }

  boolean isReadBy(Expression expression) {
    return windows.stream().anyMatch(window -> Variables.reads(expression, window.source()));
  }

  void rewrite(UnaryOperator<Expression> rewrite) {
    windows.replaceAll(
        window ->
            new Window(
                window.source(),
                window.input(),
                window.partitionBy().stream().map(rewrite).toList(),
                SortKey.rewritten(window.order(), rewrite),
                List.of(),
                window.functions().stream().map(function -> function.rewritten(rewrite)).toList()));
  }

  /** The windows over some rows, which have an order of their own or none. */
  PlanNode over(PlanNode rows, List<SortKey> arrival) {
    PlanNode all = rows;
    for (Window window : windows) {
      all =
          new Window(
              window.source(),
              all,
              window.partitionBy(),
              window.order(),
              TieBreaks.after(arrival, rows),
              window.functions());
    }
    return all;
  }

  /** A window with the clauses of the one that it names. */
  private WindowSpec expanded(WindowSpec spec) {
    Identifier name = spec.base();
    if (name == null) {
      return spec;
    }
    WindowSpec base = named.get(name.value());
    if (base == null) {
      throw name.locate(
          INVALID_QUERY.error(
              "There is no window %s. Define it: WINDOW %s AS (...).", name.value(), name.value()));
    } else if (!spec.partitionBy().isEmpty()
        || (!spec.orderBy().isEmpty() && !base.orderBy().isEmpty())
        || (base.frame() != null && (spec.frame() != null || !spec.orderBy().isEmpty()))) {
      throw spec.locate(
          INVALID_QUERY.error(
              "A window that extends %s can only add the ORDER BY or the frame that %s ends"
                  + " without. Write it out in full.",
              name.value(), name.value()));
    }
    return new WindowSpec(
        spec.span(),
        null,
        base.partitionBy(),
        spec.orderBy().isEmpty() ? base.orderBy() : spec.orderBy(),
        spec.frame() == null ? base.frame() : spec.frame());
  }
}
