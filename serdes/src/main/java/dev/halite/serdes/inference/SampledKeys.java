package dev.halite.serdes.inference;

import dev.halite.config.events.EventPath;
import dev.halite.config.events.InferredType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.SampleReader;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that hold what the keys of sampled records hold. */
final class SampledKeys {
  /** The column for a key that no field repeats. */
  static final String OWN_COLUMN = "_key";

  /** A number may equal the key by chance, unless it does so for this many keys. */
  private static final int CONVINCING_KEYS = 5;

  private static final Pattern NAMES_A_KEY = Pattern.compile("(?i)(id|key)$");

  private final SampledColumns parts;
  private final Set<Set<String>> shapes = new HashSet<>();
  private final Set<String> someKeys = new HashSet<>();
  private final Set<Type> singleTypes = new HashSet<>();
  private List<String> partNames = List.of();
  private boolean contradictsRows;
  private boolean typed;
  private boolean anyMissing;

  /**
   * The fields that have equalled a single-valued key in every row so far; null before the first.
   */
  private @Nullable List<String> copies;

  private boolean copiesAreText = true;

  SampledKeys(boolean changeEvents) {
    parts = new SampledColumns(changeEvents);
  }

  /** Takes the key's fields from its subject. */
  void declare(Map<String, Type> fields) {
    if (!fields.isEmpty()) {
      parts.declare(fields);
      noteShape(List.copyOf(fields.keySet()));
    }
  }

  /** Adds a record's key, with the record's row if it has one. */
  void add(@Nullable Object key, boolean isTyped, @Nullable ObjectFields row) {
    typed |= key != null && isTyped;
    if (key instanceof ObjectFields struct) {
      addStruct(struct, row);
    } else if (key != null) {
      addSingle(key, row);
    } else {
      anyMissing |= row != null;
    }
  }

  boolean isEmpty() {
    return shapes.isEmpty() && singleTypes.isEmpty();
  }

  /** Whether some row came without a key. */
  boolean isIncomplete() {
    return anyMissing;
  }

  /** The fields of keys that are objects. */
  Map<String, Type> fields() {
    return parts.columns(partNames);
  }

  /**
   * The key's own fields, or the one field of the rows that repeats it. Empty if there is neither.
   */
  List<String> columnsAmong(Map<String, Type> columns) {
    if (shapes.size() == 1 && singleTypes.isEmpty() && !contradictsRows) {
      Map<String, Type> fields = fields();
      return fields.size() == partNames.size() && !fields.containsValue(Type.JSON)
          ? partNames
          : List.of();
    } else if (copies == null || !shapes.isEmpty()) {
      return List.of();
    }
    List<String> usable =
        copies.stream()
            .filter(name -> !columns.getOrDefault(name, Type.JSON).equals(Type.JSON))
            .toList();
    return usable.stream()
        .filter(NAMES_A_KEY.asPredicate())
        .findFirst()
        .or(
            () ->
                usable.stream()
                    .findFirst()
                    .filter(first -> copiesAreText || someKeys.size() >= CONVINCING_KEYS))
        .stream()
        .toList();
  }

  /** The type of a column that holds each whole key; empty if a source could not fill one. */
  Optional<Type> typeOfOwnColumn() {
    if (!shapes.isEmpty()) {
      return typed ? Optional.empty() : Optional.of(Type.VARCHAR);
    } else if (singleTypes.contains(Type.VARBINARY)) {
      return Optional.of(Type.VARBINARY);
    }
    return Optional.of(singleTypes.equals(Set.of(Type.BIGINT)) ? Type.BIGINT : Type.VARCHAR);
  }

  private void addStruct(ObjectFields key, @Nullable ObjectFields row) {
    parts.add(key);
    noteShape(IntStream.range(0, key.size()).mapToObj(key::name).toList());
    for (int i = 0; row != null && shapes.size() == 1 && i < key.size(); i++) {
      Object repeated = EventPath.field(row, key.name(i));
      contradictsRows |=
          repeated != null
              && !UnchangedValue.is(repeated)
              && !SampleReader.textOf(repeated).equals(SampleReader.textOf(key.value(i)));
    }
  }

  private void noteShape(List<String> names) {
    if (shapes.size() < 2 && shapes.add(Set.copyOf(names)) && shapes.size() == 1) {
      partNames = names;
    }
  }

  private void addSingle(Object key, @Nullable ObjectFields row) {
    singleTypes.add(InferredType.of(key, false));
    if (row == null) {
      return;
    }
    String text = SampleReader.textOf(key);
    Set<String> equal = new LinkedHashSet<>();
    for (int i = 0; i < row.size(); i++) {
      Object node = row.value(i);
      if (node != null
          && !(node instanceof ObjectFields || node instanceof List)
          && SampleReader.textOf(node).equals(text)) {
        equal.add(row.name(i));
        copiesAreText &= node instanceof String;
      }
    }
    copies = copies == null ? List.copyOf(equal) : copies.stream().filter(equal::contains).toList();
    if (someKeys.size() < CONVINCING_KEYS) {
      someKeys.add(text);
    }
  }
}
