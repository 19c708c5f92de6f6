package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.sql.grammar.SqlParser.AssignmentContext;
import dev.halite.sql.grammar.SqlParser.DeleteContext;
import dev.halite.sql.grammar.SqlParser.ExpressionContext;
import dev.halite.sql.grammar.SqlParser.OnConflictContext;
import dev.halite.sql.grammar.SqlParser.TableNameContext;
import dev.halite.sql.grammar.SqlParser.UpdateContext;
import dev.halite.sql.grammar.SqlParser.UpsertContext;
import dev.halite.sql.grammar.SqlParser.UsingTimestampContext;
import dev.halite.sql.grammar.SqlParser.WriteContext;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.QualifiedName;
import dev.halite.sql.tree.Span;
import dev.halite.sql.tree.WriteStatement;
import dev.halite.sql.tree.WriteStatement.Delete;
import dev.halite.sql.tree.WriteStatement.Insert;
import dev.halite.sql.tree.WriteStatement.OnConflict;
import dev.halite.sql.tree.WriteStatement.SetClause;
import dev.halite.sql.tree.WriteStatement.Update;

/** Builds INSERT, UPSERT, UPDATE and DELETE. */
final class WriteTreeBuilder {
  private final LeafBuilder leaves;
  private final QueryTreeBuilder queries;
  private final ExpressionTreeBuilder expressions;

  WriteTreeBuilder(LeafBuilder leaves) {
    this.leaves = leaves;
    this.queries = new QueryTreeBuilder(leaves);
    this.expressions = queries.expressions();
  }

  WriteStatement write(WriteContext node) {
    Span span = leaves.span(node);
    QualifiedName table = leaves.table(node.getRuleContext(TableNameContext.class, 0));
    UsingTimestampContext using = node.getRuleContext(UsingTimestampContext.class, 0);
    ExpressionNode timestamp = using == null ? null : expressions.value(using.value());
    if (node instanceof UpsertContext insert) {
      return new Insert(
          span,
          insert.UPSERT() != null,
          table,
          leaves.optionalName(insert.alias),
          optional(insert.fields(), leaves::fields),
          queries.query(insert.query()),
          insert.ifNotExists() != null,
          optional(insert.onConflict(), this::onConflict),
          timestamp);
    }
    ExpressionNode where =
        expressions.optionalExpression(node.getRuleContext(ExpressionContext.class, 0));
    return node instanceof UpdateContext update
        ? new Update(
            span,
            table,
            leaves.optionalName(update.alias),
            each(update.assignment(), this::assignment),
            where,
            timestamp)
        : new Delete(
            span,
            table,
            leaves.optionalName(((DeleteContext) node).alias),
            each(((DeleteContext) node).field(), leaves::field),
            where,
            timestamp);
  }

  private OnConflict onConflict(OnConflictContext node) {
    return new OnConflict(
        leaves.span(node),
        optional(node.fields(), leaves::fields),
        each(node.assignment(), this::assignment),
        expressions.optionalExpression(node.expression()));
  }

  private SetClause assignment(AssignmentContext node) {
    return new SetClause(
        leaves.span(node), leaves.field(node.field()), expressions.expression(node.expression()));
  }
}
