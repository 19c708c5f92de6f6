package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextColumn;
import dev.halite.sql.relational.PlanNode.Scan;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the index whose analyzers, boosts and synonyms a search uses: the forced one, or else the
 * oldest that suits.
 */
record TextIndexes(Scan scan) {
  /** A column, or a path in it. */
  record Place(Field field, List<String> path) {}

  /** Throws INVALID_QUERY without a suitable index. */
  Expression.Match match(List<Place> places, SearchText search) {
    Expression.Match match = findMatch(places, Set.of(), search);
    if (match != null) {
      return match;
    }
    Table table = scan.table();
    List<String> names =
        places.stream()
            .map(place -> table.nameOf(place.field()) + ExpressionText.ofPath(place.path()))
            .toList();
    String remedy =
        candidates(places)
            .findFirst()
            .map(
                index ->
                    "Index "
                        + index.name()
                        + " is "
                        + index.state()
                        + ". "
                        + Relation.activation(table, index))
            .orElse(
                "Create one: CREATE INDEX name USING SEARCH ON %s (%s(type=text))."
                    .formatted(table.name(), String.join("(type=text), ", names)));
    throw INVALID_QUERY.error(
        "MATCH needs an ACTIVE search index with %s as type=text. %s",
        String.join(" and ", names), remedy);
  }

  /** Null without a suitable index. One that also has the texts {@code beside} comes first. */
  Expression.@Nullable Match findMatch(List<Place> places, Set<Place> beside, SearchText search) {
    Index index =
        candidates(places)
            .filter(each -> each.state() == Index.State.ACTIVE)
            .min(Comparator.comparing(each -> columnsOf(each, beside).size() < beside.size()))
            .orElse(null);
    if (index == null) {
      return null;
    }
    List<TextColumn> columns = columnsOf(index, places);
    return new Expression.Match(
        columns,
        search.withSynonyms(
            ((IndexLayout.Search) index.layout()).synonyms(),
            columns.stream().map(TextColumn::textAnalyzer).distinct().toList()));
  }

  private Stream<Index> candidates(List<Place> places) {
    return Stream.concat(
            Stream.ofNullable(scan.forced() == null ? null : scan.forced().index()),
            scan.table().indexes().stream())
        .filter(index -> columnsOf(index, places).size() == places.size());
  }

  /** In the index's order, so that the order in which a MATCH lists them makes no difference. */
  private static List<TextColumn> columnsOf(Index index, Collection<Place> places) {
    return TextColumn.allOf(index).stream()
        .filter(column -> places.contains(new Place(column.field(), column.path())))
        .toList();
  }
}
