package dev.halite.query.expressions;

/**
 * What a call computes. Writes carry these names in Kafka, so none is ever renamed.
 *
 * <p>The arguments of a comparison are all numbers, or all of one kind. BETWEEN is two comparisons,
 * and each negated form is NOT around the plain one.
 */
public enum Operator {
  /** Any number of arguments. */
  AND,
  /** Any number of arguments. */
  OR,
  NOT,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  /** The value, then the candidates. */
  IN,
  IS_NULL,
  /** The text, the pattern and, if there is one, the escape character. */
  LIKE,
  ILIKE,
  /** To the call's type. */
  CAST,
  /**
   * A literal number of bits, then values: the prefix that a hashed key of those values has. Never
   * NULL.
   */
  KEY_HASH,
  /** As NOT_EQUAL, but NULL counts as a value. */
  IS_DISTINCT,
  /** As CAST, but NULL where that fails. */
  TRY_CAST,
  /** Pairs of a condition and a result, then the result if none holds. */
  CASE,
  COALESCE,
  NULLIF,
  GREATEST,
  LEAST,

  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  MODULO,
  NEGATE,
  ABS,
  SIGN,
  CEIL,
  FLOOR,
  ROUND,
  TRUNCATE,
  POWER,
  SQRT,
  EXP,
  LN,
  LOG10,

  /** The {@code ||} operator, which gives NULL if any part is NULL. */
  CONCATENATE,
  CONCAT,
  CONCAT_WS,
  LENGTH,
  OCTET_LENGTH,
  LOWER,
  UPPER,
  TRIM,
  LTRIM,
  RTRIM,
  SUBSTRING,
  LEFT,
  RIGHT,
  REPLACE,
  STRPOS,
  STARTS_WITH,
  ENDS_WITH,
  SPLIT_PART,
  LPAD,
  RPAD,
  REVERSE,
  HEX,
  UNHEX,
  TO_UTF8,
  FROM_UTF8,

  /** The name of a unit, a count of it, and the time. */
  DATE_ADD,
  DATE_DIFF,
  DATE_TRUNC,
  DATE_PART,
  TO_EPOCH_MILLIS,
  TO_EPOCH_SECONDS,
  FROM_EPOCH_MILLIS,
  FROM_EPOCH_SECONDS,

  JSON_EXTRACT,
  JSON_VALUE,
  JSON_TYPE,
  JSON_LENGTH,
  JSON_KEYS,
  JSON_CONTAINS,
  JSON_OBJECT,
  JSON_ARRAY,
  TO_JSON;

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
