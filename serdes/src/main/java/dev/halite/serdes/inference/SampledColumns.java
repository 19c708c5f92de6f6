package dev.halite.serdes.inference;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.FieldCounts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the fields of sampled rows into columns, in the order in which they first appear. */
final class SampledColumns {
  /** Further names without a schema are not tracked. With so many they are data in any case. */
  private static final int MOST_NAMES = 20_000;

  private final boolean changeEvents;
  private final List<String> names = new ArrayList<>();
  private final Map<String, CommonType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final FieldCounts schemaless = new FieldCounts();

  SampledColumns(boolean changeEvents) {
    this.changeEvents = changeEvents;
  }

  void declare(Map<String, Type> columns) {
    columns.forEach((name, type) -> add(name, null, type));
  }

  void add(ObjectFields row) {
    List<String> counted = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      CommonType type = add(row.name(i), row.value(i), row.declaredType(row.name(i)));
      if (type != null && !type.isDeclared()) {
        counted.add(row.name(i));
      }
    }
    schemaless.add(counted);
  }

  /** Adds one value. Returns null if its field can have no column. */
  @CanIgnoreReturnValue
  @Nullable CommonType add(String name, @Nullable Object node, @Nullable Type declared) {
    CommonType type = types.get(name);
    if (type == null
        && (declared != null || names.size() < MOST_NAMES)
        && FieldCounts.isColumnName(name)) {
      type = new CommonType(changeEvents);
      types.put(name, type);
      names.add(name);
    }
    if (type != null) {
      type.add(node, declared);
    }
    return type;
  }

  boolean namesAreData() {
    return schemaless.areData(List.of());
  }

  /** A field that was always null has no type yet, and gets its column from the source later. */
  Map<String, Type> columns(Collection<String> required) {
    Set<String> regular = namesAreData() ? schemaless.regularNames() : null;
    Map<String, Type> columns = new LinkedHashMap<>();
    for (String name : names) {
      CommonType common = requireNonNull(types.get(name));
      Type type = common.get();
      if (type != null
          && (regular == null
              || common.isDeclared()
              || regular.contains(name)
              || required.stream().anyMatch(name::equalsIgnoreCase))) {
        columns.put(name, type);
      }
    }
    return columns;
  }
}
