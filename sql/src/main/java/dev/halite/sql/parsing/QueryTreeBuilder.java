package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.AllColumnsContext;
import dev.halite.sql.grammar.SqlParser.CommonTableContext;
import dev.halite.sql.grammar.SqlParser.LimitClauseContext;
import dev.halite.sql.grammar.SqlParser.OneColumnContext;
import dev.halite.sql.grammar.SqlParser.QueryContext;
import dev.halite.sql.grammar.SqlParser.QueryPrimaryContext;
import dev.halite.sql.grammar.SqlParser.ReadContext;
import dev.halite.sql.grammar.SqlParser.RowContext;
import dev.halite.sql.grammar.SqlParser.RowRangeContext;
import dev.halite.sql.grammar.SqlParser.SelectContext;
import dev.halite.sql.grammar.SqlParser.SelectItemContext;
import dev.halite.sql.grammar.SqlParser.SetTermContext;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.FromItem;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.Query.CommonTable;
import dev.halite.sql.tree.Query.SetOperation;
import dev.halite.sql.tree.Query.SetOperator;
import dev.halite.sql.tree.Query.SetTerm;
import dev.halite.sql.tree.Query.ValuesList;
import dev.halite.sql.tree.Query.ValuesRow;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.AllColumns;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import dev.halite.sql.tree.SelectQuery.SortItem;
import dev.halite.sql.tree.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds queries. */
final class QueryTreeBuilder {
  private final LeafBuilder leaves;
  private final ExpressionTreeBuilder expressions;
  private final WindowTreeBuilder windows;
  private final FromTreeBuilder from;

  QueryTreeBuilder(LeafBuilder leaves) {
    this.leaves = leaves;
    this.expressions = new ExpressionTreeBuilder(leaves, this::query);
    this.windows = new WindowTreeBuilder(leaves, expressions);
    this.from = new FromTreeBuilder(leaves, expressions, this::query);
  }

  ExpressionTreeBuilder expressions() {
    return expressions;
  }

  QueryStatement statement(ReadContext node) {
    return new QueryStatement(
        leaves.span(node), node.EXPLAIN() != null, node.ANALYZE() != null, query(node.query()));
  }

  Query query(QueryContext node) {
    if (node.RECURSIVE() != null) {
      throw SyntaxErrors.at(
          node.RECURSIVE().getSymbol(),
          ErrorCode.INVALID_QUERY.error(
              "WITH RECURSIVE is not supported. Join the table once for each level, or count with"
                  + " GENERATE_SERIES."));
    }
    Query body = ordered(setOperations(node), node);
    return node.WITH() == null
        ? body
        : new Query.With(leaves.span(node), each(node.commonTable(), this::commonTable), body);
  }

  /** The {@code AS SELECT} of a source. */
  SelectQuery mapping(QueryContext node) {
    if (query(node) instanceof SelectQuery select) {
      return select;
    }
    throw SyntaxErrors.at(
        node.getStart(),
        ErrorCode.INVALID_DEFINITION.error(
            "A mapping reads one event at a time. Write one SELECT, with a select list and"
                + " WHERE."));
  }

  private CommonTable commonTable(CommonTableContext node) {
    return new CommonTable(
        leaves.span(node), leaves.alias(node.name(), node.names()), query(node.query()));
  }

  /** INTERSECT binds more tightly than UNION and EXCEPT. */
  private Query setOperations(QueryContext node) {
    Span span = leaves.span(node);
    Query first = primary(node.queryPrimary());
    List<SetTerm> terms = each(node.setTerm(), this::setTerm);
    int end = endOfIntersections(terms, 0);
    Query head = chain(span, first, terms.subList(0, end));
    List<SetTerm> rest = new ArrayList<>();
    while (end < terms.size()) {
      SetTerm term = terms.get(end);
      int start = end + 1;
      end = endOfIntersections(terms, start);
      rest.add(
          new SetTerm(
              term.span(),
              term.operator(),
              term.all(),
              chain(term.span(), term.query(), terms.subList(start, end))));
    }
    return chain(span, head, rest);
  }

  private static int endOfIntersections(List<SetTerm> terms, int start) {
    int end = start;
    while (end < terms.size() && terms.get(end).operator() == SetOperator.INTERSECT) {
      end++;
    }
    return end;
  }

  private static Query chain(Span span, Query first, List<SetTerm> rest) {
    return rest.isEmpty() ? first : new SetOperation(span, first, List.copyOf(rest));
  }

  private SetTerm setTerm(SetTermContext node) {
    SetOperator operator =
        SetOperator.valueOf(SqlLexer.VOCABULARY.getSymbolicName(node.operator.getType()));
    return new SetTerm(
        leaves.span(node), operator, node.ALL() != null, primary(node.queryPrimary()));
  }

  private Query primary(QueryPrimaryContext node) {
    if (node.select() != null) {
      return select(node.select());
    }
    return node.query() != null
        ? query(node.query())
        : new ValuesList(leaves.span(node), each(node.row(), this::row));
  }

  private ValuesRow row(RowContext node) {
    return new ValuesRow(leaves.span(node), each(node.value(), expressions::value));
  }

  /** Applies ORDER BY, LIMIT and OFFSET. */
  private Query ordered(Query body, QueryContext node) {
    RowRangeContext range = node.rowRange();
    if (node.ORDER() == null && range == null) {
      return body;
    }
    Span span = leaves.span(node);
    SelectQuery select =
        body instanceof SelectQuery plain
                && plain.orderBy().isEmpty()
                && plain.limit() == null
                && plain.offset() == null
            ? plain
            : SelectQuery.allOf(new FromItem.Derived(span, false, body, null));
    List<SortItem> order = each(node.sortItem(), windows::sortItem);
    if (range == null) {
      return select.with(span, order, null, null);
    } else if (range.kept != null) {
      return select.with(span, order, leaves.atom(range.kept), leaves.atom(range.skipped));
    }
    return select.with(
        span,
        order,
        range.limitClause() == null ? null : limit(range.limitClause()),
        optional(range.offsetClause(), offset -> leaves.atom(offset.count())));
  }

  /** FETCH FIRST without a count means one row, and LIMIT ALL no limit. */
  private @Nullable Atom limit(LimitClauseContext node) {
    if (node.count() != null) {
      return leaves.atom(node.count());
    }
    Span place = leaves.span(node);
    return node.ALL() != null
        ? null
        : new Constant(new Span("1", 0, 1, place.line(), place.column()), Constant.Kind.INTEGER);
  }

  private SelectQuery select(SelectContext node) {
    return new SelectQuery(
        leaves.span(node),
        node.DISTINCT() != null && node.distinctOn.isEmpty(),
        each(node.distinctOn, expressions::expression),
        each(node.selectItem(), this::item),
        each(node.joinedTable(), from::joined),
        expressions.optionalExpression(node.where),
        each(node.groupBy, expressions::expression),
        expressions.optionalExpression(node.having),
        each(node.namedWindow(), windows::named),
        List.of(),
        null,
        null);
  }

  private SelectQuery.Item item(SelectItemContext node) {
    return node instanceof OneColumnContext column
        ? new SingleColumn(
            leaves.span(node),
            expressions.expression(column.expression()),
            leaves.optionalName(column.alias))
        : new AllColumns(leaves.span(node), leaves.optionalName(((AllColumnsContext) node).name()));
  }
}
