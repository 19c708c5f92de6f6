package dev.halite.sql.optimizer;

import dev.halite.plan.expressions.Expression;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A tree of joins and filters, taken apart into what may be put together in any order. */
final class JoinGraph {
  private final Decorrelator decorrelator;
  private final List<Member> members = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();

  /**
   * Rows that can be joined to the others once those that they and their conditions read are there.
   *
   * @param kind never FULL, since a full join stays whole inside {@code rows}
   * @param on empty for an inner join, whose conditions belong to the whole graph
   */
  record Member(Join.Kind kind, PlanNode rows, List<Expression> on) {}

  JoinGraph(PlanNode tree, List<Expression> above, Decorrelator decorrelator) {
    this.decorrelator = decorrelator;
    conditions.addAll(above);
    add(tree);
  }

  List<Member> members() {
    return members;
  }

  /**
   * What all rows must meet. Inner conditions come first, since they may guard outer ones against
   * errors.
   */
  List<Expression> conditions() {
    return conditions;
  }

  private void add(PlanNode node) {
    if (node instanceof Filter filter) {
      Decorrelator.Rewritten joined =
          decorrelator.conditions(filter.input(), Disjunctions.factored(filter.condition()));
      conditions.addAll(0, joined.expressions());
      add(joined.rows());
    } else if (node instanceof Join join) {
      add(join);
    } else {
      members.add(new Member(Join.Kind.INNER, node, List.of()));
    }
  }

  /**
   * An outer join need not keep the rows that a condition above it would remove for their NULLs.
   * One with groups stays as it is, so that only the groups of the left rows are computed.
   */
  private void add(Join join) {
    if (join.kind() == Join.Kind.FULL) {
      if (removesUnmatched(join.left())) {
        add(new Join(Join.Kind.LEFT, join.left(), join.right(), join.condition()));
      } else if (removesUnmatched(join.right())) {
        add(new Join(Join.Kind.LEFT, join.right(), join.left(), join.condition()));
      } else {
        members.add(new Member(Join.Kind.INNER, join, List.of()));
      }
    } else if (join.kind() == Join.Kind.INNER
        || (join.kind() == Join.Kind.LEFT
            && !(join.right() instanceof Grouping)
            && removesUnmatched(join.right()))) {
      conditions.addAll(0, Disjunctions.factored(join.condition()));
      add(join.left());
      add(join.right());
    } else {
      add(join.left());
      members.add(new Member(join.kind(), join.right(), Disjunctions.factored(join.condition())));
    }
  }

  private boolean removesUnmatched(PlanNode side) {
    BitSet nulls = Variables.definedIn(side);
    return conditions.stream().anyMatch(condition -> NullRejection.rejects(condition, nulls));
  }
}
