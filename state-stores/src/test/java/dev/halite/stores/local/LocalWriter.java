package dev.halite.stores.local;

import dev.halite.config.catalog.Table;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** One request's mutations, which reach the stores through their encoded form. */
final class LocalWriter implements Writes.Writer {
  private final LocalTable stores;
  private final Table table;
  private final String requestId;
  private final MutationBatcher batcher;
  private final int[] sequences;

  LocalWriter(LocalTable stores, Table table, String requestId) {
    this.stores = stores;
    this.table = table;
    this.requestId = Objects.requireNonNullElseGet(requestId, () -> UUID.randomUUID().toString());
    this.sequences = new int[table.partitions()];
    this.batcher = new MutationBatcher(table, (partition, body) -> send(partition, body, false));
  }

  @Override
  public void add(Mutation mutation) {
    batcher.add(mutation);
  }

  @Override
  public WriteOutcome finish(Writes.Ack ack) {
    Map<Integer, byte[]> rest = batcher.drain();
    for (int partition = 0; partition < sequences.length; partition++) {
      send(partition, rest.getOrDefault(partition, new byte[0]), true);
    }
    stores.settle();
    return stores.rowStores().stream()
        .flatMap(store -> store.outcomeOf(requestId).stream())
        .reduce(WriteOutcome.NOTHING, WriteOutcome::plus);
  }

  private void send(int partition, byte[] body, boolean last) {
    MutationBatch.Request request =
        new MutationBatch.Request(requestId, sequences[partition]++, last);
    stores.apply(
        partition, MutationCodec.decode(MutationCodec.encode(table.version(), request, body)));
  }
}
