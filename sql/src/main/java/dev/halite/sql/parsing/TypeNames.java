package dev.halite.sql.parsing;

import static java.util.Map.entry;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Type;
import dev.halite.sql.tree.DataType;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that SQL can name. */
public final class TypeNames {
  private static final int MAX_DECIMAL_DIGITS = 76;
  private static final Type PLAIN_DECIMAL = Type.decimal(38, 0);
  private static final Pattern SPELLING =
      Pattern.compile("\\s*(\\w+)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)\\s*)?");
  private static final Map<String, Type> BY_NAME =
      Map.ofEntries(
          entry("BOOLEAN", Type.BOOLEAN),
          entry("BOOL", Type.BOOLEAN),
          entry("TINYINT", Type.TINYINT),
          entry("SMALLINT", Type.SMALLINT),
          entry("INT", Type.INT),
          entry("INTEGER", Type.INT),
          entry("BIGINT", Type.BIGINT),
          entry("FLOAT", Type.FLOAT),
          entry("REAL", Type.FLOAT),
          entry("DOUBLE", Type.DOUBLE),
          entry("DECIMAL", PLAIN_DECIMAL),
          entry("NUMERIC", PLAIN_DECIMAL),
          entry("VARCHAR", Type.VARCHAR),
          entry("TEXT", Type.VARCHAR),
          entry("STRING", Type.VARCHAR),
          entry("CHAR", Type.VARCHAR),
          entry("VARBINARY", Type.VARBINARY),
          entry("DATE", Type.DATE),
          entry("TIME", Type.TIME),
          entry("TIMESTAMP", Type.TIMESTAMP),
          entry("JSON", Type.JSON));

  private TypeNames() {}

  public static boolean isType(String name) {
    return BY_NAME.containsKey(name.toUpperCase(Locale.ROOT));
  }

  /** The type that a node names; an unknown or impossible one is refused with {@code code}. */
  public static Type of(DataType type, ErrorCode code) {
    String spelling = type.spelling().replaceFirst("(?i)^(DOUBLE)PRECISION$", "$1");
    return type.within(() -> parse(spelling, code));
  }

  /** As {@link #of}, from text such as {@code decimal(8, 2)}. */
  public static Type parse(String spelling, ErrorCode code) {
    Matcher parts = SPELLING.matcher(spelling);
    String name = (parts.matches() ? parts.group(1) : spelling).toUpperCase(Locale.ROOT);
    Type type = BY_NAME.get(name);
    if (type == null) {
      throw unknown(spelling, code);
    } else if (parts.group(2) == null) {
      return type;
    }
    int size = Integer.parseInt(parts.group(2));
    if (type.kind() == Type.Kind.DECIMAL) {
      return decimal(size, parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)), code);
    } else if (type.kind() == Type.Kind.VARCHAR && size > 0 && parts.group(3) == null) {
      return new Type(Type.Kind.VARCHAR, size, 0);
    }
    throw code.error("The type %s cannot have that size. Write %s.", spelling, name);
  }

  private static Type decimal(int precision, int scale, ErrorCode code) {
    if (precision < 1 || precision > MAX_DECIMAL_DIGITS || scale > precision) {
      throw code.error(
          "DECIMAL(%d,%d) is impossible: it takes 1 to %d digits, then how many of them follow the"
              + " point, as in DECIMAL(10,2).",
          precision, scale, MAX_DECIMAL_DIGITS);
    }
    return Type.decimal(precision, scale);
  }

  private static HaliteException unknown(String spelling, ErrorCode code) {
    TreeSet<String> names = new TreeSet<>(BY_NAME.keySet());
    return code.error(
        "There is no type %s.%s The types are %s.",
        spelling, Suggestions.didYouMean(spelling, names), String.join(", ", names));
  }
}
