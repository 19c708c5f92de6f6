package dev.halite.query.expressions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose names are resolved and whose types are checked. Parameters and {@code NOW()}
 * have become literals, so it gives the same value on any node at any time.
 */
public sealed interface Expression {
  Literal TRUE = new Literal(true, Type.BOOLEAN);

  Type type();

  /** A leaf whose value comes from outside, through {@link Inputs}. */
  sealed interface Input extends Expression {}

  /** A constant. */
  record Literal(@Nullable Object value, Type type) implements Expression {}

  /** A field of the current row. */
  record Reference(Field field, Type type) implements Input {
    public static Reference to(Field field, Table table) {
      return new Reference(field, table.typeOf(field));
    }
  }

  /** A position in a computed row. A group's row holds its keys, then its aggregates. */
  record Slot(int position, Type type) implements Input {}

  /** The BM25 score of the current row, 0 where it does not match. Only a search index gives it. */
  record Score(Match match) implements Input {
    @Override
    public Type type() {
      return Type.DOUBLE;
    }
  }

  /**
   * {@code MATCH(field) AGAINST(search)}: never NULL, and false for a NULL text. It can be decided
   * from the text alone.
   */
  record Match(Field field, String analyzer, String search) implements Expression {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }
  }

  /** An operator or a function, applied. */
  record Call(Operator operator, List<Expression> arguments, Type type) implements Expression {}
}
