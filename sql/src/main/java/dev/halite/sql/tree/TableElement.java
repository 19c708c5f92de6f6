package dev.halite.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An item in the parentheses of CREATE TABLE. */
public sealed interface TableElement extends SyntaxNode {
  /** {@code PRIMARY KEY (parts)}. */
  record PrimaryKey(Span span, List<KeyPart> parts) implements TableElement {}

  /** {@code FAMILY name}. If the name is a type, this is a column named {@code keyword}. */
  record FamilyDefinition(Span span, String keyword, Identifier name, @Nullable OptionList options)
      implements TableElement {}

  record ColumnDefinition(
      Span span, Identifier name, DataType type, List<ColumnConstraint> constraints)
      implements TableElement {}

  /** A constraint after a column's type. Only a primary key can be descending. */
  record ColumnConstraint(Span span, Kind kind, boolean descending) implements SyntaxNode {
    /** The constraint's keywords. */
    public enum Kind {
      NULL,
      NOT_NULL,
      PRIMARY_KEY,
      INFERRED
    }
  }
}
