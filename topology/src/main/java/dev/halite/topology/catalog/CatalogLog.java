package dev.halite.topology.catalog;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Pools;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.LogFollower;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.kafka.Waits;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** Follows the catalog's log on a thread of its own, and appends to it. */
public final class CatalogLog implements AutoCloseable {

  private final KafkaClients kafka;
  private final Topics topics;
  private final TopicPartition log;
  private final Clock clock;
  private final Duration lease;
  private final int poolShards;
  private final LogFollower follower;
  private final Map<String, CompletableFuture<Optional<Catalog>>> proposals =
      new ConcurrentHashMap<>();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Map<String, Uuid> topicIds = new ConcurrentHashMap<>();
  private volatile Catalog catalog = Catalog.EMPTY;

  /**
   * After {@code lease}, a node that has not seen the end of the log no longer counts as current.
   */
  public CatalogLog(
      KafkaClients kafka,
      TopicNames names,
      Topics topics,
      Duration lease,
      int poolShards,
      Clock clock) {
    this.poolShards = poolShards;
    this.kafka = kafka;
    this.topics = topics;
    this.log = new TopicPartition(names.catalog(), 0);
    this.lease = lease;
    this.clock = clock;
    follower =
        new LogFollower(
            kafka,
            log,
            "halite-catalog",
            lease,
            new LogFollower.State(this::apply, this::throwLostRecords, this::unreadable));
  }

  /**
   * Reads the log to its end, however long it is, and goes on following it. Throws UNAVAILABLE if
   * no change is read for the length of {@code patience}.
   */
  public void start(Duration patience) {
    follower.start();
    for (long read = 0;
        !follower.awaitOrThrow(this::isCurrent, Deadline.after(patience));
        read = catalog.version()) {
      if (catalog.version() == read) {
        throw ErrorCode.UNAVAILABLE.error(
            "The topic %s could not be read in time. Check the brokers and this node's access to"
                + " it.",
            log.topic());
      }
    }
  }

  /** The listener runs on the follower's thread, so it must not block. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  /** The newest catalog that this node has read. */
  public Catalog latest() {
    return catalog;
  }

  /** The id that a topic had when it was created for a definition. */
  public Optional<Uuid> topicId(String topic) {
    return Optional.ofNullable(topicIds.get(topic));
  }

  /** Whether this node has read all that was in the log one lease ago. */
  public boolean isCurrent() {
    return follower.isCurrent();
  }

  /** As {@link #latest}, but first waits until this node is current, or throws UNAVAILABLE. */
  public Catalog current() {
    if (!isCurrent() && !follower.await(this::isCurrent, Deadline.after(lease))) {
      follower.throwIfStopped();
      throw ErrorCode.UNAVAILABLE.error(
          "This node cannot read %s, so its definitions may be out of date. Check the brokers,"
              + " or ask with allowStale.",
          log.topic());
    }
    return catalog;
  }

  /** Returns a catalog with every change that has been logged so far, or throws UNAVAILABLE. */
  public Catalog caughtUp(Deadline deadline) {
    return follower.catchUp(deadline) ? catalog : await(never -> false, deadline);
  }

  /** Waits for a catalog that meets a condition, or throws UNAVAILABLE. */
  @CanIgnoreReturnValue
  public Catalog await(Predicate<Catalog> condition, Deadline deadline) {
    if (!follower.await(() -> condition.test(catalog), deadline)) {
      throw behind();
    }
    return catalog;
  }

  /** Returns the catalog once this node has read all that is in the log now. */
  @CanIgnoreReturnValue
  public Catalog catchUp(Deadline deadline) {
    if (!follower.catchUp(deadline)) {
      throw behind();
    }
    return catalog;
  }

  /**
   * Asks {@code decision} for a change, places its new objects in pools, creates its topics and
   * logs it. Repeats that with the newer catalog whenever another change is logged first.
   *
   * @return the catalog just after the change
   */
  @CanIgnoreReturnValue
  public Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline) {
    while (true) {
      Catalog checked = current();
      Optional<CatalogChange> change = decision.apply(checked);
      Optional<Catalog> next =
          change.isEmpty() ? Optional.of(checked) : propose(checked, change.get(), deadline);
      if (next.isPresent()) {
        return next.get();
      }
    }
  }

  @Override
  public void close() {
    follower.close();
  }

  private Optional<Catalog> propose(Catalog checked, CatalogChange decided, Deadline deadline) {
    CatalogChange change =
        decided instanceof CatalogChange.PutTable put
            ? new CatalogChange.PutTable(new Pools(checked, poolShards).place(put.table()))
            : decided;
    Map<String, Uuid> created =
        change instanceof CatalogChange.PutTable put
            ? topics.createFor(put.table(), checked, deadline)
            : Map.of();
    CatalogCommand command =
        new CatalogCommand(
            UUID.randomUUID().toString(),
            checked.version(),
            clock.millis(),
            change,
            Maps.transformValues(created, Uuid::toString));
    CompletableFuture<Optional<Catalog>> verdict = new CompletableFuture<>();
    proposals.put(command.id(), verdict);
    try {
      Waits.forKafka(
          kafka.send(log.topic(), 0, null, CatalogCommand.CODEC.encode(command)),
          "log the change",
          deadline);
      return Waits.forKafka(verdict, "confirm the change", deadline);
    } catch (HaliteException e) {
      throw ErrorCode.TIMEOUT.error("The change may still apply. %s", e.getMessage());
    } finally {
      proposals.remove(command.id());
    }
  }

  private HaliteException behind() {
    return ErrorCode.UNAVAILABLE.error(
        "This node has not caught up with the catalog in %s. Try again.", log.topic());
  }

  private void throwLostRecords() {
    throw ErrorCode.INTERNAL.error(
        "The topic %s has lost records, and the definitions with them. Restore a backup into a new"
            + " cluster.",
        log.topic());
  }

  private HaliteException unreadable(RuntimeException cause) {
    return ErrorCode.INTERNAL.error(
        "The change after version %d in the topic %s cannot be read: %s. If a newer Halite wrote"
            + " it, upgrade this node; otherwise restore a backup under another --cluster.",
        catalog.version(), log.topic(), Throwables.getRootCause(cause).getMessage());
  }

  private void apply(ConsumerRecord<byte[], byte[]> record) {
    CatalogCommand command = CatalogCommand.CODEC.decode(record.value());
    boolean wins = command.checkedVersion() == catalog.version();
    Catalog next = wins ? catalog.apply(command.change(), command.time()) : catalog;
    if (wins) {
      command.topicIds().forEach((topic, id) -> topicIds.put(topic, Uuid.fromString(id)));
    }
    catalog = next;
    CompletableFuture<Optional<Catalog>> verdict = proposals.get(command.id());
    if (verdict != null) {
      verdict.complete(wins ? Optional.of(next) : Optional.empty());
    }
    listeners.forEach(Runnable::run);
  }
}
