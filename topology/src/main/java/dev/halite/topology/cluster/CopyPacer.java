package dev.halite.topology.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import java.util.Set;

/**
 * Runs the scan of a change of layout in steps, and waits for each step's records to be applied
 * before it starts the next. So the copy never queues more than a moment's work in front of other
 * tables' writes. For one thread.
 */
final class CopyPacer {
  private static final long STEP_MILLIS = 600;
  private static final long FEWEST_BYTES = 512 << 10;
  private static final long MOST_BYTES = 32 << 20;

  private final KafkaClients kafka;
  private final TopicNames names;
  private final VisibilityWaiter visibility;
  private long bytes = FEWEST_BYTES;

  CopyPacer(KafkaClients kafka, TopicNames names, VisibilityWaiter visibility) {
    this.kafka = kafka;
    this.names = names;
    this.visibility = visibility;
  }

  /**
   * Takes one step in each partition that has not finished, and returns false if all have.
   *
   * @param awaitReceiver returns once all that the table has committed is applied
   */
  boolean step(Table table, Runnable awaitReceiver, Deadline deadline) {
    long subject = requireNonNull(table.change()).targetId();
    Set<Integer> unfinished =
        Set.copyOf(
            Maps.filterValues(
                    visibility.awaitAdopted(table, deadline),
                    progress -> progress.backfills().containsKey(subject))
                .keySet());
    if (unfinished.isEmpty()) {
      return false;
    }
    send(table, unfinished, (int) (bytes / unfinished.size()), deadline);
    Stopwatch applying = Stopwatch.createStarted();
    visibility.awaitTable(table, deadline);
    awaitReceiver.run();
    long fitting = bytes * STEP_MILLIS / Math.max(1, applying.elapsed().toMillis());
    bytes = Longs.constrainToRange(Math.min(fitting, 2 * bytes), FEWEST_BYTES, MOST_BYTES);
    return true;
  }

  /** Has a draining table send its sources' truncates, which every partition knows. */
  void copyTruncates(Table table, Deadline deadline) {
    send(table, Set.of(0), 0, deadline);
  }

  private void send(Table table, Set<Integer> partitions, int bytesEach, Deadline deadline) {
    ByteWriter body = new ByteWriter();
    MutationCodec.write(
        body, new Transfer.Step(requireNonNull(table.change()).targetId(), bytesEach));
    byte[] batch = MutationCodec.encode(table.version(), null, body.toArray());
    partitions.stream()
        .map(partition -> kafka.send(names.mutationRecord(table, partition, batch)))
        .toList()
        .forEach(
            sent -> Waits.forKafka(sent, "take a request for table " + table.name(), deadline));
  }
}
