package dev.halite.topology.sources;

import dev.halite.topology.streams.GroupLease;
import dev.halite.topology.streams.TaskContext;
import dev.halite.topology.streams.TenantTimers;
import java.time.Duration;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The context of one reader in a shard: the shard's, with a timer of its own. */
record ReaderContext(TaskContext shard, TenantTimers timers, Object reader) implements TaskContext {
  @Override
  public void send(ProducerRecord<byte[], byte[]> record) {
    shard.send(record);
  }

  @Override
  public void log(byte[] key, byte @Nullable [] value) {
    shard.log(key, value);
  }

  @Override
  public void commitSoon() {
    shard.commitSoon();
  }

  @Override
  public void schedule(Duration period, Runnable action) {
    timers.schedule(reader, period, action);
  }

  @Override
  public GroupLease lease() {
    return shard.lease();
  }
}
