package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.SourceMoves.Place;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.streams.TaskContext;
import dev.halite.topology.streams.TenantTimers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Reads those partitions of a pool's sources that fall to one shard, for as long as this node owns
 * it. It follows the catalog by itself, so DDL restarts and rebalances nothing.
 *
 * <p>A reader starts only after the {@link ShardMark} of its creation has been read back. That
 * commit has fenced the shard's earlier owners, and followed any earlier reader's last position.
 */
final class SourceShard implements SourceTask.Owner {
  /** Streams can commit only between turns. */
  private static final Duration TURN = Duration.ofMillis(50);

  /** A mark that has not come back in this time was lost with its topic, and is logged again. */
  private static final Duration MARK_LIMIT = Duration.ofSeconds(10);

  private final Thread thread = Thread.currentThread();
  private final Place place;
  private final ShardMark.Key key;
  private final TaskContext context;
  private final TenantTimers timers;
  private final SourceServices services;
  private final TopicWatch watch;
  private final ReaderStarts starts;

  /** In the order of their next slices. */
  private final Deque<PooledReader> readers = new ArrayDeque<>();

  /** Has each running source of the pool, also one without a partition in this shard. */
  private volatile Map<Long, List<PooledReader>> bySource = Map.of();

  private ShardMark mark = new ShardMark(-1, ThreadLocalRandom.current().nextLong(), 0);
  private Deadline markLimit = Deadline.after(MARK_LIMIT);
  private Map<String, UserTopic> topics = Map.of();
  private CompletableFuture<?> preparing = CompletableFuture.completedFuture(this);
  private Object generation = new Object();
  private boolean isCrowded;
  private long bytesRead;

  SourceShard(
      Place place,
      int number,
      TaskContext context,
      SourceServices services,
      TopicWatch watch,
      ReaderStarts starts) {
    this.place = place;
    this.key = new ShardMark.Key(place.pool(), number);
    this.context = context;
    this.timers = new TenantTimers(context, Clock.systemUTC());
    this.services = services;
    this.watch = watch;
    this.starts = starts;
  }

  /** A topic's partitions lie in consecutive shards, whatever their number is or becomes. */
  static int shardOf(long sourceId, int partition, int shards) {
    return Math.floorMod(sourceId + partition, shards);
  }

  int number() {
    return key.shard();
  }

  boolean isForThisThread() {
    return thread == Thread.currentThread();
  }

  /** The readers of a source; empty if the source is not running. Any thread may call this. */
  Optional<List<PooledReader>> readersOf(long sourceId) {
    return Optional.ofNullable(bySource.get(sourceId));
  }

  Stream<Inbox> inboxes() {
    return readers.stream().flatMap(reader -> reader.inbox().stream());
  }

  /** Changes whenever {@link #inboxes} does. */
  Object generation() {
    return generation;
  }

  boolean hasWork() {
    ShardMark committed = services.positions().markOf(key);
    boolean mayPrepare = preparing.isDone();
    for (PooledReader reader : readers) {
      if (reader.hasWork()
          || reader.isPrepared()
          || (mayPrepare && reader.needsPreparing(committed))) {
        return true;
      }
    }
    return needsMark();
  }

  boolean expectsWork() {
    return readers.stream().anyMatch(PooledReader::expectsWork);
  }

  boolean hasBacklog() {
    return readers.stream().anyMatch(PooledReader::hasBacklog);
  }

  long bufferedBytes() {
    return readers.stream().mapToLong(PooledReader::bufferedBytes).sum();
  }

  /** Notes whether the thread is short of memory, and frees what it can if so. */
  void noteCrowded(boolean crowded) {
    isCrowded = crowded;
    if (crowded) {
      readers.forEach(PooledReader::shed);
    }
  }

  long takeBytesRead() {
    long bytes = bytesRead;
    bytesRead = 0;
    return bytes;
  }

  @Override
  public void read(ConsumerRecord<byte[], byte[]> turn) {
    if (needsMark()) {
      adopt(services.catalog().latest(), watch.existing());
    }
    prepare();
    Deadline end = Deadline.after(TURN);
    for (int left = readers.size(); left > 0; left--) {
      PooledReader reader = readers.remove();
      readers.add(reader);
      if (reader.isPrepared()) {
        reader.start(
            extent ->
                starts.pooled(
                    reader.partition(),
                    reader.source(),
                    extent,
                    new ReaderContext(context, timers, reader)));
        generation = new Object();
      } else if (reader.hasWork()) {
        bytesRead += reader.read(isCrowded);
        if (end.hasPassed()) {
          break;
        }
      }
    }
  }

  @Override
  public void flush() {
    readers.forEach(PooledReader::flush);
  }

  @SuppressWarnings("ReferenceEquality") // The watch replaces its map with each change.
  private boolean needsMark() {
    return mark.catalogVersion() != services.catalog().latest().version()
        || topics != watch.existing()
        || (markLimit.hasPassed() && !services.positions().markOf(key).includes(mark));
  }

  /** Stops and creates readers by a catalog and the topics that exist, and logs the next mark. */
  private void adopt(Catalog catalog, Map<String, UserTopic> existing) {
    topics = existing;
    mark = new ShardMark(catalog.version(), mark.owner(), mark.round() + 1);
    markLimit = Deadline.after(MARK_LIMIT);
    Map<SourcePartition, PooledReader> former = new HashMap<>();
    readers.forEach(reader -> former.put(reader.partition(), reader));
    Map<Long, List<PooledReader>> current = new HashMap<>();
    for (Table table : catalog.tablesIn(place.pool())) {
      for (Source source : table.sources()) {
        UserTopic topic = existing.get(source.options().topic());
        if (topic != null
            && source.pauseReason() == null
            && Place.of(table, source).equals(place)) {
          current.put(
              source.id(),
              readersOf(new SourcePartition.Running(table, source), topic, catalog, former));
        }
      }
    }
    for (PooledReader stopped : former.values()) {
      stopped.flush();
      timers.cancel(stopped);
    }
    if (readers.removeIf(reader -> former.containsKey(reader.partition()))) {
      generation = new Object();
    }
    bySource = current;
    context.send(services.positions().recordOf(key, mark));
  }

  /** Takes a source's readers out of {@code former}, and creates those that are missing. */
  private List<PooledReader> readersOf(
      SourcePartition.Running running,
      UserTopic topic,
      Catalog catalog,
      Map<SourcePartition, PooledReader> former) {
    List<PooledReader> found = new ArrayList<>();
    for (int number = 0; number < topic.partitionCount(); number++) {
      if (shardOf(running.source().id(), number, place.shards()) == key.shard()) {
        SourcePartition partition = SourcePartition.of(running.source(), topic, number, catalog);
        PooledReader reader = former.remove(partition);
        if (reader == null) {
          reader = new PooledReader(partition, running, mark, services.clock());
          readers.add(reader);
        }
        reader.adopt(running);
        found.add(reader);
      }
    }
    return found;
  }

  /** Prepares all readers that need it together, and one such batch at a time. */
  private void prepare() {
    ShardMark committed = services.positions().markOf(key);
    List<PooledReader> due =
        readers.stream().filter(reader -> reader.needsPreparing(committed)).toList();
    if (preparing.isDone() && !due.isEmpty()) {
      CompletableFuture<Map<Long, String>> refusals =
          starts.checkSoon(due.stream().map(PooledReader::source).distinct().toList(), place);
      due.forEach(
          reader ->
              reader.prepareWith(
                  refusals.thenCompose(found -> starts.measure(reader.partition(), found))));
      preparing = refusals;
    }
  }
}
