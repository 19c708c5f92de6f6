package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;
import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.grammar.SqlParser.ArgumentsContext;
import dev.halite.sql.grammar.SqlParser.CallContext;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import dev.halite.sql.tree.ExpressionNode.FunctionCall.Modifier;
import dev.halite.sql.tree.ExpressionNode.WindowCall;
import dev.halite.sql.tree.Span;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Builds calls of functions, aggregates and window functions. */
record CallTreeBuilder(LeafBuilder leaves, ExpressionTreeBuilder expressions) {
  ExpressionNode call(CallContext node) {
    WindowTreeBuilder windows = new WindowTreeBuilder(leaves, expressions);
    ArgumentsContext arguments = node.arguments();
    FunctionCall plain = plain(node);
    FunctionCall call =
        new FunctionCall(
            plain.span(),
            plain.name(),
            modifierOf(node),
            plain.arguments(),
            arguments == null ? List.of() : each(arguments.sortItem(), windows::sortItem),
            optional(node.sortItem(), windows::sortItem),
            expressions.optionalExpression(node.filter));
    return node.OVER() == null ? call : new WindowCall(call.span(), call, windows.over(node));
  }

  private FunctionCall plain(CallContext node) {
    Span span = leaves.span(node);
    String name = node.function.getText();
    ArgumentsContext arguments = node.arguments();
    List<ExpressionNode> values =
        arguments == null ? List.of() : each(arguments.values, expressions::expression);
    if (arguments == null || (arguments.from == null && arguments.length == null)) {
      return new FunctionCall(span, name, values);
    } else if (name.equalsIgnoreCase("TRIM") && arguments.length == null) {
      return trim(span, arguments, values);
    } else if (name.equalsIgnoreCase("SUBSTRING") && arguments.side == null && !values.isEmpty()) {
      return substring(span, arguments, values.get(0));
    }
    throw SyntaxErrors.at(
        node.function,
        ErrorCode.SYNTAX.error(
            "%s cannot take these words. Separate its arguments with commas. The forms with words"
                + " are SUBSTRING(text FROM start FOR length) and TRIM(BOTH characters FROM text).",
            name.toUpperCase(Locale.ROOT)));
  }

  private FunctionCall trim(
      Span span, ArgumentsContext arguments, List<ExpressionNode> characters) {
    String name =
        arguments.LEADING() != null ? "LTRIM" : arguments.TRAILING() != null ? "RTRIM" : "TRIM";
    return new FunctionCall(
        span,
        name,
        Stream.concat(Stream.of(expressions.expression(arguments.from)), characters.stream())
            .toList());
  }

  private FunctionCall substring(Span span, ArgumentsContext arguments, ExpressionNode text) {
    ExpressionNode from = expressions.optionalExpression(arguments.from);
    ExpressionNode length = expressions.optionalExpression(arguments.length);
    if (from == null) {
      return new FunctionCall(span, "LEFT", List.of(text, requireNonNull(length)));
    } else if (length != null) {
      return new FunctionCall(span, "SUBSTRING", List.of(text, from, length));
    }
    // After FROM, even a text of digits is a pattern.
    boolean pattern = from instanceof Constant constant && constant.kind() == Constant.Kind.STRING;
    return new FunctionCall(span, pattern ? "REGEXP_EXTRACT" : "SUBSTRING", List.of(text, from));
  }

  private static Modifier modifierOf(CallContext call) {
    ArgumentsContext arguments = call.arguments();
    if (arguments == null) {
      return call.STAR() == null ? Modifier.NONE : Modifier.STAR;
    }
    return arguments.ALL() != null
        ? Modifier.ALL
        : arguments.DISTINCT() != null ? Modifier.DISTINCT : Modifier.NONE;
  }
}
