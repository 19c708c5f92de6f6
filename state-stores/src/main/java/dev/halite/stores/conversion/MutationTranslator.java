package dev.halite.stores.conversion;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.stores.cells.Row;
import dev.halite.stores.conversion.LayoutMapping.RowValues;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a mutation that has reached a retired table, so that its successor can apply it. The
 * retired table's row supplies the columns of the new key that the mutation does not give. A method
 * throws INVALID_VALUE if the new layout cannot take the mutation.
 */
public record MutationTranslator(LayoutMapping mapping, ImageMapper images) {
  /** The new key of a row that is updated or deleted, or null if there is no such row. */
  public @Nullable List<Object> keyOf(Row row) {
    return row.hasValues() || mapping.derivesKey()
        ? mapping.keyOf(row.keyValues(), images.valuesOf(row))
        : null;
  }

  public Mutation.Put put(Mutation.Put put, Row row) {
    RowValues values = images.valuesOf(row).with(put.cells());
    return new Mutation.Put(
        mapping.keyOf(put.key(), values),
        mapping.cellsOf(put.cells(), values),
        put.mode(),
        put.stamp());
  }

  /** An update or a delete, for rows with these new keys. */
  public Mutation forKeys(Mutation mutation, List<List<Object>> keys) {
    if (mutation instanceof Mutation.Update update) {
      return new Mutation.Update(
          keys,
          rewritten(update.condition(), List.of()),
          rewritten(update.assignments(), List.of()),
          update.stamp());
    }
    Mutation.Delete delete = (Mutation.Delete) mutation;
    delete.targets().forEach(this::requireOutsideKey);
    return new Mutation.Delete(
        keys,
        delete.condition() == null ? null : rewritten(delete.condition(), List.of()),
        delete.targets(),
        mapping.versionOf(delete.version(), field -> null),
        delete.stamp());
  }

  public Mutation.OnConflict onConflict(Mutation.OnConflict update) {
    // A proposed row that meets a stored one has its key, so setting a key column to it does
    // nothing.
    List<Mutation.Assignment> assignments =
        update.assignments().stream()
            .filter(
                each ->
                    !(isInKey(each.field())
                        && each.value() instanceof Expression.Slot slot
                        && update.proposed().get(slot.position()).equals(each.field())))
            .toList();
    return new Mutation.OnConflict(
        update.proposed(),
        rewritten(update.condition(), update.proposed()),
        rewritten(assignments, update.proposed()));
  }

  /** A source's mutation, as a replay: the source's later records may reach the successor first. */
  public @Nullable Mutation ofSource(SourceMutation mutation, @Nullable Row row) {
    if (mutation instanceof SourceMutation.RowWrite write && write.owner() == null) {
      Row stored = requireNonNull(row);
      if (write.write() instanceof Mutation.Put put) {
        return new SourceMutation.RowWrite(write.origin(), ArrivalOrder.REPLAYED, put(put, stored));
      }
      List<Object> key = keyOf(stored);
      return key == null
          ? null
          : new SourceMutation.RowWrite(
              write.origin(),
              ArrivalOrder.REPLAYED,
              (Mutation.Write) forKeys(write.write(), List.of(key)));
    } else if (mutation instanceof SourceMutation.Unlink
        || mutation instanceof SourceMutation.Broadcast) {
      return mutation;
    } else if (!mapping.isIdentity()) {
      throw ErrorCode.INVALID_VALUE.error(
          "The record was read for the former key or types of table %s. Replay it.",
          mapping.from().name());
    } else if (mutation instanceof SourceMutation.ChangeEvent event) {
      return new SourceMutation.ChangeEvent(
          event.origin(),
          ArrivalOrder.RETRIED,
          event.identity(),
          event.write(),
          event.evidence(),
          event.unavailable(),
          event.counterpart(),
          event.formerKey());
    }
    return mutation;
  }

  private List<Mutation.Assignment> rewritten(
      List<Mutation.Assignment> assignments, List<Field> slots) {
    assignments.forEach(assignment -> requireOutsideKey(assignment.field()));
    return assignments.stream()
        .map(each -> new Mutation.Assignment(each.field(), rewritten(each.value(), slots)))
        .toList();
  }

  /** Casts a retyped column back to the type that the expression was bound to. */
  private Expression rewritten(Expression expression, List<Field> slots) {
    return Expressions.substitute(
        expression,
        part -> {
          if (part instanceof Expression.Reference reference) {
            return asBound(
                reference.field(), part, type -> new Expression.Reference(reference.field(), type));
          } else if (part instanceof Expression.Slot slot) {
            Field field = slots.get(slot.position());
            return asBound(
                field,
                part,
                type ->
                    isInKey(field)
                        ? new Expression.Reference(field, type)
                        : new Expression.Slot(slot.position(), type));
          }
          return null;
        });
  }

  private Expression asBound(Field field, Expression bound, Function<Type, Expression> reader) {
    return mapping.change().retypes(field)
        ? new Expression.Call(
            Operator.CAST, List.of(reader.apply(mapping.to().typeOf(field))), bound.type())
        : reader.apply(bound.type());
  }

  private boolean isInKey(Field field) {
    return mapping.to().key().positionOf(field) >= 0;
  }

  private void requireOutsideKey(Field field) {
    if (isInKey(field)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Column %s has become part of the primary key, so it cannot change.",
          mapping.to().nameOf(field));
    }
  }
}
