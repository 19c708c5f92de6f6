package dev.halite.sql.session;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.tree.DataType;
import dev.halite.sql.tree.ExpressionNode.SessionOperation;
import dev.halite.sql.tree.SelectQuery;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a connection adds to the SQL of one request: tables, functions and types of its own, a time
 * zone, and a transaction. A view's query is bound without it, so that a view means the same to
 * every reader.
 */
public interface SqlSession {
  /** Adds nothing. */
  SqlSession NONE = new SqlSession() {};

  /**
   * The table that the session gives under this name, or null. {@code prefix} is the name before
   * the dot. The name of a function in FROM that has no arguments ends in {@code ()}.
   */
  default @Nullable VirtualTable findTable(@Nullable String prefix, String name) {
    return null;
  }

  /** Binds a function of the session, or returns null. The name is in upper case. */
  default @Nullable Expression call(String name, List<Expression> arguments, SessionCalls calls) {
    return null;
  }

  /** Binds a cast from or to a type of the session, or returns null. */
  default @Nullable Expression cast(Expression value, DataType type, SessionCalls calls) {
    return null;
  }

  default Expression apply(
      SessionOperation operation, List<Expression> operands, SessionCalls calls) {
    throw SqlState.FEATURE_NOT_SUPPORTED.error(
        "Arrays, records and & work only over PostgreSQL's protocol, and not in a view. Write"
            + " JSON_ARRAY(1, 2) for an array, and array->0 for its first element.");
  }

  /** The type of ARRAY_AGG, which is of the kind JSON. */
  default Type arrayOf(Type element) {
    return Type.JSON;
  }

  /** The type of UNNEST. */
  default Type elementOf(Type array) {
    return Type.JSON;
  }

  /** The type of a whole number in the statement's text. */
  default Type typeOfInteger(long value) {
    return Type.BIGINT;
  }

  /** The heading of a column, where {@code usual} is the engine's own. */
  default String headingOf(SelectQuery.SingleColumn column, String usual) {
    return usual;
  }

  /** Whether a backslash is the escape of a LIKE that names none. */
  default boolean escapesWithBackslash() {
    return false;
  }

  /** The zone of times that are given without one, and of days, months and years. */
  default ZoneId zone() {
    return ZoneOffset.UTC;
  }

  /** Called before a query reads a table. It may refuse. */
  default void beforeReading(Table table) {}

  /** Where the statement's mutations go. */
  default Writes writes(Writes direct) {
    return direct;
  }
}
