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
 * Records that cannot be applied until another has arrived, each in a line. They are stored, and
 * only their places are kept in memory.
 *
 * <pre>
 * record  version, unsigned sequence, 1 for a key's line or else 0, text line, text name,
 *         signed since, text reason, mutation
 * </pre>
 */
final class WaitingRecords {
  /** A line for a key is read through whenever the key is given up. */
  static final int MOST_FOR_A_KEY = 1000;

  static final int MOST_RECORDS = 100_000;

  private static final Format FORMAT = new Format("waiting record", 1);
  private static final int RECORDS_A_READ = 64;

  /**
   * What records wait for.
   *
   * @param forKey true for rows that want a key of the table, in any order; false for the events of
   *     one identity, of which the first waits for a handover and the rest for the first
   */
  record Line(long source, boolean forKey, String subject) {}

  /**
   * A record's place. {@code since} is the time of the first record that had this name in the line.
   */
  record Place(Line line, String name, long sequence, long since, Origin origin) {}

  private final WriteBuffer buffer;
  private final Map<Line, Map<String, Place>> lines = new LinkedHashMap<>();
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
      stored.changes().forEach(record -> enter(decode(requireNonNull(record.value())).place()));
    } while (stored.hasMore());
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean hasRoomIn(Line line) {
    return size < MOST_RECORDS && !(line.forKey() && placesIn(line).size() >= MOST_FOR_A_KEY);
  }

  /** In the order of arrival. It is a view, so copy it to change the line while reading it. */
  Collection<Place> placesIn(Line line) {
    return lines.getOrDefault(line, Map.of()).values();
  }

  List<Line> linesOf(long source) {
    return lines.keySet().stream().filter(line -> line.source() == source).toList();
  }

  @Nullable Place find(Line line, String name) {
    return lines.getOrDefault(line, Map.of()).get(name);
  }

  /** Adds a record, or replaces the one of that name. Without a name, it replaces none. */
  void put(Line line, @Nullable String name, SourceMutation record, String reason) {
    Place old = name == null ? null : find(line, name);
    Place place =
        old == null
            ? new Place(
                line,
                requireNonNullElse(name, String.valueOf(nextSequence)),
                nextSequence,
                record.origin().time(),
                record.origin())
            : new Place(line, old.name(), old.sequence(), old.since(), record.origin());
    ByteWriter out =
        FORMAT.newWriter().writeUnsigned(place.sequence()).writeByte(line.forKey() ? 1 : 0);
    out.writeText(line.subject())
        .writeText(place.name())
        .writeSigned(place.since())
        .writeText(reason);
    MutationCodec.write(out, record);
    buffer.put(Keyspace.waiting(place.sequence()), out.toArray());
    enter(place);
  }

  void remove(@Nullable Place place) {
    Map<String, Place> line = place == null ? null : lines.get(place.line());
    if (place != null && line != null && line.remove(place.name()) != null) {
      buffer.put(Keyspace.waiting(place.sequence()), null);
      size--;
      summary = null;
      if (line.isEmpty()) {
        lines.remove(place.line());
      }
    }
  }

  /** A stored record, and why it waits. */
  record Entry(Place place, String reason, SourceMutation record) {}

  Entry read(Place place) {
    return decode(requireNonNull(buffer.get(Keyspace.waiting(place.sequence()))));
  }

  /** The records that wait for something other than the one before them. */
  List<Place> blockedIn(Line line) {
    return placesIn(line).stream().limit(line.forKey() ? Long.MAX_VALUE : 1).toList();
  }

  /** For each source that has waiting records, by its lineage. */
  Map<Long, SourceReport.Waiting> summary() {
    if (summary == null) {
      summary =
          Maps.toMap(
              lines.keySet().stream().map(Line::source).collect(Collectors.toSet()),
              this::summaryOf);
    }
    return summary;
  }

  private SourceReport.Waiting summaryOf(long source) {
    List<Line> own = linesOf(source);
    Place oldest =
        own.stream()
            .flatMap(line -> blockedIn(line).stream())
            .min(Comparator.comparingLong(Place::since).thenComparingLong(Place::sequence))
            .orElseThrow();
    Map<Integer, Long> firstOffsets =
        own.stream()
            .flatMap(line -> placesIn(line).stream())
            .map(Place::origin)
            .collect(Collectors.toMap(Origin::partition, Origin::offset, Math::min));
    return new SourceReport.Waiting(
        oldest.since(), oldest.origin(), read(oldest).reason(), firstOffsets);
  }

  private void enter(Place place) {
    if (lines
            .computeIfAbsent(place.line(), unused -> new LinkedHashMap<>())
            .put(place.name(), place)
        == null) {
      size++;
    }
    nextSequence = Math.max(nextSequence, place.sequence() + 1);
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
        new Place(
            new Line(record.origin().source(), forKey, subject),
            name,
            sequence,
            since,
            record.origin()),
        reason,
        record);
  }
}
