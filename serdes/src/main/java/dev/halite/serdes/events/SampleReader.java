package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.serdes.events.PayloadReader.Part;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads records as a source would, before there is a table for them. For one thread. */
public final class SampleReader {
  private static final Set<String> ENVELOPE_FIELDS =
      Set.of("op", "before", "after", "source", "transaction", "ts_ms", "ts_us", "ts_ns");

  private final SourceOptions options;
  private final Predicate<String> isDeclared;
  private final PayloadReader registered;
  private final PayloadReader values;
  private final RecordKeys keys;
  private final RecordRows rows;

  /** What a record's value is. */
  public enum Kind {
    TOMBSTONE,
    PLAIN,
    ENVELOPE,
    FLATTENED,
    /** An envelope around a document of MongoDB. */
    MONGO
  }

  /** A record's kind and its rows. A delete and a truncate have no rows. */
  public record SampledValue(Kind kind, List<ObjectFields> rows) {}

  /** {@code draft} has the columns that the statement declares. */
  public SampleReader(Table draft, SourceOptions options, PayloadReader registered, Clock clock) {
    Table table = draft.withRowIds();
    Source source = new Source(0, "", options, Map.of(), null);
    this.options = options;
    this.registered = registered;
    isDeclared = name -> draft.findColumn(name).isPresent() || draft.findFamily(name).isPresent();
    values = TextPayloads.ofValues(source, isDeclared, registered);
    keys = new RecordKeys(table, source, registered, new RowMapper(table, options));
    rows =
        new RecordRows(
            options.valuePath(), new OrderingFields(table, options, clock), value -> false);
  }

  /**
   * Throws INVALID_VALUE or LIMIT_EXCEEDED if the value cannot be read, and UNAVAILABLE if it may
   * be later.
   */
  public SampledValue value(Event event) {
    Object tree = values.readChecked(event, Part.VALUE);
    if (tree == null) {
      return new SampledValue(Kind.TOMBSTONE, List.of());
    } else if (tree instanceof ObjectFields value && options.valuePath() == null) {
      if (isEnvelope(value)) {
        DebeziumChange change = DebeziumChange.of(value);
        return new SampledValue(
            change.shape() == DebeziumChange.Shape.MONGO ? Kind.MONGO : Kind.ENVELOPE,
            Stream.ofNullable(change.after()).toList());
      } else if (isFlattened(event, value)) {
        return new SampledValue(
            Kind.FLATTENED, Stream.ofNullable(DebeziumChange.flattened(value).after()).toList());
      }
    }
    return new SampledValue(
        Kind.PLAIN, rows.in(tree).stream().map(RecordRows.EventRow::fields).toList());
  }

  /** The tree of the record's key, or null. Throws as {@link #value} does. */
  public @Nullable Object key(Event event) {
    return keys.readAsWritten(event, false);
  }

  /** Whether the key is read by a schema or as JSON, and so can never be taken as plain text. */
  public boolean hasTypedKey(Event event) {
    return options.keyFormat() != SourceOptions.Format.STRING
        || registered.recognises(event, Part.KEY);
  }

  /** A node of a key or of a row as text, which is the same if their values are. */
  public static String textOf(@Nullable Object node) {
    return RecordKeys.textOf(node);
  }

  /**
   * Stricter than a mirror, so that an audit log with its own {@code op} and {@code after} stays
   * rows.
   */
  private boolean isEnvelope(ObjectFields value) {
    if (options.envelope() != Envelope.AUTO) {
      return options.envelope() == Envelope.DEBEZIUM;
    }
    return DebeziumChange.isEnvelope(value)
        && !DebeziumChange.isMeantAsRow(value, isDeclared)
        && (namesConnector(value)
            || IntStream.range(0, value.size())
                .allMatch(i -> ENVELOPE_FIELDS.contains(value.name(i))));
  }

  private static boolean namesConnector(ObjectFields envelope) {
    return envelope.get("source") instanceof ObjectFields source && source.get("connector") != null;
  }

  /**
   * Debezium's header is on an outbox's events too, but their keys are not fields of their rows.
   */
  private boolean isFlattened(Event event, ObjectFields value) {
    if (options.envelope() != Envelope.AUTO) {
      return options.envelope() == Envelope.FLATTENED;
    } else if (value.positionOf(DebeziumChange.DELETED) >= 0) {
      return !isDeclared.test(DebeziumChange.DELETED);
    }
    return event.headers().get(DebeziumChange.HEADER) != null
        && key(event) instanceof ObjectFields key
        && IntStream.range(0, key.size()).allMatch(i -> value.positionOf(key.name(i)) >= 0);
  }
}
