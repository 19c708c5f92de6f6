package dev.halite.sql.tree;

/** A query, perhaps after EXPLAIN or EXPLAIN ANALYZE. Its tables are found while it is bound. */
public record QueryStatement(Span span, boolean explain, boolean analyze, Query query)
    implements Statement {}
