package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.Identifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the columns, families and qualifiers that a definition names. */
final class TableFields {

  private TableFields() {}

  static Column column(Table table, String name) {
    return table
        .findColumn(name)
        .orElseThrow(
            () ->
                table.findFamily(name).isPresent()
                    ? ErrorCode.INVALID_DEFINITION.error(
                        "%s is a family of table %s, but a column is needed here. An index can take"
                            + " one of its qualifiers, as in %s:city.",
                        name, table.name(), name)
                    : ErrorCode.INVALID_DEFINITION.error(
                        "Table %s has no column %s.%s Name one that it declares.",
                        table.name(),
                        name,
                        Suggestions.didYouMean(
                            name, table.columns().stream().map(Column::name).toList())));
  }

  static Family family(Table table, String name) {
    return table
        .findFamily(name)
        .orElseThrow(
            () ->
                ErrorCode.INVALID_DEFINITION.error(
                    "Table %s has no family %s. ALTER TABLE %s ADD FAMILY %s declares it.",
                    table.name(), name, Names.quoted(table.name()), Names.quoted(name)));
  }

  /** A column or a qualifier. */
  static Field field(Table table, FieldName field) {
    String name = field.name().value();
    Identifier qualifier = field.qualifier();
    return field.within(
        () ->
            qualifier == null
                ? column(table, name).field()
                : new Field.Qualified(family(table, name).id(), qualifier.value()));
  }

  /** Columns or qualifiers, none of them twice. */
  static List<Field> distinct(Table table, List<FieldName> nodes) {
    Set<Field> fields = new LinkedHashSet<>();
    for (FieldName node : nodes) {
      if (!fields.add(field(table, node))) {
        throw DefinitionChecks.at(node, "%s is listed twice. Keep one.", node.spelling());
      }
    }
    return List.copyOf(fields);
  }
}
