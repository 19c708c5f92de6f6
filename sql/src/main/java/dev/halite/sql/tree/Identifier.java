package dev.halite.sql.tree;

/** A name. The value has no quotes. */
public record Identifier(Span span, String value) implements SyntaxNode {}
