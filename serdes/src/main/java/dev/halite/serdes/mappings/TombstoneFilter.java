package dev.halite.serdes.mappings;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.ObjectFields;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.mappings.Mapping;
import dev.halite.plan.mappings.Mapping.EventInput;
import dev.halite.plan.mappings.Mapping.RecordPart;
import dev.halite.serdes.mappings.CurrentEvent.UnchangedValueException;
import java.util.ArrayList;
import java.util.List;

/**
 * The conditions of a mapping's WHERE that a record's key alone can decide. A record without a
 * value that fails one must not delete the row of another record key, such as another tenant's. For
 * one thread.
 */
final class TombstoneFilter {
  private static final EventInput KEY = new EventInput(RecordPart.KEY, "");

  private final CurrentEvent event;
  private final List<Conjunct> conjuncts = new ArrayList<>();

  private record Conjunct(ValueReader reader, List<EventInput> inputs) {}

  TombstoneFilter(Mapping mapping, EventExpressions expressions, CurrentEvent event) {
    this.event = event;
    List<Expression> terms =
        mapping.filter() instanceof Call call && call.operator() == Operator.AND
            ? call.arguments()
            : List.of(mapping.filter());
    for (Expression term : terms) {
      List<EventInput> inputs =
          Expressions.inputs(term).stream()
              .map(slot -> mapping.inputs().get(((Slot) slot).position()))
              .toList();
      if (!inputs.isEmpty()) {
        conjuncts.add(new Conjunct(expressions.compile(term), inputs));
      }
    }
  }

  /** Whether no record with the current one's key can pass the WHERE. */
  boolean excludesKey(EventValueReader reader) {
    return conjuncts.stream().anyMatch(conjunct -> fails(conjunct, reader));
  }

  /** An error decides nothing, since another condition may have guarded against it. */
  private boolean fails(Conjunct conjunct, EventValueReader reader) {
    try {
      Object key = event.read(KEY, List.of());
      event.moveTo(key instanceof ObjectFields fields ? fields : new ObjectFields(), null, reader);
      return conjunct.inputs().stream().allMatch(this::isKnown)
          && !(conjunct.reader().read() instanceof Boolean passes && passes);
    } catch (UnchangedValueException unchanged) {
      return false;
    } catch (HaliteException failure) {
      if (failure.code() == ErrorCode.UNAVAILABLE) {
        throw failure;
      }
      return false;
    }
  }

  /** An object in the key may have fewer fields than its namesake in the value. */
  private boolean isKnown(EventInput input) {
    if (input.part() != RecordPart.FIELD) {
      return input.part() == RecordPart.KEY || input.part() == RecordPart.PARTITION;
    }
    Object node = event.read(input, List.of());
    return node != null && !(node instanceof ObjectFields);
  }
}
