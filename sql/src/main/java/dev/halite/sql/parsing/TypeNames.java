package dev.halite.sql.parsing;

import static java.util.Map.entry;

import com.google.common.collect.ImmutableMap;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Type;
import dev.halite.sql.tree.DataType;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that SQL can name, by Halite's names and PostgreSQL's. */
public final class TypeNames {
  private static final int MAX_DECIMAL_DIGITS = 76;
  private static final int FLOAT_BITS = 24;
  private static final int DOUBLE_BITS = 53;
  private static final int FRACTION_DIGITS = 6;

  /** The name, a size, a scale, and the words about a time zone. */
  private static final Pattern SPELLING =
      Pattern.compile(
          "\\s*+(\\w++(?: PRECISION|"
              + " VARYING)?)\\s*+(?:\\(\\s*+(\\d{1,9})\\s*+(?:,\\s*+(\\d{1,9})\\s*+)?\\)\\s*+)?(WITH(?:OUT)?"
              + " TIME ZONE)?");

  /** The names that release 0.1 knew. */
  private static final Map<String, Type> FIRST_NAMES =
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
          entry("DECIMAL", Type.decimal(38, 0)),
          entry("NUMERIC", Type.decimal(MAX_DECIMAL_DIGITS, 30)),
          entry("VARCHAR", Type.VARCHAR),
          entry("TEXT", Type.VARCHAR),
          entry("STRING", Type.VARCHAR),
          entry("CHAR", Type.VARCHAR),
          entry("VARBINARY", Type.VARBINARY),
          entry("DATE", Type.DATE),
          entry("TIME", Type.TIME),
          entry("TIMESTAMP", Type.WALL_CLOCK),
          entry("JSON", Type.JSON));

  private static final Map<String, Type> BY_NAME =
      ImmutableMap.<String, Type>builder()
          .putAll(FIRST_NAMES)
          .put("INT2", Type.SMALLINT)
          .put("INT4", Type.INT)
          .put("INT8", Type.BIGINT)
          .put("FLOAT4", Type.FLOAT)
          .put("FLOAT8", Type.DOUBLE)
          .put("DOUBLE PRECISION", Type.DOUBLE)
          .put("CHARACTER", Type.VARCHAR)
          .put("CHARACTER VARYING", Type.VARCHAR)
          .put("CHAR VARYING", Type.VARCHAR)
          .put("BYTEA", Type.VARBINARY)
          .put("UUID", Type.UUID)
          .put("JSONB", Type.JSON)
          .put("TIME WITHOUT TIME ZONE", Type.TIME)
          .put("TIMESTAMP WITHOUT TIME ZONE", Type.WALL_CLOCK)
          .put("TIMESTAMP WITH TIME ZONE", Type.TIMESTAMP)
          .put("TIMESTAMPTZ", Type.TIMESTAMP)
          .put("INTERVAL", Type.INTERVAL)
          .buildOrThrow();

  private TypeNames() {}

  /**
   * Whether {@code FAMILY name} declares a column that is named family. Later names of types do
   * not, since a family may have them.
   */
  public static boolean endsColumnNamedFamily(String name) {
    return FIRST_NAMES.containsKey(name.toUpperCase(Locale.ROOT));
  }

  /** The type of a column; an unknown or impossible one is refused with {@code code}. */
  public static Type of(DataType type, ErrorCode code) {
    return type.within(() -> parse(type.spelling(), code));
  }

  /** As {@link #of}, from text such as {@code decimal(8, 2)}. */
  public static Type parse(String spelling, ErrorCode code) {
    Type type = named(spelling, code);
    if (type.equals(Type.INTERVAL)) {
      throw code.error(
          "A column cannot be an INTERVAL. Store its seconds, EXTRACT(EPOCH FROM interval), in a"
              + " DECIMAL or a DOUBLE.");
    }
    return type.stored();
  }

  /**
   * The type of a cast or of a typed constant, where a DECIMAL without a size keeps every digit.
   */
  public static Type ofValue(DataType written) {
    Type type = written.within(() -> named(written.spelling(), ErrorCode.INVALID_QUERY));
    return type.kind() == Type.Kind.DECIMAL && !written.hasSize() ? Type.ANY_DECIMAL : type;
  }

  private static Type named(String spelling, ErrorCode code) {
    Matcher parts = SPELLING.matcher(spelling.toUpperCase(Locale.ROOT));
    String name =
        !parts.matches()
            ? ""
            : parts.group(4) == null ? parts.group(1) : parts.group(1) + " " + parts.group(4);
    Type type = BY_NAME.get(name);
    if (type == null) {
      throw unknown(spelling, name, code);
    } else if (parts.group(2) == null) {
      return type;
    }
    int size = Integer.parseInt(parts.group(2));
    if (type.kind() == Type.Kind.DECIMAL) {
      return decimal(size, parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)), code);
    } else if (parts.group(3) == null && size > 0) {
      if (type.equals(Type.VARCHAR)) {
        return new Type(Type.Kind.VARCHAR, size, 0);
      } else if (name.equals("FLOAT") && size <= DOUBLE_BITS) {
        return size <= FLOAT_BITS ? Type.FLOAT : Type.DOUBLE;
      } else if (name.startsWith("TIME") && size == FRACTION_DIGITS) {
        return type;
      }
    }
    throw code.error(
        "The type %s cannot have that size. Write %s%s.",
        spelling, name, name.startsWith("TIME") ? ", which keeps microseconds" : "");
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

  private static HaliteException unknown(String spelling, String name, ErrorCode code) {
    TreeSet<String> names = new TreeSet<>(BY_NAME.keySet());
    String remedy =
        switch (spelling.endsWith("[]") ? "[]" : name) {
          case "[]" -> " An array is stored as JSON: write JSON.";
          case "SERIAL", "SMALLSERIAL", "BIGSERIAL" ->
              " Halite numbers no rows: write BIGINT and supply the values, or leave out the"
                  + " primary key.";
          case "TIMETZ", "TIME WITH TIME ZONE" -> " Write TIME, or TIMESTAMPTZ.";
          default ->
              Suggestions.didYouMean(spelling, names)
                  + " The types are "
                  + String.join(", ", names)
                  + ".";
        };
    return code.error("There is no type %s.%s", spelling, remedy).as(SqlState.UNDEFINED_OBJECT);
  }
}
