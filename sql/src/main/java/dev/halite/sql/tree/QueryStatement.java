package dev.halite.sql.tree;

import org.jspecify.annotations.Nullable;

/** A SELECT, perhaps after EXPLAIN or EXPLAIN ANALYZE. */
public record QueryStatement(Span span, boolean explain, boolean analyze, SelectQuery select)
    implements Statement {
  @Override
  public @Nullable QualifiedName table() {
    TableReference from = select.from();
    return from == null ? null : from.name();
  }
}
