package dev.halite.config.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.values.Binary;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RowIdsTest {
  @Test
  void theLayoutIsTheDocumentedOne() {
    Binary id = RowIds.ofRecord(6, 258, 99).at(1);
    assertThat(HexFormat.of().formatHex(id.bytes()))
        .isEqualTo("0000000000000006" + "030102" + "0201");
    assertThat(RowIds.logIdOf(id)).isEqualTo(6);
    assertThat(RowIds.logId(new UUID(1, 2), 3)).isEqualTo(-3215752972230545978L);
    assertThat(RowIds.logId("clicks", 3)).isEqualTo(4879075273027420245L);
  }

  @Test
  void idsSortByOffsetAndThenByPosition() {
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      long[] numbers = random.longs(4).map(bits -> bits >>> (1 + random.nextInt(63))).toArray();
      long offset = random.nextBoolean() ? numbers[0] : numbers[2];
      int expected =
          numbers[0] != offset
              ? Long.compare(numbers[0], offset)
              : Long.compare(numbers[1], numbers[3]);
      Binary one = RowIds.ofRecord(2, numbers[0], 0).at(numbers[1]);
      Binary other = RowIds.ofRecord(2, offset, 0).at(numbers[3]);
      assertThat(Integer.signum(one.compareTo(other))).isEqualTo(expected);
    }
  }

  @Test
  void aTimestampCountsOnlyWhereTheTopicHasNoId() {
    long known = RowIds.logId(new UUID(1, 2), 0);
    long named = RowIds.logId("clicks", 0);
    assertThat(RowIds.ofRecord(known, 5, 100).at(0))
        .isEqualTo(RowIds.ofRecord(known, 5, 200).at(0));
    assertThat(RowIds.ofRecord(named, 5, 100).at(0))
        .isNotEqualTo(RowIds.ofRecord(named, 5, 200).at(0));
  }

  @Test
  void aRequestsIdsFollowItsIdAndItsContent() {
    assertThat(firstOf("r", "a", 1))
        .isEqualTo(firstOf("r", "a", 2))
        .isNotIn(firstOf("r", "b", 1), firstOf("s", "a", 1), firstOf("ra", "", 1));
    assertThat(firstOf(null, "a", 1))
        .isNotEqualTo(firstOf(null, "a", 1))
        .isLessThan(firstOf(null, "a", 2));
  }

  private static Binary firstOf(String requestId, String content, long now) {
    return RowIds.ofRequest(requestId, () -> content.getBytes(UTF_8), now).at(0);
  }
}
