package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.limits.Budget;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.TopicTraits;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Stamp;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.serdes.events.PayloadReader.Part;
import dev.halite.serdes.events.RecordRows.EventRow;
import dev.halite.serdes.events.RowMapper.Draft;
import dev.halite.serdes.mutations.RowSize;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the records of one source into mutations of one version of its table. For one thread. */
public final class EventDecoder {
  /** Debezium 3 puts it on every record, tombstones included. */
  private static final String DEBEZIUM_HEADER = "__debezium.context.connectorName";

  private final Table table;
  private final Source source;
  private final Envelope envelope;
  private final boolean readsDeleted;
  private final PayloadReader values;
  private final RowMapper mapper;
  private final RowMapper.Dialect dialect;
  private final RecordKeys keys;
  private final OrderingFields ordering;
  private final UnknownFields unknownFields;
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
    readsDeleted = table.findColumn(DebeziumChange.DELETED).isEmpty();
    values =
        options.valueFormat().usesRegistry()
            ? registered
            : TextPayloads.unlessRegistered(
                TextPayloads.json(table, source.isMirror()), registered);
    mapper = new RowMapper(table, options);
    dialect = new RowMapper.Dialect(TreeValues.EVENTS, options.writeMode());
    keys = new RecordKeys(table, source, registered, mapper);
    ordering = new OrderingFields(table, options, clock);
    unknownFields = new UnknownFields(table, source, mapper);
    rows =
        new RecordRows(
            options.valuePath(),
            ordering,
            value -> envelope != Envelope.NONE && (isEnvelope(value) || isFlattened(value)));
    changes =
        new ChangeMapper(
            table,
            source,
            mapper,
            new ChangeKeys(table, source, mapper, keys),
            ordering,
            unknownFields);
  }

  /** Throws UNAVAILABLE, and nothing else, while the record's schema cannot be fetched. */
  public DecodeResult decode(Event event, Origin origin, ArrivalOrder arrival) {
    try {
      Object tree = values.readChecked(event, Part.VALUE);
      if (tree == null) {
        return source.isMirror()
            ? changes.tombstone(event, origin, arrival)
            : tombstone(event, origin, arrival);
      } else if (!(tree instanceof ObjectFields value) || rows.path() != null) {
        return upsertAll(event, rowsIn(tree), origin, arrival);
      } else if (!isEnvelope(value) && !isFlattened(value)) {
        return upsert(event, new EventRow(0, value, value), origin, arrival);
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

  /** Applies ON_ERROR to a record that cannot be applied. */
  public DecodeResult refusal(HaliteException problem) {
    return source.pausesOnError()
        ? new DecodeResult.Paused(problem.getMessage())
        : new DecodeResult.Rejected(problem.getMessage());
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
    return DebeziumChange.isEnvelope(value) && !DebeziumChange.isMeantAsRow(value, table);
  }

  private boolean isFlattened(ObjectFields value) {
    return envelope == Envelope.FLATTENED
        || (readsDeleted && value.positionOf(DebeziumChange.DELETED) >= 0);
  }

  private DecodeResult tombstone(Event event, Origin origin, ArrivalOrder arrival) {
    List<Mutation> deletes = new ArrayList<>(1);
    Stamp stamp = new Stamp(origin.time(), false);
    Draft draft = mapper.empty(dialect);
    fillKey(draft, keys.read(event));
    if (draft.missingKeyColumn() >= 0
        && envelope == Envelope.AUTO
        && event.headers().apply(DEBEZIUM_HEADER) != null) {
      return changes.tombstone(event, origin, arrival);
    }
    requireKey(draft);
    deletes.add(new RowWrite(origin, arrival, mapper.delete(draft, null, stamp)));
    Draft literal = mapper.empty(dialect);
    fillKey(literal, keys.doubtfulLiteralOf(event));
    if (literal.missingKeyColumn() < 0 && !mapper.keyOf(literal).equals(mapper.keyOf(draft))) {
      deletes.add(new RowWrite(origin, arrival, mapper.delete(literal, null, stamp)));
    }
    return new DecodeResult.Accepted(deletes, 0);
  }

  private List<EventRow> rowsIn(Object tree) {
    if (tree instanceof List && (source.isMirror() || mapper.takesDocuments())) {
      throw ErrorCode.INVALID_VALUE.error(
          "The value is an array or several lines, but %s must be an object that is alone in its"
              + " record. Send each in a record of its own.",
          source.isMirror() ? "a change event" : "a document");
    }
    return rows.in(tree);
  }

  /** Accepts all of a record's rows, or none. */
  private DecodeResult upsertAll(
      Event event, List<EventRow> all, Origin origin, ArrivalOrder arrival) {
    if (all.size() == 1) {
      return upsert(event, all.get(0), origin, arrival);
    }
    Budget budget = Budget.ofRecord();
    RecordPuts puts = new RecordPuts(table);
    SharedKey sharedKey = new SharedKey(mapper, keys, event);
    DecodeResult obstacle = null;
    int ignoredFields = 0;
    for (EventRow row : all) {
      try {
        Draft draft = mapper.map(row.fields(), dialect);
        completeSharedKey(draft, sharedKey);
        Mutation.Put put = mapper.put(draft, order(draft, row, origin));
        budget.claim(RowSize.of(put));
        puts.add(put);
        // The other rows are still read, so that a record with an error adds no column.
        DecodeResult decided = obstacle != null ? obstacle : unknownFields.decide(List.of(), draft);
        if (decided instanceof DecodeResult.Accepted accepted) {
          ignoredFields += accepted.ignoredFields();
        } else {
          obstacle = decided;
        }
      } catch (HaliteException problem) {
        throw problem.code() == ErrorCode.UNAVAILABLE
            ? problem
            : problem.about("Row " + (row.position() + 1) + " of " + all.size());
      }
    }
    return obstacle != null
        ? obstacle
        : new DecodeResult.Accepted(puts.toWrites(origin, arrival), ignoredFields);
  }

  private DecodeResult upsert(Event event, EventRow row, Origin origin, ArrivalOrder arrival) {
    Draft draft = mapper.map(row.fields(), dialect);
    completeKey(draft, event);
    Stamp stamp = order(draft, row, origin);
    Mutation.Write write =
        mapper.takesDocuments() && DocumentEvents.isDelete(row.fields())
            ? mapper.delete(draft, null, stamp)
            : mapper.put(draft, stamp);
    TopicTraits.KeyForm form = keys.formOf(event, write.key());
    return form != source.traits().keyForm()
        ? new DecodeResult.NeedsTraits(source.traits().with(form))
        : unknownFields.decide(List.of(new RowWrite(origin, arrival, write)), draft);
  }

  /** Puts the row's version into its draft, and returns its timestamp. */
  private Stamp order(Draft draft, EventRow row, Origin origin) {
    ordering.fillVersion(draft, row.value(), row.fields(), false);
    return ordering.stamp(origin, row.value(), row.fields());
  }

  /** Completes the key of one of several rows, which the record's key alone cannot tell apart. */
  private void completeSharedKey(Draft draft, SharedKey sharedKey) {
    if (!draft.hasPartOfKey()) {
      throw ErrorCode.INVALID_VALUE.error(
          "Key column %s is missing or null, and the record's key cannot tell several rows apart."
              + " Send the key in each row.",
          mapper.keyColumnName(table.key().parts().size() - 1));
    }
    sharedKey.complete(draft);
    requireKey(draft);
  }

  private void completeKey(Draft draft, Event event) {
    if (draft.missingKeyColumn() >= 0) {
      fillKey(draft, keys.doubtfulLiteralOf(event));
      fillKey(draft, draft.missingKeyColumn() < 0 ? null : keys.read(event));
      requireKey(draft);
    }
  }

  private void fillKey(Draft draft, @Nullable Object tree) {
    if (tree != null) {
      mapper.fillKey(draft, tree);
    }
  }

  private void requireKey(Draft draft) {
    if (draft.missingKeyColumn() >= 0) {
      throw ErrorCode.INVALID_VALUE.error(
          "Key column %s is missing or null in both the value and the record's key. Send it in"
              + " either.",
          mapper.keyColumnName(draft.missingKeyColumn()));
    }
  }
}
