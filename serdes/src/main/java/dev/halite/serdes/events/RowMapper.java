package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TypePromotion;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Cell;
import dev.halite.serdes.events.FieldNames.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one mapping from the fields of a tree to a row's key and cells. For one thread. */
final class RowMapper {
  /** How to read an event's values, and how to combine them with the stored row. */
  record Dialect(EventValueReader reader, WriteMode mode) {
    static final Dialect LINES = new Dialect(TreeValues.LINES, WriteMode.MERGE);
  }

  /** A row under construction. */
  static final class Draft {
    private final @Nullable Object[] key;
    private final List<Cell> cells;
    private final Dialect dialect;
    private final ObjectFields fields;
    private Map<String, Type> widened = Map.of();
    private boolean hasNullKey;
    private List<Integer> unknown = List.of();
    private List<Field> unavailable = List.of();

    private Draft(int keyColumns, ObjectFields fields, Dialect dialect) {
      this.dialect = dialect;
      this.fields = fields;
      key = new Object[keyColumns];
      cells = new ArrayList<>(fields.size());
    }

    /** The row's fields, with nested ones under their dotted names. */
    ObjectFields fields() {
      return fields;
    }

    /** The positions in {@link #fields} of those that have no column. */
    List<Integer> unknown() {
      return unknown;
    }

    /** The fields whose unchanged values Debezium has left out. */
    List<Field> unavailable() {
      return unavailable;
    }

    /** New types for the columns that cannot hold their values yet, by name. */
    Map<String, Type> widened() {
      return widened;
    }

    /** Whether any key column has a value. */
    boolean hasPartOfKey() {
      return IntStream.range(0, key.length).anyMatch(position -> key[position] != null);
    }

    void setKeyPart(int position, Object value) {
      key[position] = value;
    }

    /** Whether a key column was given, as null. */
    boolean hasNullKey() {
      return hasNullKey;
    }

    /** The position of the first key column that has no value, or -1. */
    int missingKeyColumn() {
      for (int position = 0; position < key.length; position++) {
        if (key[position] == null) {
          return position;
        }
      }
      return -1;
    }

    /** Stores the unknown fields at these positions in one cell. */
    void collect(List<Integer> positions, Field column, Object value) {
      Set<Integer> collected = Set.copyOf(positions);
      unknown = unknown.stream().filter(position -> !collected.contains(position)).toList();
      set(column, value);
    }

    void set(Field field, Object value) {
      cells.removeIf(cell -> cell.field().equals(field));
      cells.add(new Cell(field, value));
    }
  }

  private final Table table;
  private final FieldNames names;
  private final FieldNames keyNames;
  private final boolean forSource;

  /** {@code source} is null for lines. */
  RowMapper(Table table, @Nullable SourceOptions source) {
    this.table = table;
    this.names = new FieldNames(table, source);
    this.keyNames = new FieldNames(table, source);
    this.forSource = source != null;
  }

  boolean isTaken(String name) {
    return names.isTaken(name);
  }

  boolean isFormerName(String name) {
    return names.isFormerName(name);
  }

  /** Whether events are whole documents: true for a document database's source, never for lines. */
  boolean takesDocuments() {
    return table.options().documents() != null && forSource;
  }

  Draft empty(Dialect dialect) {
    return new Draft(table.key().parts().size(), new ObjectFields(0, Map.of()), dialect);
  }

  Draft map(ObjectFields given, Dialect dialect) {
    ObjectFields row =
        takesDocuments() ? DocumentEvents.rowOf(given) : names.flatten(given, dialect.reader());
    Draft draft = new Draft(table.key().parts().size(), row, dialect);
    @Nullable Target[] targets = names.match(row);
    for (int i = 0; i < targets.length; i++) {
      Target target = targets[i];
      Object node = row.value(i);
      if (target == null) {
        draft.unknown = plus(draft.unknown, i);
      } else if (forSource && UnchangedValue.is(node)) {
        draft.unavailable = plus(draft.unavailable, target.field());
      } else if (target.keyPosition() >= 0) {
        draft.key[target.keyPosition()] = convert(node, target, dialect);
        draft.hasNullKey |= node == null;
      } else if (node != null && target.field() instanceof Field.WholeFamily whole) {
        addFamily(draft, target, whole, node);
      } else if (node == null
          || !target.widens()
          || holds(draft, target, node, row.declaredType(row.name(i)))) {
        addCell(draft, target, node);
      }
    }
    return draft;
  }

  /**
   * Maps the row of a change event. Each of its fields is a whole value, so a column below one is
   * NULL if the value lacks it.
   */
  Draft mapChange(ObjectFields given, Dialect dialect) {
    Draft draft = map(given, dialect);
    Set<Target> below =
        takesDocuments() || dialect.mode() != WriteMode.MERGE ? Set.of() : names.below(given);
    if (!below.isEmpty()) {
      Set<@Nullable Target> matched = new HashSet<>(Arrays.asList(names.match(draft.fields)));
      // These go first, so that clearing a family spares the qualifiers that the row names.
      draft.cells.addAll(
          0,
          below.stream()
              .filter(target -> target.keyPosition() < 0 && !matched.contains(target))
              .map(target -> new Cell(target.field(), null))
              .toList());
    }
    return draft;
  }

  /** Whether an inferred column can store a value losslessly. If not, widens it in the draft. */
  private static boolean holds(Draft draft, Target target, Object node, @Nullable Type declared) {
    Type wider =
        TypePromotion.withTimes(
            target.type(), node, declared, draft.dialect.reader(), target.unit());
    if (!wider.equals(target.type())) {
      draft.widened = new LinkedHashMap<>(draft.widened);
      draft.widened.put(target.name(), wider);
    }
    return wider.equals(target.type());
  }

  private static <T> List<T> plus(List<T> items, T item) {
    List<T> longer = items.isEmpty() ? new ArrayList<>() : items;
    longer.add(item);
    return longer;
  }

  private void addFamily(Draft draft, Target family, Field.WholeFamily whole, Object node) {
    if (!(node instanceof ObjectFields cells)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Family %s needs an object of qualifiers, but got %s.",
          family.name(), TreeValues.describe(node));
    }
    for (int i = 0; i < cells.size(); i++) {
      addCell(draft, FieldNames.qualifier(family, whole, cells.name(i)), cells.value(i));
    }
  }

  private void addCell(Draft draft, Target target, @Nullable Object node) {
    Object value = convert(node, target, draft.dialect);
    if (value != null || draft.dialect.mode() != WriteMode.MERGE_IGNORE_NULLS) {
      draft.cells.add(new Cell(target.field(), value));
    }
  }

  private static @Nullable Object convert(@Nullable Object node, Target target, Dialect dialect) {
    try {
      return TreeValues.toColumn(node, target.type(), dialect.reader(), target.unit());
    } catch (HaliteException misfit) {
      throw misfit.about("Column " + target.name());
    }
  }

  /**
   * Fills the key columns that have no value yet, and reads nothing else. A tree that is a single
   * value stands for the first key column.
   */
  void fillKey(Draft draft, Object given) {
    Object tree = takesDocuments() ? DocumentEvents.keyOf(given) : given;
    if (tree instanceof ObjectFields nested) {
      ObjectFields struct = keyNames.flatten(nested, draft.dialect.reader());
      @Nullable Target[] targets = keyNames.match(struct);
      for (int i = 0; i < targets.length; i++) {
        fillKeyColumn(draft, targets[i], struct.value(i));
      }
    } else {
      for (Target target : keyNames.declared()) {
        fillKeyColumn(draft, target.keyPosition() == 0 ? target : null, tree);
      }
    }
  }

  /** The value that {@link #fillKey} would give one key column of the draft, or null. */
  @Nullable Object keyPartIn(Object given, int position, Draft draft) {
    Draft trial = empty(draft.dialect);
    System.arraycopy(draft.key, 0, trial.key, 0, draft.key.length);
    fillKey(trial, given);
    return trial.key[position];
  }

  private void fillKeyColumn(Draft draft, @Nullable Target target, @Nullable Object node) {
    if (target != null
        && target.keyPosition() >= 0
        && draft.key[target.keyPosition()] == null
        && !(forSource && UnchangedValue.is(node))) {
      draft.key[target.keyPosition()] = convert(node, target, draft.dialect);
    }
  }

  /** The row's value for the table's VERSION_COLUMN, or null. */
  @Nullable Object versionIn(ObjectFields given, Dialect dialect) {
    ObjectFields row = keyNames.flatten(given, dialect.reader());
    @Nullable Target[] targets = keyNames.match(row);
    for (int i = 0; i < targets.length; i++) {
      Target target = targets[i];
      if (target != null && target.field().equals(table.options().versionColumn())) {
        return convert(row.value(i), target, dialect);
      }
    }
    return null;
  }

  /** The columns of a record key's fields, or null for a field that has none. */
  @Nullable Target[] columnsOf(ObjectFields recordKey) {
    return keyNames.match(recordKey);
  }

  /** Whether a record's key has a field for a key column, at any depth. */
  boolean namesKeyColumn(ObjectFields recordKey) {
    return Stream.of(keyNames.match(keyNames.flatten(recordKey, TreeValues.EVENTS)))
        .anyMatch(target -> target != null && target.keyPosition() >= 0);
  }

  /** Whether a record's key has the columns of the table's key, and no others. */
  boolean isTableKey(Object recordKey) {
    if (!(recordKey instanceof ObjectFields struct)) {
      return false;
    } else if (takesDocuments()) {
      return struct.size() == 1 && DocumentEvents.keyOf(struct).size() > 0;
    }
    for (Target target : keyNames.match(struct)) {
      if (target == null || target.keyPosition() < 0) {
        return false;
      }
    }
    return struct.size() == table.key().parts().size();
  }

  String keyColumnName(int position) {
    return table.nameOf(table.key().parts().get(position).field());
  }

  /** The draft's key, which must be complete. */
  List<Object> keyOf(Draft draft) {
    return List.of(draft.key);
  }

  /** Whether the key lacks only columns whose unchanged values were left out. */
  boolean lacksOnlyUnavailable(Draft draft) {
    return IntStream.range(0, draft.key.length)
        .allMatch(
            position ->
                draft.key[position] != null
                    || draft.unavailable.contains(table.key().parts().get(position).field()));
  }

  /** A put with an empty key, whose cells include the key columns that are known. */
  Mutation.Put putWithoutKey(Draft draft, Mutation.Stamp stamp) {
    for (int position = 0; position < draft.key.length; position++) {
      if (draft.key[position] != null) {
        draft.cells.add(new Cell(table.key().parts().get(position).field(), draft.key[position]));
      }
    }
    return put(List.of(), draft, stamp);
  }

  Mutation.Put put(Draft draft, Mutation.Stamp stamp) {
    return put(keyOf(draft), draft, stamp);
  }

  private Mutation.Put put(List<Object> key, Draft draft, Mutation.Stamp stamp) {
    if (draft.dialect.mode() != WriteMode.REPLACE) {
      return new Mutation.Put(key, draft.cells, Mutation.Mode.MERGE, stamp);
    } else if (draft.unavailable.isEmpty()) {
      return new Mutation.Put(key, draft.cells, Mutation.Mode.REPLACE, stamp);
    }
    // A replace would erase the unavailable values, so merge and set the other fields to NULL.
    List<Cell> cells = new ArrayList<>();
    for (Target target : names.declared()) {
      if (target.keyPosition() < 0
          && !draft.unavailable.contains(target.field())
          && draft.cells.stream().noneMatch(cell -> cell.field().equals(target.field()))) {
        cells.add(new Cell(target.field(), null));
      }
    }
    cells.addAll(draft.cells);
    return new Mutation.Put(key, cells, Mutation.Mode.MERGE, stamp);
  }

  Mutation.Delete delete(Draft draft, @Nullable Object version, Mutation.Stamp stamp) {
    return Mutation.Delete.ofRow(keyOf(draft), version, stamp);
  }
}
