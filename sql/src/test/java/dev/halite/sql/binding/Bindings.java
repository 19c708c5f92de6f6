package dev.halite.sql.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.TableFragment;
import dev.halite.sql.select.Select;
import dev.halite.sql.statements.TestEngine;
import dev.halite.sql.tree.QueryStatement;
import java.time.Instant;
import java.util.Arrays;

/** Binds SQL against one table that has a column of most types. */
final class Bindings {
  private static final long NOW = Instant.parse("2024-02-29T13:45:30.250Z").toEpochMilli();
  private static final String ON_NOTES = "USING SEARCH ON t (Note(type=text, analyzer=english))";

  static final Table TABLE =
      new TestEngine(
              """
              CREATE TABLE t (id BIGINT PRIMARY KEY, n INT, x DOUBLE, price DECIMAL(8,2),
                Note VARCHAR, day DATE, at TIMESTAMP, doc JSON, flag BOOLEAN,
                FAMILY home (TYPE = VARCHAR))
              """,
              "CREATE INDEX unused " + ON_NOTES + " WITH (indexState = INACTIVE)",
              "CREATE INDEX notes " + ON_NOTES)
          .table("t");

  private Bindings() {}

  static Select select(String sql, Object... parameters) {
    return TableFragment.selectOf(bind(sql, parameters));
  }

  /** A condition as the planner gets it. */
  static String where(String condition, Object... parameters) {
    return ExpressionText.of(
        select("SELECT id FROM t WHERE " + condition, parameters).where(), TABLE);
  }

  static Object value(String expression, Object... parameters) {
    return ((Literal) bind("SELECT " + expression, parameters).expressions().get(0)).value();
  }

  static HaliteException refusal(ErrorCode code, String sql) {
    HaliteException error = catchThrowableOfType(HaliteException.class, () -> select(sql));
    assertThat(error).as("the refusal of %.80s", sql).isNotNull();
    assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    assertThat(error.position()).isNotNull();
    return error;
  }

  private static BoundQuery bind(String sql, Object... parameters) {
    return new Binder(
            Arrays.asList(parameters), NOW, TABLE.database(), name -> TABLE, Budget.unlimited())
        .query(((QueryStatement) ParsedStatement.of(sql).tree()).query());
  }
}
