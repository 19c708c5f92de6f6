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
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.CountContext;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.parsing.Positions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What all expressions of a statement share: its parameters, its moment and its budget. */
final class StatementContext {
  static final Literal NULL = new Literal(null, Type.UNKNOWN);

  private static final int MOST_REPEATED_PARTS = 200_000;
  private static final long STEPS_FOR_A_PART = 256;

  private final ParsedStatement statement;
  private final List<@Nullable Object> parameters;
  private final Instant now;
  private final Budget budget;
  private final CallBuilder calls;
  private int repeatedParts;

  StatementContext(
      ParsedStatement statement, List<@Nullable Object> parameters, long now, Budget budget) {
    this.budget = budget;
    this.calls = new CallBuilder(budget);
    this.statement = statement;
    this.parameters = parameters;
    this.now = Instant.ofEpochMilli(now);
  }

  CallBuilder calls() {
    return calls;
  }

  /** Counts the work of binding one part, which may search a list of columns or of aliases. */
  void countPart() {
    budget.spend(STEPS_FOR_A_PART);
  }

  @Nullable Object valueOf(Token token) {
    return token.getType() == SqlLexer.PARAMETER
        ? parameters.get(statement.parameterIndex(token))
        : Literals.valueOf(token);
  }

  /** A number with an exponent is a DOUBLE; one with only a point is an exact DECIMAL. */
  Literal literal(Token token, boolean negative) {
    Object value = negative ? Literals.number(token, true) : valueOf(token);
    Type type = token.getType() == SqlLexer.SCIENTIFIC ? Type.DOUBLE : typeOf(value);
    return new Literal(Coercion.toType(value, type), type);
  }

  static boolean isNumber(Token token) {
    int type = token.getType();
    return type == SqlLexer.INTEGER || type == SqlLexer.DECIMAL || type == SqlLexer.SCIENTIFIC;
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
      case "CURRENT_DATE" -> new Literal(LocalDate.ofInstant(now, UTC), Type.DATE);
      case "CURRENT_TIME" -> new Literal(LocalTime.ofInstant(now, UTC), Type.TIME);
      default -> null;
    };
  }

  /** The count of a LIMIT or an OFFSET. */
  long count(CountContext count) {
    Object value =
        Positions.within(count, () -> Coercion.toType(valueOf(count.getStart()), Type.BIGINT));
    if (value instanceof Long rows && rows >= 0) {
      return rows;
    }
    throw Positions.at(
        count, INVALID_QUERY.error("LIMIT and OFFSET take a count from 0 up, not %s.", value));
  }

  /**
   * Counts one more use of an expression that was written once. BETWEEN, CASE and aliases repeat
   * theirs, so nesting them could double the work at each level.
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
