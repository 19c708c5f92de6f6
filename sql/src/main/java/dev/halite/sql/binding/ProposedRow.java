package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.Identifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The row that an INSERT proposes, which ON CONFLICT DO UPDATE calls EXCLUDED. */
public final class ProposedRow {
  private static final String NAME = "excluded";

  private final Relation stored;
  private final Map<Field, Integer> slots = new LinkedHashMap<>();

  /** {@code alias} is the statement's name for the stored row. */
  public ProposedRow(Table table, @Nullable Identifier alias) {
    this.stored = Relation.of(table, alias, 0);
  }

  /** The field of each slot that has been bound so far. */
  public List<Field> fields() {
    return List.copyOf(slots.keySet());
  }

  /** Whether an expression is exactly {@code EXCLUDED.field}. */
  public boolean isValueOf(Expression expression, Field field) {
    return expression instanceof Expression.Slot slot
        ? slots.getOrDefault(field, -1) == slot.position()
        : isKey(field) && expression.equals(stored.scan().variable(field).value());
  }

  Scope scope(String clause) {
    return Scope.ofStoredRow(clause, stored, this);
  }

  boolean isNamedBy(ColumnReference column) {
    if (column.prefix().size() != 1 || !column.prefix().get(0).value().equalsIgnoreCase(NAME)) {
      return false;
    } else if (NAME.equalsIgnoreCase(stored.name())) {
      throw INVALID_QUERY.error(
          "EXCLUDED names both the stored row and the proposed one. Give the table another name, as"
              + " in INSERT INTO %s AS old.",
          Names.quoted(stored.table().name()));
    }
    return true;
  }

  /** Binds {@code EXCLUDED.field}. Key fields need no slot: the stored row has the same key. */
  Expression read(FieldName node) {
    Field field = stored.field(node);
    return isKey(field)
        ? stored.scan().variable(field)
        : new Expression.Slot(
            slots.computeIfAbsent(field, added -> slots.size()), stored.table().typeOf(field));
  }

  private boolean isKey(Field field) {
    return stored.table().key().positionOf(field) >= 0;
  }
}
