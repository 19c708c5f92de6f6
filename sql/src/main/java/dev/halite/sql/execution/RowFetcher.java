package dev.halite.sql.execution;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.planning.AccessPath;
import dev.halite.sql.planning.PathRequirements;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the table's rows for the entries of an index that does not cover a query. An index lags
 * its table, so each row is checked against the condition again.
 */
final class RowFetcher {
  static final int LARGEST_BATCH = 8192;

  private final PartitionReads reads;
  private final AccessPath path;
  private final PathRequirements requirements;
  private final List<Field> keyFields;
  private final MemoryReservation scoredBatch;

  RowFetcher(PartitionReads reads) {
    this.reads = reads;
    this.scoredBatch = reads.newReservation();
    this.path = reads.path();
    this.requirements = path.requirements();
    this.keyFields = requirements.table().key().fields();
  }

  /**
   * The index's entries in its {@link AccessPath#scanOrder}, each as its sort keys and its scores.
   */
  MergedRows entries(@Nullable List<@Nullable Object> after, long expected) {
    return new MergedRows(
        reads::scan,
        path.pruning().partitions(),
        new MergedRows.Wanted(
            path.scanOrder(),
            List.copyOf(requirements.scores()),
            after,
            expected,
            ResultPage.hasFixedOrder(path),
            reads.maxBytes() / 4),
        reads.newReservation());
  }

  /** The primary key of an entry, or of a row that begins with the same sort keys. */
  List<Object> keyOf(List<@Nullable Object> entry) {
    return List.copyOf(path.scanOrder().valuesOf(keyFields, entry));
  }

  /** Computes an output over all matching rows, and passes on a partial result for each batch. */
  void fetchAll(Output output, Consumer<PartitionResult> consumer) {
    MergedRows entries = entries(null, Integer.MAX_VALUE);
    // Only a stale replica can return a row twice. Remembering recent keys catches most repeats.
    Set<List<Object>> recent = new HashSet<>();
    MemoryReservation memory = reads.newReservation();
    long recentBytes = 0;
    List<List<@Nullable Object>> batch = new ArrayList<>();
    for (List<@Nullable Object> entry = entries.next(); entry != null; entry = entries.next()) {
      List<Object> key = keyOf(entry);
      if (recent.add(key)) {
        recentBytes += SizeEstimator.SET_ENTRY + SizeEstimator.ofRow(key);
        memory.growTo(recentBytes);
        batch.add(entry);
      }
      if (batch.size() == LARGEST_BATCH) {
        fetch(batch, output, consumer);
        batch.clear();
        if (recentBytes > reads.maxBytes() / 4) {
          recent.clear();
          recentBytes = 0;
        }
      }
    }
    fetch(batch, output, consumer);
  }

  /** Computes an output over the rows of some entries, and passes on the partial results. */
  void fetch(
      List<List<@Nullable Object>> entries, Output output, Consumer<PartitionResult> consumer) {
    Map<List<Object>, List<@Nullable Object>> byKey = new LinkedHashMap<>();
    entries.forEach(entry -> byKey.putIfAbsent(keyOf(entry), entry));
    if (requirements.scores().isEmpty()) {
      reads.lookUp(byKey.keySet(), output, consumer);
    } else {
      consumer.accept(collectWithScores(byKey, output));
    }
  }

  /** The table has no scores, so it returns plain fields, and the output is computed here. */
  private PartitionResult collectWithScores(
      Map<List<Object>, List<@Nullable Object>> entries, Output output) {
    List<Expression> layout = new ArrayList<>(requirements.scores());
    RowInputs rows = new RowInputs(layout);
    layout.addAll(Expressions.references(keyFields, requirements.table()));
    Inputs recording =
        input -> {
          if (!layout.contains(input)) {
            layout.add(input);
          }
          return rows.readerOf(input);
        };
    Collector collector =
        Collector.of(output, /* ordered= */ false, scoredBatch, recording, reads.newBudget());

    int scores = requirements.scores().size();
    List<Expression> fields = List.copyOf(layout.subList(scores, layout.size()));
    reads.lookUp(
        entries.keySet(),
        Output.Rows.all(fields, List.of()),
        fetched -> {
          for (List<@Nullable Object> values : fetched.rows()) {
            List<@Nullable Object> entry =
                requireNonNull(entries.get(values.subList(0, keyFields.size())));
            List<@Nullable Object> row =
                new ArrayList<>(entry.subList(entry.size() - scores, entry.size()));
            row.addAll(values);
            rows.moveTo(row);
            collector.collect();
          }
        });
    return collector.result(0);
  }
}
