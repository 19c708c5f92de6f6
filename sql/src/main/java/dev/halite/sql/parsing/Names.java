package dev.halite.sql.parsing;

import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

  private static final int LONGEST_SUGGESTED = 120;

  private Names() {}

  /** Strips the quotes from a token that is a quoted name or a text. Other tokens are unchanged. */
  static String unquoted(String text) {
    if ("'\"`".indexOf(text.charAt(0)) < 0) {
      return text;
    }
    String quote = text.substring(0, 1);
    return text.substring(1, text.length() - 1).replace(quote + quote, quote);
  }

  /** The keywords in lower case: those that are reserved, or the others. */
  public static List<String> keywords(boolean reserved) {
    return (reserved ? RESERVED : NON_RESERVED)
        .toList().stream()
            .map(
                type -> unquoted(SqlLexer.VOCABULARY.getLiteralName(type)).toLowerCase(Locale.ROOT))
            .toList();
  }

  /** The name as SQL, in quotes only if it needs them. */
  public static String quoted(String name) {
    return PLAIN.matcher(name).matches() && !RESERVED_WORDS.contains(name.toUpperCase(Locale.ROOT))
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The start of this name, followed by the lowest number that makes it free if it is taken. */
  public static String unused(String wanted, Predicate<String> isTaken) {
    String base =
        wanted.substring(
            0,
            wanted.offsetByCodePoints(
                0, Math.min(wanted.codePointCount(0, wanted.length()), LONGEST_SUGGESTED)));
    String name = base;
    for (int number = 2; isTaken.test(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  private static IntervalSet wordsOf(int rule) {
    return SqlParser._ATN.nextTokens(SqlParser._ATN.ruleToStartState[rule]);
  }
}
