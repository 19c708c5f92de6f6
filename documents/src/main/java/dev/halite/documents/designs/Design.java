package dev.halite.documents.designs;

import dev.halite.config.indexes.IndexCode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indexes that a design document declares, by name. */
public record Design(
    String id, boolean partitioned, Map<String, View> views, Map<String, SearchIndex> searches) {
  /**
   * A view, or an index for {@code _find}.
   *
   * @param reduce the name of a built-in function, or JavaScript
   * @param fields set for an index for {@code _find}
   */
  public record View(IndexCode code, @Nullable String reduce, @Nullable FieldIndex fields) {
    /** The kind of an {@link IndexCode} whose source is a map function. */
    public static final String KIND = "map";
  }

  /** The name of the table's index. */
  public String viewIndex(String name) {
    return id + "/_view/" + name;
  }

  public String searchIndex(String name) {
    return id + "/_search/" + name;
  }

  /** The code of each declared index, by the index's name in the table. */
  public Map<String, IndexCode> indexes() {
    Map<String, IndexCode> indexes = new LinkedHashMap<>();
    views.forEach((name, view) -> indexes.put(viewIndex(name), view.code()));
    searches.forEach((name, search) -> indexes.put(searchIndex(name), search.code()));
    return indexes;
  }

  Stream<String> scripts() {
    return Stream.concat(
        views.values().stream()
            .flatMap(
                view ->
                    Stream.of(view.fields() == null ? view.code().source() : null, view.reduce()))
            .filter(source -> source != null && !source.startsWith("_")),
        searches.values().stream().map(SearchIndex::source));
  }
}
