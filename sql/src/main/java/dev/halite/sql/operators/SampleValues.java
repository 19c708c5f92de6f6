package dev.halite.sql.operators;

import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Literal;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/** A value of each type, with which EXPLAIN plans a query whose constants are not yet known. */
final class SampleValues {
  private SampleValues() {}

  static Literal of(Type type) {
    return new Literal(
        switch (type.kind()) {
          case UNKNOWN -> null;
          case BOOLEAN -> true;
          case TINYINT, SMALLINT, INT, BIGINT -> 1L;
          case FLOAT, DOUBLE -> 1.0;
          case DECIMAL -> BigDecimal.ZERO;
          case VARCHAR -> "1";
          case VARBINARY -> new Binary(new byte[1]);
          case DATE -> LocalDate.EPOCH;
          case TIME -> LocalTime.MIDNIGHT;
          case TIMESTAMP -> Instant.EPOCH;
          case INTERVAL -> Duration.ZERO;
          case JSON -> new JsonText("1");
        },
        type);
  }
}
