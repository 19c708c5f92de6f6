package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Source;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.events.DecodeResult;
import dev.halite.serdes.registry.BackgroundLookups;
import dev.halite.topology.kafka.TopicIds;
import dev.halite.topology.rejects.StoredReject;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition of a source's topic, for as long as this node owns it.
 *
 * <p>A record that cannot be handled yet is held, with those that were fetched after it, and tried
 * again on a timer. The thread never blocks on it, so all before it commits and the other
 * partitions flow.
 */
final class PartitionReader implements SourceTask.Owner {
  private static final Duration CATALOG_RETRY = Duration.ofMillis(100);
  private static final Duration OUTAGE_RETRY = Duration.ofSeconds(1);

  private final SourcePartition partition;
  private final SourcePosition.Key key;
  private final UserTopic topic;
  private final long logId;
  private final LongConsumer idCheck;
  private final TaskContext context;
  private final SourceServices services;
  private final SourceChanges changes;
  private final FetchControl control;
  private final RecordClock clock;
  private final CompactionWatch compaction;
  private final Queue<ConsumerRecord<byte[], byte[]>> held = new ArrayDeque<>();

  /** Only the version is kept: a catalog for each idle reader would take quadratic memory. */
  private long seenVersion = -1;

  /** Null while the catalog says that this source should not be reading this topic. */
  private @Nullable TableFeed feed;

  private SourceWindow.@Nullable Share share;

  /**
   * Whether the catalog says that this partition has a position. No record is applied until then: a
   * lost position would look like a new source's, and the record would apply again.
   */
  private boolean positionNoted;

  /** Negative until the first record, if the partition is read from its start. */
  private long nextOffset;

  /** The offset after the last record that this reader finished handling, or -1. */
  private long doneUpTo = -1;

  private long accepted;
  private long rejected;
  private long ignoredFields;
  private long rejectBytes;

  /** The limit on {@link #rejectBytes}, which is computed again after each commit. */
  private @Nullable Long rejectLimit;

  private String obstacle = "";
  private boolean unlogged;

  /** Set while uncommitted rows have ids from {@link #logId}: when the last of them was read. */
  private OptionalLong rowIdsReadAt = OptionalLong.empty();

  /**
   * Makes no call to Kafka. The catalog and the position log must have caught up since the last
   * reader stopped.
   *
   * @param idCheck throws if the topic had been replaced by a {@link System#nanoTime}
   */
  PartitionReader(
      SourcePartition partition,
      Source source,
      PartitionExtent extent,
      LongConsumer idCheck,
      TaskContext context,
      SourceServices services,
      SourceChanges changes) {
    int number = partition.number();
    this.partition = partition;
    this.key = new SourcePosition.Key(source.id(), number);
    this.topic = partition.topic();
    this.logId = topic.logId(number);
    this.idCheck = idCheck;
    this.context = context;
    this.services = services;
    this.changes = changes;
    OptionalLong start = services.positions().nextOffset(source, topic.id(), number);
    control = new FetchControl(start, this::lost);
    nextOffset = start.orElse(-1);
    SourcePosition logged =
        services.positions().find(source, number).orElse(SourcePosition.startingAt(topic.id(), 0));
    accepted = logged.accepted();
    rejected = logged.rejected();
    ignoredFields = logged.ignoredFields();
    rejectBytes = logged.rejectBytes();
    clock = new RecordClock(services.clock(), logged.timeFloor());
    // A reader that has read no record has no row that a missed tombstone would leave behind.
    boolean isNew = nextOffset == 0 || TopicIds.differ(logged.topicId(), topic.id());
    long caughtUpAt = isNew ? 0 : logged.caughtUpAt();
    compaction = new CompactionWatch(partition.inTopic(), nextOffset, caughtUpAt, extent, services);
    scheduleCompactionCheck();
  }

  FetchControl fetchControl() {
    return control;
  }

  /** Whether a record waits to be tried again. */
  boolean isHolding() {
    return !held.isEmpty();
  }

  /** Whether the source may send more, by its pool's {@link SourceWindow}. */
  boolean hasRoom() {
    return share == null || share.isOpen();
  }

  /**
   * Returns the first offset to fetch, which is the partition's start if no other is known. A
   * position that is new is logged, so that the catalog has noted it before the first record comes.
   */
  long begin(PartitionExtent extent) {
    nextOffset = nextOffset < 0 ? extent.start() : nextOffset;
    unlogged =
        partition
            .runningIn(services.catalog().latest())
            .filter(
                now ->
                    services
                        .positions()
                        .find(now.source(), key.partition())
                        .filter(logged -> !TopicIds.differ(logged.topicId(), topic.id()))
                        .isEmpty())
            .isPresent();
    return nextOffset;
  }

  @Override
  public void read(ConsumerRecord<byte[], byte[]> record) {
    if (!held.isEmpty()) {
      held.add(record);
    } else if (!handle(record)) {
      held.add(record);
      context.commitSoon();
      retryLater();
    }
  }

  /** Sends the buffered mutations, and logs the position after them. */
  @Override
  public void flush() {
    if (feed != null) {
      feed.flush();
    }
    rowIdsReadAt.ifPresent(idCheck);
    rowIdsReadAt = OptionalLong.empty();
    if (unlogged) {
      SourcePosition position =
          new SourcePosition(
              topic.id(),
              nextOffset,
              accepted,
              rejected,
              ignoredFields,
              obstacle,
              rejectBytes,
              compaction.caughtUpAt(),
              clock.floor());
      context.send(services.positions().recordOf(key, position));
      unlogged = false;
    }
    rejectLimit = null;
  }

  private void scheduleCompactionCheck() {
    context.schedule(
        compaction.period(),
        () -> {
          compaction.check(nextOffset);
          unlogged |=
              nextOffset >= 0 && partition.runningIn(services.catalog().latest()).isPresent();
          scheduleCompactionCheck();
        });
  }

  private void retryLater() {
    control.hold(true);
    boolean switching = feed != null && feed.table().isChanging(LayoutChange.Phase::isSwitching);
    context.schedule(obstacle.isEmpty() || switching ? CATALOG_RETRY : OUTAGE_RETRY, this::retry);
  }

  private void retry() {
    for (ConsumerRecord<byte[], byte[]> next = held.peek(); next != null; next = held.peek()) {
      if (!handle(next)) {
        retryLater();
        return;
      }
      held.remove();
    }
    control.hold(false);
    scheduleCompactionCheck();
  }

  /** Returns false if the record must be held and tried again. */
  private boolean handle(ConsumerRecord<byte[], byte[]> record) {
    long offset = record.offset();
    boolean isGap = SourceConsumer.isGap(record.value());
    Duration exceededRetention =
        offset < nextOffset
            ? null
            : compaction.exceededRetention(nextOffset >= 0 && (isGap || offset > nextOffset));
    if (exceededRetention != null) {
      pause(
          (table, source) ->
              changes.pauseForCompaction(
                  table, source, key.partition(), nextOffset, exceededRetention));
      return false;
    }
    String problem = "";
    boolean done;
    try {
      TableFeed current = currentFeed();
      done = current != null && (isGap || apply(current, record));
    } catch (BackgroundLookups.Pending lookup) {
      problem = obstacle;
      done = false;
    } catch (HaliteException outage) {

      problem = outage.getMessage();
      done = false;
    }
    unlogged |= done || !problem.equals(obstacle);
    nextOffset = done ? offset + 1 : offset;
    doneUpTo = done ? nextOffset : Math.min(doneUpTo, offset);
    obstacle = problem;
    if (done && isGap) {
      compaction.passed(offset, 0);
    }
    return done;
  }

  private boolean apply(TableFeed current, ConsumerRecord<byte[], byte[]> record) {
    if (!hasRoom()) {
      return false;
    } else if (!positionNoted) {
      unlogged = true;
      changes.notePositionSoon(current.source(), key.partition());
      return false;
    }
    Origin origin =
        current.originOf(key.partition(), record.offset(), clock.timeOf(record.timestamp()));
    BlockingRecord skipped = skipOf(current.source(), record.offset());
    DecodeResult decoded =
        skipped != null
            ? new DecodeResult.Rejected(skipped.cause())
            : current.offer(Events.of(record, logId), origin, ArrivalOrder.IN_ORDER);
    if (decoded instanceof DecodeResult.Accepted mutations) {
      accepted++;
      if (current.table().isKeyless()) {
        rowIdsReadAt = OptionalLong.of(System.nanoTime());
      }
      ignoredFields += mutations.ignoredFields();
    } else if (decoded instanceof DecodeResult.Rejected reject) {
      if (!reject(current, record, reject.reason(), skipped != null)) {
        return false;
      }
    } else if (decoded instanceof DecodeResult.Paused pause) {
      BlockingRecord blocker =
          new BlockingRecord(
              BlockingRecord.Kind.UNREAD,
              topic.id().toString(),
              key.partition(),
              record.offset(),
              pause.reason());
      pauseOnceCommitted(current, current.source().pausedAt(blocker));
      return false;
    } else {
      changes.provideSoon(
          current.table(),
          current.source(),
          decoded instanceof DecodeResult.NeedsColumns columns
              ? current.withLaterColumns(
                  columns,
                  held.stream().skip(1).filter(later -> !SourceConsumer.isGap(later.value())))
              : (DecodeResult.Needs) decoded);
      return false;
    }
    compaction.passed(record.offset(), record.timestamp() > origin.time() ? 0 : record.timestamp());
    return true;
  }

  /**
   * Pauses the source once the earlier records are committed, so that they are visible by the time
   * the pause is. Until then this does nothing, and the caller tries again.
   */
  private void pause(BiConsumer<Table, Source> how) {
    partition
        .runningIn(services.catalog().latest())
        .filter(now -> isCommitted(now.source()))
        .ifPresent(now -> how.accept(now.table(), now.source()));
  }

  private void pauseOnceCommitted(TableFeed current, Source paused) {
    if (isCommitted(current.source())) {
      changes.pauseSoon(current.table(), paused);
    }
  }

  private boolean isCommitted(Source source) {
    return services.positions().nextOffset(source, topic.id(), key.partition()).orElse(-1)
        >= doneUpTo;
  }

  /** Rejects a record, or returns false if the rejects are full. A skipped record always fits. */
  private boolean reject(
      TableFeed current, ConsumerRecord<byte[], byte[]> record, String reason, boolean skipped) {
    if (rejectLimit == null) {
      rejectLimit = services.rejectLimitOf(current.table(), current.source(), key.partition());
    }
    if (rejectBytes >= rejectLimit && !skipped) {
      pauseOnceCommitted(current, current.source().paused(services.rejectsAreFull()));
      return false;
    }
    Origin origin =
        current.originOf(key.partition(), record.offset(), clock.timeOfReject(record.timestamp()));
    StoredReject reject =
        StoredReject.of(record, logId, origin, reason, false).within(services.limits());
    current.reject(reject);
    rejected++;
    rejectBytes += reject.bytes();
    return true;
  }

  private @Nullable BlockingRecord skipOf(Source source, long offset) {
    for (int i = 0; i < source.skipped().size(); i++) {
      BlockingRecord skipped = source.skipped().get(i);
      if (skipped.offset() == offset
          && skipped.partition() == key.partition()
          && skipped.topicId().equals(topic.id().toString())) {
        return skipped;
      }
    }
    return null;
  }

  private void lost(long offset) {
    pause((table, source) -> changes.pauseForLoss(table, source, topic, key.partition(), offset));
  }

  /** What was read for an earlier table, or an earlier version of it, is sent there first. */
  private @Nullable TableFeed currentFeed() {
    Catalog catalog = services.catalog().latest();
    if (catalog.version() != seenVersion) {
      SourcePartition.Running now = partition.runningIn(catalog).orElse(null);
      if (feed != null && (now == null || !feed.isFor(now.table()))) {
        feed.flush();
        feed = null;
      }
      if (feed == null && now != null) {
        share = services.windows().shareOf(now.table()).orElse(null);
        feed =
            new TableFeed(
                now.table(),
                now.source(),
                this::send,
                services,
                services.registeredSoon().apply(topic.name()));
      }
      positionNoted =
          now != null && catalog.logs().positionedIn(now.source()).contains(key.partition());
      seenVersion = catalog.version();
    }
    return feed;
  }

  private void send(ProducerRecord<byte[], byte[]> record) {
    context.send(record);
    if (share != null && record.value() != null) {
      share.spend(record.value().length);
    }
  }
}
