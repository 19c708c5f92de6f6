package dev.halite.cli.files;

import com.fasterxml.jackson.core.JsonParser;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.NestedFields;
import dev.halite.config.events.ObjectFields;
import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Passes rows on with the nested fields that dotted columns take, under their dotted names. */
final class NestedRows implements RowHandler {
  private static final int MAX_NOTES = 50;

  private final RowHandler handler;
  private final NestedFields nested;
  private final Predicate<String> hasColumn;
  private final Set<String> nulls;
  private final Set<String> noted = new HashSet<>();

  private NestedRows(
      RowHandler handler, NestedFields nested, Predicate<String> hasColumn, Set<String> nulls) {
    this.handler = handler;
    this.nested = nested;
    this.hasColumn = hasColumn;
    this.nulls = nulls;
  }

  /**
   * Returns {@code handler} itself if no column is dotted. In a table that is yet to be created,
   * only key columns can be, and every top-level field gets a column.
   */
  static RowHandler around(RowHandler handler, ExpectedColumns expected, Set<String> nulls) {
    boolean newTable = expected.all().isEmpty();
    Set<String> letters =
        expected.all().stream().map(NameMatch::letters).collect(Collectors.toSet());
    Predicate<String> hasColumn = name -> newTable || letters.contains(NameMatch.letters(name));
    NestedFields nested = new NestedFields(newTable ? expected.key() : expected.all(), hasColumn);
    return nested.isEmpty() ? handler : new NestedRows(handler, nested, hasColumn, nulls);
  }

  @Override
  public void header(List<String> names, Map<String, ColumnType> types) throws IOException {
    handler.header(
        names.stream().filter(name -> !nested.isParent(name) || hasColumn.test(name)).toList(),
        types);
  }

  @Override
  public void row(long line, List<String> names, List<FileValue> values) throws IOException {
    ObjectFields row = new ObjectFields(names.size(), Map.of());
    for (int i = 0; i < names.size(); i++) {
      row.add(names.get(i), values.get(i).isNull() ? null : values.get(i));
    }
    if (!nested.hasParent(row)) {
      handler.row(line, names, values);
      return;
    }
    NestedFields.FlatRow flat;
    try {
      flat = nested.flatten(row, node -> membersOf((FileValue) node));
    } catch (HaliteException tooLarge) {
      handler.unreadable(line, RowLimits.TOO_LONG);
      return;
    }
    emit(line, flat);
  }

  private void emit(long line, NestedFields.FlatRow flat) throws IOException {
    List<String> names = new ArrayList<>();
    List<FileValue> values = new ArrayList<>();
    for (int i = 0; i < flat.fields().size(); i++) {
      String name = flat.fields().name(i);
      if (i < flat.firstLeftOver()) {
        names.add(name);
        values.add(flat.fields().value(i) instanceof FileValue value ? value : FileValue.NULL);
      } else if (noted.size() < MAX_NOTES && noted.add(name)) {
        note(
            "Field '%s' is left out: the table has no column for it.".formatted(name)
                + (noted.size() < MAX_NOTES ? "" : " Further nested fields are not listed."));
      }
    }
    handler.row(line, names, values);
  }

  private @Nullable ObjectFields membersOf(FileValue parent) {
    if (parent.kind() != FileValue.Kind.STRUCTURE || !parent.text().startsWith("{")) {
      return null;
    }
    ObjectFields members = new ObjectFields();
    try (JsonParser parser = JsonValues.JSON.createParser(parent.text())) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        FileValue value = JsonValues.read(parser);
        members.add(name, value.isNull() || JsonRows.isNull(value, nulls) ? null : value);
        if (members.size() > RowLimits.MAX_FIELDS) {
          throw ErrorCode.LIMIT_EXCEEDED.error("%s", RowLimits.TOO_LONG);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return members;
  }

  @Override
  public void unreadable(long line, String reason) throws IOException {
    handler.unreadable(line, reason);
  }

  @Override
  public void note(String message) {
    handler.note(message);
  }
}
