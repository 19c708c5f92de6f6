package dev.halite.sql.writing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.mutations.Mutation;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.tree.FieldName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns, qualifiers and families that a write names. */
final class WrittenFields {
  private static final JsonFactory JSON = new JsonFactory();

  private WrittenFields() {}

  static List<Field> distinct(List<FieldName> nodes, Table table) {
    Set<Field> fields = new LinkedHashSet<>();
    for (FieldName node : nodes) {
      if (!fields.add(Binder.field(node, table))) {
        throw node.locate(
            ErrorCode.INVALID_QUERY.error("%s is listed twice. Keep one.", node.spelling()));
      }
    }
    return List.copyOf(fields);
  }

  /** As {@link #distinct}, for a change to rows that exist, whose keys stay as they are. */
  static List<Field> outsideKey(List<FieldName> nodes, Table table) {
    List<Field> fields = distinct(nodes, table);
    for (int i = 0; i < fields.size(); i++) {
      requireOutsideKey(nodes.get(i), fields.get(i), table);
    }
    return fields;
  }

  static void requireOutsideKey(FieldName node, Field field, Table table) {
    if (table.key().positionOf(field) >= 0) {
      throw node.locate(
          ErrorCode.INVALID_QUERY.error(
              "%s is part of the primary key of %s, so it cannot change. Upsert a row with the"
                  + " new key, and delete the old row.",
              table.nameOf(field), table.name()));
    }
  }

  /** The cells that store a value. A JSON object for a family becomes one cell for each member. */
  static List<Mutation.Cell> cells(Table table, Field field, @Nullable Object value) {
    if (!(field instanceof Field.WholeFamily whole && value instanceof JsonText json)) {
      return List.of(new Mutation.Cell(field, value));
    }
    Family family = table.family(whole.familyId());
    try (JsonParser members = JSON.createParser(json.text())) {
      if (members.nextToken() != JsonToken.START_OBJECT) {
        throw ErrorCode.INVALID_VALUE.error(
            "A family takes a JSON object or NULL. To write one cell, name it, as in %s:city.",
            family.name());
      }
      List<Mutation.Cell> cells = new ArrayList<>();
      while (members.nextToken() == JsonToken.FIELD_NAME) {
        Field cell = new Field.Qualified(family.id(), members.currentName());
        JsonText member =
            members.nextToken() == JsonToken.VALUE_NULL ? null : ValueJson.copy(members);
        cells.add(new Mutation.Cell(cell, Coercion.toType(member, family.type())));
      }
      return cells;
    } catch (IOException invalid) {
      throw new UncheckedIOException(invalid);
    }
  }
}
