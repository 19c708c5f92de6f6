package dev.halite.stores.conversion;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.columns.Widening;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.mappings.ExpressionCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Computes the keys and values of a table's next layout from those of the present one. A method
 * throws INVALID_VALUE where there is no such key or value. For one thread.
 */
public final class LayoutMapping {
  private final Table from;
  private final Table to;
  private final LayoutChange change;
  private final List<Field> newKey;
  private final boolean keepsKeys;
  private final Set<Field> keyInputs;
  private final Budget budget = Budget.ofRecord();
  private final @Nullable ValueReader using;

  /** The row that {@link #using} reads. */
  private RowValues current = field -> null;

  /** A row's values in the present layout, those of its key included. */
  @FunctionalInterface
  public interface RowValues {
    @Nullable Object of(Field field);

    /** These values, with one of them replaced. */
    default RowValues with(Field replaced, @Nullable Object value) {
      return field -> field.equals(replaced) ? value : of(field);
    }

    /** These values, overwritten by cells in their order. */
    default RowValues with(List<Mutation.Cell> cells) {
      Map<Field, @Nullable Object> written = new HashMap<>();
      cells.forEach(cell -> written.put(cell.field(), cell.value()));
      return field -> written.containsKey(field) ? written.get(field) : of(field);
    }
  }

  /** {@code from} must have a change of layout. */
  public LayoutMapping(Table from) {
    this.from = from;
    change = requireNonNull(from.change());
    to = change.appliedTo(from);
    newKey = to.key().fields();
    keepsKeys = change.keepsKeysOf(from);
    keyInputs = new HashSet<>(newKey);
    LayoutChange.Retyping retyping = change.retyping();
    if (retyping == null || retyping.using() == null) {
      using = null;
    } else {
      Expression expression = ExpressionCodec.decode(retyping.using());
      using =
          Evaluator.compile(
              expression,
              input -> () -> current.of(((Expression.Reference) input).field()),
              budget);
      if (newKey.contains(retyping.column())) {
        keyInputs.addAll(Expressions.fields(expression));
      }
    }
  }

  public Table from() {
    return from;
  }

  /** The new key and columns. All else is as in {@link #from}. */
  public Table to() {
    return to;
  }

  public LayoutChange change() {
    return change;
  }

  /** Whether keys and values stay as they are, so that only their places change. */
  public boolean isIdentity() {
    return keepsKeys && change.retyping() == null;
  }

  /** Whether the old key alone gives the new one, as it must for a tombstone. */
  public boolean derivesKey() {
    return from.key().fields().containsAll(keyInputs);
  }

  /** Whether two rows can get the same new key. */
  public boolean mayCollide() {
    return !from.key().fields().stream()
        .allMatch(field -> newKey.contains(field) && !change.retypes(field));
  }

  /** The values of a row of which only the key is known. */
  public RowValues valuesOf(List<Object> oldKey) {
    return field -> {
      int position = from.key().positionOf(field);
      return position < 0 ? null : oldKey.get(position);
    };
  }

  public List<Object> keyOf(List<Object> oldKey, RowValues row) {
    if (keepsKeys) {
      return oldKey;
    }
    List<Object> key = new ArrayList<>(newKey.size());
    for (Field field : newKey) {
      Object value = valueOf(field, row);
      if (value == null) {
        throw ErrorCode.INVALID_VALUE.error("Key column %s would be NULL.", to.nameOf(field));
      }
      key.add(value);
    }
    return key;
  }

  /** The new value of a field. */
  public @Nullable Object valueOf(Field field, RowValues row) {
    if (!change.retypes(field)) {
      return row.of(field);
    }
    Type type = to.typeOf(field);
    try {
      if (using != null) {
        current = row;
        budget.renew(Budget.RECORD_STEPS);
        return Coercion.toType(using.read(), type);
      }
      Object value = row.of(field);
      return value != null && Widening.isLossless(from.typeOf(field), type)
          ? Widening.widen(value, type)
          : Coercion.toType(value, type);
    } catch (HaliteException misfit) {
      throw ErrorCode.INVALID_VALUE.error("Column %s: %s", from.nameOf(field), misfit.getMessage());
    }
  }

  /** The new form of a value of VERSION_COLUMN that is kept apart from its row. */
  public @Nullable Object versionOf(@Nullable Object version, RowValues row) {
    Field column = from.options().versionColumn();
    return column == null || version == null ? version : valueOf(column, row.with(column, version));
  }

  /** The new cells of a put: without the new key's columns, and with those that leave the key. */
  public List<Mutation.Cell> cellsOf(List<Mutation.Cell> cells, RowValues row) {
    List<Mutation.Cell> mapped = new ArrayList<>(cells.size());
    for (Field field : formerKeyColumns()) {
      mapped.add(new Mutation.Cell(field, row.of(field)));
    }
    for (Mutation.Cell cell : cells) {
      if (!newKey.contains(cell.field())) {
        mapped.add(
            change.retypes(cell.field())
                ? new Mutation.Cell(cell.field(), valueOf(cell.field(), row))
                : cell);
      }
    }
    return mapped;
  }

  /** The columns that leave the key and become ordinary ones. */
  List<Field> formerKeyColumns() {
    return from.key().fields().stream()
        .filter(field -> !newKey.contains(field) && to.has(field))
        .toList();
  }

  /** A key as errors show it. */
  public static String textOf(List<Object> key) {
    return key.stream().map(ExpressionText::literal).collect(Collectors.joining(", ", "(", ")"));
  }
}
