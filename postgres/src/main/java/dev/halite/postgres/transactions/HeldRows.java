package dev.halite.postgres.transactions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.plan.predicates.Condition;
import dev.halite.sql.writing.WriteRunner;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The new rows that a transaction has checked, and not yet written. */
final class HeldRows {
  private static final int KEYS_PER_LOOKUP = 2_000;

  private final Backend backend;
  private final Clock clock;
  private final MemoryAccount memory;
  private final List<Batch> batches = new ArrayList<>();
  private final SetMultimap<Long, List<Object>> keys = HashMultimap.create();
  private long bytes;

  /** What one statement adds. */
  private record Batch(Table table, List<Mutation> mutations, long bytes) {}

  HeldRows(Backend backend, Clock clock, MemoryAccount memory) {
    this.backend = backend;
    this.clock = clock;
    this.memory = memory;
  }

  static List<Mutation.Put> putsOf(Mutation mutation) {
    return mutation instanceof Mutation.InsertOrUpdate insert
        ? insert.rows()
        : List.of((Mutation.Put) mutation);
  }

  static long bytesOf(Mutation.Put put) {
    long size = SizeEstimator.ofRow(put.key()) + 2L * SizeEstimator.SET_ENTRY;
    for (Mutation.Cell cell : put.cells()) {
      size += SizeEstimator.of(cell.value()) + SizeEstimator.SET_ENTRY / 2;
    }
    return size;
  }

  long bytes() {
    return bytes;
  }

  /** How many statements have added rows. */
  int size() {
    return batches.size();
  }

  boolean holds(Table table) {
    return keys.containsKey(table.lineageId());
  }

  /** Holds all the mutations or none, and returns how many rows they would change now. */
  long add(Table table, List<Mutation> mutations, long size, Deadline deadline) {
    Set<List<Object>> held = keys.get(table.lineageId());
    Set<List<Object>> present =
        stored(
            table,
            mutations.stream()
                .flatMap(
                    mutation ->
                        mutation instanceof Mutation.Put put && put.mode().isConditional()
                            ? Stream.of(put.key())
                            : Stream.empty())
                .distinct()
                .toList(),
            deadline);
    long affected = 0;
    for (Mutation mutation : mutations) {
      for (Mutation.Put put : putsOf(mutation)) {
        boolean exists = !present.add(put.key()) || held.contains(put.key());
        if (exists && put.mode() == Mutation.Mode.INSERT) {
          throw SqlState.UNIQUE_VIOLATION.error(
              "Table %s already has a row (%s). Use UPSERT, or INSERT with ON CONFLICT.",
              table.name(), put.key().stream().map(ExpressionText::literal).collect(joining(", ")));
        }
        affected +=
            exists && mutation instanceof Mutation.Put && put.mode() == Mutation.Mode.IF_ABSENT
                ? 0
                : 1;
      }
    }
    memory.claim(size);
    Batch batch = new Batch(table, mutations, size);
    batches.add(batch);
    note(batch);
    return affected;
  }

  /** Discards what came after the first {@code count} statements. */
  void truncate(int count) {
    if (count < batches.size()) {
      long before = bytes;
      batches.subList(count, batches.size()).clear();
      keys.clear();
      bytes = 0;
      batches.forEach(this::note);
      memory.claim(bytes - before);
    }
  }

  /**
   * Writes the rows, one table after another, and holds none afterwards. An error says how many
   * were written.
   */
  void write(Writes.Ack ack, Deadline deadline) {
    long written = 0;
    try {
      Catalog catalog = backend.definitions().current();
      batches.forEach(batch -> requireUnchanged(batch.table(), catalog));
      for (Collection<Batch> ofTable :
          Multimaps.index(batches, batch -> batch.table().id()).asMap().values()) {
        Table table = requireNonNull(Iterables.getLast(ofTable)).table();
        WriteOutcome outcome = send(table, ofTable, ack, deadline, written);
        written += outcome.affected();
        if (!outcome.refusals().isEmpty()) {
          throw WriteRunner.refusal(table, outcome, outcome.refusals().size(), written)
              .about("The commit failed with " + written + " rows written");
        }
      }
    } finally {
      truncate(0);
    }
  }

  private WriteOutcome send(
      Table table, Collection<Batch> ofTable, Writes.Ack ack, Deadline deadline, long written) {
    Mutation.Stamp now = new Mutation.Stamp(clock.millis(), false);
    UnaryOperator<Mutation.Put> stamped = put -> put.stamp().explicit() ? put : put.stamped(now);
    try {
      Writes.Writer writer = backend.writes().open(table, null, deadline);
      for (Batch batch : ofTable) {
        for (Mutation mutation : batch.mutations()) {
          writer.add(
              mutation instanceof Mutation.InsertOrUpdate insert
                  ? new Mutation.InsertOrUpdate(
                      insert.rows().stream().map(stamped).toList(), insert.onConflict())
                  : stamped.apply((Mutation.Put) mutation));
        }
      }
      return writer.finish(ack);
    } catch (HaliteException failure) {
      throw failure.about(
          "The commit failed with "
              + written
              + " rows written, and those of "
              + table.name()
              + " in doubt");
    }
  }

  private static void requireUnchanged(Table table, Catalog catalog) {
    if (catalog
        .findTable(table.id())
        .filter(
            now ->
                !now.isHidden()
                    && now.columns().containsAll(table.columns())
                    && now.families().containsAll(table.families()))
        .isEmpty()) {
      throw SqlState.SERIALIZATION_FAILURE.error(
          "Table %s was altered or dropped while its rows were held. Nothing was written; run the"
              + " transaction again.",
          table.name());
    }
  }

  private void note(Batch batch) {
    bytes += batch.bytes();
    Set<List<Object>> held = keys.get(batch.table().lineageId());
    batch.mutations().forEach(mutation -> putsOf(mutation).forEach(put -> held.add(put.key())));
  }

  /** Those of the keys that the table has now. */
  private Set<List<Object>> stored(Table table, List<List<Object>> wanted, Deadline deadline) {
    Set<List<Object>> found = new HashSet<>();
    Output columns =
        new Output.Rows(
            Expressions.references(table.key().fields(), table),
            List.of(),
            /* after= */ null,
            KEYS_PER_LOOKUP);
    ToIntFunction<List<Object>> router = table.router();
    for (List<List<Object>> some : Lists.partition(wanted, KEYS_PER_LOOKUP)) {
      Map<Integer, PartitionQuery> queries = new HashMap<>();
      some.stream()
          .collect(Collectors.groupingBy(router::applyAsInt))
          .forEach(
              (partition, own) ->
                  queries.put(
                      partition,
                      PartitionQuery.of(
                          new Access.KeyLookup(own),
                          Condition.ALL,
                          columns,
                          clock.millis(),
                          Long.MAX_VALUE)));
      backend
          .partitions()
          .query(table, null, queries, /* allowStale= */ false, deadline.nextStep())
          .results()
          .values()
          .forEach(result -> result.rows().forEach(key -> found.add(List.copyOf(key))));
    }
    return found;
  }
}
