package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.binding.Scope.Outputs;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Binds one SELECT. Every clause is first bound over rows, because an aggregate in any of them
 * makes the query a grouped one. The clauses are then rewritten over groups.
 */
final class SelectBinder {
  private final SelectQuery select;
  private final StatementContext context;
  private final BoundFrom from;
  private final QueryScope scope;
  private final SelectList items;
  private final Aggregates aggregates;
  private final Windows windows;
  private final SetReturningCall expansion = new SetReturningCall();

  SelectBinder(
      SelectQuery select, QueryScope outer, boolean isOutermost, StatementContext context) {
    ListLimits.check("GROUP BY", select.groupBy().size(), select);
    ListLimits.check("ORDER BY", select.orderBy().size(), select);
    ListLimits.check("DISTINCT ON", select.distinctOn().size(), select);
    this.select = select;
    this.context = context;
    if (select.where() != null) {
      context.filters().add(select.where());
    }
    this.from = new FromBinder(context).bind(select.from(), outer);
    this.scope = outer.with(from.names());
    this.items = new SelectList(select, scope, isOutermost, context.session());
    this.aggregates = new Aggregates(groupKeys(), from, context);
    this.windows = new Windows(select.windows(), context);
  }

  BoundQuery bind() {
    ExpressionBinder listed =
        binder(
            select.from().isEmpty() ? "A SELECT without FROM" : "SELECT",
            new Outputs(aggregates, windows, expansion, name -> null));
    List<Selected> columns = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      columns.add(items.bind(i, listed));
    }
    Expression where =
        select.where() == null
            ? Expression.TRUE
            : new ExpressionBinder(Scope.ofRows("WHERE", scope), context).filter(select.where());
    Expression having =
        select.having() == null
            ? Expression.TRUE
            : binder("HAVING", new Outputs(aggregates, null, null, name -> alias(name, listed)))
                .condition(select.having());
    ExpressionBinder later =
        binder("ORDER BY", new Outputs(aggregates, windows, null, name -> alias(name, listed)));
    List<Expression> sorted =
        select.orderBy().stream().map(item -> sortValue(item.expression(), listed, later)).toList();
    List<Expression> distinctOn =
        select.distinctOn().stream().map(key -> sortValue(key, listed, later)).toList();
    ListLimits.check("The list of aggregates", aggregates.size(), select);

    for (int i = 0; i < columns.size(); i++) {
      columns.set(
          i,
          new Selected(
              columns.get(i).name(), overGroups(columns.get(i).expression(), items.nodeAt(i))));
    }
    sorted = overGroups(sorted, select.orderBy());
    distinctOn = overGroups(distinctOn, select.distinctOn());
    PlanNode rows = rowsOf(where, having);
    Distinctness distinctness = new Distinctness(select, sorted, context);
    BoundQuery query = ordered(rows, columns, sorted);
    return select.distinct()
        ? distinctness.distinct(query)
        : distinctOn.isEmpty() ? query : distinctness.distinctOn(query, distinctOn);
  }

  /** As {@link Binder#counted}. */
  BoundQuery facets(List<String> facets) {
    PlanNode rows = bind().rows();
    if (isGrouped()) {
      throw FacetBinder.refusal("GROUP BY or an aggregate");
    } else if (select.distinct() || !select.distinctOn().isEmpty()) {
      throw FacetBinder.refusal("DISTINCT");
    }
    return BoundQuery.of(rows, FacetBinder.bind(facets, scope, context));
  }

  private PlanNode rowsOf(Expression where, Expression having) {
    PlanNode rows = Filter.of(from.rows(), List.of(where));
    UnaryOperator<Expression> rewrite = value -> overGroups(value, select);
    if (isGrouped()) {
      Expression kept = overGroups(having, select.having() == null ? select : select.having());
      if (select.having() != null && (windows.isReadBy(kept) || expansion.isReadBy(kept))) {
        throw select
            .having()
            .locate(
                INVALID_QUERY.error(
                    "HAVING cannot use a window function or a function that gives rows. Filter in"
                        + " an outer query."));
      }
      windows.rewrite(rewrite);
      expansion.rewrite(rewrite);
      rows = Filter.of(aggregates.over(rows), List.of(kept));
    }
    return expansion.over(windows.over(rows, isGrouped() ? List.of() : from.order()));
  }

  private BoundQuery ordered(PlanNode rows, List<Selected> columns, List<Expression> sorted) {
    List<SortKey> order = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      order.addAll(SortKeys.of(select.orderBy().get(i), sorted.get(i)));
    }
    boolean inherits = sorted.isEmpty() && !isGrouped();
    if (inherits) {
      order.addAll(from.order());
    }
    if (!order.isEmpty() || select.from().isEmpty()) {
      order.addAll(expansion.order());
    }
    return new BoundQuery(
        rows,
        columns,
        order,
        inherits ? from.sorted() : !order.isEmpty(),
        select.limit() == null ? Limit.ALL : context.count(select.limit()),
        select.offset() == null ? 0 : context.count(select.offset()));
  }

  private ExpressionBinder binder(String clause, Outputs outputs) {
    return new ExpressionBinder(Scope.ofRows(clause, scope).with(outputs), context);
  }

  private boolean isGrouped() {
    return !select.groupBy().isEmpty() || select.having() != null || aggregates.size() > 0;
  }

  private Expression overGroups(Expression value, SyntaxNode node) {
    return isGrouped() ? node.within(() -> aggregates.overGroup(value)) : value;
  }

  private List<Expression> overGroups(List<Expression> values, List<? extends SyntaxNode> nodes) {
    List<Expression> rewritten = new ArrayList<>();
    values.forEach(value -> rewritten.add(overGroups(value, nodes.get(rewritten.size()))));
    return rewritten;
  }

  /** In GROUP BY, a column hides an alias of the same name. */
  private List<Expression> groupKeys() {
    if (select.groupBy().isEmpty()) {
      return List.of();
    }
    ExpressionBinder plain = new ExpressionBinder(Scope.ofRows("GROUP BY", scope), context);
    ExpressionBinder aliased =
        binder(
            "GROUP BY",
            new Outputs(
                null,
                null,
                null,
                name ->
                    from.names().find(name).isEmpty()
                        ? valueAt(items.positionOfAlias(name), plain)
                        : null));
    return select.groupBy().stream()
        .map(key -> positional(key, plain).orElseGet(() -> aliased.bind(key)))
        .distinct()
        .toList();
  }

  /** In HAVING and sort expressions, a column that the clause can read hides an alias. */
  private @Nullable Expression alias(String name, ExpressionBinder listed) {
    boolean readable =
        from.names().find(name).stream()
            .anyMatch(
                column ->
                    !isGrouped()
                        || aggregates.keys().stream()
                            .anyMatch(
                                key -> Expressions.contains(key, column.expression()::equals)));
    return readable ? null : valueAt(items.positionOfAlias(name), listed);
  }

  private @Nullable Expression valueAt(int position, ExpressionBinder binder) {
    return position < 0 ? null : items.bind(position, binder).expression();
  }

  private Optional<Expression> positional(ExpressionNode node, ExpressionBinder binder) {
    if (!(node instanceof Constant number && number.kind() == Constant.Kind.INTEGER)) {
      return Optional.empty();
    } else if (Literals.number(number, false) instanceof Long position
        && position >= 1
        && position <= items.size()) {
      return Optional.of(context.repeat(items.bind(position.intValue() - 1, binder).expression()));
    }
    throw node.locate(
        INVALID_QUERY.error(
            "There is no column %s in the select list. Use a position from 1 to %d.",
            node.text(), items.size()));
  }

  /** A bare name in ORDER BY means a column of the result before it means one of a table. */
  private Expression sortValue(
      ExpressionNode node, ExpressionBinder listed, ExpressionBinder later) {
    return positional(node, listed)
        .or(() -> bareWord(node).map(word -> outputNamed(word, listed)).map(context::repeat))
        .orElseGet(() -> later.bind(node));
  }

  private @Nullable Expression outputNamed(String word, ExpressionBinder listed) {
    int aliased = items.positionOfAlias(word);
    return valueAt(
        aliased < 0 && from.names().find(word).size() != 1
            ? items.positionOfHeading(word)
            : aliased,
        listed);
  }

  /** The expression's only token, unless it has several or is text in single quotes. */
  private static Optional<String> bareWord(ExpressionNode node) {
    if (node instanceof ColumnReference column && column.isBare()) {
      return Optional.of(column.field().name().value());
    }
    return node instanceof Atom && !node.text().startsWith("'")
        ? Optional.of(node.text())
        : Optional.empty();
  }
}
