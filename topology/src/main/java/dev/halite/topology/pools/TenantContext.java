package dev.halite.topology.pools;

import com.google.common.primitives.Bytes;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.streams.GroupLease;
import dev.halite.topology.streams.TaskContext;
import dev.halite.topology.streams.TenantTimers;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A shard's context as one tenant sees it: with its id in front of each logged key, and a timer of
 * its own.
 *
 * @param startWork tells the shard that a timer is about to run; false if the tenant has ended
 */
record TenantContext(long id, TaskContext shard, TenantTimers timers, BooleanSupplier startWork)
    implements TaskContext {
  @Override
  public void send(ProducerRecord<byte[], byte[]> record) {
    shard.send(record);
  }

  @Override
  public void log(byte[] key, byte @Nullable [] value) {
    shard.log(Bytes.concat(Address.prefixOf(id), key), value);
  }

  @Override
  public void commitSoon() {
    shard.commitSoon();
  }

  @Override
  public void schedule(Duration period, Runnable action) {
    timers.schedule(
        id,
        period,
        () -> {
          if (startWork.getAsBoolean()) {
            action.run();
          }
        });
  }

  @Override
  public GroupLease lease() {
    return shard.lease();
  }
}
