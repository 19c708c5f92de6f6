package dev.halite.sql.planning;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.keys.Placement;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.Output;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One way to answer a query: the table itself, or one index and perhaps the table after it. */
public final class AccessPath {
  private final PathRequirements demand;
  private final @Nullable Index index;
  private final Pruning pruning;
  private final Condition filter;
  private final boolean fetches;
  private final Ordering order;
  private final Ordering scanOrder;
  private final @Nullable KeyScanPlanner ranges;
  private final @Nullable TimeSlots slots;
  private final boolean looksUp;

  AccessPath(PathRequirements whole, @Nullable Index index, long now) {
    Table table = whole.table();
    Select select = whole.select();
    this.demand = index == null ? whole : whole.through(index);
    this.index = index;
    this.pruning =
        Pruning.of(
            index == null ? table.placement() : table.placementOf(index),
            demand.placed(),
            demand.budget());
    this.fetches = index != null && index.isRepartitioned() && !holds(demand.fields());
    this.filter =
        fetches
            ? Conditions.relax(demand.condition(), leaf -> holds(Conditions.subjectOf(leaf)))
            : demand.condition();

    Orderings orderings = new Orderings(demand, index);
    this.order =
        select.grouping() != null || select.order().isEmpty()
            ? orderings.natural()
            : orderings.sortedBy(select.order());
    this.scanOrder = sortsFetchedRows() ? orderings.natural() : order;

    this.ranges = key() == null ? null : rangesOf(demand.placed());
    this.looksUp = index == null && !select.cells() && requireNonNull(ranges).isLookup();
    TimePartitioning time = index == null ? null : index.layout().time();
    this.slots = time == null ? null : TimeSlots.of(demand, time, now);
  }

  public PathRequirements demand() {
    return demand;
  }

  /** Null for the table itself. */
  public @Nullable Index index() {
    return index;
  }

  public Pruning pruning() {
    return pruning;
  }

  /** What its partitions test: the condition or, if it fetches, as much as its entries can tell. */
  public Condition filter() {
    return filter;
  }

  /** Whether the index gives only keys, for rows that the table's partitions then have to give. */
  public boolean fetches() {
    return fetches;
  }

  /** Whether it fetches, and cannot tell the order of rows before it has them. */
  public boolean sortsFetchedRows() {
    return fetches && !order.keys().stream().allMatch(key -> holds(key.expression()));
  }

  /** The order of the answer's rows, unless the query groups them. */
  public Ordering order() {
    return order;
  }

  /** The order in which its partitions give rows: {@link #order}, unless that takes a fetch. */
  public Ordering scanOrder() {
    return scanOrder;
  }

  /** Null without time partitioning. */
  public @Nullable TimeSlots slots() {
    return slots;
  }

  /** How a partition reaches the rows that an output is made of. */
  public Access access(int partition, Output output) {
    if (ranges == null) {
      return slots == null ? Access.Search.EVERYTHING : slots.access();
    } else if (looksUp) {
      return new Access.KeyLookup(
          ranges.in(partition).stream()
              .filter(range -> !range.prefix().contains(null))
              .map(range -> List.<Object>copyOf(range.prefix()))
              .toList());
    }
    KeyScan scan =
        output instanceof Output.Rows rows && scanOrder.followsScan()
            ? orderedScan(ranges, partition, rows.after())
            : new KeyScan(ranges.in(partition), false, false, null);
    if (index != null) {
      return new Access.SortedScan(index.id(), scan);
    }
    return demand.select().cells() ? new Access.CellScan(scan) : new Access.TableScan(scan);
  }

  /** The key that it is sorted by; null for a search index. */
  @Nullable KeyLayout key() {
    if (index == null) {
      return demand.table().key();
    }
    return index.layout() instanceof IndexLayout.Sorted sorted ? sorted.key() : null;
  }

  @Nullable KeyScanPlanner ranges() {
    return ranges;
  }

  /** Whether it reads single rows of the table by their keys. */
  boolean looksUp() {
    return looksUp;
  }

  /** Whether it may lack matching rows, because their entries have expired. */
  boolean missesOldRows() {
    return slots != null && slots.missingBefore() != null;
  }

  /** Whether the fields are at hand, without reading the row behind an entry. */
  boolean holds(Set<Field> fields) {
    if (index == null) {
      return true;
    }
    Set<Field> held = new HashSet<>(index.layout().fields());
    held.addAll(demand.table().key().fields());
    return held.containsAll(fields);
  }

  private boolean holds(Expression expression) {
    return holds(Expressions.fields(expression));
  }

  private KeyScan orderedScan(
      KeyScanPlanner all, int partition, @Nullable List<@Nullable Object> after) {
    if (after == null) {
      return new KeyScan(all.in(partition), scanOrder.reverse(), true, null);
    } else if (!scanOrder.stored()) {
      KeyScanPlanner rest =
          rangesOf(Conditions.allOf(List.of(demand.placed(), scanOrder.from(after))));
      return new KeyScan(rest.in(partition), scanOrder.reverse(), true, null);
    }
    List<Field> storedKey = new ArrayList<>(requireNonNull(key()).fields());
    if (index != null) {
      storedKey.addAll(demand.table().key().fields());
    }
    return new KeyScan(
        all.in(partition), scanOrder.reverse(), true, scanOrder.valuesOf(storedKey, after));
  }

  private KeyScanPlanner rangesOf(Condition condition) {
    KeyLayout key = requireNonNull(key());
    boolean routes = index == null || index.isRepartitioned();
    return new KeyScanPlanner(
        key,
        routes ? new Placement.Share(key.partitionFields(), pruning.total()) : null,
        condition,
        demand.budget());
  }
}
