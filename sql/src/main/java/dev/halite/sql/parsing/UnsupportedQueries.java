package dev.halite.sql.parsing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.grammar.SqlLexer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Recognises joins, subqueries and set operations in a statement that did not parse. */
final class UnsupportedQueries {
  private static final Pattern SET_OPERATOR = Pattern.compile("(?i)INTERSECT|EXCEPT");

  private UnsupportedQueries() {}

  static Optional<HaliteException> find(List<Token> tokens, Token offending) {
    boolean inFromClause = false;
    String previous = "";
    for (Token token : tokens) {
      int type = token.getType();
      if (type == SqlLexer.SEMICOLON) {
        break;
      } else if (inFromClause
          && (type == SqlLexer.JOIN || (type == SqlLexer.COMMA && token.equals(offending)))) {
        return refusal(token, "Joins", "Query each table, or let several sources fill one table.");
      } else if (type == SqlLexer.SELECT && previous.equals("(")) {
        return refusal(token, "Subqueries", "Run the inner query first, and pass its values.");
      } else if (type == SqlLexer.SELECT && isWrite(tokens.get(0))) {
        return refusal(token, "Writes from a SELECT", "Use halite export and halite load.");
      } else if (type == SqlLexer.UNION
          || (type == SqlLexer.SELECT && SET_OPERATOR.matcher(previous).matches())) {
        return refusal(token, "UNION, INTERSECT and EXCEPT", "Send each query by itself.");
      }
      inFromClause =
          switch (type) {
            case SqlLexer.FROM -> !isInspection(tokens.get(0));
            case SqlLexer.WHERE, SqlLexer.GROUP, SqlLexer.ORDER, SqlLexer.LIMIT -> false;
            default -> inFromClause;
          };
      previous = token.getText();
    }
    return Optional.empty();
  }

  private static boolean isWrite(Token first) {
    return first.getType() == SqlLexer.INSERT || first.getType() == SqlLexer.UPSERT;
  }

  private static boolean isInspection(Token first) {
    return first.getType() == SqlLexer.SHOW;
  }

  private static Optional<HaliteException> refusal(Token token, String what, String remedy) {
    return Optional.of(
        SyntaxErrors.at(
            token,
            ErrorCode.INVALID_QUERY.error(
                "%s are not supported: a statement reads one table. %s", what, remedy)));
  }
}
