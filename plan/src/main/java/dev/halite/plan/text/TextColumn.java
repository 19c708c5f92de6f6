package dev.halite.plan.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text that a search looks in, and how an index analyses it.
 *
 * @param path the keys that lead to the text in a JSON field; empty for a VARCHAR
 * @param folded as in {@link Analyzers#named(String, boolean)}
 * @param boost what its scores are multiplied by
 */
public record TextColumn(
    @JsonProperty("field") Field field,
    @JsonProperty("path") List<String> path,
    @JsonProperty("analyzer") String analyzer,
    @JsonProperty("folded") boolean folded,
    @JsonProperty("boost") double boost) {
  /** An index's column, or null if it is not of type=text. */
  public static @Nullable TextColumn of(Index index, IndexLayout.SearchColumn column) {
    String analyzer = column.analyzer();
    return analyzer == null
        ? null
        : new TextColumn(
            column.field(), column.path(), analyzer, !index.hasFirstFormat(), column.boost());
  }

  /** The text columns of an index, which has none unless it is a search index. */
  public static List<TextColumn> allOf(Index index) {
    return index.layout() instanceof IndexLayout.Search search
        ? search.columns().stream().flatMap(column -> Stream.ofNullable(of(index, column))).toList()
        : List.of();
  }

  public TextAnalyzer textAnalyzer() {
    return Analyzers.named(analyzer, folded);
  }

  /** Whether postings that were made for the other column serve this one. */
  public boolean hasTermsOf(TextColumn other) {
    return field.equals(other.field)
        && path.equals(other.path)
        && analyzer.equalsIgnoreCase(other.analyzer)
        && folded == other.folded;
  }
}
