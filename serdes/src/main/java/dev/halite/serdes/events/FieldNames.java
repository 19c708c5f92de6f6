package dev.halite.serdes.events;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.NestedFields;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Matches the fields of an event with a table's columns and families: exactly, else by a unique
 * match that ignores case. For a source, a renamed column also keeps its former names. A field such
 * as {@code home:city} names one qualifier.
 */
final class FieldNames {
  private static final int MOST_REMEMBERED = 4096;

  /**
   * The column, family or qualifier that a field is written to.
   *
   * @param type of the column, or of the family's cells
   * @param keyPosition its place in the primary key, or -1
   * @param unit what a bare number counts if it is a time
   * @param widens whether a value that does not fit gives the column a wider type
   */
  record Target(
      String name,
      Field field,
      Type type,
      int keyPosition,
      @Nullable EpochUnit unit,
      boolean widens) {}

  private final List<Target> declared = new ArrayList<>();
  private final Map<String, Target> ignoringCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<String, Target> formerNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The last struct's field names and their targets, cached since most events repeat them. */
  private String[] lastNames = {};

  private @Nullable Target[] lastTargets = {};
  private final Map<String, Target> remembered = new HashMap<>();
  private final NestedFields nested;

  /** {@code source} is null for lines, which name columns as SQL does. */
  FieldNames(Table table, @Nullable SourceOptions source) {
    EpochUnits units = source == null ? EpochUnits.NONE : source.epochUnits();
    // A line may name its row by the hidden id, and an event may not.
    for (Column column : source == null ? table.columns() : table.visibleColumns()) {
      int keyPosition = table.key().positionOf(column.field());
      boolean widens = source != null && column.inferred() && !isTypeFixed(column, table);
      Target target =
          new Target(
              column.name(), column.field(), column.type(), keyPosition, units.of(column), widens);
      declared.add(target);
      if (source != null) {
        column.formerNames().forEach(name -> formerNames.put(name, target));
      }
    }
    for (Family family : table.families()) {
      declared.add(
          new Target(
              family.name(),
              new Field.WholeFamily(family.id()),
              family.type(),
              -1,
              units.others(),
              false));
    }
    declared.forEach(target -> ignoringCase.put(target.name(), target));
    List<String> names = new ArrayList<>(formerNames.keySet());
    if (source != null) {
      names.addAll(ignoringCase.keySet());
    }
    nested = new NestedFields(names, this::isTaken);
  }

  /**
   * The struct with the nested fields that dotted columns take, under their dotted names. A parent
   * is opened if a JSON column would hold it as an object. Lines are returned as they are.
   */
  ObjectFields flatten(ObjectFields struct, EventValueReader reader) {
    return nested.hasParent(struct)
        ? nested.flatten(struct, node -> TreeValues.toObject(node, reader)).fields()
        : struct;
  }

  /** The columns and families that lie below the struct's fields, by any of their names. */
  Set<Target> below(ObjectFields struct) {
    if (!nested.hasParent(struct)) {
      return Set.of();
    }
    Set<Target> below = new LinkedHashSet<>();
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < struct.size(); i++) {
      if (nested.isParent(struct.name(i)) && seen.add(struct.name(i))) {
        for (String name : nested.columnsBelow(struct.name(i))) {
          below.add(requireNonNull(ignoringCase.getOrDefault(name, formerNames.get(name))));
        }
      }
    }
    return below;
  }

  private static boolean isTypeFixed(Column column, Table table) {
    return table.options().goesBy(column.field())
        || table.withoutReplacedIndexes().storedIndexes().stream()
            .map(index -> index.layout().time())
            .anyMatch(time -> time != null && time.field().equals(column.field()));
  }

  /** Every column and family. */
  List<Target> declared() {
    return declared;
  }

  /** Whether a column, a family or a former column name matches this name. */
  boolean isTaken(String name) {
    return find(name) != null || formerNames.containsKey(name);
  }

  boolean isFormerName(String name) {
    return formerNames.containsKey(name);
  }

  /**
   * The target of each field, or null where it has none. The caller must not change the array.
   * Throws INVALID_VALUE if a match is ambiguous.
   */
  @Nullable Target[] match(ObjectFields struct) {
    if (!repeatsLast(struct)) {
      String[] names = new String[struct.size()];
      @Nullable Target[] targets = new Target[struct.size()];
      for (int i = 0; i < names.length; i++) {
        names[i] = struct.name(i);
        targets[i] = find(names[i]);
      }
      resolveConflicts(names, targets);
      for (int i = 0; i < names.length && !formerNames.isEmpty(); i++) {
        Target renamed = targets[i] == null ? formerNames.get(names[i]) : null;
        if (renamed != null && !Arrays.asList(targets).contains(renamed)) {
          targets[i] = renamed;
        }
      }
      lastNames = names;
      lastTargets = targets;
    }
    return lastTargets;
  }

  private boolean repeatsLast(ObjectFields struct) {
    if (struct.size() != lastNames.length) {
      return false;
    }
    for (int i = 0; i < lastNames.length; i++) {
      if (!lastNames[i].equals(struct.name(i))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Target find(String name) {
    Target target = remembered.get(name);
    if (target == null) {
      target = ignoringCase.containsKey(name) ? ignoringCase.get(name) : findQualifier(name);
      if (target != null && remembered.size() < MOST_REMEMBERED) {
        remembered.put(name, target);
      }
    }
    return target;
  }

  private @Nullable Target findQualifier(String name) {
    int colon = name.indexOf(':');
    Target family = colon < 0 ? null : ignoringCase.get(name.substring(0, colon));
    return family != null && family.field() instanceof Field.WholeFamily whole
        ? qualifier(family, whole, name.substring(colon + 1))
        : null;
  }

  /** The target of one qualifier of a family. */
  static Target qualifier(Target family, Field.WholeFamily whole, String qualifier) {
    TreeValues.requireValidText(qualifier);
    return new Target(
        family.name() + ":" + qualifier,
        new Field.Qualified(whole.familyId(), qualifier),
        family.type(),
        -1,
        family.unit(),
        false);
  }

  /** Of several fields that match one target, keeps the one spelled exactly, or else throws. */
  private static void resolveConflicts(String[] names, @Nullable Target[] targets) {
    Map<Field, String> chosen = new HashMap<>();
    for (int i = 0; i < names.length; i++) {
      Target target = targets[i];
      if (target != null && target.name().equals(names[i])) {
        chosen.put(target.field(), names[i]);
      }
    }
    for (int i = 0; i < names.length; i++) {
      Target target = targets[i];
      String rival = target == null ? null : chosen.putIfAbsent(target.field(), names[i]);
      if (target == null || rival == null || rival.equals(names[i])) {
        continue;
      }
      if (!rival.equals(target.name())) {
        throw ErrorCode.INVALID_VALUE.error(
            "Fields %s and %s are ambiguous: both match column %s. Spell one of them as the column"
                + " is spelled.",
            rival, names[i], target.name());
      }
      targets[i] = null;
    }
  }
}
