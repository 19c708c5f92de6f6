package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.columns.Widening;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.Type;
import dev.halite.sql.grammar.SqlParser.AddColumnContext;
import dev.halite.sql.grammar.SqlParser.AddFamilyContext;
import dev.halite.sql.grammar.SqlParser.AlterFamilyContext;
import dev.halite.sql.grammar.SqlParser.AlterationContext;
import dev.halite.sql.grammar.SqlParser.ColumnConstraintContext;
import dev.halite.sql.grammar.SqlParser.ColumnDefinitionContext;
import dev.halite.sql.grammar.SqlParser.DropColumnContext;
import dev.halite.sql.grammar.SqlParser.DropFamilyContext;
import dev.halite.sql.grammar.SqlParser.RenameColumnContext;
import dev.halite.sql.grammar.SqlParser.RetypeColumnContext;
import dev.halite.sql.grammar.SqlParser.SetOptionsContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.Positions;
import dev.halite.sql.parsing.TypeNames;
import java.util.function.Predicate;

/** ALTER TABLE. No alteration rewrites a stored row. */
final class TableAlteration {

  private final SourceStatements sources;
  private final Catalog catalog;
  private final Table table;

  TableAlteration(SourceStatements sources, Catalog catalog, Table table) {
    this.sources = sources;
    this.catalog = catalog;
    this.table = table;
  }

  Table apply(AlterationContext alteration) {
    if (table.options().documents() != null) {
      throw DefinitionChecks.at(
          alteration,
          "Table %s is a document database, whose columns and options are fixed. CREATE SOURCE and"
              + " CREATE INDEX work on it.",
          table.name());
    }
    return Positions.within(alteration, () -> altered(alteration));
  }

  private Table altered(AlterationContext alteration) {
    if (alteration instanceof AddColumnContext add) {
      return addColumn(add);
    } else if (alteration instanceof AddFamilyContext add) {
      return FieldDefinitions.withFamily(table, add.familyDefinition());
    } else if (alteration instanceof DropColumnContext drop) {
      return dropColumn(drop);
    } else if (alteration instanceof DropFamilyContext drop) {
      return dropFamily(drop);
    } else if (alteration instanceof RenameColumnContext rename) {
      return renameColumn(rename);
    } else if (alteration instanceof RetypeColumnContext retype) {
      return retypeColumn(retype);
    } else if (alteration instanceof AlterFamilyContext alter) {
      Family old = TableFields.family(table, Names.of(alter.name()));
      Family changed = FieldDefinitions.altered(old, alter.optionList());
      return table.withFields(table.columns(), ListEdits.replacing(table.families(), old, changed));
    }
    Options options =
        new Options(((SetOptionsContext) alteration).optionList(), TableOptionsReader.NAMES);
    return sources.applyShorthand(catalog, TableOptionsReader.apply(table, options), options);
  }

  private Table addColumn(AddColumnContext add) {
    ColumnDefinitionContext column = add.columnDefinition();
    for (ColumnConstraintContext constraint : column.columnConstraint()) {
      if (constraint.PRIMARY() != null || constraint.NOT() != null) {
        throw DefinitionChecks.at(
            constraint,
            "A new column is NULL in the rows that exist. Remove %s.",
            Positions.textOf(constraint));
      }
    }
    return add.ifNotExists() != null && table.findColumn(Names.of(column.name())).isPresent()
        ? table
        : FieldDefinitions.withColumn(table, column);
  }

  private Table dropColumn(DropColumnContext drop) {
    String name = Names.of(drop.name());
    if (table.findFamily(name).isPresent()) {
      throw DefinitionChecks.at(
          drop, "%s is a family. Write DROP FAMILY %s.", name, Names.quoted(name));
    } else if (drop.ifExists() != null && table.findColumn(name).isEmpty()) {
      return table;
    }
    Column column = TableFields.column(table, name);
    requireUnused(column.name(), column.field()::equals, "dropped");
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
    return table.withFields(ListEdits.minus(table.columns(), column), table.families());
  }

  private Table dropFamily(DropFamilyContext drop) {
    String name = Names.of(drop.name());
    if (drop.ifExists() != null && table.findFamily(name).isEmpty()) {
      return table;
    }
    Family family = TableFields.family(table, name);
    requireUnused(
        family.name(),
        field -> field instanceof Field.Qualified cell && cell.familyId() == family.id(),
        "dropped");
    return table.withFields(table.columns(), ListEdits.minus(table.families(), family));
  }

  private Table renameColumn(RenameColumnContext rename) {
    Column old = TableFields.column(table, Names.of(rename.from));
    String name = DefinitionChecks.newName(rename.to);
    if (!name.equalsIgnoreCase(old.name())) {
      FieldDefinitions.requireFree(table, name);
    }
    return replacing(old, old.renamed(name));
  }

  private Table retypeColumn(RetypeColumnContext retype) {
    Column old = TableFields.column(table, Names.of(retype.name()));
    Type type = TypeNames.of(retype.type(), ErrorCode.INVALID_DEFINITION);
    if (type.equals(old.type())) {
      return table;
    }
    requireUnused(old.name(), old.field()::equals, "given another type");
    if (!Widening.isLossless(old.type(), type)) {
      throw DefinitionChecks.at(
          retype.type(),
          "Column %s cannot go from %s to %s. A type only widens: an integer to a larger one or to"
              + " a DECIMAL, FLOAT to DOUBLE, DECIMAL or CHAR to a longer one, and any of them to"
              + " VARCHAR or JSON. Add a new column, and fill it with UPDATE.",
          old.name(),
          old.type(),
          type);
    } else if (table.options().goesBy(old.field())
        && type.kind() != old.type().kind()
        && !(type.isNumeric() && old.type().isNumeric())) {
      throw DefinitionChecks.at(
          retype.type(),
          "%s is the TTL_COLUMN or the VERSION_COLUMN of %s, and as %s it would have another order."
              + " Add a new column, and fill it with UPDATE.",
          old.name(),
          table.name(),
          type);
    }
    return replacing(old, old.retyped(type, false));
  }

  private void requireUnused(String name, Predicate<Field> concerned, String action) {
    if (table.key().fields().stream().anyMatch(concerned)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s is part of the primary key of %s, so it cannot be %s. Create another table.",
          name, table.name(), action);
    }
    for (Index index : table.indexes()) {
      if (index.layout().fields().stream().anyMatch(concerned)) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "%s is in index %s, so it cannot be %s. First DROP INDEX %s ON %s.",
            name, index.name(), action, Names.quoted(index.name()), Names.quoted(table.name()));
      }
    }
  }

  private Table replacing(Column old, Column replacement) {
    return table.withFields(
        ListEdits.replacing(table.columns(), old, replacement), table.families());
  }
}
