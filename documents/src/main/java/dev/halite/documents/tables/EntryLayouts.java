package dev.halite.documents.tables;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import java.util.List;

/**
 * The fields of the entries of computed indexes. A partitioned index also has the partition key,
 * which comes first in a sorted index and last in a search index.
 */
public final class EntryLayouts {
  /** See {@link ViewPositions}. */
  static final Field.Computed POSITION = new Field.Computed("position", Type.VARBINARY);

  static final Field.Computed KEY = new Field.Computed("key", Type.JSON);
  static final Field.Computed VALUE = new Field.Computed("value", Type.JSON);

  /** A document's terms, each with the name of its field, separated by spaces. */
  public static final Field.Computed WORDS = new Field.Computed("words", Type.VARCHAR);

  public static final String WORDS_ANALYZER = "whitespace";

  /** The fields that a search function passed to {@code index}. */
  public static final Field.Computed FIELDS = new Field.Computed("fields", Type.JSON);

  private EntryLayouts() {}

  /** A local index, so a global query merges the entries of all partitions. */
  public static IndexLayout sorted(Table table, boolean partitioned) {
    List<Field> key =
        partitioned ? List.of(Database.PARTITION.field(), POSITION) : List.of(POSITION);
    return new IndexLayout.Sorted(
        new KeyLayout(null, key.stream().map(field -> new KeyLayout.Part(field, false)).toList()),
        List.of(KEY, VALUE),
        table.partitions());
  }

  public static IndexLayout search(boolean partitioned, int partitions) {
    return new IndexLayout.Search(
        List.of(
            new IndexLayout.SearchColumn(WORDS, WORDS_ANALYZER),
            new IndexLayout.SearchColumn(FIELDS, null)),
        partitioned
            ? List.of(new IndexLayout.PartitionKey(Database.PARTITION.field(), 0))
            : List.of(),
        partitions,
        null);
  }

  public static boolean isPartitioned(Index index) {
    return index.layout().fields().contains(Database.PARTITION.field());
  }
}
