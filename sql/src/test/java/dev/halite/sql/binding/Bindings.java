package dev.halite.sql.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.SelectQuery;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** Binds SQL against one table that has a column of most types. */
final class Bindings {
  private static final long NOW = Instant.parse("2024-02-29T13:45:30.250Z").toEpochMilli();
  private static final List<Column> COLUMNS =
      List.of(
          new Column(1, "id", Type.BIGINT),
          new Column(2, "n", Type.INT),
          new Column(3, "x", Type.DOUBLE),
          new Column(4, "price", Type.decimal(8, 2)),
          new Column(5, "Note", Type.VARCHAR),
          new Column(6, "day", Type.DATE),
          new Column(7, "at", Type.TIMESTAMP),
          new Column(8, "doc", Type.JSON),
          new Column(9, "flag", Type.BOOLEAN));
  private static final IndexLayout NOTES =
      new IndexLayout.Search(
          List.of(new IndexLayout.SearchColumn(new Field.Declared(5), "english")),
          List.of(),
          2,
          null);

  static final Table TABLE =
      Table.of(
              1,
              "default",
              "t",
              COLUMNS,
              new KeyLayout(null, List.of(new KeyLayout.Part(new Field.Declared(1), false))),
              2)
          .withFields(COLUMNS, List.of(new Family(10, "home", Type.VARCHAR, null, null)))
          .withIndexes(
              List.of(
                  new Index(2, "unused", Index.State.INACTIVE, Index.State.INACTIVE, NOTES),
                  new Index(3, "notes", Index.State.ACTIVE, Index.State.ACTIVE, NOTES)));

  private Bindings() {}

  static Select select(String sql, Object... parameters) {
    ParsedStatement statement = ParsedStatement.of(sql);
    return new Binder(Arrays.asList(parameters), NOW, Budget.unlimited())
        .select(treeOf(statement), TABLE);
  }

  /** A condition as the planner gets it. */
  static String where(String condition, Object... parameters) {
    return ExpressionText.of(
        select("SELECT id FROM t WHERE " + condition, parameters).where(), TABLE);
  }

  static Object value(String expression, Object... parameters) {
    ParsedStatement statement = ParsedStatement.of("SELECT " + expression);
    return new Binder(Arrays.asList(parameters), NOW, Budget.unlimited())
        .selectConstants(treeOf(statement))
        .rows()
        .get(0)
        .get(0);
  }

  static HaliteException refusal(ErrorCode code, String sql) {
    HaliteException error = catchThrowableOfType(HaliteException.class, () -> select(sql));
    assertThat(error).as("the refusal of %.80s", sql).isNotNull();
    assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    assertThat(error.position()).isNotNull();
    return error;
  }

  private static SelectQuery treeOf(ParsedStatement statement) {
    return ((QueryStatement) statement.tree()).select();
  }
}
