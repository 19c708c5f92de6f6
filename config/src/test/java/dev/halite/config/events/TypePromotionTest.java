package dev.halite.config.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.sources.EpochUnit;
import dev.halite.config.values.Type;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypePromotionTest {
  private static final EventValueReader READER =
      new EventValueReader(EventValueReader.Route.SOURCE, EventValueReader.Form.PLAIN);

  @ParameterizedTest
  @CsvSource({
    "1718000000123, , TIMESTAMP",
    "1717977600000, , DATE",
    "1718000000, S, TIMESTAMP",
    "1717977600, S, DATE",
    "1718000000, , VARCHAR",
    "5, , VARCHAR"
  })
  void aDateWidensForANumberThatHasATimeOfDay(long number, EpochUnit unit, Type.Kind expected) {
    assertThat(TypePromotion.withTimes(Type.DATE, number, null, READER, unit).kind())
        .isEqualTo(expected);
  }

  @Test
  void schemasWithADateAndATimestampShareATimestamp() {
    assertThat(TypePromotion.withTimes(Type.DATE, Instant.EPOCH, Type.TIMESTAMP, READER, null))
        .isEqualTo(Type.TIMESTAMP);
    assertThat(TypePromotion.withTimes(Type.TIMESTAMP, LocalDate.EPOCH, Type.DATE, READER, null))
        .isEqualTo(Type.TIMESTAMP);
  }
}
