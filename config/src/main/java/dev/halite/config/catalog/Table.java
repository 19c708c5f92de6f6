package dev.halite.config.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Iterables;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.keys.Placement;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with its indexes and sources.
 *
 * @param version the catalog version that last changed it; set by the catalog
 * @param changedAt the clock at that change, in epoch milliseconds; set by the catalog
 * @param lastFieldId the highest id ever given to a column or a family
 * @param retiredIndexes ids of indexes that are gone, but whose topics must stay until every task
 *     of the table has stopped writing to them; set by the catalog
 * @param tenancies by id, the places of the table and its indexes in shared pools; set by {@link
 *     Pools}
 * @param firstId the id that the table had before its first change of layout, or 0 if it has had
 *     none
 * @param change the latest change of its layout, if it has had one
 */
public record Table(
    @JsonProperty("id") long id,
    @JsonProperty("version") long version,
    @JsonProperty("changedAt") long changedAt,
    @JsonProperty("database") String database,
    @JsonProperty("name") String name,
    @JsonProperty("columns") List<Column> columns,
    @JsonProperty("families") List<Family> families,
    @JsonProperty("lastFieldId") int lastFieldId,
    @JsonProperty("key") KeyLayout key,
    @JsonProperty("partitions") int partitions,
    @JsonProperty("options") TableOptions options,
    @JsonProperty("indexes") List<Index> indexes,
    @JsonProperty("retiredIndexes") List<Long> retiredIndexes,
    @JsonProperty("sources") List<Source> sources,
    @JsonProperty("tenancies") Map<Long, Tenancy> tenancies,
    @JsonProperty("firstId") long firstId,
    @JsonProperty("change") @Nullable LayoutChange change) {

  /** Release 0.1 had no shared pools. */
  public Table {
    tenancies = requireNonNullElse(tenancies, Map.of());
  }

  /** A table without families, options, indexes or sources. */
  public static Table of(
      long id, String database, String name, List<Column> columns, KeyLayout key, int partitions) {
    int lastFieldId = columns.stream().mapToInt(Column::id).max().orElse(0);
    return new Table(
        id,
        0,
        0,
        database,
        name,
        columns,
        List.of(),
        lastFieldId,
        key,
        partitions,
        TableOptions.DEFAULT,
        List.of(),
        List.of(),
        List.of(),
        Map.of(),
        0,
        null);
  }

  /**
   * The id that the table was created with. A change of layout gives it a new id, but keeps this.
   */
  public long lineageId() {
    return firstId == 0 ? id : firstId;
  }

  /**
   * Whether this is the copy that a change of layout fills, or was filling when it was given up.
   */
  public boolean isShadow() {
    return change != null && change.targetId() == id && !change.phase().isSwapped();
  }

  /** Whether a change of layout has replaced this table by its shadow. */
  public boolean isRetired() {
    return change != null && change.originId() == id && change.phase().isSwapped();
  }

  /** Whether users cannot name this table. */
  public boolean isHidden() {
    return isShadow() || isRetired();
  }

  /** Whether the table that users see has a change of layout in a phase that passes the test. */
  public boolean isChanging(Predicate<LayoutChange.Phase> test) {
    return change != null && !isHidden() && test.test(change.phase());
  }

  public boolean isSealed() {
    return isChanging(LayoutChange.Phase.SEALED::equals);
  }

  public Table withChange(LayoutChange newChange) {
    Copy copy = new Copy();
    copy.change = newChange;
    return copy.toTable();
  }

  /** The empty shadow for a change of this table, as yet with this table's indexes. */
  public Table shadowFor(LayoutChange newChange, int newPartitions) {
    Copy copy = newChange.appliedTo(this).new Copy();
    copy.id = newChange.targetId();
    copy.firstId = lineageId();
    copy.partitions = newPartitions;
    copy.sources = List.of();
    copy.change = newChange;
    return copy.toTable();
  }

  /**
   * Whether the table declares no primary key, so that its key is a hidden {@link RowIds} column.
   */
  public boolean isKeyless() {
    return key.parts().size() == 1
        && key.parts().get(0).field() instanceof Field.Declared only
        && column(only.columnId()).hidden();
  }

  /** The columns that {@code *} selects. */
  public List<Column> visibleColumns() {
    return isKeyless() ? columns.stream().filter(column -> !column.hidden()).toList() : columns;
  }

  /** This draft of a table with its primary key. */
  public Table withKey(KeyLayout newKey) {
    Copy copy = new Copy();
    copy.key = newKey;
    return copy.toTable();
  }

  /** This draft of a table with a hidden column as its key. */
  public Table withRowIds() {
    Column ids = Column.ofRowIds(lastFieldId + 1);
    return withFields(Stream.concat(columns.stream(), Stream.of(ids)).toList(), families)
        .withKey(new KeyLayout(null, List.of(new KeyLayout.Part(ids.field(), false))));
  }

  public Optional<Column> findColumn(String name) {
    for (Column column : columns) {
      if (column.name().equalsIgnoreCase(name)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  /** The column that an event's field of this name fills: the one that has the name, or had it. */
  public Optional<Column> findColumnOfField(String name) {
    return findColumn(name)
        .or(
            () ->
                columns.stream()
                    .filter(
                        column -> column.formerNames().stream().anyMatch(name::equalsIgnoreCase))
                    .findFirst());
  }

  public Optional<Family> findFamily(String name) {
    return families.stream().filter(family -> family.name().equalsIgnoreCase(name)).findFirst();
  }

  public Optional<Index> findIndex(String name) {
    return indexes.stream().filter(index -> index.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Searches the {@link #storedIndexes}, so it finds twins too. */
  public Optional<Index> findIndex(long id) {
    return storedIndexes().stream().filter(index -> index.id() == id).findFirst();
  }

  /** The indexes that users see, and their {@linkplain Index#twin twins}. */
  public List<Index> storedIndexes() {
    List<Index> stored = new ArrayList<>(indexes);
    indexes.forEach(index -> Optional.ofNullable(index.twin()).ifPresent(stored::add));
    return stored;
  }

  /** This table without the old copies of its replaced indexes. */
  public Table withoutReplacedIndexes() {
    return withIndexes(
        indexes.stream().map(index -> index.withTwin(index.successor().orElse(null))).toList());
  }

  /**
   * The JSON fields that an index sorts by their text, as release 0.1 did. The index can look up
   * single values of these fields, but cannot scan a range or give their order.
   */
  public List<Field> fieldsOutOfOrder(Index index) {
    if (!index.hasFirstFormat() || index.code() != null) {
      return List.of();
    }
    List<Field> sorted =
        index.layout() instanceof IndexLayout.Sorted layout
            ? layout.key().fields()
            : index.layout().fields();
    return sorted.stream().filter(field -> typeOf(field).equals(Type.JSON)).toList();
  }

  public Optional<Source> findSource(String name) {
    return sources.stream().filter(source -> source.name().equalsIgnoreCase(name)).findFirst();
  }

  public Optional<Source> findSourceByLineage(long lineageId) {
    return sources.stream().filter(source -> source.lineage().id() == lineageId).findFirst();
  }

  /** The index of that name, or NOT_FOUND. */
  public Index index(String indexName) {
    return findIndex(indexName)
        .orElseThrow(
            () ->
                ErrorCode.NOT_FOUND.error(
                    "Table %s has no index %s.%s SHOW INDEX FROM %s lists them.",
                    name,
                    indexName,
                    Suggestions.didYouMean(indexName, indexes.stream().map(Index::name).toList()),
                    name));
  }

  /** Tries binary search, since ids usually rise, and then a scan for reordered columns. */
  public Column column(int id) {
    int low = 0;
    int high = columns.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      Column column = columns.get(middle);
      if (column.id() == id) {
        return column;
      } else if (column.id() < id) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    for (Column column : columns) {
      if (column.id() == id) {
        return column;
      }
    }
    throw new NoSuchElementException("Table " + name + " has no column with the id " + id);
  }

  public Family family(int id) {
    return families.stream().filter(family -> family.id() == id).findFirst().orElseThrow();
  }

  /** Whether the column or the family of a cell exists. */
  public boolean has(Field cell) {
    if (cell instanceof Field.Declared declared) {
      return columns.stream().anyMatch(column -> column.id() == declared.columnId());
    }
    int familyId =
        cell instanceof Field.Qualified qualified
            ? qualified.familyId()
            : ((Field.WholeFamily) cell).familyId();
    return families.stream().anyMatch(family -> family.id() == familyId);
  }

  public Type typeOf(Field field) {
    if (field instanceof Field.Declared declared) {
      return column(declared.columnId()).type();
    } else if (field instanceof Field.Qualified qualified) {
      return family(qualified.familyId()).type();
    } else if (field instanceof Field.Computed computed) {
      return computed.type();
    } else if (field instanceof Field.DeletedVersion version) {
      return version.type();
    } else if (field instanceof Field.OfCell cell) {
      return switch (cell.part()) {
        case FAMILY, QUALIFIER -> Type.VARCHAR;
        case TIMESTAMP -> Type.BIGINT;
        case VALUE -> Type.JSON;
      };
    }
    return field instanceof Field.WholeFamily ? Type.JSON : Type.BIGINT;
  }

  /** The field as users name it, without quotes. */
  public String nameOf(Field field) {
    if (field instanceof Field.Declared declared) {
      return column(declared.columnId()).name();
    } else if (field instanceof Field.Qualified qualified) {
      return family(qualified.familyId()).name() + ":" + qualified.qualifier();
    } else if (field instanceof Field.WholeFamily whole) {
      return family(whole.familyId()).name();
    } else if (field instanceof Field.Computed computed) {
      return computed.name();
    } else if (field instanceof Field.DeletedVersion) {
      return "the deleted version";
    } else if (field instanceof Field.WriteTime time) {
      return "WRITETIME(" + nameOf(time.cell()) + ")";
    }
    return switch (((Field.OfCell) field).part()) {
      case FAMILY -> "_family";
      case QUALIFIER -> "_qualifier";
      case TIMESTAMP -> "_ts";
      case VALUE -> "_value";
    };
  }

  /** The place of this table, or of one of its indexes; empty if that has a pool of its own. */
  public Optional<Tenancy> tenancyOf(long objectId) {
    return Optional.ofNullable(tenancies.get(objectId));
  }

  /** The id of the pool that holds this table, or one of its indexes. */
  public long poolOf(long objectId) {
    return tenancyOf(objectId).map(Tenancy::pool).orElse(objectId);
  }

  /** Whether the table shares its pool with others. */
  public boolean isPooled() {
    return tenancies.containsKey(id);
  }

  /**
   * The ids of all that has topics, stores or positions for this table: objects, and their pools.
   */
  Set<Long> idsInUse() {
    Set<Long> ids = new HashSet<>(retiredIndexes);
    ids.add(id);
    storedIndexes().stream().filter(Index::isMaintained).forEach(index -> ids.add(index.id()));
    sources.forEach(source -> ids.add(source.id()));
    tenancies.values().forEach(tenancy -> ids.add(tenancy.pool()));
    return ids;
  }

  public Placement placement() {
    return Placement.hashing(key.partitionFields(), partitions);
  }

  public Placement placementOf(Index index) {
    if (index.layout() instanceof IndexLayout.Search search) {
      if (search.partitionBy().isEmpty()) {
        return Placement.hashing(key.fields(), search.partitions());
      }
      return new Placement(
          search.partitionBy().stream()
              .map(
                  by ->
                      new Placement.Share(
                          by.field() == null ? key.fields() : List.of(by.field()),
                          by.saltFactor() == 0 ? search.partitions() : 1 << by.saltFactor()))
              .toList());
    }
    IndexLayout.Sorted sorted = (IndexLayout.Sorted) index.layout();
    return index.isRepartitioned()
        ? Placement.hashing(sorted.key().partitionFields(), sorted.partitions())
        : placement();
  }

  /** Maps a primary key to its partition. Keep the function when routing many keys. */
  public ToIntFunction<List<Object>> router() {
    Placement placement = placement();
    return values -> placement.partitionOf(field -> values.get(key.positionOf(field)));
  }

  /** Whether single cells can expire, and so turn NULL without a write. */
  public boolean hasCellTtl() {
    return (options.ttlMillis() != null && options.ttlColumn() == null)
        || Iterables.any(families, family -> family.ttlMillis() != null);
  }

  public Table withFields(List<Column> newColumns, List<Family> newFamilies) {
    Copy copy = new Copy();
    copy.columns =
        newColumns.stream().map(column -> withoutTakenNames(column, newColumns)).toList();
    copy.families = newFamilies;
    copy.lastFieldId =
        Stream.concat(newColumns.stream().map(Column::id), newFamilies.stream().map(Family::id))
            .reduce(lastFieldId, Math::max);
    return copy.toTable();
  }

  private static Column withoutTakenNames(Column column, List<Column> all) {
    Column result = column;
    for (int i = 0; i < all.size() && !result.formerNames().isEmpty(); i++) {
      result = result.withoutFormerName(all.get(i).name());
    }
    return result;
  }

  public Table withOptions(TableOptions newOptions) {
    Copy copy = new Copy();
    copy.options = newOptions;
    return copy.toTable();
  }

  public Table withIndexes(List<Index> newIndexes) {
    Copy copy = new Copy();
    copy.indexes = newIndexes;
    return copy.toTable();
  }

  public Table withSources(List<Source> newSources) {
    Copy copy = new Copy();
    copy.sources = newSources;
    return copy.toTable();
  }

  /** This table with a source in place of the one of that name. */
  public Table withSource(Source changed) {
    return withSources(
        sources.stream().map(each -> each.name().equals(changed.name()) ? changed : each).toList());
  }

  /** The same definition for another table, or under another name. */
  public Table withIdentity(long newId, String newDatabase, String newName) {
    Copy copy = new Copy();
    copy.id = newId;
    copy.firstId = newId == id ? firstId : 0;
    copy.change = newId == id ? change : null;
    copy.database = newDatabase;
    copy.name = newName;
    return copy.toTable();
  }

  Table withTenancies(Map<Long, Tenancy> newTenancies) {
    Copy copy = new Copy();
    copy.tenancies = newTenancies;
    return copy.toTable();
  }

  /** Also drops the tenancies of indexes that are neither stored nor retired. */
  Table stamped(long newVersion, long now, List<Long> retired) {
    Copy copy = new Copy();
    copy.version = newVersion;
    copy.changedAt = now;
    copy.retiredIndexes = retired;
    copy.tenancies =
        tenancies.entrySet().stream()
            .filter(
                each ->
                    each.getKey() == id
                        || retired.contains(each.getKey())
                        || findIndex(each.getKey()).filter(Index::hasTopic).isPresent())
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    return copy.toTable();
  }

  /** The parts that can change. The key is fixed once the table is in the catalog. */
  private final class Copy {
    long id = id();
    long version = version();
    long changedAt = changedAt();
    String database = database();
    String name = name();
    List<Column> columns = columns();
    List<Family> families = families();
    int lastFieldId = lastFieldId();
    KeyLayout key = key();
    TableOptions options = options();
    List<Index> indexes = indexes();
    List<Long> retiredIndexes = retiredIndexes();
    List<Source> sources = sources();
    Map<Long, Tenancy> tenancies = tenancies();
    long firstId = firstId();
    int partitions = partitions();
    @Nullable LayoutChange change = change();

    Table toTable() {
      return new Table(
          id,
          version,
          changedAt,
          database,
          name,
          columns,
          families,
          lastFieldId,
          key,
          partitions,
          options,
          indexes,
          retiredIndexes,
          sources,
          tenancies,
          firstId,
          change);
    }
  }
}
