package dev.halite.topology.changes;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Comparators;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.SourceOptions;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.TransactionAbortedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The change topics of pooled tables that this node publishes to. They are prepared in the
 * background, so a slow registry or a missing topic never holds a shared thread. Thread-safe.
 */
final class ChangeTargets {
  private static final Logger LOG = LoggerFactory.getLogger(ChangeTargets.class);
  private static final Duration LIMIT = Duration.ofSeconds(15);
  private static final Duration RETRY = Duration.ofSeconds(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(4);

  private final CatalogLog catalog;
  private final Admin admin;
  private final ChangeTarget.Opener opener;
  private final Map<Long, ChangeTarget> ready = new ConcurrentHashMap<>();
  private final Map<Long, Failure> failures = new ConcurrentHashMap<>();
  private final Set<Long> wanted = ConcurrentHashMap.newKeySet();
  private final List<Runnable> wakeUps = new CopyOnWriteArrayList<>();

  /** By topic, the pause after the latest of the brokers' recent refusals. */
  private final Cache<String, Duration> pauses =
      Caffeine.newBuilder().expireAfterWrite(LONGEST_PAUSE.multipliedBy(2)).build();

  private final AtomicReference<@Nullable Exception> lastRefusal = new AtomicReference<>();

  /** A new version of the table ends the pause, since it may name another topic. */
  private record Failure(long tableVersion, String message, Deadline retry) {}

  ChangeTargets(CatalogLog catalog, Admin admin, ChangeTarget.Opener opener) {
    this.catalog = catalog;
    this.admin = admin;
    this.opener = opener;
  }

  /** Avro has a job of its own, so that a registry that hangs delays no JSON. */
  void schedule(Jobs jobs) {
    wakeUps.add(
        jobs.repeat("prepare Avro change topics", RETRY, () -> prepare(ChangeTargets::isAvro)));
    wakeUps.add(
        jobs.repeat(
            "prepare JSON change topics",
            RETRY,
            () -> {
              prepare(table -> !isAvro(table));
              replaceMissing();
            }));
  }

  /** Returns a table's target if it is ready for rows of a version. If not, has it prepared. */
  @Nullable ChangeTarget find(Table table, long version) {
    ChangeTarget target = ready.get(table.id());
    if (target != null && target.serves(table) && target.table().version() >= version) {
      return target;
    } else if (target != null) {
      ready.remove(table.id(), target);
    }
    if (wanted.add(table.id())) {
      wakeUps.forEach(Runnable::run);
    }
    return null;
  }

  /** Why a table's target is not ready, unless it is merely being prepared. */
  @Nullable String failureOf(Table table) {
    Failure failure = failures.get(table.id());
    return failure == null ? null : failure.message();
  }

  /** Takes a table's target away. It is prepared again after a short pause. */
  void fail(Table table, RuntimeException cause) {
    fail(table, String.valueOf(cause.getMessage()), RETRY);
  }

  /**
   * Notes that Kafka has refused a record. That aborts a transaction which other tables share, so
   * the pause doubles each time. The transaction's other records fail with the same cause, and are
   * not to blame.
   */
  void refused(String topic, Exception cause) {
    if (cause instanceof TransactionAbortedException
        || cause.equals(lastRefusal.getAndSet(cause))) {
      return;
    }
    for (ChangeTarget target : ready.values()) {
      if (target.topic().equals(topic)) {
        Duration pause =
            pauses
                .asMap()
                .merge(
                    topic,
                    RETRY,
                    (last, first) -> Comparators.min(last.multipliedBy(2), LONGEST_PAUSE));
        fail(
            target.table(),
            "Kafka refused a record for the topic " + topic + ": " + cause.getMessage(),
            pause);
      }
    }
  }

  private void fail(Table table, String message, Duration pause) {
    long version = catalog.latest().findTable(table.id()).orElse(table).version();
    Failure last = failures.put(table.id(), new Failure(version, message, Deadline.after(pause)));
    ready.remove(table.id());
    if (last == null) {
      LOG.warn("The changes of table {} wait: {}", table.name(), message);
    }
  }

  private void prepare(Predicate<Table> isDue) {
    for (long id : List.copyOf(wanted)) {
      Table table = publishing(id);
      Failure failure = failures.get(id);
      if (table == null) {
        wanted.remove(id);
      } else if (isDue.test(table)
          && (failure == null
              || failure.retry().hasPassed()
              || table.version() > failure.tableVersion())) {
        open(table);
      }
    }
  }

  /**
   * A write to a deleted topic holds its thread until the topic is back, so this makes it again.
   */
  private void replaceMissing() {
    ready.keySet().removeIf(id -> publishing(id) == null);
    failures.keySet().removeIf(id -> publishing(id) == null);
    List<ChangeTarget> targets = List.copyOf(ready.values());
    if (!targets.isEmpty()) {
      Set<String> listed =
          Waits.forKafka(admin.listTopics().names(), "list topics", Deadline.after(LIMIT));
      for (ChangeTarget target : targets) {
        Table table = publishing(target.table().id());
        if (table != null && target.serves(table) && !listed.contains(target.topic())) {
          open(table);
        }
      }
    }
  }

  private void open(Table table) {
    try {
      ready.put(table.id(), opener.open(table));
      failures.remove(table.id());
      wanted.remove(table.id());
    } catch (RuntimeException e) {
      fail(table, e);
    }
  }

  private @Nullable Table publishing(long id) {
    return catalog
        .latest()
        .findTable(id)
        .filter(table -> table.options().changeTopic() != null)
        .orElse(null);
  }

  private static boolean isAvro(Table table) {
    return table.options().changeFormat() == SourceOptions.Format.AVRO;
  }
}
