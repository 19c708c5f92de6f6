package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.AsOfContext;
import dev.halite.sql.grammar.SqlParser.DerivedTableContext;
import dev.halite.sql.grammar.SqlParser.ForceIndexContext;
import dev.halite.sql.grammar.SqlParser.FunctionTableContext;
import dev.halite.sql.grammar.SqlParser.JoinContext;
import dev.halite.sql.grammar.SqlParser.JoinTypeContext;
import dev.halite.sql.grammar.SqlParser.JoinedTableContext;
import dev.halite.sql.grammar.SqlParser.NestedJoinContext;
import dev.halite.sql.grammar.SqlParser.QueryContext;
import dev.halite.sql.grammar.SqlParser.RelationContext;
import dev.halite.sql.grammar.SqlParser.StoredTableContext;
import dev.halite.sql.grammar.SqlParser.TableAliasContext;
import dev.halite.sql.tree.Alias;
import dev.halite.sql.tree.FromItem;
import dev.halite.sql.tree.FromItem.Derived;
import dev.halite.sql.tree.FromItem.FunctionTable;
import dev.halite.sql.tree.FromItem.JoinClause;
import dev.halite.sql.tree.FromItem.JoinType;
import dev.halite.sql.tree.FromItem.Joined;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.Span;
import dev.halite.sql.tree.TableReference;
import dev.halite.sql.tree.TableReference.AsOf;
import dev.halite.sql.tree.TableReference.ForceIndex;
import java.util.function.Function;

/** Builds the items of FROM. */
record FromTreeBuilder(
    LeafBuilder leaves, ExpressionTreeBuilder expressions, Function<QueryContext, Query> queries) {
  FromItem joined(JoinedTableContext node) {
    FromItem first = relation(node.relation());
    return node.getChildCount() == 1
        ? first
        : new Joined(leaves.span(node), first, each(node.join(), this::join));
  }

  private JoinClause join(JoinContext node) {
    JoinTypeContext type = node.joinType();
    return new JoinClause(
        leaves.span(node),
        type == null
            ? JoinType.INNER
            : JoinType.valueOf(SqlLexer.VOCABULARY.getSymbolicName(type.getStart().getType())),
        relation(node.relation()),
        node.NATURAL() != null,
        expressions.optionalExpression(node.expression()),
        leaves.names(node.names()));
  }

  private FromItem relation(RelationContext node) {
    Span span = leaves.span(node);
    Alias alias =
        optional(
            node.getRuleContext(TableAliasContext.class, 0),
            named -> leaves.alias(named.name(), named.names()));
    if (node instanceof StoredTableContext table) {
      return new TableReference(
          span,
          leaves.table(table.tableName()),
          table.CELLS() != null,
          alias,
          each(
              node.getRuleContexts(ForceIndexContext.class),
              hint -> new ForceIndex(leaves.span(hint), leaves.optionalName(hint.name()))),
          each(
              node.getRuleContexts(AsOfContext.class),
              hint -> new AsOf(leaves.span(hint), expressions.sum(hint.sum()))));
    } else if (node instanceof DerivedTableContext derived) {
      return new Derived(span, derived.LATERAL() != null, queries.apply(derived.query()), alias);
    } else if (node instanceof FunctionTableContext call) {
      return new FunctionTable(
          span,
          call.IDENTIFIER().getText(),
          each(call.expression(), expressions::expression),
          call.ORDINALITY() != null,
          alias);
    }
    FromItem inner = joined(((NestedJoinContext) node).joinedTable());
    return alias == null ? inner : new Derived(span, false, SelectQuery.allOf(inner), alias);
  }
}
