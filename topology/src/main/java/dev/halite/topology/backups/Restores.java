package dev.halite.topology.backups;

import static dev.halite.config.catalog.Catalog.RESTORE_DATABASE;
import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.rows.EncodedCells;
import dev.halite.serdes.rows.RowImage;
import dev.halite.topology.sources.SavedPositions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * Fills an empty cluster from a backup. Tables are filled and indexed in {@link
 * Catalog#RESTORE_DATABASE}, and take their names only when all are complete, so an interrupted
 * restore never passes for data and the next one can clear it away.
 */
public record Restores(Backend backend, SavedPositions positions) {
  private static final String PAUSE_REASON =
      "Restored from a backup. RESUME the source to go on from where the backup left off.";

  /** A table that is being restored, and its definition in the backup. */
  public record Staged(long tableId, byte[] definition) {}

  /** Changes nothing unless the cluster is empty and can serve every definition. */
  public void begin(byte[] databases, List<byte[]> definitions, Deadline deadline) {
    BackupMetadata.decode(databases, BackupMetadata.DATABASES);
    definitions.forEach(definition -> backend.sources().check(decode(definition).table()));
    change(
        catalog -> {
          requireEmpty(catalog);
          return catalog.findDatabase(RESTORE_DATABASE).map(CatalogChange.DropDatabase::new);
        },
        deadline);
    createDatabase(RESTORE_DATABASE, deadline);
  }

  /** Creates a table without indexes, its sources paused at their positions, and returns its id. */
  public long createTable(byte[] definition, Deadline deadline) {
    BackupMetadata.Definition saved = decode(definition);
    Table original = saved.table();
    AtomicReference<Table> made = new AtomicReference<>();
    change(
        catalog -> {
          made.set(staged(saved, catalog));
          return Optional.of(new CatalogChange.PutTable(requireNonNull(made.get())));
        },
        deadline);
    Table table = requireNonNull(made.get());
    for (Source source : original.sources()) {
      positions.restore(
          table.findSource(source.name()).orElseThrow(),
          saved.positions().getOrDefault(source.id(), Map.of()),
          deadline);
    }
    return table.id();
  }

  /** Applies one batch of a table's rows. Repeating a batch changes nothing. */
  public void writeRows(long tableId, byte[] batch, Deadline deadline) {
    Table table = find(backend.definitions().current(), tableId);
    List<Mutation> rows = BackupMetadata.fromClient(() -> readRows(batch));
    Writes.Writer writer = backend.writes().open(table, null, deadline);
    rows.forEach(writer::add);
    List<WriteOutcome.Refusal> refusals = writer.finish(Writes.Ack.VISIBLE).refusals();
    if (!refusals.isEmpty()) {
      throw refusals.get(0).code().error("%s", refusals.get(0).message());
    }
  }

  /** Starts to build a table's indexes, if not yet started, and returns whether all are built. */
  public boolean buildIndexes(Staged staged, Deadline deadline) {
    List<Index> indexes = decode(staged.definition()).table().indexes();
    Catalog after =
        change(
            catalog -> {
              Table table = find(catalog, staged.tableId());
              return table.indexes().size() == indexes.size()
                  ? Optional.empty()
                  : Optional.of(
                      new CatalogChange.PutTable(
                          table.withIndexes(
                              indexes.stream()
                                  .map(index -> anew(index.latest(), catalog))
                                  .toList())));
            },
            deadline);
    return find(after, staged.tableId()).indexes().stream()
        .noneMatch(index -> index.state() == Index.State.BUILDING);
  }

  /**
   * Gives the tables their names and their change topics, and ends the restore.
   *
   * @param perChange the time limit of each catalog change
   */
  public void finish(byte[] databases, List<Staged> tables, Duration perChange) {
    Catalog before = backend.definitions().current();
    // A name that is taken fails the restore before any table has been published.
    tables.forEach(staged -> published(staged, before));
    BackupMetadata.Databases saved = BackupMetadata.decode(databases, BackupMetadata.DATABASES);
    for (String database : saved.names()) {
      createDatabase(database, Deadline.after(perChange));
    }
    for (Staged staged : tables) {
      change(
          catalog -> published(staged, catalog).map(CatalogChange.PutTable::new),
          Deadline.after(perChange));
    }
    for (StoredView view : saved.views()) {
      change(
          catalog ->
              Optional.of(
                  new CatalogChange.PutView(
                      new StoredView(
                          catalog.database(view.database()),
                          view.name(),
                          view.columns(),
                          view.query()))),
          Deadline.after(perChange));
    }
    saved
        .followed()
        .forEach(
            (database, topics) ->
                change(
                    catalog ->
                        Optional.of(
                            new CatalogChange.FollowTopics(catalog.database(database), topics)),
                    Deadline.after(perChange)));
    change(
        catalog -> catalog.findDatabase(RESTORE_DATABASE).map(CatalogChange.DropDatabase::new),
        Deadline.after(perChange));
  }

  private static Table staged(BackupMetadata.Definition saved, Catalog catalog) {
    if (catalog.findDatabase(RESTORE_DATABASE).isEmpty()) {
      throw superseded();
    }
    Table table = saved.table();
    List<Source> sources =
        table.sources().stream()
            .map(
                source ->
                    source
                        .movedTo(
                            catalog.newId(),
                            // Saved positions replace the start offsets, and have a topic id.
                            saved.positions().containsKey(source.id())
                                ? Map.of()
                                : source.startOffsets(),
                            new Lineage(
                                source.lineage().id(),
                                source.lineage().run(),
                                source.lineage().startedAt(),
                                0))
                        .paused(PAUSE_REASON))
            .toList();
    return table
        .withIdentity(catalog.newId(), RESTORE_DATABASE, table.database() + "." + table.name())
        .withIndexes(List.of())
        .withSources(sources)
        .withOptions(table.options().withoutChangeTopic());
  }

  private static Index anew(Index index, Catalog catalog) {
    Index.State state = index.isMaintained() ? Index.State.BUILDING : index.state();
    return new Index(
            catalog.newId(), index.name(), state, index.goal(), index.layout(), index.code())
        .withOwnPool(index.ownPool());
  }

  /** Returns the table under its final name; empty if it has been renamed already. */
  private static Optional<Table> published(Staged staged, Catalog catalog) {
    Table original = decode(staged.definition()).table();
    Table table = catalog.findTable(staged.tableId()).orElseThrow(Restores::superseded);
    if (!table.database().equals(RESTORE_DATABASE)) {
      return Optional.empty();
    } else if (catalog.findTable(original.database(), original.name()).isPresent()) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s.%s was created while it was being restored. Drop it, and run the restore"
              + " again.",
          original.database(), original.name());
    }
    String database = catalog.findDatabase(original.database()).orElse(original.database());
    return Optional.of(
        table.withIdentity(table.id(), database, original.name()).withOptions(original.options()));
  }

  /** Also decodes every row image, since a corrupt image would stop the table's task. */
  private static List<Mutation> readRows(byte[] batch) {
    List<Mutation> rows = MutationCodec.decode(batch).mutations();
    for (Mutation row : rows) {
      if (!(row instanceof SourceMutation.Truncate
          || row instanceof SourceMutation.Link
          || row instanceof SourceMutation.Handover)) {
        RowImage.decode(((Mutation.Restore) row).image().bytes())
            .families()
            .values()
            .forEach(EncodedCells::decode);
      }
    }
    return rows;
  }

  private static void requireEmpty(Catalog catalog) {
    List<String> tables =
        catalog.tables().stream()
            .filter(table -> !table.database().equals(RESTORE_DATABASE))
            .map(table -> table.database() + "." + table.name())
            .toList();
    if (tables.isEmpty()
        && !catalog.views().isEmpty()
        && catalog.findDatabase(RESTORE_DATABASE).isEmpty()) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "A restore needs a cluster without views, and this one has %s.%s. Nothing was changed."
              + " Drop it, or start nodes with another --cluster.",
          catalog.views().get(0).database(), catalog.views().get(0).name());
    } else if (!tables.isEmpty()) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "A restore needs a cluster without tables, and this one has %d, such as %s. Nothing was"
              + " changed. Drop them, or start nodes with another --cluster.",
          tables.size(), tables.get(0));
    }
  }

  private static Table find(Catalog catalog, long tableId) {
    return catalog
        .findTable(tableId)
        .filter(table -> table.database().equals(RESTORE_DATABASE))
        .orElseThrow(Restores::superseded);
  }

  private static HaliteException superseded() {
    return ErrorCode.NOT_FOUND.error(
        "The tables of this restore were dropped, by a statement or by another restore. Run one"
            + " restore at a time.");
  }

  private static BackupMetadata.Definition decode(byte[] definition) {
    return BackupMetadata.decode(definition, BackupMetadata.DEFINITION);
  }

  private void createDatabase(String name, Deadline deadline) {
    change(
        catalog ->
            catalog.findDatabase(name).isPresent()
                ? Optional.empty()
                : Optional.of(new CatalogChange.CreateDatabase(name)),
        deadline);
  }

  private Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline) {
    return backend.definitions().change(decision, deadline);
  }
}
