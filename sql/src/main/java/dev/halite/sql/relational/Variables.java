package dev.halite.sql.relational;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds and replaces the variables in expressions and plans. A set of sources is a set of bits. */
public final class Variables {
  private Variables() {}

  public static Variable slot(int source, int position, Type type) {
    return new Variable(source, new Slot(position, type));
  }

  /** The position of a variable that does not belong to a table. */
  public static int positionOf(Variable variable) {
    return ((Slot) variable.value()).position();
  }

  public static Set<Variable> in(Collection<? extends Expression> expressions) {
    Set<Variable> variables = new LinkedHashSet<>();
    for (Expression expression : expressions) {
      Expressions.walk(
          expression,
          part -> {
            if (part instanceof Variable variable) {
              variables.add(variable);
            }
          });
    }
    return variables;
  }

  public static BitSet sourcesOf(Expression expression) {
    BitSet sources = new BitSet();
    addSources(expression, sources);
    return sources;
  }

  public static boolean reads(Expression expression, BitSet sources) {
    return Expressions.contains(
        expression, part -> part instanceof Variable variable && sources.get(variable.source()));
  }

  public static boolean reads(Expression expression, int source) {
    return Expressions.contains(
        expression, part -> part instanceof Variable variable && variable.source() == source);
  }

  /** The sources of a node and of everything under it. */
  public static BitSet definedIn(PlanNode node) {
    BitSet sources = new BitSet();
    walk(
        node,
        each -> {
          if (each instanceof PlanNode.Source own) {
            sources.set(own.source());
          }
        });
    return sources;
  }

  /** The sources outside a plan whose variables it reads. */
  public static BitSet freeIn(PlanNode node) {
    BitSet sources = new BitSet();
    walk(node, each -> each.expressions().forEach(expression -> addSources(expression, sources)));
    sources.andNot(definedIn(node));
    return sources;
  }

  /** Visits a node and everything under it. */
  public static void walk(PlanNode node, Consumer<PlanNode> visitor) {
    visitor.accept(node);
    node.inputs().forEach(input -> walk(input, visitor));
  }

  /** Replaces each slot of a source by the value at its position. */
  public static Expression inline(
      Expression expression, int source, List<? extends Expression> values) {
    return Expressions.substitute(
        expression,
        part ->
            part instanceof Variable variable && variable.source() == source
                ? values.get(positionOf(variable))
                : null);
  }

  /** The expression as partitions read it, which know only one source. */
  public static Expression unwrapped(Expression expression) {
    return Expressions.substitute(
        expression, part -> part instanceof Variable variable ? variable.value() : null);
  }

  public static boolean hasSubquery(Expression expression) {
    return Expressions.contains(expression, Subquery.class::isInstance);
  }

  public static boolean hasScore(Expression expression) {
    return Expressions.contains(
        expression, part -> part instanceof Variable variable && variable.value() instanceof Score);
  }

  private static void addSources(Expression expression, BitSet sources) {
    Expressions.walk(
        expression,
        part -> {
          if (part instanceof Variable variable) {
            sources.set(variable.source());
          }
        });
  }
}
