package dev.halite.sql.tree;

import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.KeyPart.FieldPart;
import java.util.List;

/** A clause after the columns of CREATE INDEX. The tree omits a clause that repeats another. */
public sealed interface IndexClause extends SyntaxNode {
  /** {@code INCLUDE (fields)}. */
  record Include(Span span, FieldList fields) implements IndexClause {}

  /** {@code PARTITION BY hash(keys)}. */
  record PartitionByHash(Span span, List<FieldPart> keys) implements IndexClause {}

  /** {@code PARTITION BY RANGE time(field)}. */
  record PartitionByTime(Span span, FieldName field) implements IndexClause {}

  /** {@code PARTITIONS count}, which CREATE TABLE also takes. */
  record PartitionCount(Span span, Constant count) implements IndexClause {}

  record Async(Span span) implements IndexClause {}

  /** {@code WITH (options)}. */
  record With(Span span, OptionList options) implements IndexClause {}
}
