package dev.halite.sql.planning;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.KeyLayout;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import dev.halite.plan.text.TextColumn;
import dev.halite.sql.select.Select;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How well a path suits a query: first by its benefit, then by its estimated cost. */
record PathRank(AccessPath path, Benefit benefit, double cost) {
  static final Comparator<PathRank> BEST_FIRST =
      Comparator.comparing(PathRank::benefit).thenComparingDouble(PathRank::cost);

  private static final double COVERING_INDEX = 0.9;
  private static final double ROW_BESIDE_ENTRY = 2;
  private static final double FETCHED_ROW = 3;
  private static final double PRESORTED = 0.5;

  /** The ways in which a path can help a query, best first. */
  enum Benefit {
    /** The path has postings for a MATCH that narrows the query. */
    TEXT_SEARCH,
    NARROWING,
    /** The path reads in the wanted order, or is a search index that can pick the first rows. */
    ORDER,
    /** The path skips few rows, but holds every field that the query reads. */
    COLUMNS,
    WHOLE_TABLE,
    NOTHING
  }

  static PathRank of(AccessPath path) {
    KeyLayout key = path.key();
    double share =
        key == null
            ? Selectivity.of(indexedPart(path))
            : Selectivity.of(
                key, path.requirements().seekCondition(), path.requirements().budget());
    double spread = (double) path.pruning().partitions().size() / path.pruning().total();
    double cost = share * costPerRow(path) * (1 + spread / 10) * (givesOrder(path) ? PRESORTED : 1);
    return new PathRank(path, benefitOf(path, share), cost);
  }

  /** Whether an index has postings for a search. */
  static boolean serves(@Nullable Index index, Match match) {
    return index != null
        && match.columns().stream()
            .allMatch(column -> TextColumn.allOf(index).stream().anyMatch(column::hasTermsOf));
  }

  private static Benefit benefitOf(AccessPath path, double share) {
    Index index = path.index();
    if (share < Selectivity.WEAK) {
      return Expressions.searches(path.requirements().select().where()).stream()
              .anyMatch(match -> serves(index, match))
          ? Benefit.TEXT_SEARCH
          : Benefit.NARROWING;
    } else if (givesOrder(path) || picksFirstRows(path)) {
      return Benefit.ORDER;
    } else if (index == null) {
      return Benefit.WHOLE_TABLE;
    }
    return (share < 1 || aggregatesColumns(path)) && path.holds(path.requirements().fields())
        ? Benefit.COLUMNS
        : Benefit.NOTHING;
  }

  /** The filter on a search index's own columns. Key filters work equally well on the table. */
  private static Condition indexedPart(AccessPath path) {
    List<Field> indexed = requireNonNull(path.index()).layout().fields();
    return Conditions.relax(
        PathRequirements.withoutRanges(path.filter(), path.requirements().outOfOrder()),
        leaf -> !Collections.disjoint(indexed, Expressions.fields(Conditions.subjectOf(leaf))));
  }

  /** Whether a grouping reads columns of a search index, which has them without decoding rows. */
  private static boolean aggregatesColumns(AccessPath path) {
    return path.requirements().select().grouping() != null
        && path.key() == null
        && !path.missesOldRows()
        && !Collections.disjoint(
            requireNonNull(path.index()).layout().fields(), path.requirements().fields());
  }

  private static boolean givesOrder(AccessPath path) {
    Select select = path.requirements().select();
    return select.grouping() == null
        && !select.order().isEmpty()
        && path.order().followsScan()
        && !path.sortsFetchedRows();
  }

  private static boolean picksFirstRows(AccessPath path) {
    Select select = path.requirements().select();
    Index index = path.index();
    return index != null
        && path.key() == null
        && select.grouping() == null
        && select.limit() != null
        && !select.order().isEmpty()
        && select.order().get(0).expression() instanceof Reference first
        && index.layout().fields().contains(first.field())
        && !path.requirements().outOfOrder().contains(first.field())
        && !path.sortsFetchedRows()
        && path.filter().equals(path.requirements().condition());
  }

  private static double costPerRow(AccessPath path) {
    if (path.index() == null) {
      return 1;
    } else if (path.fetches()) {
      return FETCHED_ROW;
    }
    return path.holds(path.requirements().fields()) ? COVERING_INDEX : ROW_BESIDE_ENTRY;
  }
}
