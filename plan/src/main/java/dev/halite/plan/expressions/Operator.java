package dev.halite.plan.expressions;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The operators and functions. Mutations in Kafka carry their JSON names, which must never change.
 *
 * <p>The arguments of a comparison are all numbers, or all of one kind. BETWEEN is two comparisons,
 * and each negated form is NOT around the plain one.
 */
public enum Operator {
  /** Any number of arguments. */
  @JsonProperty("AND")
  AND,
  /** Any number of arguments. */
  @JsonProperty("OR")
  OR,
  @JsonProperty("NOT")
  NOT,
  @JsonProperty("EQUAL")
  EQUAL,
  @JsonProperty("NOT_EQUAL")
  NOT_EQUAL,
  @JsonProperty("LESS")
  LESS,
  @JsonProperty("LESS_OR_EQUAL")
  LESS_OR_EQUAL,
  @JsonProperty("GREATER")
  GREATER,
  @JsonProperty("GREATER_OR_EQUAL")
  GREATER_OR_EQUAL,
  /** The value, then the candidates. */
  @JsonProperty("IN")
  IN,
  @JsonProperty("IS_NULL")
  IS_NULL,
  /** The text, the pattern and, if there is one, the escape character. */
  @JsonProperty("LIKE")
  LIKE,
  @JsonProperty("ILIKE")
  ILIKE,
  /** To the call's type. */
  @JsonProperty("CAST")
  CAST,
  /**
   * A literal number of bits, then values: the prefix that a hashed key of those values has. Never
   * NULL.
   */
  @JsonProperty("KEY_HASH")
  KEY_HASH,
  /** As NOT_EQUAL, but NULL counts as a value. */
  @JsonProperty("IS_DISTINCT")
  IS_DISTINCT,
  /** As CAST, but NULL where that fails. */
  @JsonProperty("TRY_CAST")
  TRY_CAST,
  /** Pairs of a condition and a result, then the result if none holds. */
  @JsonProperty("CASE")
  CASE,
  @JsonProperty("COALESCE")
  COALESCE,
  @JsonProperty("NULLIF")
  NULLIF,
  @JsonProperty("GREATEST")
  GREATEST,
  @JsonProperty("LEAST")
  LEAST,

  @JsonProperty("ADD")
  ADD,
  @JsonProperty("SUBTRACT")
  SUBTRACT,
  @JsonProperty("MULTIPLY")
  MULTIPLY,
  @JsonProperty("DIVIDE")
  DIVIDE,
  @JsonProperty("MODULO")
  MODULO,
  @JsonProperty("NEGATE")
  NEGATE,
  @JsonProperty("ABS")
  ABS,
  @JsonProperty("SIGN")
  SIGN,
  @JsonProperty("CEIL")
  CEIL,
  @JsonProperty("FLOOR")
  FLOOR,
  @JsonProperty("ROUND")
  ROUND,
  @JsonProperty("TRUNCATE")
  TRUNCATE,
  @JsonProperty("POWER")
  POWER,
  @JsonProperty("SQRT")
  SQRT,
  @JsonProperty("EXP")
  EXP,
  @JsonProperty("LN")
  LN,
  @JsonProperty("LOG10")
  LOG10,

  /** The {@code ||} operator, which gives NULL if any part is NULL. */
  @JsonProperty("CONCATENATE")
  CONCATENATE,
  @JsonProperty("CONCAT")
  CONCAT,
  @JsonProperty("CONCAT_WS")
  CONCAT_WS,
  @JsonProperty("LENGTH")
  LENGTH,
  @JsonProperty("OCTET_LENGTH")
  OCTET_LENGTH,
  @JsonProperty("LOWER")
  LOWER,
  @JsonProperty("UPPER")
  UPPER,
  @JsonProperty("TRIM")
  TRIM,
  @JsonProperty("LTRIM")
  LTRIM,
  @JsonProperty("RTRIM")
  RTRIM,
  @JsonProperty("SUBSTRING")
  SUBSTRING,
  @JsonProperty("LEFT")
  LEFT,
  @JsonProperty("RIGHT")
  RIGHT,
  @JsonProperty("REPLACE")
  REPLACE,
  @JsonProperty("STRPOS")
  STRPOS,
  @JsonProperty("STARTS_WITH")
  STARTS_WITH,
  @JsonProperty("ENDS_WITH")
  ENDS_WITH,
  @JsonProperty("SPLIT_PART")
  SPLIT_PART,
  @JsonProperty("LPAD")
  LPAD,
  @JsonProperty("RPAD")
  RPAD,
  @JsonProperty("REVERSE")
  REVERSE,
  @JsonProperty("HEX")
  HEX,
  @JsonProperty("UNHEX")
  UNHEX,
  @JsonProperty("TO_UTF8")
  TO_UTF8,
  @JsonProperty("FROM_UTF8")
  FROM_UTF8,

  /** The name of a unit, a count of it, and the time. */
  @JsonProperty("DATE_ADD")
  DATE_ADD,
  @JsonProperty("DATE_DIFF")
  DATE_DIFF,
  @JsonProperty("DATE_TRUNC")
  DATE_TRUNC,
  @JsonProperty("DATE_PART")
  DATE_PART,
  @JsonProperty("TO_EPOCH_MILLIS")
  TO_EPOCH_MILLIS,
  @JsonProperty("TO_EPOCH_SECONDS")
  TO_EPOCH_SECONDS,
  @JsonProperty("FROM_EPOCH_MILLIS")
  FROM_EPOCH_MILLIS,
  @JsonProperty("FROM_EPOCH_SECONDS")
  FROM_EPOCH_SECONDS,

  @JsonProperty("JSON_EXTRACT")
  JSON_EXTRACT,
  @JsonProperty("JSON_VALUE")
  JSON_VALUE,
  @JsonProperty("JSON_TYPE")
  JSON_TYPE,
  @JsonProperty("JSON_LENGTH")
  JSON_LENGTH,
  @JsonProperty("JSON_KEYS")
  JSON_KEYS,
  @JsonProperty("JSON_CONTAINS")
  JSON_CONTAINS,
  /** The text, the search, the length, and then literals: see {@code SearchFunctions}. */
  @JsonProperty("HIGHLIGHT")
  HIGHLIGHT,
  @JsonProperty("JSON_OBJECT")
  JSON_OBJECT,
  @JsonProperty("JSON_ARRAY")
  JSON_ARRAY,
  @JsonProperty("TO_JSON")
  TO_JSON,
  /** The stride, the time and the origin. */
  @JsonProperty("DATE_BIN")
  DATE_BIN,
  /**
   * The zone and the time. The call's type says whether it gives the zone's wall clock, or reads
   * one.
   */
  @JsonProperty("TIMEZONE")
  TIMEZONE,
  @JsonProperty("MAKE_DATE")
  MAKE_DATE,
  @JsonProperty("MAKE_TIMESTAMP")
  MAKE_TIMESTAMP,
  @JsonProperty("TO_CHAR")
  TO_CHAR,
  @JsonProperty("TO_TIMESTAMP")
  TO_TIMESTAMP,
  @JsonProperty("TO_DATE")
  TO_DATE,
  @JsonProperty("REGEXP_LIKE")
  REGEXP_LIKE,
  @JsonProperty("REGEXP_COUNT")
  REGEXP_COUNT,
  @JsonProperty("REGEXP_INSTR")
  REGEXP_INSTR,
  @JsonProperty("REGEXP_SUBSTR")
  REGEXP_SUBSTR,
  @JsonProperty("REGEXP_EXTRACT")
  REGEXP_EXTRACT,
  @JsonProperty("REGEXP_MATCH")
  REGEXP_MATCH,
  @JsonProperty("REGEXP_REPLACE")
  REGEXP_REPLACE,
  @JsonProperty("REGEXP_SPLIT_TO_ARRAY")
  REGEXP_SPLIT_TO_ARRAY,
  @JsonProperty("INITCAP")
  INITCAP,
  @JsonProperty("REPEAT")
  REPEAT,
  @JsonProperty("TRANSLATE")
  TRANSLATE,
  @JsonProperty("ASCII")
  ASCII,
  @JsonProperty("CHR")
  CHR,
  @JsonProperty("MD5")
  MD5,
  @JsonProperty("STRING_TO_ARRAY")
  STRING_TO_ARRAY,
  @JsonProperty("ARRAY_TO_STRING")
  ARRAY_TO_STRING,
  /** The base, then the number. */
  @JsonProperty("LOG")
  LOG,
  @JsonProperty("CBRT")
  CBRT,
  @JsonProperty("SIN")
  SIN,
  @JsonProperty("COS")
  COS,
  @JsonProperty("TAN")
  TAN,
  @JsonProperty("ASIN")
  ASIN,
  @JsonProperty("ACOS")
  ACOS,
  @JsonProperty("ATAN")
  ATAN,
  @JsonProperty("ATAN2")
  ATAN2,
  @JsonProperty("RADIANS")
  RADIANS,
  @JsonProperty("DEGREES")
  DEGREES,
  @JsonProperty("WIDTH_BUCKET")
  WIDTH_BUCKET,

  /** The latitude and longitude of one point, then those of another. */
  @JsonProperty("GEO_DISTANCE")
  GEO_DISTANCE;

  /** The comparison that says the same with its sides exchanged. */
  public Operator mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER -> LESS;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      default -> this;
    };
  }
}
