package dev.halite.plan.expressions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Subquery;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Inspects and builds expressions. Sets keep the order of appearance. */
public final class Expressions {
  private Expressions() {}

  /** Visits an expression and everything in it, a call before its arguments. */
  public static void walk(Expression expression, Consumer<Expression> visitor) {
    visitor.accept(expression);
    if (expression instanceof Call call) {
      call.arguments().forEach(argument -> walk(argument, visitor));
    } else if (expression instanceof Subquery subquery) {
      subquery.arguments().forEach(argument -> walk(argument, visitor));
    }
  }

  /** The inputs that {@link Evaluator} asks for, among them the text of each MATCH. */
  public static Set<Input> inputs(Expression expression) {
    if (expression instanceof Reference reference) {
      return Set.of(reference);
    }
    Set<Input> inputs = new LinkedHashSet<>();
    walk(
        expression,
        part -> {
          if (part instanceof Input input) {
            inputs.add(input);
          } else if (part instanceof Match match) {
            match.columns().forEach(column -> inputs.add(SearchFunctions.fieldOf(column)));
          }
        });
    return inputs;
  }

  /** The fields that the value depends on, among them those of each MATCH and score. */
  public static Set<Field> fields(Expression expression) {
    if (expression instanceof Reference reference) {
      return Set.of(reference.field());
    }
    Set<Field> fields = new LinkedHashSet<>();
    for (Input input : inputs(expression)) {
      if (input instanceof Reference reference) {
        fields.add(reference.field());
      } else if (input instanceof Score score) {
        fields.addAll(score.match().fields());
      }
    }
    return fields;
  }

  /** The searches whose truth the value depends on. */
  public static List<Match> searches(Expression expression) {
    List<Match> searches = new ArrayList<>();
    walk(
        expression,
        part -> {
          if (part instanceof Match match) {
            searches.add(match);
          }
        });
    return searches;
  }

  public static List<Expression> references(List<Field> fields, Table table) {
    return fields.stream().<Expression>map(field -> Reference.to(field, table)).toList();
  }

  /** A flat AND without needless constants; TRUE if there are no terms. */
  public static Expression and(List<? extends Expression> terms) {
    return connect(Operator.AND, terms);
  }

  /** A flat OR without needless constants; FALSE if there are no terms. */
  public static Expression or(List<? extends Expression> terms) {
    return connect(Operator.OR, terms);
  }

  /** The terms of an AND: none for TRUE, and the condition itself if it is no AND. */
  public static List<Expression> conjuncts(Expression condition) {
    return terms(Operator.AND, List.of(condition));
  }

  /** The leading bits of the hash that keys and partitions use, as a signed number. */
  public static Expression keyHash(int bits, List<Expression> values) {
    List<Expression> arguments = new ArrayList<>(values);
    arguments.add(0, new Literal((long) bits, Type.BIGINT));
    return new Call(Operator.KEY_HASH, List.copyOf(arguments), Type.BIGINT);
  }

  public static Expression not(Expression condition) {
    if (condition instanceof Literal literal) {
      return new Literal(literal.value() instanceof Boolean truth ? !truth : null, Type.BOOLEAN);
    }
    return condition instanceof Call call && call.operator() == Operator.NOT
        ? call.arguments().get(0)
        : new Call(Operator.NOT, List.of(condition), Type.BOOLEAN);
  }

  private static Expression connect(Operator operator, List<? extends Expression> written) {
    List<Expression> terms = terms(operator, written);
    Literal decisive = new Literal(operator == Operator.OR, Type.BOOLEAN);
    if (terms.contains(decisive)) {
      return decisive;
    } else if (terms.isEmpty()) {
      return not(decisive);
    }
    return terms.size() == 1 ? terms.get(0) : new Call(operator, terms, Type.BOOLEAN);
  }

  private static List<Expression> terms(Operator operator, List<? extends Expression> written) {
    Literal neutral = new Literal(operator == Operator.AND, Type.BOOLEAN);
    List<Expression> terms = new ArrayList<>();
    for (Expression term : written) {
      if (term instanceof Call call && call.operator() == operator) {
        terms.addAll(terms(operator, call.arguments()));
      } else if (!term.equals(neutral)) {
        terms.add(term);
      }
    }
    return List.copyOf(terms);
  }

  /**
   * A copy in which each outermost part is replaced by the result of {@code replacement}. Where
   * that is null, the part is kept and its arguments are searched.
   */
  public static Expression substitute(
      Expression expression, Function<Expression, @Nullable Expression> replacement) {
    Expression replaced = replacement.apply(expression);
    if (replaced != null) {
      return replaced;
    } else if (expression instanceof Call call) {
      return new Call(call.operator(), substitute(call.arguments(), replacement), call.type());
    } else if (expression instanceof Subquery subquery) {
      return new Subquery(
          subquery.id(), substitute(subquery.arguments(), replacement), subquery.type());
    }
    return expression;
  }

  public static List<Expression> substitute(
      List<? extends Expression> expressions,
      Function<Expression, @Nullable Expression> replacement) {
    List<Expression> replaced = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      replaced.add(substitute(expression, replacement));
    }
    return List.copyOf(replaced);
  }

  /** Whether the expression, or anything in it, passes a test. */
  public static boolean contains(Expression expression, Predicate<Expression> test) {
    if (test.test(expression)) {
      return true;
    }
    List<Expression> arguments =
        expression instanceof Call call
            ? call.arguments()
            : expression instanceof Subquery subquery ? subquery.arguments() : List.of();
    for (Expression argument : arguments) {
      if (contains(argument, test)) {
        return true;
      }
    }
    return false;
  }

  /** The terms of an OR: the condition itself if it is no OR. */
  public static List<Expression> disjuncts(Expression condition) {
    return terms(Operator.OR, List.of(condition));
  }
}
