package dev.halite.topology.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.halite.config.catalog.Table;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.topology.kafka.TopicNames;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * A record of a dead-letter topic: the original key, value and headers, then text headers for the
 * other fields, so that any Kafka client can read it. In a pool's topic the key is a {@link
 * PooledRejectKey}, the original key is a header, and a header marks a missing value.
 *
 * @param source the lineage id of its source; 0 for a statement's write or a reject of release 0.1
 * @param time the record's time, which a replay uses; negative if it is unknown
 * @param timestamp the record's own timestamp, which a mapping reads
 * @param logId of the record's partition, as in {@link RowIds}; 0 if no row id needs it
 * @param held whether its source stays paused until it has been retried or skipped
 * @param rendered whether the value is a row as JSON, because the original record was unavailable
 */
public record StoredReject(
    Sources.Reject shown,
    List<Header> headers,
    long source,
    long time,
    long timestamp,
    long logId,
    boolean held,
    boolean rendered) {
  private static final String PREFIX = "halite.";
  private static final String TOPIC = PREFIX + "topic";
  private static final String PARTITION = PREFIX + "partition";
  private static final String OFFSET = PREFIX + "offset";
  private static final String REASON = PREFIX + "reason";
  private static final String SOURCE = PREFIX + "source";
  private static final String TIME = PREFIX + "time";
  private static final String TIMESTAMP = PREFIX + "timestamp";
  private static final String LOG_ID = PREFIX + "log.id";
  private static final String HELD = PREFIX + "held";
  private static final String RENDERED = PREFIX + "rendered";
  private static final String KEY = PREFIX + "key";
  private static final String NO_VALUE = PREFIX + "no.value";
  private static final String CUT = " Only its start is kept here.";
  static final int RECORD_OVERHEAD_BYTES = 200;

  /** A source's record. */
  public static StoredReject of(
      ConsumerRecord<byte[], byte[]> record,
      long logId,
      Origin origin,
      String reason,
      boolean held) {
    Sources.Reject shown =
        new Sources.Reject(
            record.topic(),
            record.partition(),
            record.offset(),
            reason,
            record.key(),
            record.value());
    return new StoredReject(
        shown,
        userHeadersOf(record.headers()),
        origin.source(),
        origin.time(),
        record.timestamp(),
        logId,
        held,
        false);
  }

  /** A write that no source made. */
  public static StoredReject ofStatement(Sources.Reject shown) {
    return new StoredReject(shown, List.of(), 0, -1, -1, 0, false, true);
  }

  static StoredReject read(ConsumerRecord<byte[], byte[]> record, boolean isPooled) {
    Headers headers = record.headers();
    Header key = headers.lastHeader(KEY);
    Sources.Reject shown =
        new Sources.Reject(
            text(headers, TOPIC, ""),
            Integer.parseInt(text(headers, PARTITION, "0")),
            Long.parseLong(text(headers, OFFSET, "0")),
            text(headers, REASON, ""),
            !isPooled ? record.key() : key == null ? null : key.value(),
            headers.lastHeader(NO_VALUE) == null ? record.value() : null);
    return new StoredReject(
        shown,
        userHeadersOf(headers),
        Long.parseLong(text(headers, SOURCE, "0")),
        Long.parseLong(text(headers, TIME, "-1")),
        Long.parseLong(text(headers, TIMESTAMP, "-1")),
        Long.parseLong(text(headers, LOG_ID, "0")),
        headers.lastHeader(HELD) != null,
        headers.lastHeader(RENDERED) != null);
  }

  /** Returns this reject, truncated if it is too large for the dead-letter topic. */
  public StoredReject within(RecordLimits limits) {
    int most = limits.rejectPartBytes();
    boolean headersFit = bytesOf(headers) <= most;
    if (headersFit && lengthOf(shown.key()) <= most && lengthOf(shown.payload()) <= most) {
      return this;
    }
    Sources.Reject cut =
        new Sources.Reject(
            shown.topic(),
            shown.partition(),
            shown.offset(),
            shown.reason() + CUT,
            start(shown.key(), most),
            start(shown.payload(), most));
    return new StoredReject(
        cut, headersFit ? headers : List.of(), source, time, timestamp, logId, held, rendered);
  }

  public ProducerRecord<byte[], byte[]> toRecord(TopicNames names, Table table) {
    String rejectsTopic = names.rejects(table);
    ProducerRecord<byte[], byte[]> record =
        table.isPooled()
            ? new ProducerRecord<>(
                rejectsTopic,
                0,
                PooledRejectKey.create(table, source).encode(),
                requireNonNullElse(shown.payload(), new byte[0]),
                headers)
            : new ProducerRecord<>(rejectsTopic, 0, shown.key(), shown.payload(), headers);
    BiConsumer<String, Object> add =
        (name, value) -> record.headers().add(name, value.toString().getBytes(UTF_8));
    if (table.isPooled() && shown.key() != null) {
      record.headers().add(KEY, shown.key());
    }
    if (table.isPooled() && shown.payload() == null) {
      add.accept(NO_VALUE, true);
    }
    add.accept(TOPIC, shown.topic());
    add.accept(PARTITION, shown.partition());
    add.accept(OFFSET, shown.offset());
    add.accept(REASON, shown.reason());
    if (source != 0) {
      add.accept(SOURCE, source);
      add.accept(TIME, time);
      add.accept(TIMESTAMP, timestamp);
      add.accept(LOG_ID, logId);
    }
    if (held) {
      add.accept(HELD, true);
    }
    if (rendered) {
      add.accept(RENDERED, true);
    }
    return record;
  }

  /** Returns the reject's source, unless that was dropped. Release 0.1 stored only the topic. */
  public Optional<Source> sourceIn(Table table) {
    return source != 0
        ? table.findSourceByLineage(source)
        : table.sources().stream()
            .filter(
                each ->
                    each.traits().unmarkedRows() && each.options().topic().equals(shown.topic()))
            .findFirst();
  }

  /** Whether the record was too large to be kept whole. */
  public boolean isCut() {
    return shown.reason().endsWith(CUT);
  }

  /** Returns the reject to append again after a replay, with a new reason. */
  public StoredReject again(Source owner, String reason, boolean stillHeld) {
    Sources.Reject next =
        new Sources.Reject(
            shown.topic(), shown.partition(), shown.offset(), reason, shown.key(), shown.payload());
    return new StoredReject(
        next, headers, owner.lineage().id(), time, timestamp, logId, stillHeld, rendered);
  }

  /** Returns the reject to append to another topic, for the source with this lineage, or for 0. */
  public StoredReject moved(long owner, boolean stillHeld) {
    return new StoredReject(shown, headers, owner, time, timestamp, logId, stillHeld, rendered);
  }

  /** The size that counts towards the source's {@code rejects.max.bytes}. */
  public long bytes() {
    return source == 0
        ? 0
        : RECORD_OVERHEAD_BYTES
            + lengthOf(shown.key())
            + lengthOf(shown.payload())
            + shown.reason().length()
            + bytesOf(headers);
  }

  private static List<Header> userHeadersOf(Headers headers) {
    return Stream.of(headers.toArray()).filter(header -> !header.key().startsWith(PREFIX)).toList();
  }

  private static long bytesOf(List<Header> headers) {
    return headers.stream()
        .mapToLong(header -> 3L * header.key().length() + lengthOf(header.value()) + Long.BYTES)
        .sum();
  }

  private static String text(Headers headers, String name, String absent) {
    Header header = headers.lastHeader(name);
    return header == null ? absent : new String(header.value(), UTF_8);
  }

  private static long lengthOf(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }

  private static byte @Nullable [] start(byte @Nullable [] bytes, int most) {
    return bytes != null && bytes.length > most ? Arrays.copyOf(bytes, most) : bytes;
  }
}
