package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.InferredType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Applies ON_UNKNOWN_FIELD. */
final class UnknownFields {
  /** Keeps events whose field names are data from growing a table without end. */
  private static final int MOST_COLUMNS = 1000;

  private static final int LONGEST_NAME = 128;

  private final Table table;
  private final SourceOptions options;
  private final RowMapper mapper;
  private final boolean changeEvents;

  UnknownFields(Table table, Source source, RowMapper mapper) {
    this.table = table;
    this.options = source.options();
    this.mapper = mapper;
    this.changeEvents = source.isMirror();
  }

  /**
   * Accepts a record's mutations, pauses, or asks for columns, according to the unknown and widened
   * fields in the draft of its row.
   */
  DecodeResult decide(List<Mutation> mutations, RowMapper.Draft draft) {
    ObjectFields row = draft.fields();
    List<Integer> positions = mapper.takesDocuments() ? List.of() : draft.unknown();
    if (!draft.widened().isEmpty()) {
      return new DecodeResult.NeedsColumns(draft.widened());
    } else if (positions.isEmpty()) {
      return new DecodeResult.Accepted(mutations, 0);
    }
    List<Integer> unknown = positions.stream().filter(i -> !isUsed(row.name(i))).toList();
    if (!unknown.isEmpty() && options.onUnknownField() == OnUnknownField.PAUSE) {
      return new DecodeResult.Paused(
          ErrorCode.INVALID_VALUE
              .error(
                  "Field %.200s has no column in table %s. Add the column, or set"
                      + " ON_UNKNOWN_FIELD = 'ignore'.",
                  row.name(unknown.get(0)), table.name())
              .getMessage());
    }
    Map<String, Type> columns =
        options.onUnknownField() == OnUnknownField.ADD ? newColumns(row, unknown) : Map.of();
    return columns.isEmpty()
        ? new DecodeResult.Accepted(mutations, unknown.size())
        : new DecodeResult.NeedsColumns(columns);
  }

  private boolean isUsed(String name) {
    return name.equals(DebeziumChange.DELETED)
        || EventPath.startsAt(inRow(options.versionField()), name)
        || EventPath.startsAt(inRow(options.timestampField()), name);
  }

  private @Nullable String inRow(@Nullable String path) {
    return path == null ? null : EventPath.below(options.valuePath(), path);
  }

  /** A null without a schema has no type, so its column waits for a later event. */
  private Map<String, Type> newColumns(ObjectFields row, List<Integer> unknown) {
    Map<String, Type> columns = new LinkedHashMap<>();
    Set<String> spellings = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (int position : unknown) {
      String name = row.name(position);
      Object node = row.value(position);
      Type type = row.declaredType(name);
      if (type == null && node != null && !UnchangedValue.is(node)) {
        type = InferredType.of(node, changeEvents);
      }
      if (type != null && !mapper.isTaken(name) && spellings.add(name)) {
        requireColumnName(name);
        columns.put(name, type);
      }
    }
    if (!columns.isEmpty() && table.columns().size() + columns.size() > MOST_COLUMNS) {
      throw ErrorCode.INVALID_VALUE.error(
          "Its new fields would give table %s more than %d columns. Put fields whose names are"
              + " data in a family or a JSON column.",
          table.name(), MOST_COLUMNS);
    }
    return columns;
  }

  private static void requireColumnName(String name) {
    TreeValues.requireValidText(name);
    if (name.isBlank()
        || name.length() > LONGEST_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Field '%.200s' cannot become a column: a name has 1 to %d printable characters.",
          name, LONGEST_NAME);
    }
  }
}
