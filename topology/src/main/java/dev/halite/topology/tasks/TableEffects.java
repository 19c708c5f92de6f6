package dev.halite.topology.tasks;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Binary;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.serdes.changes.ChangeRecord;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.moves.MoveNotes;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.rejects.RefusedRow;
import dev.halite.topology.rejects.StoredReject;
import dev.halite.topology.streams.TaskContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Sends a table partition's index entries, changed rows, rejects and forwarded mutations, in the
 * task's transaction.
 */
final class TableEffects implements TableStore.Effects {
  private final TaskContext context;
  private final TopicNames names;
  private final Supplier<Table> table;
  private final int partition;
  private final Map<Long, Optional<EntryTopic>> entryTopics = new HashMap<>();
  private final OriginalRecords originals;
  private final RecordLimits limits;
  private final MutationBatcher forwarded;
  private final MoveNotes moves;
  private final TransferSender transfers;
  private final EntryLedger ledger = new EntryLedger();
  private long mutationOffset;

  private record EntryTopic(Address index, String name, IntConsumer recorder) {}

  TableEffects(
      TaskContext context,
      TopicNames names,
      Supplier<Table> table,
      int partition,
      LongSupplier changelogOffset,
      OriginalRecords originals,
      RecordLimits limits,
      CatalogLog catalog) {
    this.transfers = new TransferSender(context, names, catalog, limits);
    this.limits = limits;
    this.originals = originals;
    this.forwarded =
        new MutationBatcher(
            table.get(),
            (target, body) ->
                context.send(
                    names.mutationRecord(
                        table.get(),
                        target,
                        MutationCodec.encode(table.get().version(), null, body))));
    this.context = context;
    this.names = names;
    this.table = table;
    this.partition = partition;
    this.moves = new MoveNotes(partition, changelogOffset, this::entry);
  }

  @Override
  public void readingFrom(long offset) {
    mutationOffset = offset;
  }

  @Override
  public void entry(long indexId, int indexPartition, byte[] key, byte @Nullable [] value) {
    EntryTopic topic = entryTopics.computeIfAbsent(indexId, this::entryTopicOf).orElse(null);
    if (topic != null) {
      topic.recorder().accept(indexPartition);
      context.send(topic.index().recordOf(topic.name(), indexPartition, key, value));
    }
  }

  /** Empty if Kafka has lost the change of the catalog that created the index. */
  private Optional<EntryTopic> entryTopicOf(long indexId) {
    return table
        .get()
        .findIndex(indexId)
        .map(
            index -> {
              Address address = Address.of(table.get(), index);
              return new EntryTopic(
                  address,
                  names.input(address.pipeline()),
                  ledger.recorderOf(indexId, index.layout().partitions()));
            });
  }

  @Override
  public void moving(Index index, int indexPartition, byte[] key, byte @Nullable [] before) {
    moves.moving(index, indexPartition, key, before);
  }

  @Override
  public void changed(List<Object> key, @Nullable Function<Field, @Nullable Object> row) {
    Table definition = table.get();
    byte[] change = ChangeRecord.encode(definition, key, row);
    if (change.length <= limits.mutationBytes()) {
      context.send(names.changeRecord(definition, partition, change));
    } else {
      String reason = RefusedRow.tooLargeToPublish(change.length);
      refused(
          new Mutation.Put(key, List.of(), Mutation.Mode.MERGE, new Mutation.Stamp(0, false)),
          new WriteOutcome.Refusal(key, ErrorCode.LIMIT_EXCEEDED, reason));
    }
  }

  @Override
  public void refused(Mutation mutation, WriteOutcome.Refusal refusal) {
    Table definition = table.get();
    Sources.Reject reject =
        new Sources.Reject(
            names.mutations(definition),
            Address.of(definition).shardOf(partition),
            mutationOffset,
            refusal.message(),
            null,
            RefusedRow.asJson(definition, refusal.key(), mutation));
    context.send(StoredReject.ofStatement(reject).within(limits).toRecord(names, definition));
  }

  @Override
  public void forward(SourceMutation mutation) {
    forwarded.add(mutation);
  }

  @Override
  public void transfer(Table origin, @Nullable String requestId, Mutation mutation) {
    transfers.add(origin, requestId, mutation);
  }

  /** Sends the forwarded mutations whose batches are not full yet, and ends the epoch of moves. */
  void flush() {
    moves.mark();
    forwarded.flush();
    transfers.flush();
    ledger.prepare();
  }

  EntryLedger ledger() {
    return ledger;
  }

  @Override
  public long reject(Origin origin, Mutation.Write write, String reason, boolean held) {
    Table definition = table.get();
    String topic =
        definition
            .findSourceByLineage(origin.source())
            .map(source -> source.options().topic())
            .orElse("");
    long logId =
        definition.isKeyless() && !write.key().isEmpty()
            ? RowIds.logIdOf((Binary) write.key().get(0))
            : 0;
    StoredReject reject =
        (topic.isEmpty()
                ? Optional.<ConsumerRecord<byte[], byte[]>>empty()
                : originals.find(new TopicPartition(topic, origin.partition()), origin.offset()))
            .map(record -> StoredReject.of(record, logId, origin, reason, held))
            .orElseGet(
                () ->
                    new StoredReject(
                        new Sources.Reject(
                            topic,
                            origin.partition(),
                            origin.offset(),
                            reason,
                            null,
                            RefusedRow.asJson(definition, write.key(), write)),
                        List.of(),
                        origin.source(),
                        origin.time(),
                        /* timestamp= */ -1,
                        logId,
                        held,
                        true))
            .within(limits);
    context.send(reject.toRecord(names, definition));
    return reject.bytes();
  }
}
