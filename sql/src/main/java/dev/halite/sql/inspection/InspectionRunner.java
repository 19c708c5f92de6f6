package dev.halite.sql.inspection;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.definitions.TableProposal;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.tree.InspectionStatement;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitionKey;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitions;
import dev.halite.sql.tree.InspectionStatement.CheckTable;
import dev.halite.sql.tree.InspectionStatement.DescribeTopic;
import dev.halite.sql.tree.InspectionStatement.ShowAlterations;
import dev.halite.sql.tree.InspectionStatement.ShowChangeTopics;
import dev.halite.sql.tree.InspectionStatement.ShowColumns;
import dev.halite.sql.tree.InspectionStatement.ShowCreateDatabase;
import dev.halite.sql.tree.InspectionStatement.ShowCreateTable;
import dev.halite.sql.tree.InspectionStatement.ShowDatabases;
import dev.halite.sql.tree.InspectionStatement.ShowIndexes;
import dev.halite.sql.tree.InspectionStatement.ShowPartitions;
import dev.halite.sql.tree.InspectionStatement.ShowPausedRecords;
import dev.halite.sql.tree.InspectionStatement.ShowRejects;
import dev.halite.sql.tree.InspectionStatement.ShowSources;
import dev.halite.sql.tree.InspectionStatement.ShowTables;
import dev.halite.sql.tree.InspectionStatement.ShowTopics;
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
      InspectionStatement statement, @Nullable Table table, StatementRequest request) {
    ListingPage page = ListingPage.of(request);
    return page.cutFrom(
        table == null ? list(statement, request) : inspect(statement, table, request));
  }

  /** Runs SHOW CREATE VIEW, or lists the columns of a view. */
  public StatementResult run(
      InspectionStatement statement, StoredView view, Binder binder, StatementRequest request) {
    return ListingPage.of(request)
        .cutFrom(
            statement instanceof ShowColumns
                ? ViewListings.columns(view, binder.query(view))
                : ViewListings.definition(view));
  }

  /** The columns of the answer, for which nothing is run. */
  public static List<StatementResult.Heading> describe(InspectionStatement statement) {
    return ListingColumns.of(statement).headings();
  }

  private Listing list(InspectionStatement statement, StatementRequest request) {
    Catalog catalog = backend.definitions().current();
    if (statement instanceof ShowDatabases) {
      return CatalogListings.databases(catalog, request.permissions());
    } else if (statement instanceof ShowTables show) {
      return CatalogListings.tables(
          catalog.tablesOf(show.database() == null ? request.database() : show.database().value()));
    } else if (statement instanceof InspectionStatement.ShowViews show) {
      return ViewListings.views(
          catalog, show.database() == null ? request.database() : show.database().value());
    } else if (statement instanceof ShowCreateDatabase show) {
      return CatalogListings.definition(catalog, show.name().value());
    } else if (statement instanceof ShowTopics) {
      return TopicListings.topics(backend.sources(), catalog, request);
    } else if (statement instanceof DescribeTopic describe) {
      return TopicListings.proposal(TableProposal.of(describe, backend, request));
    } else if (statement instanceof AdvisePartitions advise) {
      return AdviceListings.partitionCount(advise, null);
    }
    List<Table> tables = catalog.tablesOf(request.database());
    if (statement instanceof ShowAlterations) {
      return CatalogListings.alterations(tables, backend.definitions(), request.deadline());
    } else if (statement instanceof ShowChangeTopics) {
      return SourceListings.changeTopics(backend.sources(), tables, request.deadline());
    } else if (request.fresh()) {
      tables.stream()
          .filter(table -> !table.sources().isEmpty())
          .forEach(table -> backend.sources().awaitHandled(table, request.deadline()));
      tables = backend.definitions().current().tablesOf(request.database());
    }
    Listing listing = SourceListings.sources(backend.sources(), tables, request);
    SourceListings.addUnreadTopics(listing, catalog, request);
    return listing;
  }

  private Listing inspect(InspectionStatement statement, Table table, StatementRequest request) {
    Deadline deadline = request.deadline();
    ContentListings contents = new ContentListings(backend.partitions(), table, clock, deadline);
    if (statement instanceof ShowCreateTable) {
      return CatalogListings.definition(table);
    } else if (statement instanceof ShowIndexes) {
      return CatalogListings.indexes(table, backend.definitions(), deadline);
    } else if (statement instanceof ShowPartitions show) {
      return contents.partitions(show.index() == null ? null : table.index(show.index().value()));
    } else if (statement instanceof ShowColumns show) {
      return show.family() == null
          ? CatalogListings.columns(table)
          : contents.qualifiers(show.family().value());
    } else if (statement instanceof ShowSources) {
      return SourceListings.sources(backend.sources(), List.of(table), request);
    } else if (statement instanceof ShowChangeTopics) {
      return SourceListings.changeTopics(backend.sources(), List.of(table), deadline);
    } else if (statement instanceof ShowAlterations) {
      return CatalogListings.alterations(List.of(table), backend.definitions(), deadline);
    } else if (statement instanceof ShowRejects show) {
      return SourceListings.rejects(backend.sources(), table, show, request);
    } else if (statement instanceof ShowPausedRecords) {
      return SourceListings.pausedRecords(backend.sources(), table, request);
    } else if (statement instanceof AdvisePartitions advise) {
      return AdviceListings.partitionCount(advise, table);
    } else if (statement instanceof CheckTable) {
      return contents.check(request.maxBytes());
    }
    return AdviceListings.partitionKey((AdvisePartitionKey) statement, table, reads, request);
  }
}
