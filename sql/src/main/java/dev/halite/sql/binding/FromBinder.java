package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.session.VirtualTable;
import dev.halite.sql.tree.Alias;
import dev.halite.sql.tree.FromItem;
import dev.halite.sql.tree.FromItem.FunctionTable;
import dev.halite.sql.tree.FromItem.JoinClause;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.TableReference;
import dev.halite.sql.tree.TableReference.AsOf;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Binds the tables of a FROM. A subquery, a WITH query or a view becomes part of the plan around
 * it, so that conditions and columns reach its tables.
 */
final class FromBinder {
  /**
   * A larger expression is computed once, since a copy for each use could double at each level of
   * nesting.
   */
  private static final int MOST_INLINED_PARTS = 32;

  private static final long LISTED_VALUE_BYTES = 48;

  private final StatementContext context;
  private final JoinBinder joins;
  private int tables;

  FromBinder(StatementContext context) {
    this.context = context;
    this.joins = new JoinBinder(context);
  }

  BoundFrom bind(List<FromItem> items, QueryScope scope) {
    BoundFrom all = BoundFrom.NONE;
    for (int i = 0; i < items.size(); i++) {
      BoundFrom left = all;
      FromItem item = items.get(i);
      all =
          i == 0
              ? bind(item, scope, scope)
              : item.within(() -> joins.cross(left, bind(item, scope, scope.with(left.names()))));
    }
    return all;
  }

  /** {@code lateral} is the scope with the tables to the item's left. */
  private BoundFrom bind(FromItem item, QueryScope scope, QueryScope lateral) {
    if (item instanceof FromItem.Joined chain) {
      BoundFrom all = bind(chain.first(), scope, lateral);
      for (JoinClause join : chain.joins()) {
        BoundFrom left = all;
        BoundFrom right = bind(join.right(), scope, lateral.with(left.names()));
        all = join.within(() -> joins.join(left, right, join, scope));
      }
      return all;
    }
    return item.within(
        () -> {
          PlanLimits.checkFrom(++tables);
          if (item instanceof FromItem.Derived derived) {
            return inlined(
                new QueryBinder(context).bind(derived.query(), derived.lateral() ? lateral : scope),
                derived.alias());
          }
          return item instanceof FunctionTable call
              ? function(call, lateral)
              : named((TableReference) item, scope);
        });
  }

  /** A name means a WITH query before it means a view or a table. */
  private BoundFrom named(TableReference from, QueryScope scope) {
    QueryScope.CommonTable common =
        from.name().database() == null ? scope.findCommonTable(from.name().name().value()) : null;
    Alias alias = from.alias() == null ? new Alias(from.name().name(), List.of()) : from.alias();
    if (common != null) {
      refuseHints(from, "a WITH query");
      QueryScope defined =
          common.scope().with(scope.columns().asSeenFrom(common.scope().columns()));
      return inlined(
          new QueryBinder(context)
              .bind(common.definition().query(), defined)
              .withNames(
                  common.definition().alias().columns().stream().map(Identifier::value).toList()),
          alias);
    }
    Identifier prefix = from.name().database();
    VirtualTable virtual =
        context
            .session()
            .findTable(prefix == null ? null : prefix.value(), from.name().name().value());
    if (virtual != null) {
      refuseHints(from, "a virtual table");
      return listed(virtual, alias);
    }
    TableName name = TableName.of(from.name(), scope.database());
    StoredView view = context.tables().findView(name);
    if (view == null) {
      return stored(from, context.tables().table(name));
    }
    refuseHints(from, "a view");
    return inlined(context.views().bind(view), alias);
  }

  private static void refuseHints(TableReference from, String kind) {
    if (from.cells() || !from.forced().isEmpty() || !from.asOf().isEmpty()) {
      throw INVALID_QUERY.error(
          "%s is %s, and CELLS, FORCE INDEX and AS OF need a table. Move them into its query.",
          from.name().name().value(), kind);
    }
  }

  private BoundFrom listed(VirtualTable table, Alias alias) {
    int source = context.newSource();
    List<Selected> columns = new ArrayList<>();
    for (String name : table.names()) {
      columns.add(
          new Selected(
              name, Variables.slot(source, columns.size(), table.types().get(columns.size()))));
    }
    context.budget().keep(LISTED_VALUE_BYTES * columns.size() * table.rows().size());
    List<List<Expression>> rows = new ArrayList<>();
    for (List<@Nullable Object> values : table.rows()) {
      List<Expression> row = new ArrayList<>(values.size());
      values.forEach(value -> row.add(new Literal(value, table.types().get(row.size()))));
      rows.add(row);
    }
    if (!rows.isEmpty()) {
      return new BoundFrom(new PlanNode.Values(source, rows), renamed(columns, alias));
    }
    // A list of values has at least one row.
    rows.add(table.types().stream().<Expression>map(type -> new Literal(null, type)).toList());
    return new BoundFrom(
        new PlanNode.Limit(new PlanNode.Values(source, rows), List.of(), 0, 0),
        renamed(columns, alias));
  }

  private BoundFrom stored(TableReference from, Table table) {
    Alias alias = from.alias();
    Scan scan =
        new Scan(
            context.newSource(),
            alias == null ? table.name() : alias.name().value(),
            table,
            from.cells(),
            Relation.forcedBy(from, table),
            asOf(from.asOf()));
    context.sources().add(scan);
    Relation relation = new Relation(scan);
    return new BoundFrom(
        scan,
        alias == null || alias.columns().isEmpty() ? relation : renamed(relation.columns(), alias));
  }

  private @Nullable Long asOf(List<AsOf> hints) {
    if (hints.size() > 1) {
      throw hints.get(1).locate(INVALID_QUERY.error("AS OF is given twice. Keep one."));
    }
    return hints.isEmpty() ? null : hints.get(0).within(() -> millisOf(hints.get(0)));
  }

  private long millisOf(AsOf hint) {
    if (context.isUnbound(hint.time(), Type.TIMESTAMP)) {
      return 0;
    }
    Expression bound = new ExpressionBinder(Scope.ofConstants("AS OF"), context).bind(hint.time());
    Object value = ((Literal) context.calls().towards(Type.TIMESTAMP, bound)).value();
    if (value instanceof Long millis) {
      return millis;
    } else if (Coercion.toType(value, Type.TIMESTAMP) instanceof Instant time) {
      return time.toEpochMilli();
    }
    throw INVALID_QUERY.error("AS OF is NULL. Give epoch milliseconds or a time.");
  }

  private BoundFrom inlined(BoundQuery query, @Nullable Alias alias) {
    ComputedColumns computed = new ComputedColumns(context);
    BitSet own = Variables.definedIn(query.rows());
    // A value from an outer query must become the subquery's own, for aggregates to take it.
    Predicate<Expression> isOuter =
        value -> !(value instanceof Literal) && !Variables.reads(value, own);
    Namespace names =
        renamed(query.columns(), alias)
            .rewritten(
                value -> isCostly(value) || isOuter.test(value) ? computed.add(value) : value);
    return new BoundFrom(computed.over(query.limitedRows()), names, query.order(), query.sorted());
  }

  /** A score is computed too, since a WHERE outside may compare it and partitions cannot. */
  private static boolean isCostly(Expression value) {
    int[] parts = {0};
    return Expressions.contains(value, part -> ++parts[0] > MOST_INLINED_PARTS)
        || Variables.hasSubquery(value)
        || Variables.hasScore(value);
  }

  private BoundFrom function(FunctionTable call, QueryScope lateral) {
    VirtualTable virtual =
        call.arguments().isEmpty() && !call.ordinality()
            ? context.session().findTable(null, call.name() + "()")
            : null;
    if (virtual != null) {
      return listed(
          virtual,
          call.alias() == null
              ? new Alias(new Identifier(call.span(), call.name()), List.of())
              : call.alias());
    }
    TableFunction function =
        TableFunctions.bind(
            call.name(),
            call.arguments(),
            new ExpressionBinder(Scope.ofRows("The argument of " + call.name(), lateral), context),
            context);
    String name =
        call.alias() == null ? call.name().toLowerCase(Locale.ROOT) : call.alias().name().value();
    List<Selected> columns =
        new ArrayList<>(
            List.of(
                new Selected(
                    call.name().toUpperCase(Locale.ROOT).startsWith("JSON") ? "value" : name,
                    function.value())));
    if (call.ordinality()) {
      columns.add(new Selected("ordinality", function.ordinal()));
    }
    return new BoundFrom(
        function,
        new Namespace.Derived(name, renamed(columns, call.alias()).columns(), /* scalar= */ true),
        SortKey.ascending(List.of(function.ordinal())),
        false);
  }

  private static Namespace renamed(List<Selected> columns, @Nullable Alias alias) {
    if (alias == null) {
      return new Namespace.Derived(null, columns);
    } else if (alias.columns().size() > columns.size()) {
      throw alias
          .name()
          .locate(
              INVALID_QUERY.error(
                  "%s has %d columns, but %d names are given for them. Remove some.",
                  alias.name().value(), columns.size(), alias.columns().size()));
    }
    List<Selected> named = new ArrayList<>(columns);
    for (int i = 0; i < alias.columns().size(); i++) {
      named.set(i, new Selected(alias.columns().get(i).value(), columns.get(i).expression()));
    }
    return new Namespace.Derived(alias.name().value(), named);
  }
}
