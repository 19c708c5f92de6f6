package dev.halite.sql.tree;

import dev.halite.sql.tree.TableElement.ColumnDefinition;
import dev.halite.sql.tree.TableElement.FamilyDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The change that an ALTER TABLE makes. */
public sealed interface Alteration extends SyntaxNode {
  record AddColumn(Span span, ColumnDefinition column, boolean ifNotExists) implements Alteration {}

  record AddFamily(Span span, FamilyDefinition family) implements Alteration {}

  record DropColumn(Span span, Identifier name, boolean ifExists) implements Alteration {}

  record DropFamily(Span span, Identifier name, boolean ifExists) implements Alteration {}

  /** {@code RENAME TO name}. */
  record RenameTable(Span span, Identifier to) implements Alteration {}

  record RenameColumn(Span span, Identifier from, Identifier to) implements Alteration {}

  record RetypeColumn(Span span, Identifier name, DataType type, @Nullable ExpressionNode using)
      implements Alteration {}

  record SetPartitions(Span span, IndexClause.PartitionCount count) implements Alteration {}

  record SetPrimaryKey(Span span, List<KeyPart> parts) implements Alteration {}

  record AlterFamily(Span span, Identifier name, OptionList options) implements Alteration {}

  record SetOptions(Span span, OptionList options) implements Alteration {}
}
