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
import dev.halite.plan.partition.KeyScan.KeyRange;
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
  private final PathRequirements requirements;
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
    this.requirements = index == null ? whole : whole.through(index);
    this.index = index;
    this.pruning =
        Pruning.of(
            index == null ? table.placement() : table.placementOf(index),
            requirements.seekCondition(),
            requirements.budget());
    this.fetches = index != null && index.isRepartitioned() && !holds(requirements.fields());
    this.filter =
        fetches
            ? Conditions.relax(requirements.condition(), leaf -> holds(Conditions.subjectOf(leaf)))
            : requirements.condition();

    Orderings orderings = new Orderings(requirements, index);
    this.order =
        select.grouping() != null || select.order().isEmpty()
            ? orderings.natural()
            : orderings.sortedBy(select.order());
    this.scanOrder = sortsFetchedRows() ? orderings.natural() : order;

    this.ranges = key() == null ? null : rangesOf(requirements.seekCondition());
    this.looksUp = index == null && !select.cells() && requireNonNull(ranges).isLookup();
    TimePartitioning time = index == null ? null : index.layout().time();
    this.slots = time == null ? null : TimeSlots.of(requirements, time, now);
  }

  public PathRequirements requirements() {
    return requirements;
  }

  /** Null for the table itself. */
  public @Nullable Index index() {
    return index;
  }

  public Pruning pruning() {
    return pruning;
  }

  /**
   * The filter that partitions apply: the whole condition or, if the path {@link #fetches}, the
   * part that index entries can decide.
   */
  public Condition filter() {
    return filter;
  }

  /**
   * Whether the index gives only keys, and the rows must be fetched from the table's partitions.
   */
  public boolean fetches() {
    return fetches;
  }

  /** Whether the sort keys need fetched rows, so that sorting must follow the fetch. */
  public boolean sortsFetchedRows() {
    return fetches && !order.keys().stream().allMatch(key -> holds(key.expression()));
  }

  /** The order of the answer's rows, unless the query groups them. */
  public Ordering order() {
    return order;
  }

  /** The order in which partitions return rows: {@link #order}, unless that needs fetched rows. */
  public Ordering scanOrder() {
    return scanOrder;
  }

  /** Null without time partitioning. */
  public @Nullable TimeSlots slots() {
    return slots;
  }

  /** The scan or look-up by which a partition finds the rows for an output. */
  public Access access(int partition, Output output) {
    if (ranges == null) {
      return slots == null ? Access.Search.EVERYTHING : slots.access();
    } else if (looksUp) {
      List<List<Object>> keys = new ArrayList<>();
      for (KeyRange range : ranges.in(partition)) {
        if (!range.prefix().contains(null)) {
          keys.add(List.<Object>copyOf(range.prefix()));
        }
      }
      return new Access.KeyLookup(keys);
    }
    KeyScan scan =
        output instanceof Output.Rows rows && !rows.order().isEmpty() && scanOrder.followsScan()
            ? orderedScan(ranges, partition, rows.after())
            : new KeyScan(ranges.in(partition), false, false, null);
    if (index != null) {
      return new Access.SortedScan(index.id(), scan);
    }
    return requirements.select().cells() ? new Access.CellScan(scan) : new Access.TableScan(scan);
  }

  /** The key that the table or index is sorted by; null for a search index. */
  @Nullable KeyLayout key() {
    if (index == null) {
      return requirements.table().key();
    }
    return index.layout() instanceof IndexLayout.Sorted sorted ? sorted.key() : null;
  }

  @Nullable KeyScanPlanner ranges() {
    return ranges;
  }

  /** Whether the path reads single rows of the table by their keys. */
  boolean looksUp() {
    return looksUp;
  }

  /** Whether the index may lack matching rows, because their entries have expired. */
  public boolean missesOldRows() {
    return slots != null && slots.missingBefore() != null;
  }

  /** Whether the path has these fields without reading the row that an index entry points to. */
  boolean holds(Set<Field> fields) {
    if (index == null) {
      return true;
    }
    Set<Field> held = new HashSet<>(index.layout().fields());
    held.addAll(requirements.table().key().fields());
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
          rangesOf(Conditions.allOf(List.of(requirements.seekCondition(), scanOrder.from(after))));
      return new KeyScan(rest.in(partition), scanOrder.reverse(), true, null);
    }
    List<Field> storedKey = new ArrayList<>(requireNonNull(key()).fields());
    if (index != null) {
      storedKey.addAll(requirements.table().key().fields());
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
        requirements.budget());
  }
}
