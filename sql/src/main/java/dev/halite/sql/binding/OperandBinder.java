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
import dev.halite.sql.grammar.SqlBaseVisitor;
import dev.halite.sql.grammar.SqlParser.CallContext;
import dev.halite.sql.grammar.SqlParser.CastContext;
import dev.halite.sql.grammar.SqlParser.ColumnContext;
import dev.halite.sql.grammar.SqlParser.ConstantContext;
import dev.halite.sql.grammar.SqlParser.ExtractContext;
import dev.halite.sql.grammar.SqlParser.IntervalContext;
import dev.halite.sql.grammar.SqlParser.ParenthesizedContext;
import dev.halite.sql.grammar.SqlParser.PrimaryContext;
import dev.halite.sql.grammar.SqlParser.SearchedCaseContext;
import dev.halite.sql.grammar.SqlParser.TextMatchContext;
import dev.halite.sql.grammar.SqlParser.TypedConstantContext;
import dev.halite.sql.grammar.SqlParser.WhenClauseContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.Positions;
import dev.halite.sql.parsing.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Binds what operators apply to: columns, calls, CASE, CAST and MATCH. */
final class OperandBinder extends SqlBaseVisitor<Expression> {
  private final Scope scope;
  private final StatementContext constants;
  private final ExpressionBinder expressions;

  OperandBinder(Scope scope, StatementContext constants) {
    this.scope = scope;
    this.constants = constants;
    this.expressions = new ExpressionBinder(scope, constants);
  }

  Expression bind(PrimaryContext node) {
    return Positions.within(node, () -> node.accept(this));
  }

  @Override
  public Expression visitConstant(ConstantContext node) {
    return expressions.visitLiteral(node.literal());
  }

  @Override
  public Expression visitTypedConstant(TypedConstantContext node) {
    Literal text = constants.literal(node.STRING().getSymbol(), false);
    return Conversions.literal(
        text, unsized(TypeNames.parse(node.typeName.getText(), INVALID_QUERY)));
  }

  @Override
  public Expression visitInterval(IntervalContext node) {
    throw Intervals.misplaced();
  }

  @Override
  public Expression visitParenthesized(ParenthesizedContext node) {
    return expressions.visitExpression(node.expression());
  }

  @Override
  public Expression visitSearchedCase(SearchedCaseContext node) {
    Expression operand = node.operand == null ? null : expressions.bind(node.operand);
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (WhenClauseContext when : node.whenClause()) {
      conditions.add(
          operand == null
              ? expressions.condition(when.condition)
              : constants
                  .calls()
                  .compare(
                      Operator.EQUAL, constants.repeat(operand), expressions.bind(when.condition)));
      results.add(expressions.bind(when.result));
    }
    results.add(node.otherwise == null ? StatementContext.NULL : expressions.bind(node.otherwise));
    return constants.calls().choice(conditions, results);
  }

  @Override
  public Expression visitCast(CastContext node) {
    Type type = TypeNames.of(node.type(), INVALID_QUERY);
    return constants
        .calls()
        .cast(
            node.CAST() == null ? Operator.TRY_CAST : Operator.CAST,
            expressions.bind(node.expression()),
            node.type().INTEGER().isEmpty() ? unsized(type) : type);
  }

  /** In an expression, a DECIMAL without a size keeps every digit. */
  private static Type unsized(Type type) {
    return Type.of(type.kind());
  }

  @Override
  public Expression visitExtract(ExtractContext node) {
    return new Functions(constants.calls())
        .extract(TimePart.named(Names.of(node.name())), expressions.bind(node.expression()));
  }

  @Override
  public Expression visitTextMatch(TextMatchContext node) {
    Relation relation = scope.relationFor(node.columnReference().getText());
    Field field = relation.field(node.columnReference());
    Literal search =
        (Literal)
            new ExpressionBinder(Scope.ofConstants("AGAINST"), constants).bind(node.expression());
    String words = search.value() == null ? "" : ValueText.of(search.value());
    TextSearch.checkLength(words);
    return new Score(relation.match(field, words));
  }

  @Override
  public Expression visitColumn(ColumnContext node) {
    if (node.getStart().equals(node.getStop())) {
      String name = Names.unquoted(node.getStart());
      Expression aliased = scope.aliases().apply(name);
      Literal clock = name.equalsIgnoreCase("now") ? null : constants.clock(node.getText());
      if (aliased != null) {
        return constants.repeat(aliased);
      } else if (clock != null
          && (scope.relation() == null || scope.relation().find(name).isEmpty())) {
        return clock;
      }
    }
    ProposedRow proposed = scope.proposed();
    if (proposed != null && proposed.isNamedBy(node.columnReference())) {
      return proposed.read(node.columnReference().field());
    }
    Relation relation = scope.relationFor(node.getText());
    return relation.reference(relation.field(node.columnReference()));
  }

  @Override
  public Expression visitCall(CallContext node) {
    String name = node.function.getText().toUpperCase(Locale.ROOT);
    Aggregate.Kind kind = Enums.getIfPresent(Aggregate.Kind.class, name).orNull();
    if (kind != null) {
      return aggregate(kind, node);
    } else if (node.STAR() != null || node.ALL() != null || node.DISTINCT() != null) {
      throw INVALID_QUERY.error("%s is not an aggregate, so it takes no *, ALL or DISTINCT.", name);
    }
    List<Expression> arguments = expressions.bindAll(node.expression());
    Literal clock = constants.clock(name);
    if (clock != null) {
      Signatures.checkCount(name, arguments, 0, 0);
      return clock;
    }
    return name.equals("WRITETIME")
        ? writeTime(arguments)
        : new Functions(constants.calls()).apply(name, arguments);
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

  private Expression aggregate(Aggregate.Kind kind, CallContext node) {
    Aggregates aggregates = scope.aggregates();
    if (aggregates == null) {
      throw INVALID_QUERY.error(
          "%s cannot use the aggregate %s. Aggregates belong in the select list, HAVING or ORDER BY"
              + " of a query on a table.",
          scope.clause(), kind);
    } else if (node.STAR() != null && kind == Aggregate.Kind.COUNT) {
      return aggregates.countRows();
    }
    Signatures.checkCount(kind.name(), node.expression(), 1, 1);
    Scope rows = Scope.ofRows(scope.relation(), "The argument of " + kind);
    Expression argument = new ExpressionBinder(rows, constants).bind(node.expression(0));
    return aggregates.apply(kind, argument, node.DISTINCT() != null);
  }
}
