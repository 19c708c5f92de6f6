package dev.halite.topology.barriers;

import dev.halite.config.catalog.Table;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Appends barriers to the input of a table or an index. */
public final class Barriers {
  /**
   * No entry has this key, since 0 is no format version. Compaction keeps only the last barrier.
   */
  private static final byte[] ENTRY_KEY = {0};

  private final KafkaClients kafka;
  private final TopicNames names;

  public Barriers(KafkaClients kafka, TopicNames names) {
    this.kafka = kafka;
    this.names = names;
  }

  public static boolean isEntryBarrier(byte[] key) {
    return Arrays.equals(key, ENTRY_KEY);
  }

  public CompletableFuture<RecordMetadata> toTable(Table table, int partition) {
    return kafka.send(
        names.mutationRecord(
            table, partition, MutationCodec.encode(table.version(), null, new byte[0])));
  }

  public CompletableFuture<RecordMetadata> toIndex(Address index, int partition) {
    return kafka.send(
        index.recordOf(names.input(index.pipeline()), partition, ENTRY_KEY, new byte[0]));
  }
}
