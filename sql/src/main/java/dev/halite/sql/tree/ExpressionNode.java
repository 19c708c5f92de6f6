package dev.halite.sql.tree;

import static java.util.stream.Collectors.joining;

import dev.halite.plan.expressions.Operator;
import dev.halite.sql.tree.SelectQuery.SortItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. Lists, and the terms of AND and OR, are flat. */
public sealed interface ExpressionNode extends SyntaxNode {
  /** A value that is one token. */
  sealed interface Atom extends ExpressionNode {}

  /** An operator with its first operand. A chain such as {@code a + b + c} nests to the left. */
  sealed interface Operation extends ExpressionNode {
    ExpressionNode operand();
  }

  /** A literal. Its value is read from its text on demand, which keeps long lists small. */
  record Constant(Span span, Kind kind) implements Atom {
    /** The form of a literal. */
    public enum Kind {
      NULL,
      TRUE,
      FALSE,
      INTEGER,
      DECIMAL,
      SCIENTIFIC,
      STRING,
      BINARY
    }

    public boolean isNumber() {
      return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.SCIENTIFIC;
    }
  }

  /** A {@code ?}, with the index of its parameter, from 0. */
  record Placeholder(Span span, int index) implements Atom {}

  /** {@code DATE '2024-05-01'}. */
  record TypedConstant(Span span, DataType type, Constant value) implements ExpressionNode {}

  /** {@code INTERVAL -1 DAY}. There is no unit if the amount is text such as {@code '1 day'}. */
  record IntervalConstant(Span span, boolean negative, Atom amount, @Nullable String unit)
      implements ExpressionNode {}

  /** A field, perhaps after an alias, a table, or a database and a table. */
  record ColumnReference(Span span, List<Identifier> prefix, FieldName field)
      implements ExpressionNode {
    /** Whether the reference is a single name. */
    public boolean isBare() {
      return prefix.isEmpty() && field.qualifier() == null;
    }

    /** The text without spaces or comments. */
    public String spelling() {
      return prefix.stream().map(name -> name.text() + ".").collect(joining()) + field.spelling();
    }
  }

  /** Parentheses matter to more than precedence: {@code ORDER BY (1)} is not a position. */
  record Parenthesized(Span span, ExpressionNode inner) implements ExpressionNode {}

  /** AND or OR of two or more terms. */
  record LogicalOperation(Span span, Operator operator, List<ExpressionNode> terms)
      implements ExpressionNode {}

  /** NOT before a condition, or inside one as in {@code NOT IN} and {@code IS NOT NULL}. */
  record Not(Span span, ExpressionNode operand) implements Operation {}

  /** One or more leading signs. An odd number of minus signs is negative. */
  record Signed(Span span, boolean negative, ExpressionNode operand) implements Operation {}

  /** Arithmetic, concatenation, or a JSON arrow. */
  record BinaryOperation(Span span, Operator operator, ExpressionNode operand, ExpressionNode right)
      implements Operation {}

  /** A comparison, or {@code IS DISTINCT FROM}. */
  record Comparison(Span span, Operator operator, ExpressionNode operand, ExpressionNode right)
      implements Operation {}

  /** {@code x BETWEEN low AND high}. */
  record Between(Span span, ExpressionNode operand, ExpressionNode low, ExpressionNode high)
      implements Operation {}

  /** {@code x IN (values)}. */
  record InList(Span span, ExpressionNode operand, List<ExpressionNode> values)
      implements Operation {}

  /** LIKE or ILIKE. */
  record Like(
      Span span,
      Operator operator,
      ExpressionNode operand,
      ExpressionNode pattern,
      @Nullable ExpressionNode escape)
      implements Operation {}

  /** {@code x ~ pattern}, or {@code x ~* pattern}, which ignores case. */
  record RegexMatch(Span span, ExpressionNode operand, ExpressionNode pattern, boolean ignoresCase)
      implements Operation {}

  record IsNull(Span span, ExpressionNode operand) implements Operation {}

  /** {@code x IS TRUE} or {@code x IS FALSE}. */
  record IsTruth(Span span, ExpressionNode operand, boolean truth) implements Operation {}

  /** {@code CASE [operand] WHEN ... [ELSE otherwise] END}. */
  record Case(
      Span span,
      @Nullable ExpressionNode operand,
      List<WhenClause> whens,
      @Nullable ExpressionNode otherwise)
      implements ExpressionNode {}

  /** {@code WHEN condition THEN result}. */
  record WhenClause(Span span, ExpressionNode condition, ExpressionNode result)
      implements SyntaxNode {}

  /** CAST, TRY_CAST or {@code ::}. */
  record Cast(Span span, Operator operator, ExpressionNode value, DataType type)
      implements ExpressionNode {}

  /** {@code EXTRACT(part FROM time)}. */
  record Extract(Span span, Identifier part, ExpressionNode time) implements ExpressionNode {}

  /** {@code MATCH (columns) AGAINST (search)}. */
  record MatchAgainst(Span span, List<Searched> columns, Against search)
      implements ExpressionNode {}

  /** A column of a MATCH, or a path in it. */
  record Searched(ColumnReference column, JsonSteps steps) {}

  /** A search with its options. */
  record Against(ExpressionNode text, @Nullable OptionList options) {}

  /** {@code HIGHLIGHT (text, search, length)}. */
  record Highlight(Span span, ExpressionNode value, Against search, @Nullable ExpressionNode length)
      implements ExpressionNode {}

  /**
   * A call of a scalar function or an aggregate. Forms with words, such as {@code POSITION(a IN b)}
   * and AT TIME ZONE, become plain calls.
   *
   * @param order an ORDER BY within the parentheses
   */
  record FunctionCall(
      Span span,
      String name,
      Modifier modifier,
      List<ExpressionNode> arguments,
      List<SortItem> order,
      @Nullable SortItem withinGroup,
      @Nullable ExpressionNode filter)
      implements ExpressionNode {
    public FunctionCall(Span span, String name, List<ExpressionNode> arguments) {
      this(span, name, Modifier.NONE, arguments, List.of(), null, null);
    }

    /** What follows the opening parenthesis, before any arguments. */
    public enum Modifier {
      NONE,
      STAR,
      ALL,
      DISTINCT
    }
  }

  /** {@code function(...) OVER window}. */
  record WindowCall(Span span, FunctionCall call, WindowSpec window) implements ExpressionNode {}

  /** {@code (a, b)}, which can only be compared. */
  record RowValue(Span span, List<ExpressionNode> values) implements ExpressionNode {}

  /** {@code (query)}, as one value. */
  record ScalarQuery(Span span, Query query) implements ExpressionNode {}

  /** {@code EXISTS (query)}. */
  record Exists(Span span, Query query) implements ExpressionNode {}

  /** {@code x operator ANY (query)} or {@code x operator ALL (query)}. IN is {@code = ANY}. */
  record Quantified(Span span, Operator operator, boolean all, ExpressionNode operand, Query query)
      implements Operation {}

  /**
   * An operator that only a session can give a meaning.
   *
   * @param word the name of a comparison's {@link Operator}, or of a record's field; otherwise
   *     empty
   */
  record SessionOperation(Span span, Form form, String word, List<ExpressionNode> operands)
      implements ExpressionNode {
    /** The operators of arrays, records and bits. */
    public enum Form {
      /** {@code ARRAY[a, b]}. */
      ARRAY,
      /** {@code ARRAY(query)}, whose operand aggregates the query. */
      ARRAY_OF_QUERY,
      /** {@code a[i]}. */
      SUBSCRIPT,
      /** {@code x = ANY(a)}. */
      ANY,
      /** {@code x = ALL(a)}. */
      ALL,
      /** {@code (r).name}. */
      FIELD,
      /** {@code x & y}. */
      BIT_AND
    }
  }
}
