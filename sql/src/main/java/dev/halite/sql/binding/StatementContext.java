package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.time.ZoneOffset.UTC;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Metering;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.session.SqlSession;
import dev.halite.sql.session.UnboundParameter;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.ExpressionNode.Placeholder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state that all expressions of a statement share: parameters, current time and budget. */
final class StatementContext {
  static final Literal NULL = new Literal(null, Type.UNKNOWN);

  private static final int MOST_REPEATED_PARTS = 200_000;
  private static final long STEPS_PER_PART = 256;
  private static final long SOURCE_BYTES = 1024;

  private final List<@Nullable Object> parameters;
  private final Instant now;
  private final Budget budget;
  private final CallBuilder calls;
  private final RowSources sources = new RowSources();
  private final PlanLimits limits = new PlanLimits();
  private final ViewBinder views = new ViewBinder(this);
  private final IdentityHashMap<QueryScope, Map<String, Expression>> subqueries =
      new IdentityHashMap<>();
  private final List<ExpressionNode> filters = new ArrayList<>();
  private final TableResolver tables;
  private int repeatedParts;

  StatementContext(
      List<@Nullable Object> parameters, long now, TableResolver tables, Budget budget) {
    this.tables = tables;
    this.budget = budget;
    this.calls = new CallBuilder(budget, () -> session().zone(), this::repeat);

    this.parameters = parameters;
    this.now = Instant.ofEpochMilli(now);
  }

  RowSources sources() {
    return sources;
  }

  PlanLimits limits() {
    return limits;
  }

  /** The subqueries that have been bound in a scope, by their text. */
  Map<String, Expression> subqueriesIn(QueryScope scope) {
    return subqueries.computeIfAbsent(scope, added -> new HashMap<>());
  }

  /** Each WHERE and ON that has been met so far, which a HIGHLIGHT takes its options from. */
  List<ExpressionNode> filters() {
    return filters;
  }

  SqlSession session() {
    return views.isBinding() ? SqlSession.NONE : tables.session();
  }

  ViewBinder views() {
    return views;
  }

  Budget budget() {
    return budget;
  }

  TableResolver tables() {
    return tables;
  }

  /** The number for another row source. */
  int newSource() {
    limits.addStep();
    budget.keep(SOURCE_BYTES);
    return sources.next();
  }

  CallBuilder calls() {
    return calls;
  }

  /** Charges the budget for binding one node, which may search a list of columns or aliases. */
  void countPart() {
    budget.spend(STEPS_PER_PART);
  }

  @Nullable Object valueOf(Atom atom) {
    Object given = givenFor(atom);
    return given instanceof Literal typed ? typed.value() : given;
  }

  /** Whether the node is a parameter without a value, which then gets this type if it has none. */
  boolean isUnbound(ExpressionNode node, Type expected) {
    if (node instanceof Placeholder mark && givenFor(mark) instanceof UnboundParameter parameter) {
      parameter.expect(expected);
      return true;
    }
    return false;
  }

  private @Nullable Object givenFor(Atom atom) {
    return atom instanceof Placeholder mark
        ? parameters.get(mark.index())
        : Literals.valueOf((Constant) atom);
  }

  /** A number with an exponent is a DOUBLE; a number with only a point is an exact DECIMAL. */
  Expression literal(Atom atom, boolean negative) {
    if (atom instanceof Constant number && number.isNumber()) {
      Number value = Literals.number(number, negative);
      return literalOf(
          value,
          number.kind() == Constant.Kind.SCIENTIFIC
              ? Type.DOUBLE
              : value instanceof Long whole ? session().typeOfInteger(whole) : typeOf(value));
    }
    Object value = givenFor(atom);
    Literal literal =
        value instanceof Literal typed
            ? typed
            : value instanceof UnboundParameter unbound
                ? calls.parameters().use(unbound)
                : literalOf(value, typeOf(value));
    return negative ? calls.apply(Operator.NEGATE, literal) : literal;
  }

  private static Literal literalOf(@Nullable Object value, Type type) {
    return new Literal(Coercion.toType(value, type), type);
  }

  static Literal text(String text) {
    return new Literal(text, Type.VARCHAR);
  }

  private static Type typeOf(@Nullable Object value) {
    if (value instanceof Number) {
      return value instanceof Long
          ? Type.BIGINT
          : value instanceof Double ? Type.DOUBLE : Type.ANY_DECIMAL;
    } else if (value instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (value instanceof Binary) {
      return Type.VARBINARY;
    } else if (value instanceof JsonText) {
      return Type.JSON;
    }
    return value == null ? Type.UNKNOWN : Type.VARCHAR;
  }

  /** The value of NOW, CURRENT_DATE and their like, or null for any other name. */
  @Nullable Literal clock(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "NOW", "CURRENT_TIMESTAMP" -> new Literal(now, Type.TIMESTAMP);
      case "LOCALTIMESTAMP" ->
          new Literal(
              LocalDateTime.ofInstant(now, session().zone()).toInstant(UTC), Type.WALL_CLOCK);
      case "CURRENT_DATE" -> new Literal(LocalDate.ofInstant(now, session().zone()), Type.DATE);
      case "CURRENT_TIME" -> new Literal(LocalTime.ofInstant(now, session().zone()), Type.TIME);
      default -> null;
    };
  }

  /** The count of a LIMIT or an OFFSET. */
  long count(Atom count) {
    if (isUnbound(count, Type.BIGINT)) {
      return 1;
    }
    Object value = count.within(() -> Coercion.toType(valueOf(count), Type.BIGINT));
    if (value instanceof Long rows && rows >= 0) {
      return rows;
    }
    throw count.locate(
        INVALID_QUERY.error("LIMIT and OFFSET take a count from 0 up, not %s.", value));
  }

  /**
   * Charges the budget for another use of an expression. BETWEEN, CASE and aliases duplicate their
   * operands, so nesting them could double the work at each level.
   */
  Expression repeat(Expression expression) {
    Expressions.walk(
        expression,
        part -> {
          repeatedParts++;
          // Each use of a constant is a copy of it in a mutation, or in a call to another node.
          budget.claim(part instanceof Literal literal ? Metering.bytesOf(literal.value()) : 0);
        });
    if (repeatedParts > MOST_REPEATED_PARTS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "BETWEEN, CASE and aliases repeat more than %,d parts of expressions. Nest them less.",
          MOST_REPEATED_PARTS);
    }
    return expression;
  }
}
