package dev.halite.connectors.sink;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Hands records that cannot be written to Connect's reporter. Without one the task stops, since a
 * record is never just dropped.
 */
final class ErrantRecords {
  private static final int MAX_PENDING = 10_000;

  private final @Nullable ErrantRecordReporter reporter;
  private final Deque<Future<Void>> pending = new ArrayDeque<>();

  /**
   * A failure to report. Connect asks even a failed task for offsets, and no offset may pass a
   * record that was neither written nor reported.
   */
  private @Nullable RuntimeException failure;

  ErrantRecords(@Nullable ErrantRecordReporter reporter) {
    this.reporter = reporter;
  }

  void report(SinkRecord record, DataException cause) {
    try {
      handOver(record, cause);
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  private void handOver(SinkRecord record, DataException cause) {
    if (reporter == null) {
      throw new DataException(
          ("The record at offset %d of %s-%d cannot be written: %s To set such records aside and go"
                  + " on, set errors.tolerance=all and errors.deadletterqueue.topic.name.")
              .formatted(
                  record.originalKafkaOffset(),
                  record.originalTopic(),
                  record.originalKafkaPartition(),
                  cause.getMessage()),
          cause);
    }
    pending.add(reporter.report(record, cause));
    if (pending.size() > MAX_PENDING) {
      awaitReports();
    }
  }

  /**
   * Waits for pending reports: Connect waits for those made before it asks for offsets, but not
   * during that call. Throws if any record could not be reported.
   */
  void awaitReports() {
    if (failure != null) {
      throw failure;
    }
    try {
      while (!pending.isEmpty()) {
        pending.remove().get();
      }
    } catch (ExecutionException e) {
      throw new ConnectException(
          "A rejected record could not be written to the dead-letter topic.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectException("Interrupted while writing to the dead-letter topic.", e);
    }
  }
}
