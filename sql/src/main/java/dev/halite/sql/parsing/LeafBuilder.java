package dev.halite.sql.parsing;

import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.FieldContext;
import dev.halite.sql.grammar.SqlParser.FieldsContext;
import dev.halite.sql.grammar.SqlParser.JsonStepsContext;
import dev.halite.sql.grammar.SqlParser.NameContext;
import dev.halite.sql.grammar.SqlParser.NamesContext;
import dev.halite.sql.grammar.SqlParser.TableNameContext;
import dev.halite.sql.grammar.SqlParser.TimeZoneContext;
import dev.halite.sql.grammar.SqlParser.TypeContext;
import dev.halite.sql.tree.Alias;
import dev.halite.sql.tree.DataType;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.ExpressionNode.Placeholder;
import dev.halite.sql.tree.FieldList;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.JsonSteps;
import dev.halite.sql.tree.QualifiedName;
import dev.halite.sql.tree.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Builds the nodes that every kind of statement uses: spans, names, types and constants. */
final class LeafBuilder {
  private final String sql;

  /** The lexer's offset of each {@code ?}. The lexer counts code points. */
  private final int[] placeholders;

  /** The lexer's offset of each code point that takes two chars. */
  private final int[] surrogatePairs;

  LeafBuilder(String sql, List<Token> tokens) {
    this.sql = sql;
    this.placeholders =
        tokens.stream()
            .filter(token -> token.getType() == SqlLexer.PARAMETER)
            .mapToInt(Token::getStartIndex)
            .toArray();
    this.surrogatePairs = new int[sql.length() - sql.codePointCount(0, sql.length())];
    for (int index = 0, found = 0; found < surrogatePairs.length; index++) {
      if (Character.isSupplementaryCodePoint(sql.codePointAt(index))) {
        surrogatePairs[found] = index - found;
        found++;
      }
    }
  }

  int parameterCount() {
    return placeholders.length;
  }

  Span span(ParserRuleContext node) {
    return span(node.getStart(), node.getStop());
  }

  Span span(Token first, Token last) {
    return new Span(
        sql,
        charIndex(first.getStartIndex()),
        charIndex(last.getStopIndex() + 1),
        first.getLine(),
        first.getCharPositionInLine() + 1);
  }

  private int charIndex(int offset) {
    int found = Arrays.binarySearch(surrogatePairs, offset);
    return offset + (found < 0 ? -found - 1 : found);
  }

  /** A name, or a qualifier. */
  Identifier name(ParserRuleContext name) {
    return new Identifier(span(name), Names.unquoted(name.getStart().getText()));
  }

  @Nullable Identifier optionalName(@Nullable ParserRuleContext name) {
    return optional(name, this::name);
  }

  /** Empty for null. */
  List<Identifier> names(@Nullable NamesContext list) {
    return list == null ? List.of() : each(list.name(), this::name);
  }

  Alias alias(NameContext name, @Nullable NamesContext columns) {
    return new Alias(name(name), names(columns));
  }

  QualifiedName table(TableNameContext name) {
    return new QualifiedName(span(name), optionalName(name.database), name(name.table));
  }

  FieldName field(FieldContext field) {
    return new FieldName(span(field), name(field.name()), optionalName(field.qualifier()));
  }

  FieldList fields(FieldsContext list) {
    return new FieldList(span(list), each(list.field(), this::field));
  }

  DataType type(TypeContext type) {
    return type(type.children, span(type));
  }

  DataType type(List<ParseTree> parts, Span span) {
    StringBuilder spelling = new StringBuilder();
    for (ParseTree part : parts) {
      for (ParseTree word : part instanceof TimeZoneContext zone ? zone.children : List.of(part)) {
        String text = word.getText();
        spelling
            .append(!spelling.isEmpty() && Character.isLetter(text.charAt(0)) ? " " : "")
            .append(text);
      }
    }
    return new DataType(span, spelling.toString());
  }

  /** A literal, or a count. */
  Atom atom(ParserRuleContext node) {
    Token token = node.getStart();
    return token.getType() == SqlLexer.PARAMETER
        ? new Placeholder(span(node), Arrays.binarySearch(placeholders, token.getStartIndex()))
        : constant(token);
  }

  Constant constant(Token token) {
    return new Constant(
        span(token, token),
        switch (token.getType()) {
          case SqlLexer.NULL -> Constant.Kind.NULL;
          case SqlLexer.TRUE -> Constant.Kind.TRUE;
          case SqlLexer.FALSE -> Constant.Kind.FALSE;
          case SqlLexer.INTEGER -> Constant.Kind.INTEGER;
          case SqlLexer.DECIMAL -> Constant.Kind.DECIMAL;
          case SqlLexer.SCIENTIFIC -> Constant.Kind.SCIENTIFIC;
          case SqlLexer.STRING -> Constant.Kind.STRING;
          case SqlLexer.BINARY -> Constant.Kind.BINARY;
          default -> throw new IllegalArgumentException(token.getText());
        });
  }

  static <A, B> List<B> each(List<A> nodes, Function<A, B> build) {
    List<B> built = new ArrayList<>(nodes.size());
    for (A node : nodes) {
      built.add(build.apply(node));
    }
    return List.copyOf(built);
  }

  static <A, B> @Nullable B optional(@Nullable A node, Function<A, B> build) {
    return node == null ? null : build.apply(node);
  }

  JsonSteps steps(JsonStepsContext node) {
    List<String> arrows = node.arrows.stream().map(Token::getText).toList();
    return new JsonSteps(
        each(node.literal(), this::atom),
        !arrows.isEmpty() && arrows.indexOf("->>") == arrows.size() - 1);
  }
}
