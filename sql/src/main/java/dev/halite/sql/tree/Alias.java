package dev.halite.sql.tree;

import java.util.List;

/** {@code name [(columns)]}: new names for a table and for its first columns. */
public record Alias(Identifier name, List<Identifier> columns) {}
