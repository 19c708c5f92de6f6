package dev.halite.sql.tree;

import org.jspecify.annotations.Nullable;

/** {@code [database.]table}. */
public record QualifiedName(Span span, @Nullable Identifier database, Identifier name)
    implements SyntaxNode {}
