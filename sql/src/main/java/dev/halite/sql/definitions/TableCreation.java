package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.sql.grammar.SqlParser.ColumnConstraintContext;
import dev.halite.sql.grammar.SqlParser.ColumnDefinitionContext;
import dev.halite.sql.grammar.SqlParser.CreateTableContext;
import dev.halite.sql.grammar.SqlParser.TableElementContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** CREATE TABLE. */
final class TableCreation {
  private static final int DEFAULT_PARTITIONS = 8;
  private static final KeyLayout NO_KEY_YET = new KeyLayout(null, List.of());

  private final CatalogEditor editor;
  private final SourceStatements sources;
  private final CreateTableContext create;

  TableCreation(CatalogEditor editor, SourceStatements sources, CreateTableContext create) {
    this.editor = editor;
    this.sources = sources;
    this.create = create;
  }

  Optional<CatalogChange> decide(Catalog catalog) {
    String database = catalog.database(editor.nameOf(create.tableName()).database());
    String name = DefinitionChecks.newName(create.tableName().table);
    if (catalog.findTable(database, name).isPresent()) {
      if (create.ifNotExists() != null) {
        return Optional.empty();
      }
      throw ErrorCode.ALREADY_EXISTS.error(
          "Database %s already has a table %s. Choose another name, or add IF NOT EXISTS.",
          database, name);
    }
    Options options = new Options(create.optionList(), TableOptionsReader.NAMES);
    int partitions =
        create.partitionCount() == null
            ? DEFAULT_PARTITIONS
            : DefinitionChecks.partitions(create.partitionCount());
    Table draft =
        withFields(
            Table.of(catalog.newId(), database, name, List.of(), NO_KEY_YET, partitions), options);
    Table table =
        Table.of(draft.id(), database, name, draft.columns(), primaryKey(draft), partitions)
            .withFields(draft.columns(), draft.families());
    checkConstraints(table);
    return editor.put(
        table.options(),
        sources.applyShorthand(catalog, TableOptionsReader.apply(table, options), options));
  }

  private Table withFields(Table empty, Options options) {
    Table table = empty;
    for (TableElementContext element : create.tableElement()) {
      if (element.columnDefinition() != null) {
        table = FieldDefinitions.withColumn(table, element.columnDefinition());
      } else if (element.familyDefinition() != null) {
        table = FieldDefinitions.withFamily(table, element.familyDefinition());
      }
    }
    if (table.columns().isEmpty()) {
      for (Map.Entry<String, Type> column : sources.inferColumns(table, options).entrySet()) {
        if (table.findFamily(column.getKey()).isEmpty()) {
          table = FieldDefinitions.withColumn(table, column.getKey(), column.getValue());
        }
      }
    }
    return table;
  }

  private KeyLayout primaryKey(Table table) {
    List<KeyLayout> keys = new ArrayList<>();
    for (TableElementContext element : create.tableElement()) {
      if (element.PRIMARY() != null) {
        keys.add(KeyLayouts.read(table, element.keyPart()));
      }
    }
    for (ColumnConstraintContext constraint : constraints()) {
      if (constraint.PRIMARY() != null) {
        KeyLayout.Part part =
            new KeyLayout.Part(columnOf(table, constraint).field(), constraint.DESC() != null);
        keys.add(new KeyLayout(null, List.of(part)));
      }
    }
    if (keys.isEmpty()) {
      throw DefinitionChecks.at(
          create.tableName(),
          "Table %s needs a primary key. Add one to its columns, as in PRIMARY KEY (%s).",
          table.name(),
          Names.quoted(table.columns().get(0).name()));
    } else if (keys.size() > 1) {
      List<KeyLayout.Part> parts =
          keys.stream().flatMap(key -> key.parts().stream()).distinct().toList();
      throw DefinitionChecks.at(
          create.tableName(),
          "Table %s has %d primary keys. Write one: PRIMARY KEY %s.",
          table.name(),
          keys.size(),
          DefinitionText.key(table, new KeyLayout(keys.get(0).hash(), parts)));
    }
    return keys.get(0);
  }

  private void checkConstraints(Table table) {
    for (Field field : table.key().fields()) {
      if (!(field instanceof Field.Declared) || table.typeOf(field).equals(Type.JSON)) {
        throw DefinitionChecks.at(
            create.tableName(),
            "%s cannot be part of a primary key, which takes declared columns of any type but"
                + " JSON.",
            table.nameOf(field));
      }
    }
    for (ColumnConstraintContext constraint : constraints()) {
      Column column = columnOf(table, constraint);
      boolean inKey = table.key().positionOf(column.field()) >= 0;
      if (constraint.NULL() != null && inKey != (constraint.NOT() != null)) {
        throw DefinitionChecks.at(
            constraint,
            "Key columns are never NULL, and every other column can be. Remove %s from %s.",
            Positions.textOf(constraint),
            column.name());
      }
    }
  }

  private List<ColumnConstraintContext> constraints() {
    return create.tableElement().stream()
        .flatMap(element -> Stream.ofNullable(element.columnDefinition()))
        .flatMap(column -> column.columnConstraint().stream())
        .toList();
  }

  private static Column columnOf(Table table, ColumnConstraintContext constraint) {
    return TableFields.column(
        table, Names.of(((ColumnDefinitionContext) constraint.getParent()).name()));
  }
}
