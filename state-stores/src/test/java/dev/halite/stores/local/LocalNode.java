package dev.halite.stores.local;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Writes;
import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.statements.Engine;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.testkit.SettableClock;
import dev.halite.testkit.Unused;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * SQL on the real stores, without a broker: logs in memory stand in for topics, and each statement
 * is visible everywhere when it returns. For one thread.
 */
public final class LocalNode implements AutoCloseable {
  private static final int PAGE_SIZE = 10_000;
  private static final long MEMORY_BYTES = 64 << 20;

  private final SettableClock clock;
  private final StoreResources resources;
  private final LocalTables tables;
  private final Backend backend;
  private final Engine engine;

  /** Runs whenever a partition is about to answer a query. */
  Runnable beforeEachRead = () -> {};

  /** The memory of each statement. */
  public long maxBytes = MEMORY_BYTES;

  public Duration timeLimit = Duration.ofMinutes(2);
  public Permissions permissions = Permissions.EVERYTHING;

  /** What each statement asks to have counted. */
  public CountRequest counts = CountRequest.NONE;

  /** The clock stands at {@code start} until {@link #advance} moves it. */
  public LocalNode(Instant start) {
    clock = new SettableClock(start);
    resources = new StoreResources(MEMORY_BYTES);
    tables = new LocalTables(Unused.path(), resources, clock);
    backend =
        new Backend(
            tables,
            new LocalPartitionReader(tables, clock, () -> beforeEachRead.run()),
            (table, requestId, deadline) -> new LocalWriter(tables.of(table), table, requestId),
            new NoSources(clock));
    engine = new Engine(backend, clock);
  }

  private LocalNode(LocalNode peer) {
    clock = peer.clock;
    tables = peer.tables;
    backend = peer.backend;
    resources = peer.resources;
    engine = new Engine(backend, clock);
  }

  /**
   * A node that reads the same stores, and remembers none of this one's requests. It needs no
   * closing.
   */
  public LocalNode anotherNode() {
    return new LocalNode(this);
  }

  public Backend backend() {
    return backend;
  }

  /** Leaves each later successor of an index beside that index, until the test swaps them. */
  void holdSuccessors() {
    tables.swapsSuccessors = false;
  }

  /** The only source of a table. */
  LocalSource source(String table) {
    return new LocalSource(tables, table, clock);
  }

  LocalTable stores(String table) {
    return tables.of(tables.current().table(Catalog.DEFAULT_DATABASE, table));
  }

  /** Runs a statement, and gives its first page. */
  public StatementResult sql(String sql, Object... parameters) {
    return page(PAGE_SIZE, null, sql, parameters);
  }

  public StatementResult page(int pageSize, String cursor, String sql, Object... parameters) {
    return engine.execute(
        new StatementRequest(
                sql,
                Arrays.asList(parameters),
                Catalog.DEFAULT_DATABASE,
                false,
                Writes.Ack.VISIBLE,
                null,
                pageSize,
                cursor,
                StatementRequest.Scope.GLOBAL,
                false,
                Deadline.after(timeLimit),
                maxBytes,
                permissions)
            .with(counts));
  }

  /** The rows of all pages. */
  public List<List<Object>> rows(String sql, Object... parameters) {
    return rowsInPages(PAGE_SIZE, sql, parameters);
  }

  public List<List<Object>> rowsInPages(int pageSize, String sql, Object... parameters) {
    List<List<Object>> rows = new ArrayList<>();
    String cursor = null;
    do {
      StatementResult page = page(pageSize, cursor, sql, parameters);
      if (page.rows().size() > pageSize || (cursor != null && cursor.equals(page.cursor()))) {
        throw new AssertionError("A page is too long, or leads to itself: " + page);
      }
      rows.addAll(page.rows());
      cursor = page.cursor();
    } while (cursor != null);
    return rows;
  }

  /** Moves the clock. What expires stays stored until the next write, or {@link #settle}. */
  public void advance(Duration step) {
    clock.advance(step);
  }

  /** Runs the sweeps and partition drops that are due. */
  public void settle() {
    tables.all().forEach(LocalTable::settle);
  }

  /** Closes every store, which seals its tails, and opens it again. */
  public void restart() {
    stores().forEach(LoggedStore::restart);
  }

  /** Deletes every store, and restores it from its compacted log. */
  public void rebuild() {
    stores().forEach(LoggedStore::rebuild);
  }

  @Override
  public void close() {
    stores().forEach(logged -> logged.store().close());
    resources.close();
  }

  private Stream<LoggedStore<?>> stores() {
    return tables.all().stream().flatMap(LocalTable::allStores);
  }
}
