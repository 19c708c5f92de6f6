package dev.halite.sql.planning;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.KeyLayout;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.KeyScan.KeyRange;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.ConditionText;
import dev.halite.plan.predicates.Range;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A plan in plain words, a step a line, in the order in which the work is done. */
public final class Explanation {
  private final AccessPath path;
  private final Select select;
  private final Table table;
  private final List<String> lines = new ArrayList<>();

  private Explanation(AccessPath path) {
    this.path = path;
    this.select = path.requirements().select();
    this.table = select.table();
  }

  public static List<String> of(Plan plan) {
    return of(plan, Explanation::steps);
  }

  /** How the rows are found, without what is made of them. */
  public static List<String> ofAccess(Plan plan) {
    return of(plan, Explanation::access);
  }

  private static List<String> of(Plan plan, Function<Explanation, List<String>> steps) {
    List<String> lines = steps.apply(new Explanation(plan.path()));
    plan.unusedIndexes()
        .forEach((index, why) -> lines.add("Index " + index + " is not used: " + why));
    return lines;
  }

  /** The first line alone, which names the path. */
  public static String pathOf(Plan plan) {
    return new Explanation(plan.path()).reading();
  }

  static String nameOf(AccessPath path) {
    Index index = path.index();
    String table = "table " + path.requirements().table().name();
    if (index == null) {
      return table;
    }
    return (path.key() == null ? "search index " : "sorted index ") + index.name() + " of " + table;
  }

  static String namesOf(List<Field> fields, Table table) {
    return fields.stream().map(table::nameOf).collect(joining(", "));
  }

  private String reading() {
    return "Read " + (select.cells() ? "the cells of " : "") + nameOf(path) + manner();
  }

  private List<String> access() {
    lines.add(reading());
    lines.add("Partitions: " + partitions());
    TimeSlots slots = path.slots();
    if (slots != null) {
      lines.add("Time partitions: " + timePartitions(slots));
    }
    KeyScanPlanner ranges = path.ranges();
    if (ranges != null && !path.pruning().partitions().isEmpty() && !countsWholeTable()) {
      lines.add("Keys: " + keys(ranges.all(), requireNonNull(path.key())));
    }
    if (!path.requirements().scores().isEmpty() && path.pruning().total() > 1) {
      lines.add("Scores: all partitions first pool their word statistics");
    }
    if (!path.filter().equals(Condition.ALL)) {
      lines.add("Filter, pushed down to each partition: " + ConditionText.of(path.filter(), table));
    }
    if (path.fetches()) {
      lines.add(
          "Fetch the rows from the table and check the WHERE clause again, because the index lacks "
              + lackingFields());
    }
    return lines;
  }

  private List<String> steps() {
    access();
    Select.Grouping grouping = select.grouping();
    if (grouping == null) {
      lines.add(order());
    } else {
      addGrouping(grouping);
    }
    if (select.limit() != null || select.offset() > 0) {
      lines.add(
          "Return "
              + (select.limit() == null ? "all" : "at most " + select.limit())
              + (select.offset() > 0 ? " after skipping " + select.offset() : ""));
    }
    return lines;
  }

  private String manner() {
    if (countsWholeTable()) {
      return ", whose partitions keep a count of their rows";
    } else if (path.index() == null) {
      return (path.looksUp() ? " by primary key" : "")
          + (select.asOf() == null ? "" : " as of " + select.asOf());
    } else if (path.holds(path.requirements().fields())) {
      return ", which holds every column that the query needs";
    }
    return path.fetches() ? "" : ", and the rows beside it for " + lackingFields();
  }

  private boolean countsWholeTable() {
    Select.Grouping grouping = select.grouping();
    return path.index() == null
        && !select.cells()
        && select.asOf() == null
        && path.requirements().condition().equals(Condition.ALL)
        && grouping != null
        && grouping.keys().isEmpty()
        && grouping.aggregates().stream().allMatch(aggregate -> aggregate.argument() == null);
  }

  private String partitions() {
    Pruning pruning = path.pruning();
    String count = pruning.partitions().size() + " of " + pruning.total();
    List<Field> fixed = new ArrayList<>(pruning.hashed());
    fixed.removeAll(pruning.unfixed());
    if (pruning.partitions().isEmpty()) {
      return count + ", because no row can meet the WHERE clause";
    } else if (pruning.unfixed().isEmpty()) {
      return count + ", by the hash of " + namesOf(fixed, table);
    } else if (pruning.partitions().size() < pruning.total()) {
      return count
          + "; fixing "
          + namesOf(pruning.unfixed(), table)
          + " with = or IN would read fewer";
    }
    return count
        + ", because the WHERE clause does not fix "
        + namesOf(pruning.unfixed(), table)
        + " with = or IN, and a hash keeps no ranges together";
  }

  private String timePartitions(TimeSlots slots) {
    String column = table.nameOf(slots.time().field());
    return slots.read()
        + " of "
        + slots.total()
        + (slots.read() < slots.total()
            ? ", by the bounds on " + column
            : ", because no bound on " + column + " rules any out");
  }

  private String keys(List<KeyRange> ranges, KeyLayout key) {
    if (ranges.equals(KeyScan.EVERYTHING.ranges())) {
      return "all, because the WHERE clause does not "
          + (key.hash() == null
              ? "bound " + table.nameOf(key.parts().get(0).field()) + ", the key's first column"
              : "fix the hashed " + namesOf(key.hash().fields(), table));
    }
    return ConditionText.list(ranges, "; ", range -> textOf(range, key));
  }

  private String textOf(KeyRange range, KeyLayout key) {
    List<String> terms = new ArrayList<>();
    for (Object value : range.prefix()) {
      String name = table.nameOf(key.parts().get(terms.size()).field());
      terms.add(value == null ? name + " IS NULL" : ConditionText.of(name, Range.point(value)));
    }
    if (range.next() != null) {
      terms.add(
          ConditionText.of(table.nameOf(key.parts().get(terms.size()).field()), range.next()));
    }
    return terms.isEmpty() ? "all under one hash" : String.join(" AND ", terms);
  }

  private String order() {
    if (select.order().isEmpty()) {
      return "Order: none is asked for, so rows come "
          + (path.order().stored() ? "as they are stored" : "by primary key");
    }
    return "Order by "
        + textOf(select.order(), List.of())
        + (path.order().followsScan() && !path.sortsFetchedRows()
            ? ": the key gives it, so each partition stops early"
            : ": each partition keeps its first rows, and these are merged");
  }

  private void addGrouping(Select.Grouping grouping) {
    List<String> keys = grouping.keys().stream().map(key -> ExpressionText.of(key, table)).toList();
    List<String> aggregates =
        grouping.aggregates().stream().map(each -> ExpressionText.of(each, table)).toList();
    List<String> slots = Stream.concat(keys.stream(), aggregates.stream()).toList();
    lines.add(
        "Aggregate on each partition, then merge: "
            + (aggregates.isEmpty() ? "one row" : String.join(", ", aggregates))
            + (keys.isEmpty() ? "" : " for each " + String.join(", ", keys)));
    if (!grouping.having().equals(Expression.TRUE)) {
      lines.add("Keep the groups where " + ExpressionText.of(grouping.having(), table, slots));
    }
    if (!select.order().isEmpty()) {
      lines.add("Order the groups by " + textOf(select.order(), slots));
    }
  }

  private String textOf(List<SortKey> order, List<String> slots) {
    return order.stream()
        .map(
            key ->
                ExpressionText.of(key.expression(), table, slots)
                    + (key.descending() ? " DESC" : ""))
        .collect(joining(", "));
  }

  private String lackingFields() {
    return path.requirements().fields().stream()
        .filter(field -> !path.holds(Set.of(field)))
        .map(table::nameOf)
        .sorted()
        .collect(joining(", "));
  }
}
