package dev.halite.config.events;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of columns with dotted names in nested objects: {@code {"buyer": {"city":
 * "Oslo"}}} gives the field {@code buyer.city}. A field is a <em>parent</em> if a column's name
 * starts with its name and a dot, ignoring case. Only parents are opened. For one thread.
 */
public final class NestedFields {
  /** The heap that a field takes in the result, apart from the text of its name. */
  private static final int FIELD_BYTES = 96;

  /**
   * A row with its nested fields under dotted names.
   *
   * @param firstLeftOver the position from which on the fields are nested ones that no column
   *     holds, either alone or as part of a parent
   */
  public record FlatRow(ObjectFields fields, int firstLeftOver) {}

  private record Member(String name, @Nullable Object node, @Nullable Type type, boolean stored) {}

  private final Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, List<String>> columnsByParent =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Predicate<String> hasColumn;

  /** The names in the last row that had no parent, since most rows repeat them. */
  private String[] lastFlatNames = {};

  /** {@code hasColumn} tells whether a top-level field fills a column of its own. */
  public NestedFields(Collection<String> columns, Predicate<String> hasColumn) {
    this.hasColumn = hasColumn;
    this.columns.addAll(columns);
    for (String column : this.columns) {
      for (int dot = column.indexOf('.'); dot >= 0; dot = column.indexOf('.', dot + 1)) {
        columnsByParent
            .computeIfAbsent(column.substring(0, dot), unused -> new ArrayList<>())
            .add(column);
      }
    }
  }

  /** Whether no column has a dot in its name. */
  public boolean isEmpty() {
    return columnsByParent.isEmpty();
  }

  public boolean isParent(String name) {
    return columnsByParent.containsKey(name);
  }

  /** The columns below a field, at any depth. */
  public List<String> columnsBelow(String name) {
    return columnsByParent.getOrDefault(name, List.of());
  }

  /** Whether the row needs {@link #flatten}. */
  public boolean hasParent(ObjectFields row) {
    if (isEmpty() || repeatsLastFlat(row)) {
      return false;
    }
    String[] names = new String[row.size()];
    for (int i = 0; i < names.length; i++) {
      names[i] = row.name(i);
      if (isParent(names[i])) {
        return true;
      }
    }
    lastFlatNames = names;
    return false;
  }

  private boolean repeatsLastFlat(ObjectFields row) {
    boolean same = row.size() == lastFlatNames.length;
    for (int i = 0; same && i < lastFlatNames.length; i++) {
      same = lastFlatNames[i].equals(row.name(i));
    }
    return same;
  }

  /**
   * Replaces each parent with its members, and keeps the parent too if it has a column. Of two
   * fields that get one name, the less deeply nested is kept. A parent that is null, or an {@link
   * UnchangedValue}, gives that value to each column below it that has no field. Any other parent
   * that is not an object stays an ordinary field.
   *
   * @param open gives the members of a parent's value, or null if the value is not an object
   */
  public FlatRow flatten(ObjectFields row, Function<Object, @Nullable ObjectFields> open) {
    Budget budget = Budget.ofRecord();
    List<Member> kept = new ArrayList<>();
    List<Member> leftOver = new ArrayList<>();
    List<Member> emptyParents = new ArrayList<>();
    Set<String> shallower = new HashSet<>();
    List<Member> level = new ArrayList<>();
    addMembers(level, "", row, false, budget);
    for (boolean top = true; !level.isEmpty(); top = false) {
      List<Member> below = new ArrayList<>();
      for (Member member : level) {
        String name = member.name();
        Object node = member.node();
        boolean parent = isParent(name);
        boolean empty = parent && (node == null || UnchangedValue.is(node));
        ObjectFields members = parent && !empty && node != null ? open.apply(node) : null;
        boolean replaced = empty || members != null;
        boolean own = top ? !replaced || hasColumn.test(name) : columns.contains(name);
        if (empty) {
          emptyParents.add(member);
        } else if (members != null) {
          addMembers(below, name + ".", members, own || member.stored(), budget);
        }
        if (!shallower.contains(name) && (own || !(replaced || member.stored()))) {
          (own ? kept : leftOver).add(member);
        }
      }
      if (!below.isEmpty()) {
        level.forEach(member -> shallower.add(member.name()));
      }
      level = below;
    }
    if (!emptyParents.isEmpty()) {
      addColumnsBelow(emptyParents, kept);
    }
    int firstLeftOver = kept.size();
    kept.addAll(leftOver);
    return new FlatRow(fieldsOf(kept), firstLeftOver);
  }

  private static void addMembers(
      List<Member> level, String prefix, ObjectFields object, boolean stored, Budget budget) {
    for (int i = 0; i < object.size(); i++) {
      String name = object.name(i);
      budget.claim(FIELD_BYTES + 2L * (prefix.length() + name.length()));
      level.add(
          new Member(
              prefix.isEmpty() ? name : prefix + name,
              object.value(i),
              object.declaredType(name),
              stored));
    }
  }

  private void addColumnsBelow(List<Member> parents, List<Member> kept) {
    Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> done = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    kept.forEach(member -> given.add(member.name()));
    for (Member parent : parents) {
      if (done.add(parent.name())) {
        for (String column : columnsBelow(parent.name())) {
          if (given.add(column)) {
            kept.add(new Member(column, parent.node(), null, true));
          }
        }
      }
    }
  }

  private static ObjectFields fieldsOf(List<Member> members) {
    Map<String, Type> types = new HashMap<>();
    ObjectFields fields = new ObjectFields(members.size(), types);
    for (Member member : members) {
      fields.add(member.name(), member.node());
      Type type = member.type();
      if (type != null) {
        types.put(member.name(), type);
      }
    }
    return fields;
  }
}
