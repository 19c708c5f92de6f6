package dev.halite.sql.planning;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.expressions.ExpressionText;
import dev.halite.sql.requests.StatementResult;

/** The warnings for a query that may match rows older than an index's TTL. */
final class WindowWarnings {
  private WindowWarnings() {}

  static StatementResult.Warning skipped(AccessPath path) {
    return new StatementResult.Warning(
        "INDEX_SKIPPED",
        "Index "
            + nameOf(path)
            + " was not used, because older rows may match than its TTL keeps. A bound such as "
            + boundOf(path)
            + " would let it answer (the window moves with the clock), as would FORCE INDEX ("
            + nameOf(path)
            + ").");
  }

  static StatementResult.Warning read(AccessPath path) {
    return new StatementResult.Warning(
        "INDEX_WINDOW",
        "Index "
            + nameOf(path)
            + " has a TTL, so this answer has only rows with "
            + boundOf(path)
            + " or without a time. Add a lower bound on that column to say so in the query.");
  }

  private static String nameOf(AccessPath path) {
    return requireNonNull(path.index()).name();
  }

  private static String boundOf(AccessPath path) {
    TimeSlots slots = requireNonNull(path.slots());
    return path.requirements().table().nameOf(slots.time().field())
        + " >= "
        + ExpressionText.literal(slots.missingBefore());
  }
}
