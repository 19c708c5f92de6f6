package dev.halite.config.values;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.UUID;

/**
 * The type of a column or an expression.
 *
 * @param precision the digits of a DECIMAL, or the most code points of a CHAR(n); otherwise 0
 * @param scale the digits of a DECIMAL after the point; 1 marks {@link #WALL_CLOCK} and {@link
 *     #UUID}; for an expression's BIGINT or JSON, the OID of a narrower type of PostgreSQL;
 *     otherwise 0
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
  public static final Type INTERVAL = of(Kind.INTERVAL);

  /**
   * A TIMESTAMP that is the reading of a clock in some zone. It differs only under AT TIME ZONE,
   * which takes it to be that zone's time. No column has this type.
   */
  public static final Type WALL_CLOCK = new Type(Kind.TIMESTAMP, 0, 1);

  /** Text that is a UUID, in lower case with hyphens. */
  public static final Type UUID = new Type(Kind.VARCHAR, 36, 1);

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
    JSON,
    /** {@code Duration}, in whole microseconds that fit a long. No column has this type. */
    @JsonProperty("INTERVAL")
    INTERVAL
  }

  public static Type of(Kind kind) {
    return new Type(kind, 0, 0);
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale);
  }

  /** The type of a column that holds this type's values: an interval as its text. */
  public Type stored() {
    return kind == Kind.INTERVAL ? VARCHAR : precision == 0 && scale != 0 ? of(kind) : this;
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
    } else if (equals(UUID)) {
      return "UUID";
    }
    return kind == Kind.DECIMAL
        ? "DECIMAL(" + precision + "," + scale + ")"
        : "CHAR(" + precision + ")";
  }
}
