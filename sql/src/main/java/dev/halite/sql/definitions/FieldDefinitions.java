package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Type;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.tree.OptionList;
import dev.halite.sql.tree.TableElement;
import dev.halite.sql.tree.TableElement.ColumnDefinition;
import dev.halite.sql.tree.TableElement.FamilyDefinition;
import java.util.List;

/** Reads the definitions of columns and families into a table. */
final class FieldDefinitions {
  static final int MAX_VERSIONS = 1_000_000;
  private static final int MOST_FIELDS = 4096;
  static final String TYPE = "TYPE";
  static final String VERSIONS = "VERSIONS";
  static final String TTL = "TTL";

  private FieldDefinitions() {}

  static Table withColumn(Table table, String name, Type type, boolean inferred) {
    requireFree(table, name);
    requireRoom(table);
    int id = table.lastFieldId() + 1;
    Column column =
        inferred ? Column.inferred(id, name, type.stored()) : new Column(id, name, type.stored());
    return table.withFields(ListEdits.plus(table.columns(), column), table.families());
  }

  static Table withColumn(Table table, ColumnDefinition column) {
    String name = DefinitionChecks.newName(column.name());
    Type type = TypeNames.of(column.type(), ErrorCode.INVALID_DEFINITION);
    boolean inferred =
        column.constraints().stream()
            .anyMatch(each -> each.kind() == TableElement.ColumnConstraint.Kind.INFERRED);
    return column.within(() -> withColumn(table, name, type, inferred));
  }

  static Table withFamily(Table table, FamilyDefinition definition) {
    if (isColumnNamedFamily(definition)) {
      return withColumn(
          table,
          definition.keyword(),
          TypeNames.parse(definition.name().text(), ErrorCode.INVALID_DEFINITION),
          /* inferred= */ false);
    }
    String name = DefinitionChecks.newName(definition.name());
    requireFree(table, name);
    requireRoom(table);
    Options options = new Options(definition.options(), List.of(TYPE, VERSIONS, TTL));
    Type type =
        options
            .text(TYPE)
            .map(spelling -> TypeNames.parse(spelling, ErrorCode.INVALID_DEFINITION))
            .orElse(Type.VARBINARY);
    Family family = retained(new Family(table.lastFieldId() + 1, name, type, null, null), options);
    return table.withFields(table.columns(), ListEdits.plus(table.families(), family));
  }

  private static boolean isColumnNamedFamily(FamilyDefinition definition) {
    return definition.options() == null
        && TypeNames.endsColumnNamedFamily(definition.name().text());
  }

  /** The family with another VERSIONS or TTL. */
  static Family altered(Family family, OptionList options) {
    return retained(family, new Options(options, List.of(VERSIONS, TTL)));
  }

  private static Family retained(Family family, Options options) {
    return new Family(
        family.id(),
        family.name(),
        family.type(),
        options.removable(VERSIONS, family.versions(), name -> options.count(name, MAX_VERSIONS)),
        options.removable(TTL, family.ttlMillis(), options::duration));
  }

  static void requireFree(Table table, String name) {
    if (table.findColumn(name).isPresent() || table.findFamily(name).isPresent()) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "Table %s already has a column or family named %s; case does not tell names apart."
              + " Choose another name.",
          table.name(), name);
    }
  }

  /** Only additions are refused, so a table that already exceeds the limit keeps working. */
  private static void requireRoom(Table table) {
    if (table.columns().size() + table.families().size() >= MOST_FIELDS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Table %s would have more than %,d columns and families. Put sparse values in a family,"
              + " which takes any number of qualifiers, or in a JSON column.",
          table.name(), MOST_FIELDS);
    }
  }
}
