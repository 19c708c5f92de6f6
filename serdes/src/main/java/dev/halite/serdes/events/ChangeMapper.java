package dev.halite.serdes.events;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Stamp;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceMutation.ChangeEvent;
import dev.halite.plan.mutations.SourceMutation.Evidence;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.events.DebeziumChange.Operation;
import dev.halite.serdes.events.DebeziumChange.Shape;
import dev.halite.serdes.events.RowMapper.Dialect;
import dev.halite.serdes.events.RowMapper.Draft;
import dev.halite.serdes.mappings.EventMapper;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns change events into mutations. The record's key says which row of the database changed; an
 * event without a key is identified by the table's key. For one thread.
 */
record ChangeMapper(
    Table table,
    Source source,
    EventMapper mapping,
    RowMapper mapper,
    ChangeKeys keys,
    OrderingFields ordering,
    UnknownFields unknownFields) {
  private static final String NEW_KEY = "__debezium.newkey";
  private static final String OLD_KEY = "__debezium.oldkey";

  DecodeResult map(Event event, DebeziumChange change, Origin record, ArrivalOrder arrival) {
    Origin origin = change.withLogPosition(record);
    if (change.operation() == Operation.TRUNCATE) {
      // Replay a truncate 1 ms earlier. Rows of release 0.1 store only a time, so a row of the same
      // millisecond may have been written after the truncate.
      return truncate(arrival.isFromRejects() ? origin.at(origin.time() - 1) : origin);
    }
    Object recordKey = keys.records().readAsWritten(event, change.shape() == Shape.MONGO);
    DecodeResult links = keys.linksNeeded(recordKey);
    if (links != null) {
      return links;
    }
    Dialect dialect = dialectOf(change.shape());
    ObjectFields after = change.after();
    ObjectFields row =
        after == null ? null : mapping.apply(after, change.value(), dialect.reader());
    if (row != null && !(mapper.takesDocuments() && DocumentEvents.isDelete(row))) {
      return put(event, change, row, recordKey, origin, arrival);
    }
    // A transaction that was open during a snapshot lies earlier in the log, and is no repeat of
    // it.
    boolean unplaced = row == null && change.operation() == Operation.SNAPSHOT;
    return remove(event, change, recordKey, unplaced ? record : origin, arrival);
  }

  /**
   * Maps a delete, or a write whose row the table is not to have: it is filtered out, or a deleted
   * document.
   */
  private DecodeResult remove(
      Event event,
      DebeziumChange change,
      @Nullable Object recordKey,
      Origin origin,
      ArrivalOrder arrival) {
    Dialect dialect = dialectOf(change.shape());
    ObjectFields after = change.after();
    ObjectFields last = after != null ? after : change.before();
    Object version =
        ordering.version(change.value(), last, change.operation() == Operation.SNAPSHOT);
    if (version == null && last != null) {
      Object logged = mapper.versionIn(mapping.renamed(last), dialect);
      version = DebeziumChange.isFiller(logged) ? null : logged;
    }
    ObjectFields old = keys.oldRow(change.before(), recordKey, dialect);
    if (after != null && keys.keyIn(old, dialect) == null) {
      old = keys.oldRow(after, recordKey, dialect);
      if (recordKey == null
          && !mapping.isIdentity()
          && keys.wholeKeyIn(requireNonNull(old), dialect) == null) {
        return new DecodeResult.Accepted(List.of(), 0);
      }
    }
    Mutation.Delete delete =
        Mutation.Delete.ofRow(List.of(), version, ordering.stamp(origin, change.value(), after));
    Evidence evidence = Evidence.EVENT;
    if (after != null && !mapper.takesDocuments()) {
      evidence = Evidence.FILTERED_OUT;
    } else if (ChangeKeys.hasFillerKey(recordKey, last)) {
      evidence = Evidence.DOUBTFUL_KEY;
    }
    return delete(event, recordKey, old, dialect, delete, origin, arrival, evidence);
  }

  DecodeResult tombstone(Event event, Origin origin, ArrivalOrder arrival) {
    Object recordKey = keys.records().readAsWritten(event, false);
    if (recordKey == null && source.options().envelope() == SourceOptions.Envelope.FLATTENED) {
      throw ErrorCode.INVALID_VALUE.error(
          "The record has neither a value nor a key that is read, so the row that it deletes cannot"
              + " be found. Have ExtractNewRecordState keep the row, with"
              + " delete.tombstone.handling.mode=rewrite.");
    } else if (recordKey == null) {
      return new DecodeResult.Accepted(List.of(), 0);
    }
    DecodeResult links = keys.linksNeeded(recordKey);
    Mutation.Delete delete =
        Mutation.Delete.ofRow(List.of(), null, new Stamp(origin.time(), false));
    return links != null
        ? links
        : delete(
            event,
            recordKey,
            null,
            dialectOf(Shape.ENVELOPE),
            delete,
            origin,
            arrival,
            Evidence.TOMBSTONE);
  }

  private DecodeResult truncate(Origin origin) {
    if (keys.sharesUnmarkedRows()) {
      throw ErrorCode.INVALID_VALUE.error(
          "The record is a truncate, but release 0.1 did not note which of the sources of table %s"
              + " wrote each row. DELETE this source's rows, and skip the record.",
          table.name());
    }
    return new DecodeResult.Accepted(List.of(new SourceMutation.Truncate(origin)), 0);
  }

  private DecodeResult put(
      Event event,
      DebeziumChange change,
      ObjectFields row,
      @Nullable Object recordKey,
      Origin origin,
      ArrivalOrder arrival) {
    Dialect dialect = dialectOf(change.shape());
    ObjectFields after = requireNonNull(change.after());
    Draft draft = mapper.mapChange(row, dialect);
    unknownFields.collect(draft);
    boolean sameKey = recordKey == null || keys.isTableKey(recordKey);
    if (recordKey != null
        && draft.missingKeyColumn() >= 0
        && (recordKey instanceof ObjectFields
            || !(draft.hasNullKey() || mapper.lacksOnlyUnavailable(draft)))) {
      keys.fill(draft, recordKey);
    }
    boolean hasKey = draft.missingKeyColumn() < 0;
    if (!hasKey && (sameKey || !mapper.lacksOnlyUnavailable(draft))) {
      throw ErrorCode.INVALID_VALUE.error(
          "Key column %s is NULL or missing in %s, and a key of table %s cannot be. Skip the record"
              + " and give the row a value in the database, or mirror the rows into a table with"
              + " another key.",
          mapper.keyColumnName(draft.missingKeyColumn()),
          recordKey == null
              ? "the row"
              : "the database's row with the key "
                  + Ascii.truncate(RecordKeys.identityOf(recordKey).text(), 200, "..."),
          table.name());
    }
    ordering.fillVersion(draft, change.value(), after, change.operation() == Operation.SNAPSHOT);
    Stamp stamp = ordering.stamp(origin, change.value(), after);
    Mutation.Put put = hasKey ? mapper.put(draft, stamp) : mapper.putWithoutKey(draft, stamp);
    ChangeKeys.requireShort(put.key());
    if (sameKey && recordKey instanceof ObjectFields key) {
      keys.requireDistinct(key);
    }
    SourceRowId identity =
        sameKey
            ? SourceRowId.ofTableKey(put.key())
            : RecordKeys.identityOf(requireNonNull(recordKey));
    ObjectFields before = keys.oldRow(change.before(), recordKey, dialect);
    List<Object> formerKey =
        recordKey == null && before != null
            ? keys.wholeKeyIn(before, dialect)
            : keys.keyIn(before, dialect);
    formerKey = put.key().equals(formerKey) ? null : formerKey;
    List<Field> unavailable = draft.unavailable();
    SourceRowId old = keys.counterpart(event, OLD_KEY, sameKey, dialect);
    if (old == null && !unavailable.isEmpty() && event.headers().get(OLD_KEY) != null) {
      throw ErrorCode.INVALID_VALUE.error(
          "The row's key has changed, and its event leaves out values, but the header %s does not"
              + " name its old row. Set header.converter to Kafka Connect's JsonConverter.",
          OLD_KEY);
    }
    boolean needsHandover = old == null && sameKey && formerKey != null && !unavailable.isEmpty();
    old = needsHandover ? SourceRowId.ofTableKey(requireNonNull(formerKey)) : old;
    ChangeEvent write =
        new ChangeEvent(
            origin, arrival, identity, put, Evidence.EVENT, unavailable, old, formerKey);
    return unknownFields.decide(
        needsHandover
            ? List.of(write, new SourceMutation.AskHandover(origin, requireNonNull(old), identity))
            : List.of(write),
        draft);
  }

  /** {@code keyless} is the delete mutation, whose key this method fills in. */
  private DecodeResult delete(
      Event event,
      @Nullable Object recordKey,
      @Nullable ObjectFields before,
      Dialect dialect,
      Mutation.Delete keyless,
      Origin origin,
      ArrivalOrder arrival,
      Evidence evidence) {
    boolean sameKey = recordKey == null || keys.isTableKey(recordKey);
    SourceRowId counterpart =
        keys.counterpart(
            event, evidence == Evidence.FILTERED_OUT ? OLD_KEY : NEW_KEY, sameKey, dialect);

    if (recordKey != null && !sameKey) {
      List<Object> formerKey =
          before != null || recordKey instanceof ObjectFields
              ? keys.keyIn(before, dialect)
              : keys.keyIn(mapping.renamed(recordKey), dialect);
      return accepted(
          new ChangeEvent(
              origin,
              arrival,
              RecordKeys.identityOf(recordKey),
              keyless,
              evidence,
              List.of(),
              counterpart,
              formerKey));
    }
    Draft draft = mapper.empty(dialect);
    if (before != null && (recordKey == null || keys.keyIn(before, dialect) != null)) {
      mapper.fillKey(draft, before);
    }
    if (recordKey != null) {
      keys.fill(draft, recordKey);
    }
    if (draft.missingKeyColumn() >= 0) {
      throw ErrorCode.INVALID_VALUE.error(
          "A delete lacks key column %s, so its row cannot be found. Give the database's table a"
              + " primary key, or REPLICA IDENTITY FULL.",
          mapper.keyColumnName(draft.missingKeyColumn()));
    }
    Mutation.Delete delete = mapper.delete(draft, keyless.version(), keyless.stamp());
    ChangeKeys.requireShort(delete.key());
    return accepted(
        new ChangeEvent(
            origin,
            arrival,
            SourceRowId.ofTableKey(delete.key()),
            delete,
            evidence,
            List.of(),
            counterpart,
            null));
  }

  /**
   * A MongoDB event holds the whole document, so a missing field has been removed; and its strings
   * are never parsed as JSON.
   */
  private Dialect dialectOf(Shape shape) {
    WriteMode mode = source.options().writeMode();
    return switch (shape) {
      case ENVELOPE -> new Dialect(TreeValues.ENVELOPES, mode);
      case FLATTENED -> new Dialect(TreeValues.FLATTENED, mode);
      case MONGO ->
          new Dialect(
              TreeValues.EVENTS,
              mode == WriteMode.MERGE && !mapper.takesDocuments() ? WriteMode.REPLACE : mode);
    };
  }

  private static DecodeResult accepted(Mutation mutation) {
    return new DecodeResult.Accepted(List.of(mutation), 0);
  }
}
