package dev.halite.topology.tasks;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.streams.TaskContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Packs what a table's partition sends to its shadow or its successor, in the task's transaction.
 */
final class TransferSender {

  private final TaskContext context;
  private final TopicNames names;
  private final CatalogLog catalog;
  private final RecordLimits limits;

  private long version = -1;
  private @Nullable String requestId;

  /** Null if the target has been dropped, and its topic may have been too. */
  private @Nullable MutationBatcher batcher;

  TransferSender(TaskContext context, TopicNames names, CatalogLog catalog, RecordLimits limits) {
    this.context = context;
    this.names = names;
    this.catalog = catalog;
    this.limits = limits;
  }

  /** As {@link TableStore.Effects#transfer}. */
  void add(Table origin, @Nullable String ofRequest, Mutation mutation) {
    if (origin.version() != version || !Objects.equals(ofRequest, requestId)) {
      flush();

      batcher =
          catalog
              .latest()
              .findTable(requireNonNull(origin.change()).targetId())
              .map(target -> batcherFor(target, ofRequest))
              .orElse(null);
      version = origin.version();
      requestId = ofRequest;
    }
    if (batcher != null) {
      batcher.add(mutation);
    }
  }

  void flush() {
    if (batcher != null) {
      batcher.flush();
    }
  }

  private MutationBatcher batcherFor(Table target, @Nullable String ofRequest) {
    MutationBatch.Request request =
        ofRequest == null ? null : MutationBatch.Request.redirecting(ofRequest);
    return new MutationBatcher(
        target,
        limits.mutationBytes(),
        (partition, body) -> {
          if (!catalog.latest().isGone(target.id())) {
            context.send(
                names.mutationRecord(
                    target, partition, MutationCodec.encode(target.version(), request, body)));
          }
        });
  }
}
