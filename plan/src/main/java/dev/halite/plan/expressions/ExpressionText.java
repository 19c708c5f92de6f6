package dev.halite.plan.expressions;

import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.text.SearchText;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expressions as SQL for people to read. Names are not quoted, and a long list is cut short. */
public final class ExpressionText {
  private static final int LONGEST_LIST = 20;

  /** How tightly an operator binds, loosest first. */
  private enum Binding {
    OR,
    AND,
    NOT,
    COMPARISON,
    SUM,
    PRODUCT,
    SIGN,
    ATOM
  }

  /** Operators that need parentheses when nested; two minus signs would start a comment. */
  private static final Set<Binding> UNCHAINED = Set.of(Binding.COMPARISON, Binding.SIGN);

  private final Function<Expression, String> leaves;

  private ExpressionText(Function<Expression, String> leaves) {
    this.leaves = leaves;
  }

  public static String of(Expression expression, Table table) {
    return of(expression, table, List.of());
  }

  /** An expression over a group's row, given the texts of its keys and then its aggregates. */
  public static String of(Expression expression, Table table, List<String> slots) {
    return of(expression, leaf -> textOfLeaf(leaf, table::nameOf, slots));
  }

  /** An expression in which {@code leaves} names each part that is neither a call nor a literal. */
  public static String of(Expression expression, Function<Expression, String> leaves) {
    return new ExpressionText(leaves).text(expression);
  }

  /** A reference, a slot, a score or a match. */
  public static String textOfLeaf(
      Expression leaf, Function<Field, String> fields, List<String> slots) {
    if (leaf instanceof Reference reference) {
      return fields.apply(reference.field());
    } else if (leaf instanceof Slot slot) {
      return slot.position() < slots.size()
          ? slots.get(slot.position())
          : "#" + (slot.position() + 1);
    }
    Match match = leaf instanceof Score score ? score.match() : (Match) leaf;
    SearchText search = match.text();
    String options =
        Stream.of(
                search.allWords() ? "all_words" : null,
                search.asYouType() ? "as_you_type" : null,
                search.typos() ? "typos" : null)
            .filter(Objects::nonNull)
            .map(option -> option + " = TRUE")
            .collect(joining(", "));
    return "MATCH(%s) AGAINST(%s%s)"
        .formatted(
            match.columns().stream()
                .map(column -> fields.apply(column.field()) + ofPath(column.path()))
                .collect(joining(", ")),
            literal(search.text()),
            options.isEmpty() ? "" : " WITH (" + options + ")");
  }

  /** The arrows that lead from a JSON value to the text at a path. */
  public static String ofPath(List<String> steps) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < steps.size(); at++) {
      String step = steps.get(at);
      text.append(at == steps.size() - 1 ? "->>" : "->")
          .append(ValueText.quoted(step.startsWith("$") ? "$.\"" + step + '"' : step));
    }
    return text.toString();
  }

  public static String of(Aggregate aggregate, Table table) {
    return of(aggregate, leaf -> of(leaf, table));
  }

  public static String of(Aggregate aggregate, Function<Expression, String> leaves) {
    ExpressionText writer = new ExpressionText(leaves);
    String arguments = aggregate.arguments().isEmpty() ? "*" : writer.list(aggregate.arguments());
    Aggregate.Rank rank = aggregate.rank();
    if (rank != null && aggregate.kind() != Aggregate.Kind.APPROX_PERCENTILE) {
      return "%s(%s) WITHIN GROUP (ORDER BY %s%s)"
          .formatted(
              aggregate.kind(),
              aggregate.kind() == Aggregate.Kind.MODE ? "" : literal(rank.fraction()),
              arguments,
              rank.descending() ? " DESC" : "");
    }
    String order =
        aggregate.order().stream()
            .map(key -> writer.text(key.expression()) + (key.descending() ? " DESC" : ""))
            .collect(joining(", "));
    return aggregate.kind()
        + (aggregate.distinct() ? "(DISTINCT " : "(")
        + arguments
        + (rank == null ? "" : ", " + literal(rank.fraction()))
        + (order.isEmpty() ? "" : " ORDER BY " + order)
        + ")";
  }

  /** A value as it is written in SQL. */
  public static String literal(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    } else if (value instanceof Binary binary) {
      return "X'" + HexFormat.of().formatHex(binary.bytes()) + "'";
    }
    String text = ValueText.of(value);
    return value instanceof Number
        ? text
        : (value instanceof Duration ? "INTERVAL " : "") + ValueText.quoted(text);
  }

  /** The sign of an infix operator, or else the name. */
  public static String symbolOf(Operator operator) {
    return switch (operator) {
      case EQUAL -> "=";
      case NOT_EQUAL -> "<>";
      case LESS -> "<";
      case LESS_OR_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_OR_EQUAL -> ">=";
      case IS_DISTINCT -> "IS DISTINCT FROM";
      case ADD -> "+";
      case SUBTRACT, NEGATE -> "-";
      case MULTIPLY -> "*";
      case DIVIDE -> "/";
      case MODULO -> "%";
      case CONCATENATE -> "||";
      default -> operator.name();
    };
  }

  private String text(Expression expression) {
    if (expression instanceof Literal literal) {
      return literal(literal.value());
    }
    return expression instanceof Call call ? textOfCall(call) : leaves.apply(expression);
  }

  private String textOfCall(Call call) {
    List<Expression> arguments = call.arguments();
    Operator operator = call.operator();
    return switch (operator) {
      case NOT -> "NOT " + operand(call, 0);
      case NEGATE -> "-" + operand(call, 0);
      case IS_NULL -> operand(call, 0) + " IS NULL";
      case IN -> operand(call, 0) + " IN (" + list(arguments.subList(1, arguments.size())) + ")";
      case LIKE, ILIKE ->
          String.join(" ", operand(call, 0), operator.name(), operand(call, 1))
              + (arguments.size() > 2 ? " ESCAPE " + operand(call, 2) : "");
      case CAST, TRY_CAST -> cast(operator, arguments.get(0), call.type());
      case CASE -> choice(arguments);
      case KEY_HASH ->
          "hash"
              + text(arguments.get(0))
              + "("
              + list(arguments.subList(1, arguments.size()))
              + ")";
      default ->
          bindingOf(call) == Binding.ATOM ? operator + "(" + list(arguments) + ")" : infix(call);
    };
  }

  private String cast(Operator operator, Expression value, Type type) {
    return operator + "(" + text(value) + " AS " + type + ")";
  }

  private String infix(Call call) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < call.arguments().size(); i++) {
      text.append(i == 0 ? "" : " " + symbolOf(call.operator()) + " ").append(operand(call, i));
    }
    return text.toString();
  }

  private String choice(List<Expression> arguments) {
    StringBuilder text = new StringBuilder("CASE");
    int otherwise = arguments.size() - 1;
    for (int i = 0; i < otherwise; i += 2) {
      text.append(" WHEN ").append(text(arguments.get(i)));
      text.append(" THEN ").append(text(arguments.get(i + 1)));
    }
    return text + " ELSE " + text(arguments.get(otherwise)) + " END";
  }

  private String list(List<Expression> items) {
    String shown = items.stream().limit(LONGEST_LIST).map(this::text).collect(joining(", "));
    int hidden = items.size() - LONGEST_LIST;
    return hidden > 0 ? shown + ", and " + hidden + " more" : shown;
  }

  private String operand(Call call, int position) {
    Expression operand = call.arguments().get(position);
    if (!(operand instanceof Call inner) || bindingOf(inner) == Binding.ATOM) {
      return text(operand);
    }
    int order = bindingOf(inner).compareTo(bindingOf(call));
    boolean chains = order == 0 && position == 0 && !UNCHAINED.contains(bindingOf(call));
    return order > 0 || chains ? text(operand) : "(" + text(operand) + ")";
  }

  private static Binding bindingOf(Call call) {
    return switch (call.operator()) {
      case OR -> Binding.OR;
      case AND -> Binding.AND;
      case NOT -> Binding.NOT;
      case EQUAL,
          NOT_EQUAL,
          LESS,
          LESS_OR_EQUAL,
          GREATER,
          GREATER_OR_EQUAL,
          IS_DISTINCT,
          IS_NULL,
          IN,
          LIKE,
          ILIKE ->
          Binding.COMPARISON;
      case ADD, SUBTRACT, CONCATENATE -> Binding.SUM;
      case MULTIPLY, DIVIDE, MODULO -> Binding.PRODUCT;
      case NEGATE -> Binding.SIGN;
      default -> Binding.ATOM;
    };
  }
}
