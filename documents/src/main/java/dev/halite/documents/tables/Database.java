package dev.halite.documents.tables;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.DocumentOptions;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Ids;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table of a document database. A row is a document, and a deleted document is a tombstone that
 * remembers its revision.
 */
public record Database(Table table) {
  public static final Column PARTITION = new Column(1, "_partition", Type.VARCHAR);
  public static final Column ID = new Column(2, "_id", Type.VARCHAR);
  public static final Column REVISION = new Column(3, "_rev", Type.VARCHAR);
  public static final Column BODY = new Column(4, "doc", Type.JSON);
  public static final Field DELETED_REVISION = new Field.DeletedVersion(Type.VARCHAR);

  /** The index by id that a partitioned table needs, since its rows are stored in hash order. */
  static final String BY_ID = "_all_docs";

  /** Tombstones last a century, so that a re-created document continues its revision numbers. */
  private static final Duration TOMBSTONE_LIFE = Duration.ofDays(36_500);

  /** A table for the next version of a catalog. */
  public static Table define(Catalog catalog, String name, boolean partitioned, int partitions) {
    KeyLayout.Part id = new KeyLayout.Part(ID.field(), false);
    KeyLayout byId = new KeyLayout(null, List.of(id));
    KeyLayout key =
        partitioned
            ? new KeyLayout(
                new KeyLayout.Hash(Integer.SIZE, List.of(PARTITION.field())),
                List.of(new KeyLayout.Part(PARTITION.field(), false), id))
            : byId;
    List<Column> columns =
        partitioned ? List.of(PARTITION, ID, REVISION, BODY) : List.of(ID, REVISION, BODY);
    Index index =
        new Index(
            catalog.newId(),
            BY_ID,
            Index.State.ACTIVE,
            Index.State.ACTIVE,
            new IndexLayout.Sorted(byId, List.of(), partitions));
    return Table.of(catalog.newId(), Catalog.DEFAULT_DATABASE, name, columns, key, partitions)
        .withOptions(optionsOf(new DocumentOptions(partitioned, List.of())))
        .withIndexes(partitioned ? List.of(index) : List.of());
  }

  public static Optional<Database> find(Catalog catalog, String name) {
    return catalog
        .findTable(Catalog.DEFAULT_DATABASE, name)
        .filter(table -> table.options().documents() != null && table.name().equals(name))
        .map(Database::new);
  }

  /** The database of that name. Throws a 404 if there is none. */
  public static Database in(Catalog catalog, String name) {
    return find(catalog, name)
        .orElseThrow(() -> DocumentException.notFound("Database does not exist."));
  }

  public String name() {
    return table.name();
  }

  public boolean isPartitioned() {
    return options().partitioned();
  }

  /** The design documents in the order of their ids, deleted ones included. */
  public List<DocumentOptions.Design> designs() {
    return options().designs();
  }

  public Optional<DocumentOptions.Design> findDesign(String id) {
    return designs().stream().filter(design -> design.id().equals(id)).findAny();
  }

  /** The table with a design document added or replaced. The caller must update its indexes. */
  public Table withDesign(Document document) {
    List<DocumentOptions.Design> designs =
        Stream.concat(
                designs().stream().filter(design -> !design.id().equals(document.id())),
                Stream.of(
                    new DocumentOptions.Design(
                        document.id(), document.revision(), document.body())))
            .sorted(Comparator.comparing(DocumentOptions.Design::id, Values::compare))
            .toList();
    return table.withOptions(optionsOf(new DocumentOptions(isPartitioned(), designs)));
  }

  /** Finds an index by name. Unlike SQL's names, these are case-sensitive. */
  public Index index(String name) {
    return table.indexes().stream()
        .filter(index -> index.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  public List<Object> keyOf(String id) {
    return isPartitioned() ? List.of(Ids.partitionOf(id), id) : List.of(id);
  }

  /** Whether a later catalog has dropped any of this table's indexes. */
  public boolean isOutdatedBy(Catalog catalog) {
    return catalog
        .findTable(table.id())
        .filter(later -> later.version() > table.version())
        .filter(
            later ->
                table.indexes().stream().anyMatch(index -> later.findIndex(index.id()).isEmpty()))
        .isPresent();
  }

  private DocumentOptions options() {
    return requireNonNull(table.options().documents());
  }

  private static TableOptions optionsOf(DocumentOptions documents) {
    return new TableOptions(
        null,
        null,
        1,
        null,
        TOMBSTONE_LIFE.toMillis(),
        null,
        SourceOptions.Format.JSON,
        documents,
        false);
  }
}
