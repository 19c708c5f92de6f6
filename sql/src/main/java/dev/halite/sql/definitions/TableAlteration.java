package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.Type;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.tree.Alteration;
import dev.halite.sql.tree.Alteration.AddColumn;
import dev.halite.sql.tree.Alteration.AddFamily;
import dev.halite.sql.tree.Alteration.AlterFamily;
import dev.halite.sql.tree.Alteration.DropColumn;
import dev.halite.sql.tree.Alteration.DropFamily;
import dev.halite.sql.tree.Alteration.RenameColumn;
import dev.halite.sql.tree.Alteration.RetypeColumn;
import dev.halite.sql.tree.Alteration.SetOptions;
import dev.halite.sql.tree.TableElement.ColumnConstraint;
import dev.halite.sql.tree.TableElement.ColumnDefinition;
import java.util.function.Predicate;

/**
 * The forms of ALTER TABLE that rewrite no stored row, for which {@link LayoutPlanner} needs no
 * copy.
 */
final class TableAlteration {

  private final SourceStatements sources;
  private final Catalog catalog;
  private final Table table;

  TableAlteration(SourceStatements sources, Catalog catalog, Table table) {
    this.sources = sources;
    this.catalog = catalog;
    this.table = table;
  }

  Table apply(Alteration alteration) {
    if (table.options().documents() != null) {
      throw DefinitionChecks.at(
          alteration,
          "Table %s is a document database, whose columns and options are fixed. CREATE SOURCE and"
              + " CREATE INDEX work on it.",
          table.name());
    }
    Table altered = alteration.within(() -> altered(alteration));
    // The old copy of a replaced index may hold a column that has gone or changed.
    return altered.withIndexes(
        altered.indexes().stream()
            .map(
                index ->
                    index.withCopiesRebuilt(copy -> !keepsTypes(copy, altered), catalog::newId))
            .toList());
  }

  private boolean keepsTypes(Index index, Table altered) {
    return index.layout().fields().stream()
        .allMatch(field -> altered.has(field) && altered.typeOf(field).equals(table.typeOf(field)));
  }

  private Table altered(Alteration alteration) {
    if (alteration instanceof AddColumn add) {
      return addColumn(add);
    } else if (alteration instanceof AddFamily add) {
      return FieldDefinitions.withFamily(table, add.family());
    } else if (alteration instanceof DropColumn drop) {
      return dropColumn(drop);
    } else if (alteration instanceof DropFamily drop) {
      return dropFamily(drop);
    } else if (alteration instanceof RenameColumn rename) {
      return renameColumn(rename);
    } else if (alteration instanceof Alteration.RenameTable rename) {
      return renameTable(rename);
    } else if (alteration instanceof RetypeColumn retype) {
      return retypeColumn(retype);
    } else if (alteration instanceof Alteration.SetPartitions
        || alteration instanceof Alteration.SetPrimaryKey) {
      return table;
    } else if (alteration instanceof AlterFamily alter) {
      Family old = TableFields.family(table, alter.name().value());
      Family changed = FieldDefinitions.altered(old, alter.options());
      return table.withFields(table.columns(), ListEdits.replacing(table.families(), old, changed));
    }
    Options options = new Options(((SetOptions) alteration).options(), TableOptionsReader.NAMES);
    return sources.applyShorthand(catalog, TableOptionsReader.apply(table, options), options);
  }

  private Table addColumn(AddColumn add) {
    ColumnDefinition column = add.column();
    for (ColumnConstraint constraint : column.constraints()) {
      if (constraint.kind() != ColumnConstraint.Kind.NULL
          && constraint.kind() != ColumnConstraint.Kind.INFERRED) {
        throw DefinitionChecks.at(
            constraint,
            "A new column is NULL in the rows that exist. Remove %s.",
            constraint.text());
      }
    }
    return add.ifNotExists() && table.findColumn(column.name().value()).isPresent()
        ? table
        : FieldDefinitions.withColumn(table, column);
  }

  private Table dropColumn(DropColumn drop) {
    String name = drop.name().value();
    if (table.findFamily(name).isPresent()) {
      throw DefinitionChecks.at(
          drop, "%s is a family. Write DROP FAMILY %s.", name, Names.quoted(name));
    } else if (drop.ifExists() && table.findColumn(name).isEmpty()) {
      return table;
    }
    Column column = TableFields.column(table, name);
    requireUnused(column.name(), column.field()::equals);
    if (column.field().equals(table.options().ttlColumn())) {
      throw DefinitionChecks.at(
          drop,
          "%s is the TTL_COLUMN of %s. First SET (TTL = 'none', TTL_COLUMN = 'none').",
          column.name(),
          table.name());
    } else if (column.field().equals(table.options().versionColumn())) {
      throw DefinitionChecks.at(
          drop,
          "%s is the VERSION_COLUMN of %s, so it stays. Create another table without it.",
          column.name(),
          table.name());
    }
    if (table.visibleColumns().size() == 1) {
      throw DefinitionChecks.at(
          drop,
          "%s is the only column of %s. Add another first, or DROP TABLE.",
          column.name(),
          table.name());
    }
    return table.withFields(ListEdits.minus(table.columns(), column), table.families());
  }

  private Table dropFamily(DropFamily drop) {
    String name = drop.name().value();
    if (drop.ifExists() && table.findFamily(name).isEmpty()) {
      return table;
    }
    Family family = TableFields.family(table, name);
    requireUnused(
        family.name(),
        field -> field instanceof Field.Qualified cell && cell.familyId() == family.id());
    return table.withFields(table.columns(), ListEdits.minus(table.families(), family));
  }

  /**
   * The source that has the table's name is renamed too, so that the table's options still reach
   * it.
   */
  private Table renameTable(Alteration.RenameTable rename) {
    String name = DefinitionChecks.newName(rename.to());
    catalog.requireNoView(table.database(), name);
    if (catalog
        .findTable(table.database(), name)
        .filter(other -> other.id() != table.id())
        .isPresent()) {
      throw SqlState.DUPLICATE_TABLE.error(
          "Database %s already has a table %s. Choose another name, or rename that table first.",
          table.database(), name);
    }
    boolean sourceNameIsFree =
        name.equalsIgnoreCase(table.name()) || table.findSource(name).isEmpty();
    return table
        .withIdentity(table.id(), table.database(), name)
        .withSources(
            table.sources().stream()
                .map(
                    source ->
                        sourceNameIsFree && source.name().equalsIgnoreCase(table.name())
                            ? source.renamed(name)
                            : source)
                .toList());
  }

  private Table renameColumn(RenameColumn rename) {
    Column old = TableFields.column(table, rename.from().value());
    if (old.hidden()) {
      throw DefinitionChecks.at(
          rename,
          "%s is the hidden id of the rows of %s, and keeps its name. Select it under an alias.",
          old.name(),
          table.name());
    }
    String name = DefinitionChecks.newName(rename.to());
    if (!name.equalsIgnoreCase(old.name())) {
      FieldDefinitions.requireFree(table, name);
    }
    return replacing(old, old.renamed(name));
  }

  private Table retypeColumn(RetypeColumn retype) {
    Column old = TableFields.column(table, retype.name().value());
    Type type = TypeNames.of(retype.type(), ErrorCode.INVALID_DEFINITION);
    return replacing(old, old.retyped(type, false));
  }

  private void requireUnused(String name, Predicate<Field> concerned) {
    if (table.key().fields().stream().anyMatch(concerned)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s is part of the primary key of %s, so it cannot be dropped. First SET PRIMARY KEY"
              + " without it.",
          name, table.name());
    }
    for (Index index : table.withoutReplacedIndexes().storedIndexes()) {
      if (index.layout().fields().stream().anyMatch(concerned)) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "%s is in index %s, so it cannot be dropped. First DROP INDEX %s ON %s.",
            name, index.name(), Names.quoted(index.name()), Names.quoted(table.name()));
      }
    }
  }

  private Table replacing(Column old, Column replacement) {
    return table.withFields(
        ListEdits.replacing(table.columns(), old, replacement), table.families());
  }
}
