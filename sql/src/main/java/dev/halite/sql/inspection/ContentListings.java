package dev.halite.sql.inspection;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Family;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Values;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.partition.SliceSize;
import dev.halite.sql.checking.IndexCheck;
import dev.halite.sql.parsing.Names;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Listings of what a table's partitions hold. */
final class ContentListings {
  private static final long MOST_PARTITIONS_LISTED = 300_000;

  private final Partitions partitions;
  private final Table table;
  private final Clock clock;
  private final Deadline deadline;

  ContentListings(Partitions partitions, Table table, Clock clock, Deadline deadline) {
    this.partitions = partitions;
    this.table = table;
    this.clock = clock;
    this.deadline = deadline;
  }

  /** A row for each hash and time partition of an index or, given null, of the table. */
  Listing partitions(@Nullable Index index) {
    if (index != null && !index.isMaintained()) {
      throw ErrorCode.INVALID_QUERY.error(
          "Index %s is DISABLED, so it has no partitions. Run ALTER INDEX %s ON %s ACTIVE.",
          index.name(), Names.quoted(index.name()), Names.quoted(table.name()));
    }
    Listing listing = new Listing(ListingColumns.PARTITIONS);
    List<Partitions.Sizes> sizes = partitions.sizes(table, index, deadline);
    TimePartitioning time = index == null ? null : index.layout().time();
    if (time != null) {
      addTimePartitions(listing, sizes, time);
    } else {
      sizes.forEach(partition -> add(listing, partition, null, null, partition.slices()));
    }
    return listing;
  }

  /** Nodes' clocks differ, so a slot outside the listed range joins the first or the catch-all. */
  private void addTimePartitions(
      Listing listing, List<Partitions.Sizes> sizes, TimePartitioning time) {
    long now = clock.millis();
    long first = time.firstSlot(now);
    long last = time.lastSlot(now);
    if ((last - first + 2) * sizes.size() > MOST_PARTITIONS_LISTED) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The index has %,d time partitions in each of %,d hash partitions, and at most %,d are"
              + " listed. Re-create it with a longer interval or a TTL.",
          last - first + 2, sizes.size(), MOST_PARTITIONS_LISTED);
    }
    for (Partitions.Sizes partition : sizes) {
      Map<Long, List<SliceSize>> bySlot = new HashMap<>();
      List<SliceSize> catchAll = new ArrayList<>();
      for (SliceSize slice : partition.slices()) {
        if (slice.slot() == TimePartitioning.CATCH_ALL || slice.slot() > last) {
          catchAll.add(slice);
        } else {
          bySlot
              .computeIfAbsent(Math.max(first, slice.slot()), slot -> new ArrayList<>())
              .add(slice);
        }
      }
      for (long slot = first; slot <= last; slot++) {
        add(
            listing,
            partition,
            Instant.ofEpochMilli(time.startOf(slot)),
            Instant.ofEpochMilli(time.startOf(slot + 1)),
            bySlot.getOrDefault(slot, List.of()));
      }
      add(listing, partition, null, null, catchAll);
    }
  }

  private static void add(
      Listing listing,
      Partitions.Sizes partition,
      @Nullable Instant from,
      @Nullable Instant to,
      List<SliceSize> slices) {
    listing.add(
        partition.partition(),
        from,
        to,
        slices.stream().mapToLong(SliceSize::rows).sum(),
        slices.stream().mapToLong(SliceSize::bytes).sum(),
        partition.node());
  }

  Listing qualifiers(String familyName) {
    Family family =
        table
            .findFamily(familyName)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_QUERY.error(
                        "Table %s has no family %s. DESCRIBE %s lists its families.",
                        table.name(), familyName, Names.quoted(table.name())));
    Listing listing = new Listing(ListingColumns.QUALIFIERS);
    partitions.qualifiers(table, family, deadline).entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Values::compare))
        .forEach(qualifier -> listing.add(qualifier.getKey(), qualifier.getValue()));
    return listing;
  }

  /** An index that is BUILDING or DISABLED is not expected to agree, and gets no counts. */
  Listing check(long maxBytes) {
    Listing listing = new Listing(ListingColumns.CHECK);
    for (Index index : table.indexes()) {
      if (index.code() == null
          && (index.state() == Index.State.ACTIVE || index.state() == Index.State.INACTIVE)) {
        IndexCheck.Differences differences =
            new IndexCheck(partitions, table, index, clock, deadline, maxBytes).run();
        listing.add(index.name(), differences.missing(), differences.stale(), index.state().name());
      } else {
        listing.add(index.name(), null, null, index.state().name());
      }
    }
    return listing;
  }
}
