package dev.halite.sql.statements;

import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.definitions.DefinitionRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.Alias;
import dev.halite.sql.tree.DataType;
import dev.halite.sql.tree.DefinitionStatement.CreateTableAs;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.FieldList;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.FromItem;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.Span;
import dev.halite.sql.tree.WriteStatement;
import dev.halite.sql.writing.WriteRunner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs CREATE TABLE AS: it creates the table, inserts the query's rows, and drops the table again
 * if that fails.
 */
record TableFromQuery(Backend backend, DefinitionRunner definitions, WriteRunner writes) {
  /** The request's own time may be over by then. */
  private static final Duration TIME_TO_DROP = Duration.ofSeconds(30);

  StatementResult run(CreateTableAs create, Supplier<Binder> binders, StatementRequest request) {
    List<Heading> columns =
        Select.headingsOf(
            binders
                .get()
                .definition(create.query())
                .withNames(create.columns().stream().map(Identifier::value).toList())
                .columns());
    Table table = definitions.createFor(create.definition(), columns, request).orElse(null);
    if (table == null) {
      return StatementResult.DONE;
    }
    Span span = create.query().span();
    FieldList fields =
        new FieldList(
            span,
            columns.stream()
                .map(column -> new FieldName(span, new Identifier(span, column.name()), null))
                .toList());
    try {
      return writes.fill(
          new WriteStatement.Insert(
              span,
              /* upsert= */ false,
              create.table(),
              null,
              fields,
              rounded(create.query(), columns, table),
              /* ifNotExists= */ false,
              null,
              null),
          binders.get(),
          table,
          request);
    } catch (HaliteException failure) {
      throw failure.about(
          dropped(table)
              ? "Table " + table.name() + " was not created"
              : "Table " + table.name() + " may lack rows; drop it");
    }
  }

  /**
   * The query with each computed decimal cast to its column, since a quotient has more digits than
   * any column.
   */
  private static Query rounded(Query query, List<Heading> columns, Table table) {
    Span span = query.span();
    List<Identifier> names =
        columns.stream().map(column -> new Identifier(span, column.name())).toList();
    List<SelectQuery.Item> items = new ArrayList<>();
    for (Heading column : columns) {
      ExpressionNode value =
          new ExpressionNode.ColumnReference(
              span, List.of(), new FieldName(span, names.get(items.size()), null));
      Type stored = table.findColumn(column.name()).orElseThrow().type();
      boolean rounds = column.type().equals(Type.ANY_DECIMAL) && stored.kind() == Type.Kind.DECIMAL;
      items.add(
          new SelectQuery.SingleColumn(
              span,
              rounds
                  ? new ExpressionNode.Cast(
                      span, Operator.CAST, value, new DataType(span, stored.toString()))
                  : value,
              null));
    }
    return SelectQuery.of(
        items, new FromItem.Derived(span, false, query, new Alias(names.get(0), names)));
  }

  private boolean dropped(Table table) {
    try {
      backend
          .definitions()
          .change(
              catalog ->
                  catalog
                      .findCurrent(table)
                      .map(current -> new CatalogChange.DropTable(current.id())),
              Deadline.after(TIME_TO_DROP));
      return true;
    } catch (HaliteException unavailable) {
      return false;
    }
  }
}
