package dev.halite.documents.designs;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.DocumentOptions;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Edit;
import dev.halite.documents.model.Json;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.EntryLayouts;
import dev.halite.plan.backend.Definitions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes design documents. A single change to the catalog stores a design document and
 * its indexes.
 */
public final class Designs {
  /** The language of the design documents that {@code _index} makes. */
  public static final String QUERY_LANGUAGE = "query";

  /**
   * Limits a database's design documents, since each change logs the table's whole definition as
   * one record.
   */
  private static final int MOST_CHARACTERS = 2 << 20;

  private static final int SEARCH_PARTITIONS_PER_NODE = 2;

  private final Definitions definitions;
  private final Scripts scripts;
  private final int mostPartitionedIndexes;
  private final Map<DocumentOptions.Design, Design> parsed =
      CacheBuilder.newBuilder().weakKeys().<DocumentOptions.Design, Design>build().asMap();

  public Designs(Definitions definitions, Scripts scripts, Settings settings) {
    this.definitions = definitions;
    this.scripts = scripts;
    this.mostPartitionedIndexes = settings.get(Setting.DOCUMENT_PARTITION_INDEXES_MAX);
  }

  /** The design documents that are not deleted, in the order of their ids. */
  public List<Design> of(Database database) {
    return database.designs().stream()
        .filter(stored -> stored.body() != null)
        .map(stored -> parse(database, stored))
        .toList();
  }

  /** The design document with an id, or a 404. */
  public Design get(Database database, String id) {
    DocumentOptions.Design stored =
        database.findDesign(id).orElseThrow(() -> DocumentException.notFound("missing"));
    if (stored.body() == null) {
      throw DocumentException.notFound("deleted");
    }
    return parse(database, stored);
  }

  /** Returns at once; new indexes fill in the background, and their queries wait for them. */
  public Document write(Database database, Edit edit, Deadline deadline) {
    if (edit.body() != null) {
      DesignReader.read(edit.id(), Json.parse(edit.body()), database.isPartitioned())
          .scripts()
          .forEach(this::requireFunction);
    }
    return requireNonNull(change(database, latest -> Optional.of(edit), deadline));
  }

  /**
   * Applies the edit that {@code decision} returns. The function runs again if another change wins
   * the race.
   *
   * @return the document, unless there was no edit
   */
  public @Nullable Document change(
      Database database, Function<Database, Optional<Edit>> decision, Deadline deadline) {
    AtomicReference<@Nullable Document> written = new AtomicReference<>();
    definitions.change(
        catalog -> {
          Database latest = Database.in(catalog, database.name());
          Optional<Document> next =
              decision
                  .apply(latest)
                  .map(
                      edit ->
                          edit.applyTo(
                              latest.findDesign(edit.id()).map(Document::of).orElse(null)));
          written.set(next.orElse(null));
          return next.map(
              document ->
                  new CatalogChange.PutTable(
                      withIndexes(catalog, new Database(latest.withDesign(document)))));
        },
        deadline);
    return written.get();
  }

  private Table withIndexes(Catalog catalog, Database database) {
    int searchPartitions = SEARCH_PARTITIONS_PER_NODE * Math.max(1, definitions.liveNodes());
    List<Index> indexes =
        new DesignIndexes(catalog, database.table(), searchPartitions).indexesFor(of(database));
    checkLimits(database, indexes);
    return database.table().withIndexes(indexes);
  }

  private void checkLimits(Database database, List<Index> indexes) {
    long partitioned = countPartitioned(indexes);
    if (partitioned > mostPartitionedIndexes
        && partitioned > countPartitioned(database.table().indexes())) {
      throw DesignReader.invalid(
          "The database would have "
              + partitioned
              + " partitioned indexes, and documents.partition.indexes.max is "
              + mostPartitionedIndexes
              + ".");
    } else if (database.designs().stream()
            .mapToLong(design -> Objects.toString(design.body(), "").length())
            .sum()
        > MOST_CHARACTERS) {
      throw new DocumentException(
          413, "document_too_large", "The design documents of a database may take 2 MB together.");
    }
  }

  private static long countPartitioned(List<Index> indexes) {
    return indexes.stream()
        .filter(index -> index.code() != null && EntryLayouts.isPartitioned(index))
        .count();
  }

  private void requireFunction(String source) {
    scripts
        .compileErrorOf(source)
        .ifPresent(
            error -> {
              throw DocumentException.invalid(
                  "compilation_error",
                  "Compilation of a function failed: " + error + " (" + source + ")");
            });
  }

  private Design parse(Database database, DocumentOptions.Design stored) {
    return parsed.computeIfAbsent(
        stored,
        unused ->
            DesignReader.read(
                stored.id(), Json.parse(requireNonNull(stored.body())), database.isPartitioned()));
  }
}
