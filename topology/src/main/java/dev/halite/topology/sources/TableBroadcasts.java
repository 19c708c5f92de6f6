package dev.halite.topology.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Sends a source's requests to every partition of its table, and collects their progress. */
record TableBroadcasts(SourceServices services, VisibilityWaiter visibility) {
  private static final Duration RECHECK = Duration.ofMillis(100);

  /**
   * Returns each partition's progress once it has applied all that is now in the mutation topic.
   */
  @CanIgnoreReturnValue
  Collection<TableStore.Progress> round(Table table, Deadline deadline) {
    visibility.awaitTable(table, deadline);
    return progress(table, deadline);
  }

  Collection<TableStore.Progress> progress(Table table, Deadline deadline) {
    return List.copyOf(visibility.awaitAdopted(table, deadline).values());
  }

  /**
   * Asks every partition to review its waiting records.
   *
   * @param record names the record, or gives the time, that {@code rejecting} refers to
   */
  void review(Table table, Origin record, SourceMutation.Rejecting rejecting, Deadline deadline) {
    send(table, new SourceMutation.ReviewWaiting(record, rejecting), deadline);
  }

  /** Returns once every row that was in the table is linked to its record's key. */
  void link(Table table, Source source, List<Field> recordKey, Deadline deadline) {
    send(
        table,
        new SourceMutation.LinkRows(
            new Origin(source.lineage().id(), source.lineage().run(), 0, 0, 0), recordKey),
        deadline);
    while (round(table, deadline).stream().anyMatch(TableStore.Progress::hasSourceWork)) {
      deadline.check();
      Waits.beforeRetry(RECHECK, deadline);
    }
  }

  private void send(Table table, SourceMutation.Broadcast request, Deadline deadline) {
    List<CompletableFuture<RecordMetadata>> sent = new ArrayList<>();
    MutationBatcher batcher =
        new MutationBatcher(
            table,
            (partition, body) ->
                sent.add(
                    services
                        .kafka()
                        .send(
                            services
                                .names()
                                .mutationRecord(
                                    table,
                                    partition,
                                    MutationCodec.encode(table.version(), null, body)))));
    batcher.add(request);
    batcher.flush();
    sent.forEach(
        each -> Waits.forKafka(each, "take a request for table " + table.name(), deadline));
  }
}
