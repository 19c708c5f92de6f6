package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.plan.expressions.Expression;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides how the names in an expression are resolved.
 *
 * @param clause the place in the statement, to begin a message with
 * @param aggregates set where aggregate functions are allowed
 * @param proposed set where EXCLUDED names the row that an INSERT proposes
 * @param event set in a source's mapping, where names are those of an event
 * @param aliases resolves a bare name before the table does; returns null if it is not an alias
 */
record Scope(
    String clause,
    @Nullable Relation relation,
    @Nullable Aggregates aggregates,
    @Nullable ProposedRow proposed,
    @Nullable MappingBinder event,
    Function<String, @Nullable Expression> aliases) {

  Scope(
      String clause,
      @Nullable Relation relation,
      @Nullable Aggregates aggregates,
      Function<String, @Nullable Expression> aliases) {
    this(clause, relation, aggregates, null, null, aliases);
  }

  static Scope ofEvents(MappingBinder event) {
    return new Scope("A mapping", null, null, null, event, name -> null);
  }

  static Scope ofConstants(String clause) {
    return ofRows(null, clause);
  }

  static Scope ofRows(@Nullable Relation relation, String clause) {
    return new Scope(clause, relation, null, name -> null);
  }

  Relation relationFor(String column) {
    if (relation == null) {
      throw INVALID_QUERY.error(
          "%s cannot read the column %s. Text takes single quotes.", clause, column);
    }
    return relation;
  }
}
