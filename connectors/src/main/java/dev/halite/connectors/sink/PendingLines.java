package dev.halite.connectors.sink;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.WriteResult;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The lines that Halite has not acknowledged yet. Each table has an open batch. A closed batch
 * keeps its lines and its request id until it is answered, so that a retry applies once; closed
 * batches are sent one at a time, oldest first. The task goes on reading while the last of them is
 * in flight.
 */
final class PendingLines {
  private static final Logger LOG = LoggerFactory.getLogger(PendingLines.class);
  private static final int FULL_BYTES = 4 << 20;

  /** How soon an idle task checks for the answer to a batch in flight. */
  private static final long ANSWER_CHECK_MILLIS = 100;

  private record Line(SinkRecord record, byte[] json) {
    TopicPartition partition() {
      return new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
    }
  }

  private static final class Batch {
    final String table;
    final List<Line> lines = new ArrayList<>();
    String requestId = UUID.randomUUID().toString();

    /** The request in flight. While it is set, the lines and the id must not change. */
    @Nullable CompletableFuture<WriteResult> attempt;

    Batch(String table) {
      this.table = table;
    }

    byte[] body() {
      ByteBuffer body =
          ByteBuffer.allocate(lines.stream().mapToInt(line -> line.json().length).sum());
      lines.forEach(line -> body.put(line.json()));
      return body.array();
    }
  }

  private final HaliteClient client;
  private final SinkConfig config;
  private final int batchSize;
  private final ErrantRecords errant;
  private final Executor sender;
  private final Clock clock;
  private final Map<String, Batch> open = new LinkedHashMap<>();
  private final Deque<Batch> closed = new ArrayDeque<>();
  private long openBytes;
  private long dueAt;

  PendingLines(
      HaliteClient client, SinkConfig config, ErrantRecords errant, Executor sender, Clock clock) {
    this.client = client;
    this.config = config;
    this.batchSize = config.batchSize();
    this.errant = errant;
    this.sender = sender;
    this.clock = clock;
  }

  void add(String table, SinkRecord record, byte[] json) {
    if (open.isEmpty()) {
      dueAt = clock.millis() + config.lingerMillis();
    }
    Batch batch = open.computeIfAbsent(table, Batch::new);
    batch.lines.add(new Line(record, json));
    openBytes += json.length;
    if (batch.lines.size() >= batchSize || openBytes >= FULL_BYTES) {
      closeOpen();
    }
  }

  /**
   * Sends the batches that are full or have waited long enough, and returns the milliseconds until
   * the next call is due.
   */
  OptionalLong sendDue() {
    long wait = dueAt - clock.millis();
    if (wait <= 0 || wait > config.lingerMillis()) {
      closeOpen();
    }
    sendClosed();
    if (!open.isEmpty()) {
      return OptionalLong.of(wait);
    }
    return closed.isEmpty() ? OptionalLong.empty() : OptionalLong.of(ANSWER_CHECK_MILLIS);
  }

  /** Returns when every batch has been answered. */
  void sendAll() {
    closeOpen();
    while (!closed.isEmpty()) {
      finishOldest();
    }
  }

  /** Sends the closed batches, and returns when at most one is left, in flight. */
  void sendClosed() {
    while (closed.size() > 1 || (closed.size() == 1 && attemptOf(closed.element()).isDone())) {
      finishOldest();
    }
  }

  private CompletableFuture<WriteResult> attemptOf(Batch batch) {
    if (batch.attempt == null) {
      batch.attempt =
          CompletableFuture.supplyAsync(
              () -> client.write(batch.table, batch.body(), config.ack(), batch.requestId), sender);
    }
    return batch.attempt;
  }

  private void finishOldest() {
    Batch batch = closed.element();
    WriteResult result;
    try {
      result = attemptOf(batch).join();
    } catch (CompletionException e) {
      batch.attempt = null;
      throw e.getCause() instanceof HaliteClientException failure ? failure : e;
    }
    closed.remove();
    for (WriteResult.Rejection rejection : result.rejected()) {
      errant.report(
          batch.lines.get(rejection.line() - 1).record(), new DataException(rejection.reason()));
    }
  }

  /**
   * Drops the lines of these partitions. First waits for any batch in flight, so that none of their
   * lines is sent later.
   */
  void drop(Collection<TopicPartition> partitions) {
    try {
      if (!closed.isEmpty() && closed.element().attempt != null) {
        finishOldest();
      }
    } catch (HaliteClientException e) {
      LOG.debug("The batch will be repeated without the partitions {}", partitions, e);
    } finally {
      removeLines(partitions);
    }
  }

  private void removeLines(Collection<TopicPartition> partitions) {
    closeOpen();
    for (Batch batch : closed) {
      if (batch.lines.removeIf(line -> partitions.contains(line.partition()))) {
        batch.requestId = UUID.randomUUID().toString();
      }
    }
    closed.removeIf(batch -> batch.lines.isEmpty());
  }

  private void closeOpen() {
    closed.addAll(open.values());
    open.clear();
    openBytes = 0;
  }
}
