package dev.halite.stores.search.segments;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.SearchFunctions;
import dev.halite.plan.text.TextAnalyzer;
import dev.halite.plan.text.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the fields that a search index stores. Three belong to the entry; then each column has
 * four, the layout's columns first and the rest of the primary key after them; then each text has
 * those that found no place there. A field that no entry uses takes no space.
 */
public final class SearchSchema {
  /** The entry's key in the log. It has terms, each with its entry, but no ids. */
  public static final int KEY = 0;

  /** The time slot of an entry that is stored in the catch-all although it has a slot. */
  public static final int SLOT = 1;

  public static final int ROW_EXPIRY = 2;

  /** Stands for a field that the index lacks. */
  public static final int NO_FIELD = -1;

  /** Reads the keys of any index. */
  public static final SearchSchema KEYS_ONLY = new SearchSchema();

  private static final int ENTRY_FIELDS = 3;
  private static final int COLUMN_FIELDS = 4;

  private final List<ValueEncoding> encodings =
      new ArrayList<>(List.of(ValueEncoding.BINARY, ValueEncoding.LONG, ValueEncoding.LONG));
  private final List<Column> columns = new ArrayList<>();
  private final List<Text> texts = new ArrayList<>();
  private final @Nullable TimePartitioning time;

  /**
   * A column of the index, with the numbers of its fields.
   *
   * @param paths the field of a JSON column's {@link PathTerms}, or {@link #NO_FIELD}
   */
  public record Column(Field field, Type type, ValueEncoding encoding, int values, int paths) {
    /** Whether the stored values sort as the values do, so that they give ranges and ranks. */
    public boolean isInOrder() {
      return !encoding.equals(ValueEncoding.JSON_TEXT);
    }

    /** Its place among the columns, and so among an entry's values. */
    public int place() {
      return (values - ENTRY_FIELDS) / COLUMN_FIELDS;
    }

    public int expiries() {
      return values + 1;
    }
  }

  /**
   * A column or a path of type=text, with the numbers of its fields.
   *
   * @param reader gives the text from the column's value
   * @param lengths the count of words in each text
   * @param positions a list for each of the words, or {@link #NO_FIELD}
   */
  public record Text(
      Column column,
      TextColumn definition,
      TextAnalyzer analyzer,
      Function<@Nullable Object, @Nullable String> reader,
      int lengths,
      int positions) {
    /** The words of the texts. It has terms and postings, but no ids. */
    public int words() {
      return lengths + 1;
    }

    public boolean hasPositions() {
      return positions != NO_FIELD;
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
      Type type = table.typeOf(field);
      boolean isJson = type.equals(Type.JSON);
      ValueEncoding encoding =
          isJson && index.hasFirstFormat() ? ValueEncoding.JSON_TEXT : ValueEncoding.of(type);
      int values = add(encoding);
      add(ValueEncoding.LONG);
      int terms = addWords() + 1;
      columns.add(
          new Column(
              field, type, encoding, values, isJson && !index.hasFirstFormat() ? terms : NO_FIELD));
    }
    for (IndexLayout.SearchColumn declared : layout.columns()) {
      TextColumn text = TextColumn.of(index, declared);
      if (text != null) {
        Column column = column(text.field());
        int lengths = text.path().isEmpty() ? column.expiries() + 1 : addWords();
        int positions =
            index.hasFirstFormat() || declared.withoutPositions()
                ? NO_FIELD
                : add(ValueEncoding.BINARY);
        texts.add(
            new Text(
                column,
                text,
                text.textAnalyzer(),
                SearchFunctions.textOf(text),
                lengths,
                positions));
      }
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

  public List<Text> texts() {
    return texts;
  }

  /** The text whose postings hold the terms of a searched column, or null if there is none. */
  public @Nullable Text textOf(TextColumn searched) {
    return texts.stream()
        .filter(text -> text.definition().hasTermsOf(searched))
        .findFirst()
        .orElse(null);
  }

  public @Nullable TimePartitioning time() {
    return time;
  }

  public int fieldCount() {
    return encodings.size();
  }

  public ValueEncoding encodingOf(int field) {
    return encodings.get(field);
  }

  /** Adds the fields of lengths and of words, and returns the first. */
  private int addWords() {
    int lengths = add(ValueEncoding.LONG);
    add(ValueEncoding.BINARY);
    return lengths;
  }

  private int add(ValueEncoding encoding) {
    encodings.add(encoding);
    return encodings.size() - 1;
  }
}
