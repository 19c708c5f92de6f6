package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class SourcePositionTest {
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
    RejectAccount account = new RejectAccount(1, 2, 3, 4, 5, 6, 7);
    assertThat(HexFormat.of().formatHex(account.encode())).isEqualTo("01" + "01020304050607");
    assertThat(RejectAccount.decode(account.encode())).isEqualTo(account);
    assertThat(RejectAccount.Key.decode(key.encode())).contains(key);
    assertThat(RejectAccount.Key.decode(new SourcePosition.Key(9, Integer.MAX_VALUE).encode()))
        .isEmpty();
  }
}
