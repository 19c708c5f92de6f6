package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class SourcePositionTest {
  @Test
  void aShardsMarkHasTheLayoutOfItsExampleAndAKeyOfItsOwnKind() {
    ShardMark.Key key = new ShardMark.Key(9, 2);
    ShardMark mark = new ShardMark(5, 7, 3);
    assertThat(HexFormat.of().formatHex(key.encode())).isEqualTo("0100000000000000090000000002");
    assertThat(HexFormat.of().formatHex(mark.encode())).isEqualTo("0105000000000000000703");
    assertThat(ShardMark.decode(mark.encode())).isEqualTo(mark);
    assertThat(ShardMark.Key.decode(key.encode())).contains(key);
    assertThat(RejectAccount.Key.decode(key.encode())).isEmpty();
    assertThat(ShardMark.Key.decode(new SourcePosition.Key(9, Integer.MAX_VALUE).encode()))
        .isEmpty();
  }

  @Test
  void theLoggedFormIsPinned() {
    SourcePosition.Key key = new SourcePosition.Key(9, 2);
    SourcePosition position = new SourcePosition(new Uuid(0, 7), 5, 4, 1, 0, "", 3, 6, 0);

    assertThat(HexFormat.of().formatHex(key.encode())).isEqualTo("01" + "0000000000000009" + "02");
    assertThat(HexFormat.of().formatHex(position.encode()))
        .isEqualTo("02" + "0000000000000000" + "0000000000000007" + "0504010000" + "030600");
    assertThat(
            SourcePosition.decode(
                HexFormat.of()
                    .parseHex("01" + "0000000000000000" + "0000000000000007" + "0504010000")))
        .isEqualTo(new SourcePosition(new Uuid(0, 7), 5, 4, 1, 0, "", 0, 0, 0));
    assertThat(SourcePosition.Key.decode(key.encode())).isEqualTo(key);
    assertThat(SourcePosition.decode(position.encode())).isEqualTo(position);
  }

  @Test
  void anAccountSharesTheTopicWithPositions() {
    RejectAccount.Key key = new RejectAccount.Key(8, 9);
    RejectAccount account =
        new RejectAccount(1, Map.of(9L, new RejectAccount.Floors(2, 3)), 4, 5, 6, 7);
    RejectAccount.Key owner = new RejectAccount.Key(9, 4);
    assertThat(HexFormat.of().formatHex(account.encode(owner)))
        .isEqualTo("02" + "0102030405060700");
    assertThat(RejectAccount.decode(owner, account.encode(owner))).isEqualTo(account);
    assertThat(RejectAccount.Key.decode(key.encode())).contains(key);
    assertThat(RejectAccount.Key.decode(new SourcePosition.Key(9, Integer.MAX_VALUE).encode()))
        .isEmpty();
  }
}
