package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import com.google.common.base.Enums;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
import dev.halite.plan.text.TextSearch;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Case;
import dev.halite.sql.tree.ExpressionNode.Cast;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.ExpressionNode.Extract;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import dev.halite.sql.tree.ExpressionNode.IntervalConstant;
import dev.halite.sql.tree.ExpressionNode.MatchAgainst;
import dev.halite.sql.tree.ExpressionNode.Parenthesized;
import dev.halite.sql.tree.ExpressionNode.Signed;
import dev.halite.sql.tree.ExpressionNode.TypedConstant;
import dev.halite.sql.tree.ExpressionNode.WhenClause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Binds what operators apply to: constants, columns, calls, CASE, CAST and MATCH. */
final class OperandBinder {
  private final Scope scope;
  private final StatementContext context;
  private final ExpressionBinder expressions;

  OperandBinder(Scope scope, StatementContext context, ExpressionBinder expressions) {
    this.scope = scope;
    this.context = context;
    this.expressions = expressions;
  }

  Expression bind(ExpressionNode node) {
    if (node instanceof Atom atom) {
      return context.literal(atom, false);
    } else if (node instanceof Signed signed) {
      return context.literal((Atom) signed.operand(), signed.negative());
    } else if (node instanceof ColumnReference column) {
      return column(column);
    } else if (node instanceof Parenthesized parenthesized) {
      return expressions.bind(parenthesized.inner());
    } else if (node instanceof FunctionCall call) {
      return call(call);
    } else if (node instanceof TypedConstant typed) {
      return Conversions.literal(
          (Literal) bind(typed.value()), unsized(TypeNames.parse(typed.type(), INVALID_QUERY)));
    } else if (node instanceof Case choice) {
      return choice(choice);
    } else if (node instanceof Cast cast) {
      Type type = TypeNames.of(cast.type(), INVALID_QUERY);
      return context
          .calls()
          .cast(
              cast.operator(),
              expressions.bind(cast.value()),
              cast.type().hasSize() ? type : unsized(type));
    } else if (node instanceof Extract extract) {
      return new Functions(context.calls())
          .extract(TimePart.named(extract.part().value()), expressions.bind(extract.time()));
    } else if (node instanceof MatchAgainst match) {
      return match(match);
    } else if (node instanceof IntervalConstant) {
      throw Intervals.misplaced();
    }
    throw new IllegalArgumentException(node.text());
  }

  private Expression choice(Case node) {
    Expression operand = node.operand() == null ? null : expressions.bind(node.operand());
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (WhenClause when : node.whens()) {
      conditions.add(
          operand == null
              ? expressions.condition(when.condition())
              : context
                  .calls()
                  .compare(
                      Operator.EQUAL, context.repeat(operand), expressions.bind(when.condition())));
      results.add(expressions.bind(when.result()));
    }
    results.add(
        node.otherwise() == null ? StatementContext.NULL : expressions.bind(node.otherwise()));
    return context.calls().choice(conditions, results);
  }

  /** In an expression, a DECIMAL without a size keeps every digit. */
  private static Type unsized(Type type) {
    return Type.of(type.kind());
  }

  private Expression match(MatchAgainst node) {
    if (scope.event() != null) {
      throw INVALID_QUERY.error(
          "MATCH needs a search index, and a mapping reads single events. Use LIKE or ILIKE.");
    }
    Relation relation = scope.relationFor(node.column().spelling());
    Field field = relation.field(node.column());
    Literal search =
        (Literal) new ExpressionBinder(Scope.ofConstants("AGAINST"), context).bind(node.search());
    String words = search.value() == null ? "" : ValueText.of(search.value());
    TextSearch.checkLength(words);
    return new Score(relation.match(field, words));
  }

  private Expression column(ColumnReference node) {
    if (node.isBare()) {
      String name = node.field().name().value();
      Expression aliased = scope.aliases().apply(name);
      Literal clock = name.equalsIgnoreCase("now") ? null : context.clock(node.text());
      if (aliased != null) {
        return context.repeat(aliased);
      } else if (clock != null
          && (scope.relation() == null || scope.relation().find(name).isEmpty())) {
        return clockUnlessMapped(clock, name);
      }
    }
    if (scope.event() != null) {
      return scope.event().read(node);
    }
    ProposedRow proposed = scope.proposed();
    if (proposed != null && proposed.isNamedBy(node)) {
      return proposed.read(node.field());
    }
    Relation relation = scope.relationFor(node.spelling());
    return relation.reference(relation.field(node));
  }

  private Expression call(FunctionCall node) {
    String name = node.name().toUpperCase(Locale.ROOT);
    Aggregate.Kind kind = Enums.getIfPresent(Aggregate.Kind.class, name).orNull();
    if (kind != null) {
      return aggregate(kind, node);
    } else if (node.modifier() != FunctionCall.Modifier.NONE) {
      throw INVALID_QUERY.error("%s is not an aggregate, so it takes no *, ALL or DISTINCT.", name);
    }
    List<Expression> arguments = expressions.bindAll(node.arguments());
    Literal clock = context.clock(name);
    if (clock != null) {
      Signatures.checkCount(name, arguments, 0, 0);
      return clockUnlessMapped(clock, name);
    }
    return name.equals("WRITETIME")
        ? writeTime(arguments)
        : new Functions(context.calls()).apply(name, arguments);
  }

  private Expression clockUnlessMapped(Literal clock, String name) {
    if (scope.event() != null) {
      throw MappingBinder.refusalOfClock(name);
    }
    return clock;
  }

  private Expression writeTime(List<Expression> arguments) {
    Signatures.checkCount("WRITETIME", arguments, 1, 1);
    if (arguments.get(0) instanceof Reference cell
        && (cell.field() instanceof Field.Declared || cell.field() instanceof Field.Qualified)
        && scope.relation() != null
        && scope.relation().table().key().positionOf(cell.field()) < 0) {
      return scope.relation().reference(new Field.WriteTime(cell.field()));
    }
    throw INVALID_QUERY.error(
        "WRITETIME takes one cell: a column outside the primary key, or a family:qualifier.");
  }

  private Expression aggregate(Aggregate.Kind kind, FunctionCall node) {
    Aggregates aggregates = scope.aggregates();
    if (aggregates == null) {
      throw INVALID_QUERY.error(
          "%s cannot use the aggregate %s. Aggregates belong in the select list, HAVING or ORDER BY"
              + " of a query on a table.",
          scope.clause(), kind);
    } else if (node.modifier() == FunctionCall.Modifier.STAR && kind == Aggregate.Kind.COUNT) {
      return aggregates.countRows();
    }
    Signatures.checkCount(kind.name(), node.arguments(), 1, 1);
    Scope rows = Scope.ofRows(scope.relation(), "The argument of " + kind);
    Expression argument = new ExpressionBinder(rows, context).bind(node.arguments().get(0));
    return aggregates.apply(kind, argument, node.modifier() == FunctionCall.Modifier.DISTINCT);
  }
}
