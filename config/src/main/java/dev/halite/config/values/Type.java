package dev.halite.config.values;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The type of a column or an expression.
 *
 * @param precision the digits of a DECIMAL, or the most code points of a CHAR(n); otherwise 0
 * @param scale the digits of a DECIMAL after the point; otherwise 0
 */
public record Type(
    @JsonProperty("kind") Kind kind,
    @JsonProperty("precision") int precision,
    @JsonProperty("scale") int scale) {
  public static final Type UNKNOWN = of(Kind.UNKNOWN);
  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type TINYINT = of(Kind.TINYINT);
  public static final Type SMALLINT = of(Kind.SMALLINT);
  public static final Type INT = of(Kind.INT);
  public static final Type BIGINT = of(Kind.BIGINT);
  public static final Type FLOAT = of(Kind.FLOAT);
  public static final Type DOUBLE = of(Kind.DOUBLE);
  public static final Type VARCHAR = of(Kind.VARCHAR);
  public static final Type VARBINARY = of(Kind.VARBINARY);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIME = of(Kind.TIME);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
  public static final Type JSON = of(Kind.JSON);

  /** An expression's DECIMAL, which keeps every digit. A column's always has a precision. */
  public static final Type ANY_DECIMAL = of(Kind.DECIMAL);

  /** The kinds of type, each with the class of its values. */
  public enum Kind {
    /** The type of a bare NULL; no column has it. */
    @JsonProperty("UNKNOWN")
    UNKNOWN,
    /** {@code Boolean}. */
    @JsonProperty("BOOLEAN")
    BOOLEAN,
    /** {@code Long}, like every integer type, so that widening a column rewrites nothing. */
    @JsonProperty("TINYINT")
    TINYINT,
    @JsonProperty("SMALLINT")
    SMALLINT,
    @JsonProperty("INT")
    INT,
    @JsonProperty("BIGINT")
    BIGINT,
    /** {@code Double}: the shortest decimal that names the float, so a stored 0.1 equals 0.1. */
    @JsonProperty("FLOAT")
    FLOAT,
    /** {@code Double}, never -0.0. */
    @JsonProperty("DOUBLE")
    DOUBLE,
    /** {@code BigDecimal}. */
    @JsonProperty("DECIMAL")
    DECIMAL,
    /** {@code String}, without unpaired surrogates. */
    @JsonProperty("VARCHAR")
    VARCHAR,
    /** {@link Binary}. */
    @JsonProperty("VARBINARY")
    VARBINARY,
    /** {@code LocalDate}; see {@link Times} for the infinities. */
    @JsonProperty("DATE")
    DATE,
    /** {@code LocalTime}, in whole microseconds, or {@link Times#END_OF_DAY}. */
    @JsonProperty("TIME")
    TIME,
    /** {@code Instant}, in whole microseconds; see {@link Times} for the infinities. */
    @JsonProperty("TIMESTAMP")
    TIMESTAMP,
    /** {@link JsonText}. */
    @JsonProperty("JSON")
    JSON
  }

  public static Type of(Kind kind) {
    return new Type(kind, 0, 0);
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale);
  }

  public boolean isInteger() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  public boolean isNumeric() {
    return isInteger() || isFloating() || kind == Kind.DECIMAL;
  }

  /** The type as SQL spells it. */
  @Override
  public String toString() {
    if (precision == 0) {
      return kind.name();
    }
    return kind == Kind.DECIMAL
        ? "DECIMAL(" + precision + "," + scale + ")"
        : "CHAR(" + precision + ")";
  }
}
