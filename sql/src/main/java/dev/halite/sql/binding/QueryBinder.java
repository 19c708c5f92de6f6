package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.relational.PlanNode.Values;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.Query.SetOperator;
import dev.halite.sql.tree.SelectQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/**
 * Binds any query: WITH, VALUES and set operations here, and SELECT through {@link SelectBinder}.
 */
record QueryBinder(StatementContext context) {
  BoundQuery bind(Query query, QueryScope scope) {
    return bind(query, scope, /* isOutermost= */ false);
  }

  /** The columns of the outermost SELECT are named as they were typed. */
  BoundQuery bind(Query query, QueryScope scope, boolean isOutermost) {
    return query.within(
        () ->
            context
                .limits()
                .nested(
                    () -> {
                      if (query instanceof SelectQuery select) {
                        return new SelectBinder(select, scope, isOutermost, context).bind();
                      } else if (query instanceof Query.With with) {
                        return bind(with.body(), scopeOf(with, scope), isOutermost);
                      }
                      return query instanceof Query.ValuesList values
                          ? values(values, scope)
                          : combined((Query.SetOperation) query, scope);
                    }));
  }

  /** As {@link Binder#counted}. */
  BoundQuery facets(Query query, QueryScope scope, List<String> facets) {
    if (query instanceof Query.With with) {
      return facets(with.body(), scopeOf(with, scope), facets);
    } else if (query instanceof SelectQuery select) {
      return new SelectBinder(select, scope, /* isOutermost= */ true, context).facets(facets);
    }
    throw FacetBinder.refusal("VALUES, UNION, INTERSECT or EXCEPT");
  }

  private static QueryScope scopeOf(Query.With with, QueryScope outer) {
    ListLimits.check("WITH", with.tables().size(), with);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    QueryScope scope = outer;
    for (Query.CommonTable table : with.tables()) {
      String name = table.alias().name().value();
      if (!names.add(name)) {
        throw table.locate(INVALID_QUERY.error("WITH defines %s twice. Rename one.", name));
      }
      scope = scope.with(table);
    }
    return scope;
  }

  private BoundQuery values(Query.ValuesList list, QueryScope scope) {
    ExpressionBinder binder = new ExpressionBinder(Scope.ofRows("VALUES", scope), context);
    List<List<Expression>> rows = new ArrayList<>();
    int width = list.rows().get(0).values().size();
    ListLimits.check("A row of VALUES", width, list);
    for (Query.ValuesRow row : list.rows()) {
      if (row.values().size() != width) {
        throw row.locate(
            INVALID_QUERY.error(
                "This row has %d values, and the first has %d. Give all rows the same number.",
                row.values().size(), width));
      }
      rows.add(binder.bindAll(row.values()));
    }
    int source = context.newSource();
    List<Selected> columns = unify(rows, source, column -> "column" + (column + 1));
    return numbered(new Values(source, rows), columns);
  }

  private BoundQuery combined(Query.SetOperation operation, QueryScope scope) {
    List<Query.SetTerm> nodes = new ArrayList<>(operation.rest());
    nodes.add(
        0, new Query.SetTerm(operation.first().span(), SetOperator.UNION, true, operation.first()));
    List<BoundQuery> queries =
        context.limits().alternatives(nodes, term -> bind(term.query(), scope));
    List<Selected> first = queries.get(0).columns();
    List<List<Expression>> rows = new ArrayList<>();
    for (BoundQuery query : queries) {
      Query.SetTerm node = nodes.get(rows.size());
      if (query.columns().size() != first.size()) {
        throw node.locate(
            INVALID_QUERY.error(
                "The sides of %s have %d and %d columns. Give both the same number.",
                node.operator(), first.size(), query.columns().size()));
      }
      rows.add(new ArrayList<>(query.expressions()));
    }
    int source = context.newSource();
    List<Selected> columns = unify(rows, source, column -> first.get(column).name());
    List<SetOperation.Term> terms = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      terms.add(
          new SetOperation.Term(
              nodes.get(i).operator(),
              nodes.get(i).all(),
              queries.get(i).limitedRows(),
              rows.get(i)));
    }
    SetOperation node =
        new SetOperation(
            source, terms, columns.stream().map(column -> (Variable) column.expression()).toList());
    return terms.stream().allMatch(SetOperation.Term::appends)
        ? numbered(node, columns)
        : new BoundQuery(node, columns, List.of(), false, Limit.ALL, 0);
  }

  /** Rows in the order of the number that follows their columns. */
  private static BoundQuery numbered(PlanNode.Source rows, List<Selected> columns) {
    return new BoundQuery(
        rows,
        columns,
        SortKey.ascending(List.of(Variables.slot(rows.source(), columns.size(), Type.BIGINT))),
        false,
        Limit.ALL,
        0);
  }

  /** Converts the values of each column to one type, in place, and returns the source's columns. */
  private static List<Selected> unify(
      List<List<Expression>> rows, int source, IntFunction<String> names) {
    List<Selected> columns = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int position = i;
      try {
        List<Expression> values =
            Conversions.unified(rows.stream().map(row -> row.get(position)).toList());
        for (int row = 0; row < rows.size(); row++) {
          if (Conversions.is(rows.get(row).get(i), Type.Kind.JSON)
              && !Conversions.is(values.get(row), Type.Kind.JSON)) {
            throw INVALID_QUERY.error(
                "JSON and %s do not go together. CAST one of them, or use TO_JSON.",
                values.get(row).type());
          }
          rows.get(row).set(i, values.get(row));
        }
        columns.add(
            new Selected(
                names.apply(i), Variables.slot(source, i, Conversions.commonType(values))));
      } catch (HaliteException mismatch) {
        throw mismatch.about("Column " + names.apply(i));
      }
    }
    return columns;
  }
}
