package dev.halite.sql.inspection;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.grammar.SqlParser.AdvisePartitionKeyContext;
import dev.halite.sql.grammar.SqlParser.AdvisePartitionsContext;
import dev.halite.sql.grammar.SqlParser.CheckTableContext;
import dev.halite.sql.grammar.SqlParser.DescribeContext;
import dev.halite.sql.grammar.SqlParser.InspectionContext;
import dev.halite.sql.grammar.SqlParser.ShowChangeTopicsContext;
import dev.halite.sql.grammar.SqlParser.ShowColumnsContext;
import dev.halite.sql.grammar.SqlParser.ShowCreateTableContext;
import dev.halite.sql.grammar.SqlParser.ShowDatabasesContext;
import dev.halite.sql.grammar.SqlParser.ShowIndexesContext;
import dev.halite.sql.grammar.SqlParser.ShowPartitionsContext;
import dev.halite.sql.grammar.SqlParser.ShowRejectsContext;
import dev.halite.sql.grammar.SqlParser.ShowSourcesContext;
import dev.halite.sql.grammar.SqlParser.ShowTablesContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs DESCRIBE, SHOW, CHECK and ADVISE. */
public final class InspectionRunner {
  private final Backend backend;
  private final ReadRunner reads;
  private final Clock clock;

  public InspectionRunner(Backend backend, ReadRunner reads, Clock clock) {
    this.backend = backend;
    this.reads = reads;
    this.clock = clock;
  }

  /**
   * One page of the answer.
   *
   * @param table the table that the statement names, if it names one
   */
  public StatementResult run(
      InspectionContext statement, @Nullable Table table, StatementRequest request) {
    ListingPage page = ListingPage.of(request);
    return page.cutFrom(
        table == null ? list(statement, request) : inspect(statement, table, request));
  }

  private Listing list(InspectionContext statement, StatementRequest request) {
    Catalog catalog = backend.definitions().current();
    if (statement instanceof ShowDatabasesContext) {
      return CatalogListings.databases(catalog, request.permissions());
    } else if (statement instanceof ShowTablesContext show) {
      return CatalogListings.tables(
          catalog.tablesOf(show.name() == null ? request.database() : Names.of(show.name())));
    } else if (statement instanceof AdvisePartitionsContext advise) {
      return AdviceListings.partitionCount(advise);
    }
    List<Table> tables = catalog.tablesOf(request.database());
    if (statement instanceof ShowChangeTopicsContext) {
      return SourceListings.changeTopics(backend.sources(), tables, request.deadline());
    } else if (request.fresh()) {
      tables.stream()
          .filter(table -> !table.sources().isEmpty())
          .forEach(table -> backend.sources().awaitHandled(table, request.deadline()));
      tables = backend.definitions().current().tablesOf(request.database());
    }
    return SourceListings.sources(backend.sources(), tables, request);
  }

  private Listing inspect(InspectionContext statement, Table table, StatementRequest request) {
    Deadline deadline = request.deadline();
    ContentListings contents = new ContentListings(backend.partitions(), table, clock, deadline);
    if (statement instanceof DescribeContext) {
      return CatalogListings.columns(table);
    } else if (statement instanceof ShowCreateTableContext) {
      return CatalogListings.definition(table);
    } else if (statement instanceof ShowIndexesContext) {
      return CatalogListings.indexes(table, backend.definitions(), deadline);
    } else if (statement instanceof ShowPartitionsContext show) {
      return contents.partitions(show.name() == null ? null : table.index(Names.of(show.name())));
    } else if (statement instanceof ShowColumnsContext show) {
      return show.name() == null
          ? CatalogListings.columns(table)
          : contents.qualifiers(Names.of(show.name()));
    } else if (statement instanceof ShowSourcesContext) {
      return SourceListings.sources(backend.sources(), List.of(table), request);
    } else if (statement instanceof ShowChangeTopicsContext) {
      return SourceListings.changeTopics(backend.sources(), List.of(table), deadline);
    } else if (statement instanceof ShowRejectsContext show) {
      return SourceListings.rejects(backend.sources(), table, show, request);
    } else if (statement instanceof CheckTableContext) {
      return contents.check(request.maxBytes());
    }
    return AdviceListings.partitionKey(
        (AdvisePartitionKeyContext) statement, table, reads, request);
  }
}
