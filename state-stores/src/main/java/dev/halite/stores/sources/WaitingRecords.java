package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.SourceReport;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Queues of records that cannot be applied until another record has arrived. The records are
 * stored, and only a {@link Waiter} for each is kept in memory.
 *
 * <pre>
 * record  version, unsigned sequence, 1 for a key's queue or else 0, text subject, text name,
 *         signed since, text reason, mutation
 * </pre>
 */
final class WaitingRecords {
  /** The queue of a key is read whole whenever a row releases that key, so it must stay short. */
  static final int MOST_FOR_A_KEY = 1000;

  static final int MOST_RECORDS = 100_000;

  private static final Format FORMAT = new Format("waiting record", 1);
  private static final int RECORDS_A_READ = 64;

  /**
   * Identifies a queue by what its records wait for.
   *
   * @param forKey true for rows that want a key of the table, in any order; false for the events of
   *     one identity, of which the first waits for a handover and the rest for the first
   */
  record WaitQueue(long source, boolean forKey, String subject) {}

  /** A queued record. {@code since} is the time of the queue's first record with this name. */
  record Waiter(WaitQueue queue, String name, long sequence, long since, Origin origin) {}

  private final WriteBuffer buffer;
  private final Map<WaitQueue, Map<String, Waiter>> queues = new LinkedHashMap<>();
  private long nextSequence;
  private int size;
  private @Nullable Map<Long, SourceReport.Waiting> summary;

  WaitingRecords(WriteBuffer buffer) {
    this.buffer = buffer;
    WriteBuffer.Slice stored;
    do {
      stored =
          buffer.slice(
              Keyspace.waiting(nextSequence), Keyspace.waiting(Long.MAX_VALUE), RECORDS_A_READ);
      stored.changes().forEach(record -> enter(decode(requireNonNull(record.value())).waiter()));
    } while (stored.hasMore());
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean hasRoomIn(WaitQueue queue) {
    return size < MOST_RECORDS && !(queue.forKey() && waitersIn(queue).size() >= MOST_FOR_A_KEY);
  }

  /** A live view of a queue, in order of arrival. Copy it to change the queue while iterating. */
  Collection<Waiter> waitersIn(WaitQueue queue) {
    return queues.getOrDefault(queue, Map.of()).values();
  }

  List<WaitQueue> queuesOf(long source) {
    return queues.keySet().stream().filter(queue -> queue.source() == source).toList();
  }

  @Nullable Waiter find(WaitQueue queue, String name) {
    return queues.getOrDefault(queue, Map.of()).get(name);
  }

  /** Adds a record, replacing any with the same name. A record without a name replaces none. */
  void put(WaitQueue queue, @Nullable String name, SourceMutation record, String reason) {
    Waiter old = name == null ? null : find(queue, name);
    Waiter waiter =
        old == null
            ? new Waiter(
                queue,
                requireNonNullElse(name, String.valueOf(nextSequence)),
                nextSequence,
                record.origin().time(),
                record.origin())
            : new Waiter(queue, old.name(), old.sequence(), old.since(), record.origin());
    ByteWriter out =
        FORMAT.newWriter().writeUnsigned(waiter.sequence()).writeByte(queue.forKey() ? 1 : 0);
    out.writeText(queue.subject())
        .writeText(waiter.name())
        .writeSigned(waiter.since())
        .writeText(reason);
    MutationCodec.write(out, record);
    buffer.put(Keyspace.waiting(waiter.sequence()), out.toArray());
    enter(waiter);
  }

  void remove(@Nullable Waiter waiter) {
    Map<String, Waiter> queue = waiter == null ? null : queues.get(waiter.queue());
    if (waiter != null && queue != null && queue.remove(waiter.name()) != null) {
      buffer.put(Keyspace.waiting(waiter.sequence()), null);
      size--;
      summary = null;
      if (queue.isEmpty()) {
        queues.remove(waiter.queue());
      }
    }
  }

  /** A stored record, and why it waits. */
  record Entry(Waiter waiter, String reason, SourceMutation record) {}

  Entry read(Waiter waiter) {
    return decode(requireNonNull(buffer.get(Keyspace.waiting(waiter.sequence()))));
  }

  /** The waiters that are not merely queued behind another: all for a key, or else the first. */
  List<Waiter> blockedIn(WaitQueue queue) {
    return waitersIn(queue).stream().limit(queue.forKey() ? Long.MAX_VALUE : 1).toList();
  }

  /** A summary for each source that has waiting records, by the source's lineage. */
  Map<Long, SourceReport.Waiting> summary() {
    if (summary == null) {
      summary =
          Maps.toMap(
              queues.keySet().stream().map(WaitQueue::source).collect(Collectors.toSet()),
              this::summaryOf);
    }
    return summary;
  }

  private SourceReport.Waiting summaryOf(long source) {
    List<WaitQueue> own = queuesOf(source);
    Waiter oldest =
        own.stream()
            .flatMap(queue -> blockedIn(queue).stream())
            .min(Comparator.comparingLong(Waiter::since).thenComparingLong(Waiter::sequence))
            .orElseThrow();
    Map<Integer, Long> firstOffsets =
        own.stream()
            .flatMap(queue -> waitersIn(queue).stream())
            .map(Waiter::origin)
            .collect(Collectors.toMap(Origin::partition, Origin::offset, Math::min));
    return new SourceReport.Waiting(
        oldest.since(), oldest.origin(), read(oldest).reason(), firstOffsets);
  }

  private void enter(Waiter waiter) {
    if (queues
            .computeIfAbsent(waiter.queue(), unused -> new LinkedHashMap<>())
            .put(waiter.name(), waiter)
        == null) {
      size++;
    }
    nextSequence = Math.max(nextSequence, waiter.sequence() + 1);
    summary = null;
  }

  private static Entry decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    long sequence = in.readUnsigned();
    boolean forKey = in.readByte() == 1;
    String subject = in.readText();
    String name = in.readText();
    long since = in.readSigned();
    String reason = in.readText();
    SourceMutation record = (SourceMutation) MutationCodec.read(in);
    return new Entry(
        new Waiter(
            new WaitQueue(record.origin().source(), forKey, subject),
            name,
            sequence,
            since,
            record.origin()),
        reason,
        record);
  }
}
