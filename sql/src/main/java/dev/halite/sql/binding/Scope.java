package dev.halite.sql.binding;

import dev.halite.plan.expressions.Expression;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides how the names in an expression are resolved, and what it may contain.
 *
 * @param clause the place in the statement, to begin a message with
 * @param names what the expression and its subqueries can read
 * @param subqueries whether subqueries are allowed
 * @param outputs set in the select list and the clauses after grouping
 * @param proposed set where EXCLUDED names the row that an INSERT proposes
 * @param event set in a source's mapping, where names are those of an event
 */
record Scope(
    String clause,
    QueryScope names,
    boolean subqueries,
    @Nullable Outputs outputs,
    @Nullable ProposedRow proposed,
    @Nullable MappingBinder event) {
  private static final QueryScope NOTHING = new QueryScope(NameScope.NONE, "", List.of());

  /**
   * What a SELECT computes from many rows. Each part is null where it is not allowed.
   *
   * @param aliases resolves a bare name before the tables do; returns null if it is not an alias
   */
  record Outputs(
      @Nullable Aggregates aggregates,
      @Nullable Windows windows,
      @Nullable SetReturningCall expansion,
      Function<String, @Nullable Expression> aliases) {}

  static Scope ofEvents(MappingBinder event) {
    return new Scope("A mapping", NOTHING, false, null, null, event);
  }

  static Scope ofConstants(String clause) {
    return new Scope(clause, NOTHING, false, null, null, null);
  }

  /** One stored row, which is evaluated where it is stored, and so can run no subquery. */
  static Scope ofStoredRow(String clause, Relation relation, @Nullable ProposedRow proposed) {
    return new Scope(clause, NOTHING.with(relation), false, null, proposed, null);
  }

  static Scope ofRows(String clause, QueryScope names) {
    return new Scope(clause, names, true, null, null, null);
  }

  Scope with(Outputs newOutputs) {
    return new Scope(clause, names, subqueries, newOutputs, proposed, event);
  }
}
