package dev.halite.serdes.events;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.keys.RowIds;
import dev.halite.config.limits.Budget;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.TopicTraits;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Stamp;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.serdes.events.RecordRows.EventRow;
import dev.halite.serdes.events.RowMapper.Draft;
import dev.halite.serdes.mappings.EventMapper;
import dev.halite.serdes.mutations.RowSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns records that are not change events into mutations. For one thread. */
final class PlainMapper {
  private static final DecodeResult FILTERED_OUT = new DecodeResult.Accepted(List.of(), 0);

  private final Table table;
  private final boolean keyless;
  private final TopicTraits traits;
  private final EventMapper mapping;
  private final RowMapper mapper;
  private final RowMapper.Dialect dialect;
  private final MappedKeys keys;
  private final OrderingFields ordering;
  private final UnknownFields unknownFields;

  PlainMapper(
      Table table,
      Source source,
      EventMapper mapping,
      RowMapper mapper,
      RecordKeys keys,
      OrderingFields ordering,
      UnknownFields unknownFields) {
    this.table = table;
    this.keyless = table.isKeyless();
    this.traits = source.traits();
    this.mapping = mapping;
    this.mapper = mapper;
    this.dialect = new RowMapper.Dialect(TreeValues.EVENTS, source.options().writeMode());
    this.keys = new MappedKeys(keys, mapping, traits);
    this.ordering = ordering;
    this.unknownFields = unknownFields;
  }

  /** Whether the key of a record without a value has every key column. */
  boolean namesRow(Event event) {
    Draft draft = mapper.empty(dialect);
    fillKey(draft, keys.read(event));
    return draft.missingKeyColumn() < 0;
  }

  DecodeResult tombstone(Event event, Origin origin, ArrivalOrder arrival) {
    if (mapping.excludesKey(dialect.reader())) {
      return FILTERED_OUT;
    } else if (keyless) {
      throw ErrorCode.INVALID_VALUE.error(
          "The record has no value, so it deletes the row with its key, but table %s has no primary"
              + " key. To apply such records, use a table with one.",
          table.name());
    }
    List<Mutation> deletes = new ArrayList<>(1);
    Stamp stamp = new Stamp(origin.time(), false);
    Draft draft = mapper.empty(dialect);
    fillKey(draft, keys.read(event));
    requireKey(draft);
    deletes.add(new RowWrite(origin, arrival, mapper.delete(draft, null, stamp)));
    Draft literal = mapper.empty(dialect);
    fillKey(literal, keys.doubtfulLiteralOf(event));
    if (literal.missingKeyColumn() < 0 && !mapper.keyOf(literal).equals(mapper.keyOf(draft))) {
      deletes.add(new RowWrite(origin, arrival, mapper.delete(literal, null, stamp)));
    }
    return new DecodeResult.Accepted(deletes, 0);
  }

  /** Maps a record's only row. */
  DecodeResult upsert(Event event, EventRow row, Origin origin, ArrivalOrder arrival) {
    Draft draft = draftOf(event, row, origin);
    if (draft == null) {
      return FILTERED_OUT;
    }
    completeKey(draft, event);
    Stamp stamp = order(draft, row, origin);
    Mutation.Write write =
        mapper.takesDocuments() && DocumentEvents.isDelete(row.fields())
            ? mapper.delete(draft, null, stamp)
            : mapper.put(draft, stamp);
    TopicTraits.KeyForm form = keyless ? traits.keyForm() : keys.formOf(event, write.key());
    return form != traits.keyForm()
        ? new DecodeResult.NeedsTraits(traits.with(form))
        : unknownFields.decide(List.of(new RowWrite(origin, arrival, write)), draft);
  }

  /** Accepts all of a record's rows, or none. */
  DecodeResult upsertAll(Event event, List<EventRow> all, Origin origin, ArrivalOrder arrival) {
    if (all.size() == 1) {
      return upsert(event, all.get(0), origin, arrival);
    }
    Budget budget = Budget.ofRecord();
    RecordPuts puts = new RecordPuts(table);
    SharedKey sharedKey = new SharedKey(mapper, keys, event);
    DecodeResult obstacle = null;
    List<Map<String, Type>> wanted = new ArrayList<>();
    int ignoredFields = 0;
    for (EventRow row : all) {
      try {
        Draft draft = draftOf(event, row, origin);
        if (draft == null) {
          continue;
        }
        completeSharedKey(draft, sharedKey);
        Mutation.Put put = mapper.put(draft, order(draft, row, origin));
        budget.claim(RowSize.of(put));
        puts.add(put);
        // The other rows are still read, so that a record with an error adds no column.
        if (obstacle != null || wanted.size() == UnknownFields.MOST_LOOKAHEAD) {
          continue;
        }
        DecodeResult decided = unknownFields.decide(List.of(), draft);
        if (decided instanceof DecodeResult.Accepted accepted) {
          ignoredFields += accepted.ignoredFields();
        } else if (decided instanceof DecodeResult.NeedsColumns needs) {
          wanted.add(needs.columns());
        } else {
          obstacle = decided;
        }
      } catch (HaliteException problem) {
        throw problem.code() == ErrorCode.UNAVAILABLE
            ? problem
            : problem.about("Row " + (row.position() + 1) + " of " + all.size());
      }
    }
    if (obstacle != null) {
      return obstacle;
    }
    return wanted.isEmpty()
        ? new DecodeResult.Accepted(puts.toWrites(origin, arrival), ignoredFields)
        : unknownFields.needsOf(wanted);
  }

  /** The row's draft, or null if the mapping's filter drops the row. */
  private @Nullable Draft draftOf(Event event, EventRow row, Origin origin) {
    ObjectFields fields = mapping.apply(row.fields(), row.value(), dialect.reader());
    if (fields == null) {
      return null;
    }
    Draft draft = mapper.map(fields, dialect);
    unknownFields.collect(draft);
    if (keyless) {
      draft.setKeyPart(
          0, RowIds.ofRecord(event.logId(), origin.offset(), event.timestamp()).at(row.position()));
    }
    return draft;
  }

  /** Puts the row's version into its draft, and returns its timestamp. */
  private Stamp order(Draft draft, EventRow row, Origin origin) {
    ordering.fillVersion(draft, row.ordering(), row.fields(), false);
    return ordering.stamp(origin, row.ordering(), row.fields());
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
