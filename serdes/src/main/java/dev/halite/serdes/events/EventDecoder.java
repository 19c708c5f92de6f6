package dev.halite.serdes.events;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.events.PayloadReader.Part;
import dev.halite.serdes.events.RecordRows.EventRow;
import dev.halite.serdes.mappings.EventMapper;
import dev.halite.serdes.mappings.RecordParts;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Turns the records of one source into mutations of one version of its table. For one thread. */
public final class EventDecoder {
  private final Table table;
  private final Source source;
  private final Envelope envelope;
  private final boolean readsDeleted;
  private final EventMapper mapping;
  private final PayloadReader values;
  private final RecordKeys keys;
  private final UnknownFields unknownFields;
  private final PlainMapper plain;
  private final ChangeMapper changes;
  private final RecordRows rows;

  /**
   * Creates a decoder.
   *
   * @param registered reads the keys and values that have a schema in the registry
   */
  public EventDecoder(Table table, Source source, PayloadReader registered, Clock clock) {
    SourceOptions options = source.options();
    this.table = table;
    this.source = source;
    envelope = options.envelope();
    mapping = new EventMapper(table, options);
    readsDeleted =
        !mapping.readsField(DebeziumChange.DELETED)
            && !(table.isKeyless() && envelope == Envelope.NONE);
    values = TextPayloads.ofValues(source, mapping::readsField, registered);
    RowMapper mapper = new RowMapper(table, options);
    keys = new RecordKeys(table, source, registered, mapper);
    OrderingFields ordering = new OrderingFields(table, options, clock);
    unknownFields = new UnknownFields(table, source, mapper);
    rows =
        new RecordRows(
            options.valuePath(),
            ordering,
            value -> envelope != Envelope.NONE && (isEnvelope(value) || isFlattened(value)));
    plain = new PlainMapper(table, source, mapping, mapper, keys, ordering, unknownFields);
    changes =
        new ChangeMapper(
            table,
            source,
            mapping,
            mapper,
            new ChangeKeys(table, source, mapping, mapper, keys),
            ordering,
            unknownFields);
  }

  /**
   * Throws UNAVAILABLE, and nothing else, while the record's schema cannot be fetched or the table
   * is switching to another layout.
   */
  public DecodeResult decode(Event event, Origin origin, ArrivalOrder arrival) {
    if (table.isChanging(LayoutChange.Phase::isSwitching)) {
      throw ErrorCode.UNAVAILABLE.error("%s", requireNonNull(table.change()).sourceObstacle());
    }
    try {
      if (!mapping.isIdentity()) {
        mapping.start(
            new RecordParts(
                () -> keys.readAsWritten(event, false),
                event.headers(),
                origin.partition(),
                origin.offset(),
                event.timestamp()));
      }
      Object tree = values.readChecked(event, Part.VALUE);
      if (tree == null) {
        return isChangeTombstone(event)
            ? changes.tombstone(event, origin, arrival)
            : plain.tombstone(event, origin, arrival);
      } else if (!(tree instanceof ObjectFields value) || rows.path() != null) {
        return plain.upsertAll(event, rowsIn(tree), origin, arrival);
      } else if (!isEnvelope(value) && !isFlattened(value)) {
        return plain.upsert(event, new EventRow(0, value), origin, arrival);
      } else if (table.isKeyless()) {
        return refusalOfChange();
      } else if (!source.isMirror()) {
        return new DecodeResult.NeedsTraits(source.traits().withChangeEvents());
      } else {
        return changes.map(
            event,
            isEnvelope(value) ? DebeziumChange.of(value) : DebeziumChange.flattened(value),
            origin,
            arrival);
      }
    } catch (HaliteException problem) {
      if (problem.code() == ErrorCode.UNAVAILABLE) {
        throw problem;
      }
      return refusal(problem);
    }
  }

  /**
   * Joins the new columns of a record with those of the records behind it. That saves changes of
   * the catalog, and shows early whether the names of the fields are data.
   *
   * @param later decodes each of those records when it is asked for
   */
  public DecodeResult.Needs withLaterColumns(
      DecodeResult.NeedsColumns first, Iterator<DecodeResult> later) {
    List<Map<String, Type>> wanted = new ArrayList<>(List.of(first.columns()));
    try {
      for (int seen = 0; seen < UnknownFields.MOST_LOOKAHEAD && later.hasNext(); seen++) {
        if (later.next() instanceof DecodeResult.NeedsColumns more) {
          wanted.add(more.columns());
        }
      }
    } catch (HaliteException registryOutage) {
      return first;
    }
    return unknownFields.needsOf(wanted);
  }

  /** Applies ON_ERROR to a record that cannot be applied. */
  public DecodeResult refusal(HaliteException problem) {
    return source.pausesOnError()
        ? new DecodeResult.Paused(problem.getMessage())
        : new DecodeResult.Rejected(problem.getMessage());
  }

  /** A table without a key never becomes a mirror, but by default it pauses as one would. */
  private DecodeResult refusalOfChange() {
    String reason =
        "The record is a change event, and table %s has no primary key by which to apply it. Use a table with one, or set ENVELOPE = 'none' to keep each event as a row."
            .formatted(table.name());
    return source.options().onError() == SourceOptions.OnError.REJECT
        ? new DecodeResult.Rejected(reason)
        : new DecodeResult.Paused(reason);
  }

  /** In a mirror, any value with an envelope's fields is an envelope, even if malformed. */
  private boolean isEnvelope(ObjectFields value) {
    if (envelope != Envelope.AUTO) {
      return envelope == Envelope.DEBEZIUM;
    }
    if (source.isMirror() && !isFlattened(value)) {
      return DebeziumChange.isEnvelope(value)
          || (value.positionOf("after") >= 0 && value.positionOf("op") >= 0);
    }
    return DebeziumChange.isEnvelope(value)
        && !DebeziumChange.isMeantAsRow(value, mapping::readsField);
  }

  private boolean isFlattened(ObjectFields value) {
    return envelope == Envelope.FLATTENED
        || (readsDeleted && value.positionOf(DebeziumChange.DELETED) >= 0);
  }

  private boolean isChangeTombstone(Event event) {
    return source.isMirror()
        || (envelope == Envelope.AUTO
            && event.headers().get(DebeziumChange.HEADER) != null
            && !table.isKeyless()
            && !plain.namesRow(event));
  }

  private List<EventRow> rowsIn(Object tree) {
    if (tree instanceof List && (source.isMirror() || table.options().documents() != null)) {
      throw ErrorCode.INVALID_VALUE.error(
          "The value is an array or several lines, but %s must be an object that is alone in its"
              + " record. Send each in a record of its own.",
          source.isMirror() ? "a change event" : "a document");
    }
    return rows.in(tree);
  }
}
