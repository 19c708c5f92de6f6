package dev.halite.sql.tree;

import org.jspecify.annotations.Nullable;

/** The root of a syntax tree. */
public sealed interface Statement extends SyntaxNode
    permits QueryStatement, WriteStatement, DefinitionStatement, InspectionStatement {
  /** The table that the statement names, if it names one. */
  default @Nullable QualifiedName table() {
    return null;
  }
}
