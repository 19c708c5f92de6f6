package dev.halite.connectors.tables;

import dev.halite.config.values.Type;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column's type as SQL spells it, and the kind of value that a writer must send for it. */
public record ColumnType(Kind kind, String sql) {
  public static final int MAX_DECIMAL_DIGITS = 76;

  public static final ColumnType BOOLEAN = of("BOOLEAN");
  public static final ColumnType BIGINT = of("BIGINT");
  public static final ColumnType DOUBLE = of("DOUBLE");
  public static final ColumnType VARCHAR = of("VARCHAR");

  public static final ColumnType DATE = of("DATE");
  public static final ColumnType TIME = of("TIME");
  public static final ColumnType TIMESTAMP = of("TIMESTAMP");
  public static final ColumnType JSON = of("JSON");

  private static final Pattern SPELLING =
      Pattern.compile("(?:FAMILY\\()?([A-Z]+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?\\)?");

  public enum Kind {
    BOOLEAN,
    NUMBER,
    TEXT,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    JSON,
    /** A column family, written as an object of its qualifiers. */
    FAMILY
  }

  public static ColumnType of(String sql) {
    Kind kind =
        switch (sql.toUpperCase(Locale.ROOT).split("[ (]", 2)[0]) {
          case "BOOLEAN" -> Kind.BOOLEAN;
          case "TINYINT",
              "SMALLINT",
              "INT",
              "INTEGER",
              "BIGINT",
              "FLOAT",
              "REAL",
              "DOUBLE",
              "DECIMAL" ->
              Kind.NUMBER;
          case "VARBINARY" -> Kind.BINARY;
          case "DATE" -> Kind.DATE;
          case "TIME" -> Kind.TIME;
          case "TIMESTAMP" -> Kind.TIMESTAMP;
          case "JSON" -> Kind.JSON;
          case "FAMILY" -> Kind.FAMILY;
          default -> Kind.TEXT;
        };
    return new ColumnType(kind, sql);
  }

  public static ColumnType of(Type type) {
    return of(type.toString());
  }

  /**
   * The type of the column's values, or of a family's cells. The SQL must be as the server spells
   * it; a type that this release does not know is {@code UNKNOWN}.
   */
  public Type valueType() {
    Matcher parts = SPELLING.matcher(sql);
    if (!parts.matches()) {
      return Type.UNKNOWN;
    } else if (parts.group(1).equals("UUID")) {
      return Type.UUID;
    }
    String name = parts.group(1).equals("CHAR") ? "VARCHAR" : parts.group(1);
    return Arrays.stream(Type.Kind.values())
        .filter(known -> known.name().equals(name))
        .map(known -> new Type(known, digits(parts.group(2)), digits(parts.group(3))))
        .findFirst()
        .orElse(Type.UNKNOWN);
  }

  private static int digits(@Nullable String number) {
    return number == null ? 0 : Integer.parseInt(number);
  }

  public static ColumnType decimal(int precision, int scale) {
    return of("DECIMAL(" + precision + "," + scale + ")");
  }

  /**
   * Whether text from outside has the form of a type, and so is safe to put in a statement. The
   * server checks the rest.
   */
  public static boolean isWellFormed(String sql) {
    return sql.matches("[A-Za-z]+(\\(\\d{1,9}(, ?\\d{1,9})?\\))?");
  }
}
