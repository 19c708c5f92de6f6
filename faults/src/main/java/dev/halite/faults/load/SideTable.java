package dev.halite.faults.load;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.connectors.client.Ack;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A table beside the main one, with a source and a search index. Its rows count towards two
 * tallies: one of events, and one of the writes since the table was last created. Any thread may
 * call.
 */
public final class SideTable {
  public static final String INDEX = "searched";

  private static final List<String> PATHS = List.of("PRIMARY", INDEX);

  private final String name;
  private final String layout;
  private final WriteOperations writes;
  private final ReadOperations reads;
  private final History history;
  private final AtomicLong newRows = new AtomicLong();

  /** Requests hold the read lock, so that none meets the table while it is missing. */
  private final ReadWriteLock exists = new ReentrantReadWriteLock(true);

  private final AtomicInteger life = new AtomicInteger();

  /** {@code layout} is what follows the columns in CREATE TABLE. */
  SideTable(String name, String layout, WriteOperations writes, ReadOperations reads) {
    this.name = name;
    this.layout = layout;
    this.writes = writes;
    this.reads = reads;
    this.history = reads.history();
  }

  public String name() {
    return name;
  }

  void setUp(NodeProcess node) {
    writes.createTopic(name);
    create(node);
  }

  /**
   * Runs {@code drop}, which must drop the table, and creates the table again. Events go on
   * meanwhile. The new table must show every event ever sent, and none of the earlier writes.
   */
  public void recreate(NodeProcess node, Drop drop) throws IOException {
    exists.writeLock().lock();
    try {
      drop.run("DROP TABLE IF EXISTS " + name);
      life.incrementAndGet();
      create(node);
    } finally {
      exists.writeLock().unlock();
    }
  }

  /** A way to run a DROP statement. */
  public interface Drop {
    void run(String statement) throws IOException;
  }

  /** Makes one write or read of a random kind, unless the table is being created again. */
  void any(NodeProcess node, Random random) {
    if (exists.readLock().tryLock()) {
      try {
        switch (random.nextInt(6)) {
          case 0 -> insert(node, Ack.VISIBLE);
          case 1 -> insert(node, Ack.DURABLE);
          case 2 -> read(node, PATHS.get(random.nextInt(PATHS.size())), HistoryEvent.Claim.FRESH);
          default ->
              read(node, PATHS.get(random.nextInt(PATHS.size())), HistoryEvent.Claim.CURRENT);
        }
      } finally {
        exists.readLock().unlock();
      }
    }
  }

  /** Sends new rows through the source's topic. */
  public void produce(int rows) {
    writes.produce(name, sourced(), newRows(sourced(), rows));
  }

  /** Writes new rows. */
  public void insert(NodeProcess node, int rows, Ack ack) {
    long write = history.send(written(), rows);
    writes.upload(node, name, newRows(written(), rows).stream(), ack);
    history.settle(
        write, ack == Ack.VISIBLE ? HistoryEvent.Outcome.VISIBLE : HistoryEvent.Outcome.DURABLE);
  }

  /** Writes rows with incompressible notes, which count towards no tally. */
  public void rewriteNotes(NodeProcess node, Random random, int rows) {
    writes.upload(
        node,
        name,
        IntStream.rangeClosed(1, rows)
            .mapToObj(
                row ->
                    "{\"id\": %d, \"tally\": \"%s\", \"n\": 0, \"note\": \"%s\"}"
                        .formatted(-row, written(), TallyTable.noise(random))),
        Ack.VISIBLE);
  }

  /** Returns once a node has answered through the table and through its index. */
  void awaitAnswers(NodeProcess node, HistoryEvent.Claim claim) {
    for (String path : PATHS) {
      Timeouts.await(
          "an answer from %s through %s of %s".formatted(node.name(), path, name),
          () -> read(node, path, claim));
    }
  }

  /** Returns once a node has said how many events the source has accepted. */
  void awaitAccepted(NodeProcess node) {
    Timeouts.await(
        "the count of the source of " + name,
        () -> reads.accepted(node, name, "the source of " + thisLife(), sourced()));
  }

  private void insert(NodeProcess node, Ack ack) {
    insert(node, 1, ack);
  }

  private void create(NodeProcess node) {
    for (String definition :
        List.of(
            "CREATE TABLE IF NOT EXISTS %s (id BIGINT PRIMARY KEY, tally VARCHAR, n BIGINT, note"
                + " VARCHAR) "
                + layout,
            "CREATE INDEX IF NOT EXISTS "
                + INDEX
                + " USING SEARCH ON %s (tally, n, note) PARTITIONS 2",
            "CREATE SOURCE IF NOT EXISTS feed ON %1$s WITH (KAFKA_TOPIC = '%1$s')")) {
      reads.calls().untilAnswered(node, definition.formatted(name));
    }
    reads.calls().awaitIndexes(name);
  }

  @CanIgnoreReturnValue
  private boolean read(NodeProcess node, String path, HistoryEvent.Claim claim) {
    return reads.read(
        node,
        path + " of " + thisLife(),
        "SELECT tally, SUM(n) FROM %s FORCE INDEX (%s) GROUP BY tally".formatted(name, path),
        claim,
        result -> {
          Map<String, Long> tallies = new TreeMap<>(Map.of(sourced(), 0L, written(), 0L));
          for (List<@Nullable Object> row : result.rows()) {
            Long known =
                tallies.put(String.valueOf(row.get(0)), row.get(1) instanceof Long sum ? sum : 0L);
            checkState(known != null, "%s has rows of another table: %s.", thisLife(), row);
          }
          return tallies;
        });
  }

  private List<String> newRows(String tally, int rows) {
    return LongStream.generate(newRows::incrementAndGet)
        .limit(rows)
        .mapToObj(id -> "{\"id\": %d, \"tally\": \"%s\", \"n\": 1}".formatted(id, tally))
        .toList();
  }

  private String thisLife() {
    return name + "#" + life.get();
  }

  private String sourced() {
    return name + " sourced";
  }

  private String written() {
    return thisLife() + " written";
  }
}
