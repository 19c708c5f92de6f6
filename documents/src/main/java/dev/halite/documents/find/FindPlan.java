package dev.halite.documents.find;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.values.Binary;
import dev.halite.documents.model.Collation;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Ids;
import dev.halite.documents.selectors.Selector;
import dev.halite.documents.selectors.SelectorPath;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The index and range that a query reads, chosen by CouchDB's rules so that unsorted results come
 * in the same order.
 *
 * @param index null to read the documents by id
 * @param range of ids, or of positions in the index
 */
record FindPlan(@Nullable NamedIndex index, Range range, List<String> warnings) {
  private static final SelectorPath ID = SelectorPath.of("_id");
  private static final SelectorPath REVISION = SelectorPath.of("_rev");

  static FindPlan of(FindQuery query, List<NamedIndex> declared, boolean partitioned) {
    List<NamedIndex> usable =
        declared.stream()
            .filter(
                index ->
                    index.design().partitioned() == partitioned && isUsable(index.paths(), query))
            .toList();
    List<NamedIndex> named =
        usable.stream().filter(index -> index.isNamedBy(query.useIndex())).toList();
    List<String> warnings = new ArrayList<>();
    if (named.isEmpty() && !query.useIndex().isEmpty()) {
      warn(
          query,
          warnings,
          Ids.DESIGN
              + String.join(", ", query.useIndex())
              + " was not used because it does not contain a valid index for this query.");
    }
    Optional<NamedIndex> best =
        (named.isEmpty()
                ? usable.stream().filter(index -> !index.definition().isPartial())
                : named.stream())
            .min(
                Comparator.<NamedIndex>comparingInt(
                        index -> -boundedFields(index, query.selector()))
                    .thenComparingInt(index -> index.paths().size()));
    if (best.isPresent()) {
      return new FindPlan(best.get(), positionsOf(best.get(), query.selector()), warnings);
    } else if (!isUsable(List.of(ID), query)) {
      throw DocumentException.invalid(
          "no_usable_index",
          "No "
              + (partitioned ? "partitioned" : "global")
              + " index exists for this sort, try indexing by the sort fields.");
    }
    FieldBounds ids = FieldBounds.of(query.selector(), ID);
    if (ids.equals(FieldBounds.NONE)) {
      warn(query, warnings, "No matching index found, create an index to optimize query time.");
    }
    return new FindPlan(
        null, new Range(textOf(ids.low()), true, textOf(ids.high()), true), warnings);
  }

  private static void warn(FindQuery query, List<String> warnings, String warning) {
    if (!query.allowFallback()) {
      throw DocumentException.invalid("invalid_index", warning);
    }
    warnings.add(warning);
  }

  /**
   * Whether an index on these paths has every document that can match, in the query's order. An
   * index omits the documents that lack one of its fields.
   */
  private static boolean isUsable(List<SelectorPath> paths, FindQuery query) {
    List<SelectorPath> sort = query.sort().paths();
    if (!paths.stream()
        .allMatch(
            path ->
                path.isId()
                    || path.equals(REVISION)
                    || sort.contains(path)
                    || FieldBounds.requires(query.selector(), path))) {
      return false;
    }
    for (int first = 0; first + sort.size() <= paths.size(); first++) {
      if (paths.subList(first, first + sort.size()).equals(sort)) {
        return true;
      } else if (!FieldBounds.of(query.selector(), paths.get(first)).isPoint()) {
        break;
      }
    }
    return false;
  }

  private static int boundedFields(NamedIndex index, Selector selector) {
    return (int)
        index.paths().stream()
            .takeWhile(path -> !FieldBounds.of(selector, path).equals(FieldBounds.NONE))
            .count();
  }

  /** The index range to read: a prefix of fields with one value each, then a range on the next. */
  private static Range positionsOf(NamedIndex index, Selector selector) {
    List<JsonNode> low = new ArrayList<>();
    List<JsonNode> high = new ArrayList<>();
    for (SelectorPath path : index.paths()) {
      FieldBounds bounds = FieldBounds.of(selector, path);
      if (path.isId() && !bounds.isPoint()) {
        // The selector compares ids by their bytes, but the index sorts them by collation.
        break;
      }
      Stream.ofNullable(bounds.low()).forEach(low::add);
      Stream.ofNullable(bounds.high()).forEach(high::add);
      if (!bounds.isPoint()) {
        break;
      }
    }
    return new Range(
        new Binary(Collation.arrayStart(low).toArray()),
        true,
        new Binary(Collation.arrayStart(high).writeByte(Collation.HIGHEST).toArray()),
        true);
  }

  private static @Nullable String textOf(@Nullable JsonNode bound) {
    return bound == null ? null : bound.textValue();
  }
}
