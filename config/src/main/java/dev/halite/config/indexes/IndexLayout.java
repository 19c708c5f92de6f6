package dev.halite.config.indexes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of an index, and its partitioning. */
public sealed interface IndexLayout {
  /** The number of hash partitions; the table's, for an index that is stored with its rows. */
  int partitions();

  /** The fields that an entry holds, without repeats. It always holds the primary key too. */
  List<Field> fields();

  /** Null without time partitioning, which only a search index can have. */
  default @Nullable TimePartitioning time() {
    return null;
  }

  /** Entries in the order of {@code key}, then of the primary key's stored form. */
  @JsonTypeName("Sorted")
  record Sorted(
      @JsonProperty("key") KeyLayout key,
      @JsonProperty("included") List<Field> included,
      @JsonProperty("partitions") int partitions)
      implements IndexLayout {
    @Override
    public List<Field> fields() {
      return Stream.concat(key.fields().stream(), included.stream()).distinct().toList();
    }
  }

  /**
   * Postings and packed values for each column.
   *
   * @param partitionBy empty to partition by the primary key
   * @param synonyms as they were written, or empty. Only searches use them, so no entry depends on
   *     them.
   */
  @JsonTypeName("Search")
  record Search(
      @JsonProperty("columns") List<SearchColumn> columns,
      @JsonProperty("partitionBy") List<PartitionKey> partitionBy,
      @JsonProperty("partitions") int partitions,
      @JsonProperty("time") @Nullable TimePartitioning time,
      @JsonProperty("synonyms") String synonyms)
      implements IndexLayout {
    /** Release 0.1 stored no synonyms. */
    public Search {
      synonyms = requireNonNullElse(synonyms, "");
    }

    public Search(
        List<SearchColumn> columns,
        List<PartitionKey> partitionBy,
        int partitions,
        @Nullable TimePartitioning time) {
      this(columns, partitionBy, partitions, time, "");
    }

    public Search withSynonyms(String newSynonyms) {
      return new Search(columns, partitionBy, partitions, time, newSynonyms);
    }

    /** The columns in declared order, then any partition or time field that is not among them. */
    @Override
    public List<Field> fields() {
      return Stream.of(
              columns.stream().map(SearchColumn::field),
              partitionBy.stream().flatMap(key -> Stream.ofNullable(key.field())),
              Stream.ofNullable(time).map(TimePartitioning::field))
          .flatMap(fields -> fields)
          .distinct()
          .toList();
    }
  }

  /**
   * A column of a search index.
   *
   * @param analyzer set for {@code type=text}; the whole value can still be read and compared
   * @param path the keys that lead to the text in a JSON field; otherwise empty
   * @param boost what the scores of a text are multiplied by
   */
  record SearchColumn(
      @JsonProperty("field") Field field,
      @JsonProperty("analyzer") @Nullable String analyzer,
      @JsonProperty("path") List<String> path,
      @JsonProperty("boost") double boost,
      @JsonProperty("withoutPositions") boolean withoutPositions) {
    /** Release 0.1 stored neither a path nor a boost. */
    public SearchColumn {
      path = requireNonNullElse(path, List.of());
      boost = boost == 0 ? 1 : boost;
    }

    public SearchColumn(Field field, @Nullable String analyzer) {
      this(field, analyzer, List.of(), 1, false);
    }
  }

  /**
   * A key of {@code PARTITION BY hash(...)}.
   *
   * @param field null for {@code _id}, the whole primary key
   * @param saltFactor the bits that it gives to the partition number; 0 for a lone, unsalted key
   */
  record PartitionKey(
      @JsonProperty("field") @Nullable Field field, @JsonProperty("saltFactor") int saltFactor) {}
}
