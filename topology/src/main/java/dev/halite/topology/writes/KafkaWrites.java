package dev.halite.topology.writes;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Writes to mutation topics, unless a table is too far behind. */
public final class KafkaWrites implements Writes {
  private final KafkaClients kafka;
  private final TopicNames names;
  private final Router router;
  private final VisibilityWaiter visibility;
  private final RecordLimits limits;
  private final Backpressure backpressure;
  private final Seals seals;
  private final RetiredWrites retired;

  public KafkaWrites(
      KafkaClients kafka,
      TopicNames names,
      Router router,
      VisibilityWaiter visibility,
      Seals seals,
      RecordLimits limits,
      int maxBacklog) {
    this.seals = seals;
    this.retired = new RetiredWrites(seals, router, visibility);
    this.limits = limits;
    this.kafka = kafka;
    this.names = names;
    this.router = router;
    this.visibility = visibility;
    this.backpressure = new Backpressure(visibility, maxBacklog);
  }

  @Override
  public Writer open(Table table, @Nullable String requestId, Deadline deadline) {
    router.requireWritable(table, deadline);
    backpressure.check(table, deadline);
    return new Write(table, requestId, deadline);
  }

  @Override
  public Table tableOfRequest(Table table, @Nullable String requestId, Deadline deadline) {
    return requestId == null ? table : retired.tableOfRequest(table, requestId, deadline);
  }

  private final class Write implements Writer {
    private final Table table;
    private final boolean repeatable;
    private final String requestId;
    private final Deadline deadline;
    private final MutationBatcher batcher;
    private final Map<Integer, List<CompletableFuture<RecordMetadata>>> sent = new HashMap<>();
    private long scan;
    private long plainRows;
    private long sentBytes;
    private boolean decidedByTable;
    private boolean awaited;
    private boolean scanned;

    Write(Table table, @Nullable String requestId, Deadline deadline) {
      this.table = table;
      this.repeatable = requestId != null;
      this.requestId = requestId != null ? requestId : UUID.randomUUID().toString();
      this.deadline = deadline;
      this.batcher =
          new MutationBatcher(
              table, limits.mutationBytes(), (partition, body) -> send(partition, body, false));
    }

    @Override
    public void add(Mutation mutation) {
      batcher.add(mutation);
      if (mutation instanceof Mutation.Put put && !put.mode().isConditional()) {
        plainRows++;
      } else if (mutation instanceof Mutation.Delete delete && delete.condition() == null) {
        plainRows += delete.keys().size();
      } else {
        decidedByTable = true;
      }
    }

    @Override
    public void spanAllPartitions() {
      scanned = true;
      if (repeatable) {
        decidedByTable = true;
        scan = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        for (int partition = 0; partition < table.partitions(); partition++) {
          sent.putIfAbsent(partition, new ArrayList<>());
        }
      }
    }

    @Override
    public WriteOutcome finish(Writes.Ack ack) {
      awaited = ack == Writes.Ack.VISIBLE || decidedByTable;
      Map<Integer, byte[]> rest = batcher.drain();
      sent.keySet().forEach(partition -> rest.putIfAbsent(partition, new byte[0]));
      rest.forEach((partition, body) -> send(partition, body, true));
      try {
        Map<Integer, Long> offsets = awaitDurable();
        // A redirected write could be overtaken by its writer's next one, so that writer must wait.
        if (!awaited && seals.isOpen(table)) {
          return new WriteOutcome(plainRows, List.of());
        }
        Map<Integer, PartitionResponse.Applied> applied = awaitApplied(offsets);
        WriteOutcome outcome = outcomeOf(applied.values());
        if (ack == Writes.Ack.VISIBLE && scanned) {
          // The scan may have passed over a row, in any partition, whose change no index shows yet.
          visibility.awaitIndexes(table, deadline);
        } else if (ack == Writes.Ack.VISIBLE) {
          visibility.awaitIndexes(
              table, Maps.transformValues(applied, PartitionResponse.Applied::entries), deadline);
        }
        return outcome.plus(
            retired.awaitRedirected(table, requestId, ack == Writes.Ack.VISIBLE, deadline));
      } catch (HaliteException e) {
        throw e.code() == ErrorCode.NOT_FOUND ? e : undecided(e);
      }
    }

    private void send(int partition, byte[] body, boolean last) {
      List<CompletableFuture<RecordMetadata>> batches =
          sent.computeIfAbsent(partition, unused -> new ArrayList<>());
      byte[] batch =
          MutationCodec.encode(
              table.version(),
              new MutationBatch.Request(requestId, batches.size(), last, scan, awaited),
              body);
      CompletableFuture<RecordMetadata> sending =
          kafka.send(names.mutationRecord(table, partition, batch));
      batches.add(sending);
      sentBytes += batch.length;
      if (sending.isCompletedExceptionally() || deadline.hasPassed()) {
        try {
          Waits.forKafka(sending, "take a write to table " + table.name(), deadline);
        } catch (HaliteException e) {
          throw undecided(e);
        }
      }
    }

    /** The offset of each partition's last batch. */
    private Map<Integer, Long> awaitDurable() {
      Map<Integer, Long> offsets = new HashMap<>();
      sent.forEach(
          (partition, batches) ->
              batches.forEach(
                  batch ->
                      offsets.put(
                          partition,
                          Waits.forKafka(batch, "take a write to table " + table.name(), deadline)
                              .offset())));
      backpressure.wrote(table, offsets, sentBytes);
      return offsets;
    }

    private Map<Integer, PartitionResponse.Applied> awaitApplied(Map<Integer, Long> offsets) {
      Map<Integer, PartitionResponse.Applied> applied =
          router.ask(
              Router.Target.of(table, null, offsets.keySet()),
              new PartitionRequest.Outcome(
                  offsets, requestId, visibility.visiblePositions(table, offsets.keySet())),
              PartitionResponse.Applied.class,
              deadline);
      backpressure.applied(table, offsets);
      return applied;
    }

    private WriteOutcome outcomeOf(Collection<PartitionResponse.Applied> answers) {
      WriteOutcome total = WriteOutcome.NOTHING;
      for (PartitionResponse.Applied applied : answers) {
        if (applied.outcome() == null) {
          throw ErrorCode.TIMEOUT.error("Table %s no longer remembers the outcome.", table.name());
        }
        total = total.plus(applied.outcome());
      }
      return total;
    }

    private HaliteException undecided(HaliteException cause) {
      return ErrorCode.TIMEOUT.error(
          "The write to table %s may still apply. %s %s",
          table.name(),
          cause.getMessage(),
          repeatable
              ? "Sending it again with the same requestId is safe."
              : "A requestId makes it safe to send a write again.");
    }
  }
}
