package dev.halite.plan.expressions;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Input;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Match;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiles an expression to a tree of readers, so that a scan dispatches on operators only once.
 */
public final class Evaluator {
  /** The memory of one reader, including its entry in the set of an IN's constants. */
  private static final long READER_BYTES = 64;

  /**
   * Numeric calls are too quick to meter one by one. An expression with more calls than this is
   * charged for all of them once for each row.
   */
  private static final int UNCHARGED_CALLS = 32;

  private static final long STEPS_FOR_A_CALL = 4;

  private final Inputs inputs;
  private final Budget budget;
  private final Map<Input, ValueReader> readers = new HashMap<>();
  private int calls;

  private Evaluator(Inputs inputs, Budget budget) {
    this.budget = budget;
    this.inputs = inputs;
  }

  /**
   * A reader of the expression's value for the current row of {@code inputs}. Reading throws
   * INVALID_VALUE where there is no such value, as on overflow or a failed cast. A result of text,
   * bytes or JSON stays claimed in the budget until the caller releases it.
   */
  public static ValueReader compile(Expression expression, Inputs inputs, Budget budget) {
    Evaluator evaluator = new Evaluator(inputs, budget);
    ValueReader reader = evaluator.readerOf(expression);
    long steps = STEPS_FOR_A_CALL * evaluator.calls;
    return evaluator.calls <= UNCHARGED_CALLS
        ? reader
        : () -> {
          budget.spend(steps);
          return reader.read();
        };
  }

  /** The value of an expression that has no inputs. */
  public static @Nullable Object constant(Expression expression, Budget budget) {
    Inputs none =
        input -> {
          throw new IllegalArgumentException("Not a constant: " + input);
        };
    return expression instanceof Literal literal
        ? literal.value()
        : compile(expression, none, budget).read();
  }

  private ValueReader readerOf(Expression expression) {
    budget.keep(READER_BYTES);
    if (expression instanceof Literal literal) {
      return literal::value;
    } else if (expression instanceof Input input) {
      return readers.computeIfAbsent(
          input, unused -> Metering.input(input, inputs.readerOf(input), budget));
    } else if (expression instanceof Match match) {
      return Metering.releasing(SearchFunctions.match(match, this::readerOf, budget), 0, budget);
    }
    Call call = (Call) expression;
    calls++;
    ValueReader[] arguments = new ValueReader[call.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = readerOf(call.arguments().get(i));
    }
    return Metering.call(call, readerOf(call, arguments), budget);
  }

  private ValueReader readerOf(Call call, ValueReader[] arguments) {
    return switch (call.operator()) {
      case AND, OR, NOT, CASE, COALESCE, NULLIF -> Logic.compile(call, arguments);
      case EQUAL,
          NOT_EQUAL,
          LESS,
          LESS_OR_EQUAL,
          GREATER,
          GREATER_OR_EQUAL,
          IN,
          IS_NULL,
          IS_DISTINCT,
          GREATEST,
          LEAST ->
          Comparisons.compile(call, arguments);
      case HIGHLIGHT -> SearchFunctions.highlight(call, budget).over(arguments);
      case KEY_HASH -> KeyHashes.compile(arguments);
      case LIKE, ILIKE -> LikePattern.function(call.operator(), budget).over(arguments);
      case CAST, TRY_CAST -> Casts.function(call, budget).over(arguments);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO ->
          (IntervalArithmetic.applies(call)
                  ? IntervalArithmetic.function(call)
                  : Arithmetic.function(call))
              .over(arguments);
      case NEGATE ->
          (IntervalArithmetic.applies(call)
                  ? IntervalArithmetic.function(call)
                  : NumberFunctions.function(call))
              .over(arguments);
      case ABS,
          SIGN,
          CEIL,
          FLOOR,
          ROUND,
          TRUNCATE,
          POWER,
          SQRT,
          EXP,
          LN,
          LOG10,
          LOG,
          CBRT,
          SIN,
          COS,
          TAN,
          ASIN,
          ACOS,
          ATAN,
          ATAN2,
          RADIANS,
          DEGREES,
          WIDTH_BUCKET ->
          NumberFunctions.function(call).over(arguments);
      case GEO_DISTANCE -> GeoDistance.function().over(arguments);
      case CONCAT, CONCAT_WS -> TextFunctions.joining(call.operator(), arguments, budget);
      case CONCATENATE,
          LENGTH,
          OCTET_LENGTH,
          LOWER,
          UPPER,
          TRIM,
          LTRIM,
          RTRIM,
          SUBSTRING,
          LEFT,
          RIGHT,
          REPLACE,
          STRPOS,
          STARTS_WITH,
          ENDS_WITH,
          SPLIT_PART,
          LPAD,
          RPAD,
          REVERSE ->
          TextFunctions.function(call.operator(), budget).over(arguments);
      case INITCAP, REPEAT, TRANSLATE, ASCII, CHR ->
          CharacterFunctions.function(call.operator(), budget).over(arguments);
      case REGEXP_LIKE,
          REGEXP_COUNT,
          REGEXP_INSTR,
          REGEXP_SUBSTR,
          REGEXP_EXTRACT,
          REGEXP_MATCH,
          REGEXP_REPLACE,
          REGEXP_SPLIT_TO_ARRAY ->
          RegexFunctions.function(call.operator(), budget).over(arguments);
      case STRING_TO_ARRAY, ARRAY_TO_STRING ->
          TextArrays.function(call.operator(), budget).over(arguments);
      case TO_CHAR, TO_TIMESTAMP, TO_DATE -> Templates.function(call, budget).over(arguments);
      case HEX, UNHEX, TO_UTF8, FROM_UTF8, MD5 ->
          BinaryFunctions.function(call.operator(), budget).over(arguments);
      case DATE_ADD,
          DATE_DIFF,
          DATE_TRUNC,
          DATE_PART,
          TO_EPOCH_MILLIS,
          TO_EPOCH_SECONDS,
          FROM_EPOCH_MILLIS,
          FROM_EPOCH_SECONDS,
          DATE_BIN,
          TIMEZONE,
          MAKE_DATE,
          MAKE_TIMESTAMP ->
          TimeFunctions.function(call, budget).over(arguments);
      case JSON_OBJECT, JSON_ARRAY -> JsonFunctions.building(call.operator(), arguments, budget);
      case JSON_EXTRACT, JSON_VALUE, JSON_TYPE, JSON_LENGTH, JSON_KEYS, JSON_CONTAINS, TO_JSON ->
          JsonFunctions.function(call.operator(), budget).over(arguments);
    };
  }
}
