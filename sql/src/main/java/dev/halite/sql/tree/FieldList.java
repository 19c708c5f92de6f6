package dev.halite.sql.tree;

import java.util.List;

/** Fields in parentheses. */
public record FieldList(Span span, List<FieldName> names) implements SyntaxNode {}
