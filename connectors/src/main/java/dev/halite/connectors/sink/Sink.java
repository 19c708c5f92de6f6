package dev.halite.connectors.sink;

import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.errors.RetriableException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One task's work, on Connect's thread for it.
 *
 * <p>Connect delivers the same records again after a {@link RetriableException}, so that is thrown
 * only before any of them has been taken. Once their lines are in {@link PendingLines}, a failed
 * request is retried from there under the same id.
 */
final class Sink {
  private static final Logger LOG = LoggerFactory.getLogger(Sink.class);

  private final SinkConfig config;
  private final SinkTaskContext context;
  private final SinkTables tables;
  private final ErrantRecords errant;
  private final PendingLines pending;
  private final boolean deletes;
  private final Map<String, SinkKeys> keysByTopic = new HashMap<>();

  /** Connect only logs a flush's exception, so the next put rethrows it to stop the task. */
  private @Nullable RuntimeException flushFailure;

  Sink(SinkConfig config, SinkTaskContext context, Executor sender, Clock clock) {
    HaliteClient client = config.client();
    this.config = config;
    this.context = context;
    this.tables = new SinkTables(client, config, clock);
    this.errant = new ErrantRecords(context.errantRecordReporter());
    this.pending = new PendingLines(client, config, errant, sender, clock);
    this.deletes = config.deleteEnabled();
  }

  void put(Collection<SinkRecord> records) {
    if (flushFailure != null) {
      throw flushFailure;
    }
    Map<SinkRecord, DataException> unreadable = new LinkedHashMap<>();
    Map<TableWriter, List<SinkChange>> work = new LinkedHashMap<>();
    try {
      pending.sendClosed();
      recordsByTable(records)
          .forEach(
              (table, ofTable) -> {
                List<SinkChange> changes = changesOf(table, ofTable, unreadable);
                if (!changes.isEmpty()) {
                  tables
                      .prepare(table, changes, unreadable::put)
                      .ifPresent(writer -> work.put(writer, changes));
                }
              });
    } catch (HaliteClientException e) {
      backOffOrFail(e);
      throw new RetriableException(e.getMessage(), e);
    }
    unreadable.forEach(errant::report);
    work.forEach((writer, ofTable) -> ofTable.forEach(change -> enqueue(writer, change)));
    try {
      pending.sendDue().ifPresent(context::timeout);
    } catch (HaliteClientException e) {
      backOffOrFail(e);
    }
  }

  /**
   * Returns whether every record so far has reached Halite or the dead-letter topic, so that its
   * offset may be committed.
   */
  boolean flush() {
    if (flushFailure != null) {
      return false;
    }
    try {
      try {
        pending.sendAll();
      } catch (HaliteClientException e) {
        backOffOrFail(e);
        return false;
      }
      errant.awaitReports();
      return true;
    } catch (RuntimeException e) {
      flushFailure = e;
      context.timeout(1);
      return false;
    }
  }

  /**
   * Drops the unsent lines of partitions that another task takes over. Sent later, they would
   * overwrite that task's newer rows.
   */
  void forget(Collection<TopicPartition> partitions) {
    pending.drop(partitions);
  }

  private Map<String, List<SinkRecord>> recordsByTable(Collection<SinkRecord> records) {
    Map<String, String> tablesByTopic = new HashMap<>();
    Map<String, List<SinkRecord>> byTable = new LinkedHashMap<>();
    for (SinkRecord record : records) {
      if (record.value() != null || deletes) {
        byTable
            .computeIfAbsent(
                tablesByTopic.computeIfAbsent(record.topic(), config::tableOf),
                unused -> new ArrayList<>())
            .add(record);
      }
    }
    return byTable;
  }

  private List<SinkChange> changesOf(
      String table, List<SinkRecord> records, Map<SinkRecord, DataException> unreadable) {
    Optional<TableWriter> existing = tables.find(table);
    ChangeReader reader =
        new ChangeReader(
            config.envelope(), field -> existing.isPresent() && existing.get().hasColumn(field));
    List<SinkChange> changes = new ArrayList<>(records.size());
    for (SinkRecord record : records) {
      try {
        SinkChange change = reader.read(record);
        if (deletes || !change.isDelete()) {
          changes.add(change);
        }
      } catch (DataException e) {
        unreadable.put(record, e);
      }
    }
    return changes;
  }

  private void enqueue(TableWriter writer, SinkChange change) {
    SinkKeys keys = keysByTopic.computeIfAbsent(change.record().topic(), unused -> new SinkKeys());
    try {
      for (byte[] line : writer.lines(change, keys)) {
        pending.add(writer.table(), change.record(), line);
      }
    } catch (DataException e) {
      errant.report(change.record(), e);
    }
  }

  private void backOffOrFail(HaliteClientException failure) {
    if (!failure.isTransient()) {
      throw new ConnectException(
          "Halite refused the sink with " + failure.code() + ": " + failure.getMessage(), failure);
    }
    LOG.warn("Halite cannot take rows now, and the sink will try again: {}", failure.getMessage());
    context.timeout(config.retryBackoffMillis());
  }
}
