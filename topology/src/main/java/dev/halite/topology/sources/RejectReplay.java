package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.events.DecodeResult;
import dev.halite.serdes.events.Event;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.rejects.OriginalRecords;
import dev.halite.topology.rejects.RejectLog;
import dev.halite.topology.rejects.StoredReject;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads one source's rejects again, under the newest definition of its table. It serves one
 * statement.
 */
final class RejectReplay {
  private static final Duration REGISTRY_RETRY = Duration.ofMillis(500);
  private static final String GONE =
      "The record has left its topic, and this reject lacks what a replay needs. Send the record"
          + " again. ";

  private final SourceServices services;
  private final SourceChanges changes;
  private final OriginalRecords originals;
  private final RejectTransaction transaction;
  private final Deadline deadline;
  private TableFeed feed;

  /**
   * The records of several rows that have been sent. The table may have rejected each more than
   * once.
   */
  private final Set<Origin> sent = new HashSet<>();

  RejectReplay(
      Table table,
      Source source,
      SourceServices services,
      SourceChanges changes,
      OriginalRecords originals,
      RejectTransaction transaction,
      Deadline deadline) {
    this.services = services;
    this.changes = changes;
    this.originals = originals;
    this.transaction = transaction;
    this.deadline = deadline;
    feed = feedOf(table, source);
  }

  private TableFeed feedOf(Table table, Source source) {
    return new TableFeed(
        table,
        source,
        transaction::send,
        services,
        services.registered().apply(source.options().topic()));
  }

  /** Replays an entry or, if it is not {@code wanted}, keeps it as it is. */
  void take(RejectLog.Entry entry, boolean wanted) {
    StoredReject reject = entry.reject();
    boolean held = transaction.floors().isHeldBy(entry);
    String reason =
        wanted && !reject.isCut()
            ? replay(reject, held ? ArrivalOrder.RETRIED : ArrivalOrder.REPLAYED)
            : reject.shown().reason();
    StoredReject successor = reason == null ? null : reject.again(feed.source(), reason, held);
    if (successor == null) {
      transaction.countReplayed();
    } else {
      feed.reject(successor);
    }
    transaction.passed(entry, successor);
    if (transaction.isDue()) {
      commit();
    }
  }

  void commit() {
    feed.flush();
    transaction.commit();
  }

  /** Returns why the record stays a reject, or null if it has been sent to the table. */
  private @Nullable String replay(StoredReject reject, ArrivalOrder arrival) {
    while (true) {
      DecodeResult decoded;
      try {
        decoded = offer(reject, arrival);
      } catch (HaliteException outage) {
        commit();
        if (outage.code() != ErrorCode.UNAVAILABLE
            || deadline.remaining().compareTo(REGISTRY_RETRY) < 0) {
          throw outage;
        }
        Waits.beforeRetry(REGISTRY_RETRY, deadline);
        continue;
      }
      if (decoded instanceof DecodeResult.Rejected rejected) {
        return rejected.reason();
      } else if (decoded instanceof DecodeResult.Paused paused) {
        return paused.reason();
      } else if (!(decoded instanceof DecodeResult.Needs needs)) {
        return null;
      } else {
        commit();
        deadline.check();
        changes.provide(feed.table(), feed.source(), needs, deadline);
        Table table =
            services.catalog().current().findTable(feed.table().id()).orElseThrow(this::dropped);
        feed =
            feedOf(
                table,
                table.findSourceByLineage(feed.source().lineage().id()).orElseThrow(this::dropped));
      }
    }
  }

  private DecodeResult offer(StoredReject reject, ArrivalOrder arrival) {
    Sources.Reject shown = reject.shown();
    if (!reject.rendered() && reject.time() >= 0) {
      return offerOnce(Events.of(reject), originOf(shown, reject.time()), arrival);
    }
    ConsumerRecord<byte[], byte[]> record =
        originals
            .find(new TopicPartition(shown.topic(), shown.partition()), shown.offset())
            .filter(found -> reject.rendered() || Arrays.equals(found.value(), shown.payload()))
            .orElse(null);
    if (record != null) {
      long time =
          reject.time() >= 0
              ? reject.time()
              : new RecordClock(services.clock(), 0).timeOf(record.timestamp());
      return offerOnce(Events.of(record, reject.logId()), originOf(shown, time), arrival);
    }
    return new DecodeResult.Rejected(
        shown.reason().startsWith(GONE) ? shown.reason() : GONE + shown.reason());
  }

  private DecodeResult offerOnce(Event event, Origin origin, ArrivalOrder arrival) {
    if (sent.contains(origin)) {
      return new DecodeResult.Accepted(List.of(), 0);
    }
    DecodeResult decoded = feed.offer(event, origin, arrival);
    if (decoded instanceof DecodeResult.Accepted accepted && accepted.mutations().size() > 1) {
      sent.add(origin);
    }
    return decoded;
  }

  private Origin originOf(Sources.Reject shown, long time) {
    return feed.originOf(shown.partition(), shown.offset(), time);
  }

  private HaliteException dropped() {
    return ErrorCode.NOT_FOUND.error(
        "Source %s was dropped while its rejects were replayed.", feed.source().name());
  }
}
