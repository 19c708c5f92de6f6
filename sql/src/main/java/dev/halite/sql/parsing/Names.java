package dev.halite.sql.parsing;

import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser;
import dev.halite.sql.grammar.SqlParser.NameContext;
import dev.halite.sql.grammar.SqlParser.QualifierContext;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Names, with and without their quotes. */
public final class Names {
  static final IntervalSet RESERVED = wordsOf(SqlParser.RULE_reserved);
  static final IntervalSet NON_RESERVED = wordsOf(SqlParser.RULE_nonReserved);

  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Set<String> RESERVED_WORDS =
      RESERVED.toList().stream()
          .map(SqlLexer.VOCABULARY::getSymbolicName)
          .collect(Collectors.toUnmodifiableSet());

  private Names() {}

  public static String of(NameContext name) {
    return unquoted(name.getStart());
  }

  public static String of(QualifierContext qualifier) {
    return unquoted(qualifier.getStart());
  }

  /** A word as it is, or what is inside the quotes of a quoted name or of a text. */
  public static String unquoted(Token token) {
    String text = token.getText();
    if (token.getType() != SqlLexer.QUOTED_IDENTIFIER && token.getType() != SqlLexer.STRING) {
      return text;
    }
    String quote = text.substring(0, 1);
    return text.substring(1, text.length() - 1).replace(quote + quote, quote);
  }

  /** The name as SQL, in quotes only if it needs them. */
  public static String quoted(String name) {
    return PLAIN.matcher(name).matches() && !RESERVED_WORDS.contains(name.toUpperCase(Locale.ROOT))
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }

  private static IntervalSet wordsOf(int rule) {
    return SqlParser._ATN.nextTokens(SqlParser._ATN.ruleToStartState[rule]);
  }
}
