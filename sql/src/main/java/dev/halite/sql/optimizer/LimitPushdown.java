package dev.halite.sql.optimizer;

import com.google.common.math.LongMath;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Compute;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.relational.TieBreaks;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Copies a small LIMIT to the inputs that decide which rows come first, so that a table can stop
 * early.
 */
final class LimitPushdown {
  private static final long MOST_ROWS = 10_000;

  private LimitPushdown() {}

  static Limit apply(Limit limit) {
    long count = LongMath.saturatedAdd(limit.limit(), limit.offset());
    return count > MOST_ROWS ? limit : limit.over(below(limit.input(), limit.order(), count));
  }

  private static PlanNode below(PlanNode node, List<SortKey> order, long count) {
    if (node instanceof Compute compute
        && order.stream().noneMatch(key -> Variables.reads(key.expression(), compute.source()))) {
      return compute.over(limited(compute.input(), order, count));
    } else if (node instanceof Join join
        && join.kind() == Join.Kind.LEFT
        && !reads(order, Variables.definedIn(join.right()))
        && breaksTiesLast(join)) {
      // Each left row gives at least one row, so the first rows come from the first left rows.
      return join.over(limited(join.left(), order, count), join.right());
    } else if (node instanceof SetOperation union
        && union.terms().stream().allMatch(SetOperation.Term::appends)) {
      return union.over(
          union.terms().stream()
              .map(term -> term.over(limited(term.input(), inTerm(order, union, term), count)))
              .toList());
    }
    return node;
  }

  /**
   * Whether the right side comes after the left in {@link TieBreaks}, so that the left side alone
   * picks the same rows.
   */
  private static boolean breaksTiesLast(Join join) {
    List<SortKey> left = TieBreaks.of(join.left());
    return TieBreaks.of(join).subList(0, left.size()).equals(left);
  }

  private static List<SortKey> inTerm(
      List<SortKey> order, SetOperation union, SetOperation.Term term) {
    List<Expression> values = new ArrayList<>(term.columns());
    values.add(new Literal(0L, Type.BIGINT));
    return SortKey.rewritten(
            order.isEmpty() ? order : TieBreaks.after(order, union),
            key -> Variables.inline(key, union.source(), values))
        .stream()
        .filter(key -> !(key.expression() instanceof Literal))
        .toList();
  }

  private static PlanNode limited(PlanNode node, List<SortKey> order, long count) {
    return new Limit(below(node, order, count), order, count, 0);
  }

  private static boolean reads(List<SortKey> order, BitSet sources) {
    return order.stream().anyMatch(key -> Variables.reads(key.expression(), sources));
  }
}
