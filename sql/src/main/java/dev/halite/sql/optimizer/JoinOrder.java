package dev.halite.sql.optimizer;

import com.google.common.primitives.Doubles;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.sql.relational.PlanNode;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Orders the members of a {@link JoinGraph}. It starts with the smallest, and each time adds the
 * one that leaves the fewest rows.
 */
final class JoinOrder {
  private static final int MOST_COMPARED_MEMBERS = 10;

  /** Estimates are rough, so another start must promise this many times fewer rows. */
  private static final double LEAST_GAIN = 3;

  private final Optimizer optimizer;
  private final Estimator estimator;
  private final BitSet inGraph = new BitSet();
  private final BitSet joined = new BitSet();
  private final List<Condition> unchecked = new ArrayList<>();
  private final List<Candidate> waiting = new ArrayList<>();

  /** A term, with the sources of the graph that it reads. */
  private record Condition(Expression term, BitSet reads) {}

  /** A member, with its own conditions applied, and the sources that must be joined before it. */
  private record Candidate(
      Join.Kind kind, PlanNode rows, List<Expression> on, BitSet sources, BitSet needs) {}

  JoinOrder(JoinGraph graph, Optimizer optimizer, Estimator estimator) {
    this.optimizer = optimizer;
    this.estimator = estimator;
    graph.members().forEach(member -> inGraph.or(Variables.definedIn(member.rows())));
    graph.conditions().forEach(term -> unchecked.add(new Condition(term, readsOf(term))));
    graph.members().forEach(member -> waiting.add(candidateOf(member)));
  }

  /** A copy of an order that has not begun. */
  private JoinOrder(JoinOrder original) {
    this.optimizer = original.optimizer;
    this.estimator = original.estimator;
    inGraph.or(original.inGraph);
    unchecked.addAll(original.unchecked);
    waiting.addAll(original.waiting);
  }

  PlanNode plan() {
    List<Candidate> starts =
        waiting.stream()
            .filter(each -> each.kind() == Join.Kind.INNER && each.needs().isEmpty())
            .toList();
    Candidate smallest = smallest(starts, Candidate::rows);
    if (waiting.size() < 3
        || waiting.size() > MOST_COMPARED_MEMBERS
        || estimator.isFewByKey(smallest.rows())) {
      return planFrom(smallest);
    }
    // The smallest member may have only links that multiply its rows, which another start avoids.
    PlanNode usual = new JoinOrder(this).planFrom(smallest);
    PlanNode cheapest =
        starts.stream()
            .map(first -> new JoinOrder(this).planFrom(first))
            .min(Comparator.comparingDouble(this::costOf))
            .orElseThrow();
    return costOf(cheapest) * LEAST_GAIN < costOf(usual) ? cheapest : usual;
  }

  /** The rows of the first member and of each join after it. */
  private double costOf(PlanNode plan) {
    return estimator.rows(plan)
        + (plan instanceof Join join
            ? costOf(join.left())
            : plan instanceof Filter filter && filter.input() instanceof Join
                ? costOf(filter.input())
                : 0);
  }

  private PlanNode planFrom(Candidate first) {
    PlanNode plan = first.rows();
    accept(first);
    while (!waiting.isEmpty()) {
      PlanNode left = plan;
      Candidate next = smallest(nextCandidates(), each -> join(left, each));
      plan = join(left, next);
      List<Expression> ready = accept(next);
      plan = next.kind() == Join.Kind.INNER ? plan : Filter.of(plan, ready);
    }
    return plan;
  }

  private Candidate candidateOf(JoinGraph.Member member) {
    BitSet sources = Variables.definedIn(member.rows());
    Predicate<Expression> isOwn = term -> isWithin(readsOf(term), sources);
    boolean inner = member.kind() == Join.Kind.INNER;
    List<Expression> own = new ArrayList<>();
    List<Expression> on = new ArrayList<>();
    if (inner) {
      own.addAll(take(sources));
      unchecked.stream()
          .filter(each -> each.reads().intersects(sources))
          .forEach(each -> own.add(Disjunctions.implied(each.term(), isOwn)));
    }
    member.on().forEach(term -> (isOwn.test(term) ? own : on).add(term));
    own.removeIf(Expression.TRUE::equals);
    PlanNode rows =
        inner && member.rows() instanceof Join full
            ? Filter.of(
                full.over(
                    optimizer.push(full.left(), List.of()),
                    optimizer.push(full.right(), List.of())),
                own)
            : optimizer.push(member.rows(), own);
    BitSet needs = Variables.freeIn(member.rows());
    on.forEach(term -> needs.or(readsOf(term)));
    needs.and(inGraph);
    needs.andNot(sources);
    return new Candidate(member.kind(), rows, on, sources, needs);
  }

  /** Those that can be joined now. A cross join comes only when nothing else can. */
  private List<Candidate> nextCandidates() {
    List<Candidate> possible =
        waiting.stream().filter(each -> isWithin(each.needs(), joined)).toList();
    List<Candidate> connected =
        possible.stream()
            .filter(each -> !each.needs().isEmpty() || !conditionsOf(each).isEmpty())
            .toList();
    return connected.isEmpty() ? possible : connected;
  }

  /** Asks for the sizes of tables only if their keys do not decide. */
  private Candidate smallest(List<Candidate> candidates, Function<Candidate, PlanNode> planOf) {
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    List<PlanNode> plans = candidates.stream().map(planOf).toList();
    boolean keyed = plans.stream().anyMatch(estimator::isFewByKey);
    double[] rows =
        plans.stream().mapToDouble(keyed ? estimator::rowsByKey : estimator::rows).toArray();
    return candidates.get(Math.max(0, Doubles.indexOf(rows, Doubles.min(rows))));
  }

  private Join join(PlanNode left, Candidate right) {
    return new Join(right.kind(), left, right.rows(), Expressions.and(conditionsOf(right)));
  }

  private List<Expression> conditionsOf(Candidate right) {
    if (right.kind() != Join.Kind.INNER) {
      return right.on();
    }
    BitSet both = (BitSet) joined.clone();
    both.or(right.sources());
    return unchecked.stream()
        .filter(each -> isWithin(each.reads(), both))
        .map(Condition::term)
        .toList();
  }

  /** Marks a candidate as joined, and returns the conditions that could not be checked before. */
  private List<Expression> accept(Candidate candidate) {
    waiting.removeIf(each -> isSame(each, candidate));
    joined.or(candidate.sources());
    return take(joined);
  }

  @SuppressWarnings("ReferenceEquality") // Two SELECTs without FROM are equal.
  private static boolean isSame(Candidate first, Candidate second) {
    return first == second;
  }

  private List<Expression> take(BitSet available) {
    List<Expression> taken = new ArrayList<>();
    unchecked.removeIf(each -> isWithin(each.reads(), available) && taken.add(each.term()));
    return taken;
  }

  private BitSet readsOf(Expression term) {
    BitSet reads = Variables.sourcesOf(term);
    reads.and(inGraph);
    return reads;
  }

  private static boolean isWithin(BitSet part, BitSet whole) {
    for (int source = part.nextSetBit(0); source >= 0; source = part.nextSetBit(source + 1)) {
      if (!whole.get(source)) {
        return false;
      }
    }
    return true;
  }
}
