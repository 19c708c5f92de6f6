package dev.halite.sql.planning;

import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.GeoDistance;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import dev.halite.plan.predicates.DistanceBounds;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.select.Select;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans a query for the nearest rows as queries within ever wider circles, which an index can
 * narrow. The rows of each circle are the first of the whole answer, so one that fills the page
 * gives that page.
 */
public final class RadiusSearch {
  private static final double FIRST_METRES = 500;

  /**
   * Where points are spread evenly, a circle holds at most the square of this times the wanted
   * rows.
   */
  private static final int GROWTH = 4;

  private static final double HALF_AROUND_METRES = Math.PI * GeoDistance.EARTH_RADIUS_METRES;

  private final AccessPath whole;
  private final Select select;
  private final Expression distance;
  private final DistanceBounds bounds;
  private final boolean nullsFirst;
  private final StatementRequest.Scope scope;
  private final long now;

  private RadiusSearch(
      AccessPath whole,
      Expression distance,
      DistanceBounds bounds,
      boolean nullsFirst,
      StatementRequest.Scope scope,
      long now) {
    this.whole = whole;
    this.select = whole.requirements().select();
    this.distance = distance;
    this.bounds = bounds;
    this.nullsFirst = nullsFirst;
    this.scope = scope;
    this.now = now;
  }

  /**
   * The circles that are worth reading before the whole query, from the smallest, each planned when
   * it is taken. There are none unless the query has a LIMIT and orders by a rising distance.
   */
  public static Iterable<Plan> circlesOf(Plan whole, StatementRequest.Scope scope, long now) {
    Select select = whole.path().requirements().select();
    List<SortKey> order = select.order();
    if (select.limit() == null
        || select.grouping() != null
        || order.isEmpty()
        || order.get(0).descending()) {
      return List.of();
    }
    boolean nullsLast =
        order.size() > 1
            && !order.get(1).descending()
            && order.get(0).expression().equals(isNull(order.get(1).expression()));
    Expression distance = order.get(nullsLast ? 1 : 0).expression();
    DistanceBounds bounds = DistanceBounds.of(distance);
    if (bounds == null) {
      return List.of();
    }
    RadiusSearch search = new RadiusSearch(whole.path(), distance, bounds, !nullsLast, scope, now);
    return () ->
        Stream.iterate(
                FIRST_METRES,
                metres -> metres < HALF_AROUND_METRES && !search.coversWhere(metres),
                metres -> metres * GROWTH)
            .map(search::within)
            .filter(circle -> search.narrows(circle.path()) && search.canStandIn(circle.path()))
            .iterator();
  }

  private Plan within(double metres) {
    Expression near =
        new Call(
            Operator.LESS_OR_EQUAL,
            List.of(distance, new Literal(metres, Type.DOUBLE)),
            Type.BOOLEAN);
    return Planner.plan(
        select.and(nullsFirst ? Expressions.or(List.of(isNull(distance), near)) : near),
        scope,
        null,
        now,
        whole.requirements().budget());
  }

  /** Whether the query's own bounds are as tight as those of a circle. */
  private boolean coversWhere(double metres) {
    Condition box = bounds.box(metres);
    return coordinates().stream()
        .allMatch(
            field ->
                Conditions.domainOf(whole.requirements().condition(), field)
                    .intersect(Conditions.domainOf(box, field).complement())
                    .isNone());
  }

  /**
   * Whether a path finds its rows by a coordinate. Otherwise each circle would cost as much as the
   * whole query.
   */
  private boolean narrows(AccessPath circle) {
    KeyLayout key = circle.key();
    if (key == null) {
      return nullsFirst
          ? circle.holds(Set.copyOf(coordinates()))
          : coordinates().stream().anyMatch(field -> circle.holds(Set.of(field)));
    }
    Condition seek = circle.requirements().seekCondition();
    Condition without =
        Conditions.relax(
            seek,
            leaf ->
                Collections.disjoint(
                    coordinates(), Expressions.fields(Conditions.subjectOf(leaf))));
    Budget budget = whole.requirements().budget();
    return Selectivity.of(key, seek, budget) < Selectivity.of(key, without, budget);
  }

  /**
   * Whether a path has the rows that the whole query has, and the sort keys with which its later
   * pages go on.
   */
  private boolean canStandIn(AccessPath circle) {
    return (Objects.equals(circle.index(), whole.index())
            || !(circle.missesOldRows() || whole.missesOldRows()))
        && new AccessPath(
                PathRequirements.of(select, whole.requirements().budget()), circle.index(), now)
            .order()
            .keys()
            .equals(circle.order().keys());
  }

  private List<Field> coordinates() {
    return List.of(bounds.latitude().field(), bounds.longitude().field());
  }

  private static Expression isNull(Expression value) {
    return new Call(Operator.IS_NULL, List.of(value), Type.BOOLEAN);
  }
}
