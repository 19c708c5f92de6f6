package dev.halite.sql.tree;

import dev.halite.config.indexes.Index;
import dev.halite.sql.tree.IndexClause.PartitionCount;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER or DROP. */
public sealed interface DefinitionStatement extends Statement {
  record CreateDatabase(
      Span span, Identifier name, boolean ifNotExists, @Nullable OptionList options)
      implements DefinitionStatement {}

  record AlterDatabase(Span span, Identifier name, OptionList options)
      implements DefinitionStatement {}

  record DropDatabase(Span span, Identifier name, boolean ifExists)
      implements DefinitionStatement {}

  /** CREATE TABLE. The list is open if it is missing or ends in {@code *}. */
  record CreateTable(
      Span span,
      QualifiedName table,
      boolean ifNotExists,
      List<TableElement> elements,
      boolean openList,
      @Nullable PartitionCount partitions,
      @Nullable OptionList options)
      implements DefinitionStatement {
    /** The statement that infers a whole table, with every part of it at one position. */
    public static CreateTable inferring(Span span, String name, List<OptionList.Option> options) {
      return new CreateTable(
          span,
          new QualifiedName(span, null, new Identifier(span, name)),
          /* ifNotExists= */ false,
          List.of(),
          /* openList= */ true,
          null,
          new OptionList(span, options));
    }
  }

  /** ALTER TABLE, except RESUME and CANCEL. */
  record AlterTable(Span span, QualifiedName table, Alteration alteration, boolean async)
      implements DefinitionStatement {}

  /** ALTER TABLE ... CANCEL. */
  record CancelAlteration(Span span, QualifiedName table) implements DefinitionStatement {}

  /** ALTER TABLE ... RESUME. */
  record ResumeTable(Span span, QualifiedName table) implements DefinitionStatement {}

  record DropTable(Span span, QualifiedName table, boolean ifExists)
      implements DefinitionStatement {}

  /** CREATE INDEX. The list of parts is empty for {@code (*)}. */
  record CreateIndex(
      Span span,
      QualifiedName table,
      Identifier name,
      boolean ifNotExists,
      boolean orReplace,
      boolean unique,
      boolean search,
      List<KeyPart> parts,
      List<IndexClause> clauses)
      implements DefinitionStatement {}

  /** ALTER INDEX. The goal is null for REBUILD. */
  record AlterIndex(
      Span span, QualifiedName table, Identifier name, Index.@Nullable State goal, boolean async)
      implements DefinitionStatement {}

  /** ALTER INDEX ... SET. */
  record SetIndexOptions(Span span, QualifiedName table, Identifier name, OptionList options)
      implements DefinitionStatement {}

  /** ALTER INDEX ... CANCEL. */
  record CancelIndex(Span span, QualifiedName table, Identifier name)
      implements DefinitionStatement {}

  record DropIndex(Span span, QualifiedName table, Identifier name, boolean ifExists)
      implements DefinitionStatement {}

  record CreateSource(
      Span span,
      QualifiedName table,
      Identifier name,
      boolean ifNotExists,
      OptionList options,
      @Nullable SelectQuery mapping)
      implements DefinitionStatement {}

  record AlterSource(Span span, QualifiedName table, Identifier name, SourceAction action)
      implements DefinitionStatement {}

  record DropSource(Span span, QualifiedName table, Identifier name, boolean ifExists)
      implements DefinitionStatement {}

  /**
   * {@code CREATE TABLE ... AS query}.
   *
   * @param columns new names for the query's first columns
   */
  record CreateTableAs(CreateTable definition, List<Identifier> columns, Query query)
      implements DefinitionStatement {
    @Override
    public Span span() {
      return definition.span();
    }

    @Override
    public QualifiedName table() {
      return definition.table();
    }
  }

  record CreateView(
      Span span,
      QualifiedName table,
      boolean orReplace,
      boolean ifNotExists,
      List<Identifier> columns,
      Query query,
      String queryText)
      implements DefinitionStatement {}

  record DropView(Span span, QualifiedName table, boolean ifExists)
      implements DefinitionStatement {}
}
