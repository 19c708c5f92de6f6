package dev.halite.sql.definitions;

import com.google.common.collect.Iterables;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.tree.DefinitionStatement.CreateTable;
import dev.halite.sql.tree.TableElement;
import dev.halite.sql.tree.TableElement.ColumnConstraint;
import dev.halite.sql.tree.TableElement.ColumnDefinition;
import dev.halite.sql.tree.TableElement.FamilyDefinition;
import dev.halite.sql.tree.TableElement.PrimaryKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** CREATE TABLE. */
final class TableCreation {
  private static final int DEFAULT_PARTITIONS = 8;
  private static final KeyLayout NO_KEY_YET = new KeyLayout(null, List.of());

  private final CatalogEditor editor;
  private final SourceStatements sources;
  private final CreateTable create;

  TableCreation(CatalogEditor editor, SourceStatements sources, CreateTable create) {
    this.editor = editor;
    this.sources = sources;
    this.create = create;
  }

  Optional<CatalogChange> decide(Catalog catalog) {
    String database = catalog.database(editor.nameOf(create.table()).database());
    String name = DefinitionChecks.newName(create.table().name());
    if (catalog.findTable(database, name).isPresent()) {
      if (create.ifNotExists()) {
        return Optional.empty();
      }
      throw ErrorCode.ALREADY_EXISTS.error(
          "Database %s already has a table %s. Choose another name, or add IF NOT EXISTS.",
          database, name);
    }
    Options options = new Options(create.options(), TableOptionsReader.NAMES);
    int partitions =
        create.partitions() == null
            ? DEFAULT_PARTITIONS
            : DefinitionChecks.partitions(create.partitions());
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
    for (TableElement element : create.elements()) {
      if (element instanceof ColumnDefinition column) {
        table = FieldDefinitions.withColumn(table, column);
      } else if (element instanceof FamilyDefinition family) {
        table = FieldDefinitions.withFamily(table, family);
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
    for (TableElement element : create.elements()) {
      if (element instanceof PrimaryKey key) {
        keys.add(KeyLayouts.read(table, key.parts()));
      }
    }
    for (ColumnDefinition column : columns()) {
      for (ColumnConstraint constraint : column.constraints()) {
        if (constraint.kind() == ColumnConstraint.Kind.PRIMARY_KEY) {
          Field field = TableFields.column(table, column.name().value()).field();
          keys.add(
              new KeyLayout(null, List.of(new KeyLayout.Part(field, constraint.descending()))));
        }
      }
    }
    if (keys.isEmpty()) {
      throw DefinitionChecks.at(
          create.table(),
          "Table %s needs a primary key. Add one to its columns, as in PRIMARY KEY (%s).",
          table.name(),
          Names.quoted(table.columns().get(0).name()));
    } else if (keys.size() > 1) {
      List<KeyLayout.Part> parts =
          keys.stream().flatMap(key -> key.parts().stream()).distinct().toList();
      throw DefinitionChecks.at(
          create.table(),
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
            create.table(),
            "%s cannot be part of a primary key, which takes declared columns of any type but"
                + " JSON.",
            table.nameOf(field));
      }
    }
    for (ColumnDefinition definition : columns()) {
      Column column = TableFields.column(table, definition.name().value());
      boolean inKey = table.key().positionOf(column.field()) >= 0;
      for (ColumnConstraint constraint : definition.constraints()) {
        if (constraint.kind()
            == (inKey ? ColumnConstraint.Kind.NULL : ColumnConstraint.Kind.NOT_NULL)) {
          throw DefinitionChecks.at(
              constraint,
              "Key columns are never NULL, and every other column can be. Remove %s from %s.",
              constraint.text(),
              column.name());
        }
      }
    }
  }

  private Iterable<ColumnDefinition> columns() {
    return Iterables.filter(create.elements(), ColumnDefinition.class);
  }
}
