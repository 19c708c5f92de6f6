package dev.halite.serdes.events;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.EventPath;
import dev.halite.config.events.InferredType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.keys.RowIds;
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
  /**
   * The most records, or rows of one record, whose new columns are added in one change of the
   * catalog.
   */
  static final int MOST_LOOKAHEAD = 1000;

  private static final String REST = OnUnknownField.REST_COLUMN;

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
   * Moves the fields that get no column of their own into the draft's cell of {@code _rest}, if the
   * table has that column.
   */
  void collect(RowMapper.Draft draft) {
    List<Integer> positions = collectable(draft);
    Column rest = positions.isEmpty() ? null : table.findColumn(REST).orElse(null);
    if (rest == null) {
      return;
    } else if (!rest.type().equals(Type.JSON)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Fields without a column are kept in %s, which must be JSON, but is %s in table %s."
              + " Rename that column.",
          REST, rest.type(), table.name());
    }
    ObjectFields row = draft.fields();
    ObjectFields fields = new ObjectFields(positions.size(), Map.of());
    for (int position : positions) {
      if (UnchangedValue.is(row.value(position))) {
        throw ErrorCode.INVALID_VALUE.error(
            "The event leaves out the unchanged value of field %.200s, which is kept with others in"
                + " %s. Add a column for it, or set REPLICA IDENTITY FULL on the database's table.",
            row.name(position), REST);
      }
      fields.add(row.name(position), row.value(position));
    }
    Object own = EventPath.field(row, REST);
    if (own != null) {
      fields.add(REST, own);
    }
    draft.collect(positions, rest.field(), requireNonNull(TreeValues.toType(fields, Type.JSON)));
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
    if (!columns.isEmpty()) {
      return needsOf(List.of(columns));
    }
    return collectable(draft).isEmpty()
        ? new DecodeResult.Accepted(mutations, unknown.size())
        : new DecodeResult.NeedsColumns(Map.of(REST, Type.JSON));
  }

  /**
   * One change for the columns that several rows or records ask for, unless their names turn out to
   * be data.
   */
  DecodeResult.Needs needsOf(List<Map<String, Type>> wanted) {
    Map<String, Type> columns = new LinkedHashMap<>();
    Set<String> spellings = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    FieldCounts counts = new FieldCounts();
    for (Map<String, Type> ofRecord : wanted) {
      counts.add(
          ofRecord.keySet().stream()
              .filter(name -> !name.equals(REST) && !mapper.isTaken(name))
              .toList());
      ofRecord.forEach(
          (name, type) -> {
            if (spellings.add(name)) {
              columns.put(name, type);
            }
          });
    }
    return counts.areData(table.columns())
        ? new DecodeResult.NeedsCollecting()
        : new DecodeResult.NeedsColumns(columns);
  }

  private List<Integer> collectable(RowMapper.Draft draft) {
    if (draft.unknown().isEmpty()
        || !options.onUnknownField().keepsFields()
        || mapper.takesDocuments()) {
      return List.of();
    }
    ObjectFields row = draft.fields();
    // A null is no reason to add the column, but it must replace a value that was collected before.
    boolean keepsNulls =
        table.findColumn(REST).filter(rest -> rest.type().equals(Type.JSON)).isPresent();
    return draft.unknown().stream()
        .filter(position -> !isUsed(row.name(position)) && !mapper.isFormerName(row.name(position)))
        .filter(
            position ->
                options.onUnknownField() == OnUnknownField.COLLECT
                    || ((keepsNulls || row.value(position) != null)
                        && !canBeColumn(row.name(position))))
        .toList();
  }

  private boolean canBeColumn(String name) {
    return FieldCounts.isColumnName(name)
        && !mapper.isTaken(name)
        && !(table.isKeyless() && name.equalsIgnoreCase(RowIds.COLUMN));
  }

  private boolean isUsed(String name) {
    return (name.equals(DebeziumChange.DELETED) && changeEvents)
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
        type = InferredType.withTimes(node, changeEvents);
      }
      if (type != null && canBeColumn(name) && spellings.add(name)) {
        columns.put(name, type);
      }
    }
    return columns;
  }
}
