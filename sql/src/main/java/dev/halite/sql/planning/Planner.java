package dev.halite.sql.planning;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the path for one query. */
public final class Planner {
  private final PathRequirements requirements;
  private final Table table;
  private final boolean partitionScoped;
  private final long now;
  private final List<StatementResult.Warning> warnings = new ArrayList<>();
  private final Map<String, String> unusedIndexes = new LinkedHashMap<>();

  private Planner(Select select, StatementRequest.Scope scope, long now, Budget budget) {
    this.requirements = PathRequirements.of(select, budget);
    this.table = select.table();
    this.partitionScoped = scope == StatementRequest.Scope.PARTITION;
    this.now = now;
  }

  /**
   * Plans a query.
   *
   * @param pinned the path that an earlier page took
   */
  public static Plan plan(
      Select select,
      StatementRequest.Scope scope,
      Select.@Nullable Forced pinned,
      long now,
      Budget budget) {
    return new Planner(select, scope, now, budget).plan(pinned != null ? pinned : select.forced());
  }

  /**
   * Plans a query whose rows are all read, in any order. A search index that holds its columns then
   * beats a scan of the whole table.
   *
   * @param dense whether the WHERE lists so many of the table's keys that such an index beats them
   *     too
   */
  public static Plan planBulk(
      Select select, StatementRequest.Scope scope, boolean dense, long now, Budget budget) {
    Planner planner = new Planner(select, scope, now, budget);
    if (select.forced() != null || planner.partitionScoped) {
      return planner.plan(select.forced());
    }
    AccessPath columns = dense ? planner.coveringSearch() : null;
    AccessPath path = columns != null ? columns : planner.choose();
    if (!dense
        && path.index() == null
        && !path.looksUp()
        && PathRank.of(path).benefit() == PathRank.Benefit.WHOLE_TABLE) {
      path = requireNonNullElse(planner.coveringSearch(), path);
    }
    if (path.index() != null) {
      planner.unusedIndexes.remove(path.index().name());
    }
    return planner.finish(path);
  }

  private @Nullable AccessPath coveringSearch() {
    return table.indexes().stream()
        .filter(index -> index.layout() instanceof IndexLayout.Search && obstacleTo(index) == null)
        .map(index -> new AccessPath(requirements, index, now))
        .filter(path -> path.holds(requirements.fields()) && !path.missesOldRows())
        .findFirst()
        .orElse(null);
  }

  private Plan plan(Select.@Nullable Forced forced) {
    return finish(forced == null ? choose() : force(forced.index()));
  }

  private Plan finish(AccessPath path) {
    if (partitionScoped && !path.pruning().scoped()) {
      throw ErrorCode.NOT_PARTITION_SCOPED.error(
          "With scope=partition, the WHERE clause must give one value to each hashed column of %s:"
              + " %s. Add the missing equalities, or use scope=global.",
          Explanation.nameOf(path), Explanation.namesOf(path.pruning().hashed(), table));
    }
    if (path.missesOldRows()) {
      warnings.add(WindowWarnings.read(path));
    }
    return new Plan(path, warnings, unusedIndexes);
  }

  private AccessPath force(@Nullable Index index) {
    String obstacle = obstacleTo(index);
    if (obstacle != null) {
      throw ErrorCode.INVALID_QUERY.error(
          "FORCE INDEX (%s) on table %s is not possible: %s. Remove the hint.",
          index == null ? "PRIMARY" : index.name(), table.name(), obstacle);
    }
    return new AccessPath(requirements, index, now);
  }

  private AccessPath choose() {
    AccessPath own = new AccessPath(requirements, null, now);
    boolean tableServes = obstacleTo(null) == null;
    if (tableServes && (table.indexes().isEmpty() || own.looksUp())) {
      String why =
          own.pruning().partitions().isEmpty() ? "no row can match" : "the primary key is known";
      table.indexes().forEach(index -> unusedIndexes.put(index.name(), why));
      return own;
    }
    List<PathRank> ranks = new ArrayList<>();
    if (tableServes) {
      ranks.add(PathRank.of(own));
    }
    boolean keyed = tableServes && own.pruning().unfixed().isEmpty();
    for (Index index : table.indexes()) {
      String obstacle = obstacleTo(index);
      if (obstacle != null) {
        unusedIndexes.put(index.name(), obstacle);
        continue;
      }
      PathRank rank = PathRank.of(new AccessPath(requirements, index, now));
      if (keyed && !improvesOnKey(rank, index) && !(partitionScoped && !own.pruning().scoped())) {
        unusedIndexes.put(index.name(), "the WHERE clause fixes the table's hashed columns");
      } else {
        ranks.add(rank);
      }
    }
    return best(ranks);
  }

  private AccessPath best(List<PathRank> ranks) {
    if (ranks.isEmpty()) {
      throw noIndexForScores();
    }
    ranks.sort(
        Comparator.<PathRank, Boolean>comparing(rank -> !isInScope(rank.path()))
            .thenComparing(PathRank.BEST_FIRST));
    PathRank first = ranks.get(0);
    PathRank best =
        ranks.stream()
            .filter(rank -> !rank.path().missesOldRows())
            .findFirst()
            .filter(complete -> !needsText(first) || needsText(complete))
            .orElse(first);
    int place = ranks.indexOf(best);
    for (PathRank incomplete : ranks.subList(0, place)) {
      markUnused(incomplete, "its TTL leaves out rows that may match");
      warnings.add(WindowWarnings.skipped(incomplete.path()));
    }
    for (PathRank worse : ranks.subList(place + 1, ranks.size())) {
      markUnused(worse, whyWorse(worse));
    }
    return best.path();
  }

  private void markUnused(PathRank rank, String reason) {
    Index index = rank.path().index();
    if (index != null) {
      unusedIndexes.put(index.name(), reason);
    }
  }

  /** Whether the path is needed for a text search, and so may be read though its TTL omits rows. */
  private boolean needsText(PathRank rank) {
    return rank.benefit() == PathRank.Benefit.TEXT_SEARCH || !requirements.scores().isEmpty();
  }

  private boolean isInScope(AccessPath path) {
    return !partitionScoped || path.pruning().scoped();
  }

  /** Whether an index can beat the table when the WHERE fixes the table's hashed columns. */
  private boolean improvesOnKey(PathRank rank, Index index) {
    List<Field> hashed = table.key().partitionFields();
    List<Field> leading = index.layout().fields().stream().limit(hashed.size()).toList();
    return rank.benefit() == PathRank.Benefit.TEXT_SEARCH
        || (!index.isRepartitioned() && leading.containsAll(hashed));
  }

  /** Why the table or an index cannot answer the query at all, or null if it can. */
  private @Nullable String obstacleTo(@Nullable Index index) {
    if (index != null && index.code() != null) {
      return "it holds what a design document computes";
    } else if (index != null && index.state() != Index.State.ACTIVE) {
      return "it is " + index.state();
    } else if (index != null
        && (requirements.select().cells() || requirements.select().asOf() != null)) {
      return "an index holds no cell versions, which AS OF and CELLS read";
    }
    for (Score score : requirements.scores()) {
      if (!PathRank.serves(index, score.match())) {
        return "the score needs a search index with "
            + score.match().columns().stream()
                .map(
                    column ->
                        table.nameOf(column.field())
                            + ExpressionText.ofPath(column.path())
                            + "(type=text)")
                .collect(joining(", "));
      }
    }
    return null;
  }

  private String whyWorse(PathRank rank) {
    if (!isInScope(rank.path())) {
      return "the WHERE clause does not fix its hashed columns, as scope=partition requires";
    } else if (!rank.path().requirements().outOfOrder().isEmpty()) {
      return "it gives no order or range of JSON until its upgrade ends";
    }
    return rank.benefit() == PathRank.Benefit.NOTHING
        ? "the WHERE clause does not narrow it"
        : "another path should read less";
  }

  private HaliteException noIndexForScores() {
    return ErrorCode.INVALID_QUERY.error(
        "The scores of %s need one ACTIVE search index of table %s that has each of them as"
            + " type=text, and cannot be had with AS OF or CELLS. Create such an index, or use"
            + " MATCH only in the WHERE clause.",
        Explanation.namesOf(
            requirements.scores().stream()
                .flatMap(score -> score.match().fields().stream())
                .distinct()
                .toList(),
            table),
        table.name());
  }
}
