package dev.halite.config.catalog;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.indexes.Index;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Every definition at one moment.
 *
 * @param version the number of changes so far
 * @param followed by the name of each database that follows topics
 */
public record Catalog(
    long version,
    List<String> databases,
    List<Table> tables,
    List<StoredView> views,
    Map<String, FollowedTopics> followed,
    LogHistory logs) {
  public static final String DEFAULT_DATABASE = "default";

  /** Holds the tables of a restore until all are complete. Users cannot create it. */
  public static final String RESTORE_DATABASE = "unfinished_restore";

  public static final Catalog EMPTY = new Catalog(0, List.of(DEFAULT_DATABASE), List.of());

  private static final int RANDOM_ID_BITS = 24;

  public Catalog {
    tables = new TableList(tables);
  }

  public Catalog(long version, List<String> databases, List<Table> tables) {
    this(version, databases, tables, List.of(), Map.of(), LogHistory.EMPTY);
  }

  /**
   * An id for a table, index or source that the next change creates. It holds that change's
   * version, and random bits that keep two racing changes from sharing a topic.
   */
  public long newId() {
    return ((version + 1) << RANDOM_ID_BITS)
        | ThreadLocalRandom.current().nextInt(1 << RANDOM_ID_BITS);
  }

  /**
   * Whether this catalog has reached the version in the id. If it has, and lacks the id, then every
   * later catalog lacks the id too.
   */
  public boolean isPast(long id) {
    return id >>> RANDOM_ID_BITS <= version;
  }

  public Optional<String> findDatabase(String name) {
    return databases.stream().filter(name::equalsIgnoreCase).findFirst();
  }

  public Optional<Table> findTable(String database, String name) {
    for (Table table : tables) {
      if (table.name().equalsIgnoreCase(name)
          && table.database().equalsIgnoreCase(database)
          && !table.isHidden()) {
        return Optional.of(table);
      }
    }
    return Optional.empty();
  }

  public Optional<Table> findTable(long id) {
    return findOwner(id).filter(table -> table.id() == id);
  }

  /** The table that has this id, or that has a source or a maintained or retired index with it. */
  public Optional<Table> findOwner(long id) {
    return tablesIn(id).stream().findFirst();
  }

  /** The table that users see in place of this one, which may be hidden or gone by now. */
  public Optional<Table> findCurrent(Table table) {
    return findTable(table.id())
        .filter(found -> !found.isHidden())
        .or(() -> lineageOf(table).filter(found -> !found.isHidden()).findAny());
  }

  /** The retired tables that a table has replaced, oldest first. */
  public List<Table> predecessorsOf(Table table) {
    return table.firstId() == 0 ? List.of() : lineageOf(table).filter(Table::isRetired).toList();
  }

  private Stream<Table> lineageOf(Table table) {
    return tables.stream().filter(other -> other.lineageId() == table.lineageId());
  }

  /** The tables that lie in a pool, or that have an index in it. */
  public List<Table> tablesIn(long pool) {
    return ((TableList) tables).using(pool);
  }

  /** Whether the data of an object or a pool is garbage: it was dropped, or lost a race. */
  public boolean isGone(long id) {
    return isPast(id) && tablesIn(id).isEmpty();
  }

  /** The tables that are not halted. */
  public List<Table> runningTables() {
    return tables.stream().filter(table -> !logs.isHalted(table)).toList();
  }

  /** The declared spelling of a database, or NOT_FOUND. */
  public String database(String name) {
    return findDatabase(name)
        .orElseThrow(
            () ->
                SqlState.INVALID_CATALOG_NAME.error(
                    "There is no database %s. SHOW DATABASES lists them, and CREATE DATABASE makes"
                        + " one.",
                    name));
  }

  public List<Table> tablesOf(String database) {
    String declared = database(database);
    return tables.stream()
        .filter(table -> table.database().equals(declared) && !table.isHidden())
        .toList();
  }

  public Optional<StoredView> findView(String database, String name) {
    for (StoredView view : views) {
      if (view.isNamed(database, name)) {
        return Optional.of(view);
      }
    }
    return Optional.empty();
  }

  /** The view of that name, or NOT_FOUND. */
  public StoredView view(String database, String name) {
    return findView(database(database), name)
        .orElseThrow(
            () ->
                SqlState.UNDEFINED_TABLE.error(
                    "Database %s has no view %s. %s",
                    database,
                    name,
                    findTable(database, name).isPresent()
                        ? "It is a table; write TABLE in place of VIEW."
                        : "SHOW VIEWS lists them."));
  }

  /** Throws ALREADY_EXISTS if a view has the name that a table is to get. */
  public void requireNoView(String database, String name) {
    if (findView(database, name).isPresent()) {
      throw SqlState.DUPLICATE_TABLE.error(
          "Database %s already has a view %s. Choose another name, or drop the view.",
          database, name);
    }
  }

  /** The table of that name, or NOT_FOUND. */
  public Table table(String database, String name) {
    return findTable(database, name)
        .orElseThrow(
            () ->
                findView(database, name).isPresent()
                    ? ErrorCode.NOT_FOUND.error(
                        "%s is a view, and this needs a table. Only SELECT reads a view; SHOW"
                            + " CREATE VIEW and DROP VIEW take one too.",
                        name)
                    : SqlState.UNDEFINED_TABLE.error(
                        "Database %s has no table %s.%s SHOW TABLES lists them.",
                        database,
                        name,
                        Suggestions.didYouMean(
                            name, tablesOf(database).stream().map(Table::name).toList())));
  }

  /** The next catalog. {@code now} is the clock of the node that made the change. */
  public Catalog apply(CatalogChange change, long now) {
    List<String> newDatabases = new ArrayList<>(databases);
    Map<Long, Table> newTables = new LinkedHashMap<>();
    tables.forEach(table -> newTables.put(table.id(), table));
    Consumer<Table> store =
        table -> newTables.put(table.id(), table.stamped(version + 1, now, retiredBy(table)));
    if (change instanceof CatalogChange.CreateDatabase create) {
      newDatabases.add(create.name());
    } else if (change instanceof CatalogChange.FollowTopics follow
        && findDatabase(follow.database()).isEmpty()) {
      newDatabases.add(follow.database());
    } else if (change instanceof CatalogChange.DropDatabase drop) {
      newDatabases.removeIf(drop.name()::equalsIgnoreCase);
      newTables.values().removeIf(table -> table.database().equalsIgnoreCase(drop.name()));
    } else if (change instanceof CatalogChange.PutTable put) {
      store.accept(put.table());
      LayoutTransitions.following(put.table(), this).forEach(store);
    } else if (change instanceof CatalogChange.SwapTables swap) {
      LayoutTransitions.swapped(findTable(swap.originId()).orElseThrow(), this).forEach(store);
    } else if (change instanceof CatalogChange.DropTable drop) {
      Table dropped = newTables.remove(drop.id());
      if (dropped != null && !dropped.isHidden()) {
        lineageOf(dropped).forEach(hidden -> newTables.remove(hidden.id()));
      }
    } else if (change instanceof CatalogChange.ResumePool resume) {
      for (Table table : tablesIn(resume.pool())) {
        newTables.put(table.id(), table.stamped(version + 1, now, table.retiredIndexes()));
      }
      tablesIn(resume.pool())
          .forEach(table -> LayoutTransitions.afterLoss(table, this).ifPresent(store));
    } else if (change instanceof CatalogChange.ForgetRetiredIndexes forget) {
      newTables.computeIfPresent(
          forget.tableId(),
          (id, table) -> table.stamped(table.version(), table.changedAt(), List.of()));
    }
    List<Table> remaining = List.copyOf(newTables.values());
    return new Catalog(
        version + 1,
        List.copyOf(newDatabases),
        remaining,
        viewsAfter(change),
        followedAfter(change, newDatabases),
        logs.after(change, version + 1, tables, remaining));
  }

  private List<StoredView> viewsAfter(CatalogChange change) {
    List<StoredView> next = new ArrayList<>(views);
    if (change instanceof CatalogChange.PutView put) {
      next.removeIf(view -> view.isNamed(put.view().database(), put.view().name()));
      next.add(put.view());
    } else if (change instanceof CatalogChange.DropView drop) {
      next.removeIf(view -> view.isNamed(drop.database(), drop.name()));
    } else if (change instanceof CatalogChange.DropDatabase drop) {
      next.removeIf(view -> view.database().equalsIgnoreCase(drop.name()));
    }
    return List.copyOf(next);
  }

  private Map<String, FollowedTopics> followedAfter(CatalogChange change, List<String> remaining) {
    Map<String, FollowedTopics> next = new HashMap<>(followed);
    if (change instanceof CatalogChange.FollowTopics follow) {
      FollowedTopics topics = follow.topics();
      List<Table> existing =
          tables.stream().filter(table -> table.database().equals(follow.database())).toList();
      next.compute(
          follow.database(), (name, old) -> topics == null ? null : topics.readBy(existing));
    } else if (change instanceof CatalogChange.PutTable put) {
      next.computeIfPresent(
          put.table().database(), (name, topics) -> topics.readBy(List.of(put.table())));
    }
    next.keySet().retainAll(remaining);
    return Map.copyOf(next);
  }

  /** Scans the tables, since a lookup by id would be built anew for each change of the log. */
  private List<Long> retiredBy(Table next) {
    return tables.stream()
        .filter(previous -> previous.id() == next.id())
        .flatMap(
            previous ->
                Stream.concat(
                    previous.retiredIndexes().stream(),
                    previous.storedIndexes().stream()
                        .filter(Index::hasTopic)
                        .map(Index::id)
                        .filter(id -> next.findIndex(id).filter(Index::isMaintained).isEmpty())))
        .toList();
  }
}
