package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.rejects.RejectLog;
import dev.halite.topology.rejects.StoredReject;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Changes one source's rejects and their account, in transactions that also carry the mutations of
 * what is replayed. Opening one fences any other for that source, on any node.
 */
final class RejectTransaction implements AutoCloseable {
  private static final Duration LONGEST = Duration.ofSeconds(1);

  private final SourceServices services;
  private final RejectAccount.Key key;
  private final Table table;
  private final RejectLog log;
  private final int run;
  private final Producer<byte[], byte[]> producer;
  private final RejectAccount before;
  private long floor;
  private long heldFloor;
  private long released;
  private long removedBytes;
  private long replayed;

  /** When the open transaction should commit; null between transactions. */
  private @Nullable Deadline due;

  /**
   * Opens the account first, and then the rejects that lie in a table's dead-letter topic.
   *
   * @param source null for the rejects that have none
   */
  RejectTransaction(
      Table table, @Nullable Source source, SourceServices services, Deadline deadline) {
    this.services = services;
    this.table = table;
    key =
        source == null ? RejectAccount.Key.ofOwnerless(table) : RejectAccount.Key.of(table, source);
    producer =
        services
            .kafka()
            .newTransactionalProducer(services.names().rejectsOwner(key.table(), key.lineage()));
    try {
      producer.initTransactions();
      services.positions().catchUp(deadline);
      log = services.rejects().open(table, deadline);
    } catch (RuntimeException failure) {
      producer.close(Duration.ZERO);
      throw failure;
    }
    before = services.positions().accountOf(key);
    run = source == null ? 0 : source.lineage().run();
    floor = floors().floor();
    heldFloor = floors().heldFloor();
    released = before.released();
    removedBytes = before.removedBytes();
    replayed = source == null ? 0 : before.replayedIn(source.lineage());
  }

  RejectLog log() {
    return log;
  }

  /** The floors as they were when this transaction was opened. */
  RejectAccount.Floors floors() {
    return before.floorsIn(table);
  }

  void send(ProducerRecord<byte[], byte[]> record) {
    begin();
    var unused = producer.send(record);
  }

  /** Notes that an entry has left the rejects, or has been appended again as {@code successor}. */
  void passed(RejectLog.Entry entry, @Nullable StoredReject successor) {
    log.tombstoneOf(entry).ifPresent(this::send);
    if (floors().isHeldBy(entry) && (successor == null || !successor.held())) {
      released++;
    }
    removedBytes += entry.reject().bytes() - (successor == null ? 0 : successor.bytes());
    passedAllBelow(entry.offset() + 1);
  }

  void passedAllBelow(long offset) {
    begin();
    floor = Math.max(floor, offset);
  }

  void countReplayed() {
    replayed++;
  }

  /** Makes a held entry an ordinary reject. Earlier held entries must be released first. */
  void release(RejectLog.Entry entry) {
    begin();
    heldFloor = entry.offset() + 1;
    released++;
  }

  boolean isDue() {
    return due != null && due.hasPassed();
  }

  void commit() {
    if (due != null) {
      Map<Long, RejectAccount.Floors> floors = new HashMap<>(before.floors());
      floors.put(table.poolOf(table.id()), new RejectAccount.Floors(floor, heldFloor));
      send(
          services
              .positions()
              .recordOf(
                  key,
                  new RejectAccount(
                      table.version(), floors, released, removedBytes, run, replayed)));
      producer.commitTransaction();
      due = null;
    }
  }

  /** Aborts the open transaction, if there is one. */
  @Override
  public void close() {
    try (log) {
      producer.close(LONGEST);
    }
  }

  private void begin() {
    if (due == null) {
      producer.beginTransaction();
      due = Deadline.after(LONGEST);
    }
  }
}
