package dev.halite.postgres.session;

import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.postgres.syntax.ClientStatement;
import dev.halite.sql.requests.StatementResult.Heading;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters' values, and how far its rows have been sent. */
final class Portal {
  final String source;
  final ClientStatement statement;
  final List<Literal> parameters;
  final IntPredicate binary;
  final StatementDialect dialect;

  /** What the client expects. For a simple query, null until the first page tells. */
  @Nullable List<Heading> columns;

  /** Set while rows remain. */
  @Nullable String cursor;

  boolean started;

  Portal(
      String source,
      ClientStatement statement,
      List<Literal> parameters,
      @Nullable List<Heading> columns,
      IntPredicate binary,
      StatementDialect dialect) {
    this.source = source;
    this.statement = statement;
    this.parameters = parameters;
    this.columns = columns;
    this.binary = binary;
    this.dialect = dialect;
  }
}
