package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.sql.grammar.SqlParser.AllColumnsContext;
import dev.halite.sql.grammar.SqlParser.AsOfContext;
import dev.halite.sql.grammar.SqlParser.ForceIndexContext;
import dev.halite.sql.grammar.SqlParser.OneColumnContext;
import dev.halite.sql.grammar.SqlParser.QueryContext;
import dev.halite.sql.grammar.SqlParser.RelationContext;
import dev.halite.sql.grammar.SqlParser.SelectContext;
import dev.halite.sql.grammar.SqlParser.SelectItemContext;
import dev.halite.sql.grammar.SqlParser.SortItemContext;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.AllColumns;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import dev.halite.sql.tree.SelectQuery.SortItem;
import dev.halite.sql.tree.TableReference;
import dev.halite.sql.tree.TableReference.AsOf;
import dev.halite.sql.tree.TableReference.ForceIndex;

/** Builds SELECT. */
final class QueryTreeBuilder {
  private final LeafBuilder leaves;
  private final ExpressionTreeBuilder expressions;

  QueryTreeBuilder(LeafBuilder leaves) {
    this.leaves = leaves;
    this.expressions = new ExpressionTreeBuilder(leaves);
  }

  QueryStatement query(QueryContext node) {
    return new QueryStatement(
        leaves.span(node), node.EXPLAIN() != null, node.ANALYZE() != null, select(node.select()));
  }

  SelectQuery select(SelectContext node) {
    return new SelectQuery(
        leaves.span(node),
        node.DISTINCT() != null,
        each(node.selectItem(), this::item),
        optional(node.relation(), this::relation),
        expressions.optionalExpression(node.where),
        each(node.groupBy, expressions::expression),
        expressions.optionalExpression(node.having),
        each(node.sortItem(), this::sortItem),
        optional(node.limit, leaves::atom),
        optional(node.offset, leaves::atom));
  }

  private SelectQuery.Item item(SelectItemContext node) {
    return node instanceof OneColumnContext column
        ? new SingleColumn(
            leaves.span(node),
            expressions.expression(column.expression()),
            leaves.optionalName(column.alias))
        : new AllColumns(leaves.span(node), leaves.optionalName(((AllColumnsContext) node).name()));
  }

  private TableReference relation(RelationContext node) {
    return new TableReference(
        leaves.span(node),
        leaves.table(node.tableName()),
        node.CELLS() != null,
        leaves.optionalName(node.alias),
        each(
            node.getRuleContexts(ForceIndexContext.class),
            hint -> new ForceIndex(leaves.span(hint), leaves.optionalName(hint.name()))),
        each(
            node.getRuleContexts(AsOfContext.class),
            hint -> new AsOf(leaves.span(hint), expressions.sum(hint.sum()))));
  }

  private SortItem sortItem(SortItemContext node) {
    boolean descending = node.DESC() != null;
    boolean nullsFirst = node.NULLS() == null ? !descending : node.FIRST() != null;
    return new SortItem(
        leaves.span(node), expressions.expression(node.expression()), descending, nullsFirst);
  }
}
