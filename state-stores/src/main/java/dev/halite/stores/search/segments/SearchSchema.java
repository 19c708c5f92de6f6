package dev.halite.stores.search.segments;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.values.Type;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.TextAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the fields that a search index stores. Three belong to the entry; then each column has
 * four, the layout's columns first and the rest of the primary key after them. A field that no
 * entry uses takes no space.
 */
public final class SearchSchema {
  /** The entry's key in the log. It has terms, each with its entry, but no ids. */
  public static final int KEY = 0;

  /** The time slot of an entry that is stored in the catch-all although it has a slot. */
  public static final int SLOT = 1;

  public static final int ROW_EXPIRY = 2;

  /** Reads the keys of any index. */
  public static final SearchSchema KEYS_ONLY = new SearchSchema();

  private static final int ENTRY_FIELDS = 3;
  private static final int COLUMN_FIELDS = 4;

  private final List<Column> columns = new ArrayList<>();
  private final @Nullable TimePartitioning time;

  /**
   * A column of the index, with the numbers of its fields.
   *
   * @param analyzer set for a text column
   */
  public record Column(
      Field field, Type type, ValueEncoding encoding, @Nullable TextAnalyzer analyzer, int values) {
    /** Whether the stored values sort as the values do, so that they give ranges and ranks. */
    public boolean isInOrder() {
      return !encoding.equals(ValueEncoding.JSON_TEXT);
    }

    public int expiries() {
      return values + 1;
    }

    /** The count of words in each text. */
    public int lengths() {
      return values + 2;
    }

    /** The words of the texts. It has terms and postings, but no ids. */
    public int words() {
      return values + 3;
    }
  }

  private SearchSchema() {
    time = null;
  }

  public SearchSchema(Table table, Index index) {
    IndexLayout.Search layout = (IndexLayout.Search) index.layout();
    time = layout.time();
    for (Field field :
        Stream.concat(layout.fields().stream(), table.key().fields().stream())
            .distinct()
            .toList()) {
      TextAnalyzer analyzer =
          layout.columns().stream()
              .filter(column -> column.field().equals(field))
              .flatMap(column -> Stream.ofNullable(column.analyzer()))
              .map(Analyzers::named)
              .findFirst()
              .orElse(null);
      Type type = table.typeOf(field);
      ValueEncoding encoding =
          type.equals(Type.JSON) && !index.jsonByValue()
              ? ValueEncoding.JSON_TEXT
              : ValueEncoding.of(type);
      columns.add(new Column(field, type, encoding, analyzer, fieldCount()));
    }
  }

  public List<Column> columns() {
    return columns;
  }

  public Column column(Field field) {
    for (Column column : columns) {
      if (column.field().equals(field)) {
        return column;
      }
    }
    throw ErrorCode.INTERNAL.error("A search index was asked for %s, which it lacks.", field);
  }

  public @Nullable TimePartitioning time() {
    return time;
  }

  public int fieldCount() {
    return ENTRY_FIELDS + columns.size() * COLUMN_FIELDS;
  }

  public ValueEncoding encodingOf(int field) {
    if (field == KEY || isWords(field)) {
      return ValueEncoding.BINARY;
    }
    return field >= ENTRY_FIELDS && field == columnOf(field).values()
        ? columnOf(field).encoding()
        : ValueEncoding.LONG;
  }

  private boolean isWords(int field) {
    return field >= ENTRY_FIELDS && field == columnOf(field).words();
  }

  private Column columnOf(int field) {
    return columns.get((field - ENTRY_FIELDS) / COLUMN_FIELDS);
  }
}
