package dev.halite.sql.paging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.plan.partition.ConsistentCut;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class PageCursorTest {
  private static final PageCursor EXAMPLE =
      new PageCursor(1, 2, 3, 4, 5, 6, Arrays.asList("7", null), ConsistentCut.START, 0);

  @Test
  void hasTheDocumentedLayout() {
    assertThat(HexFormat.of().formatHex(Base64.getUrlDecoder().decode(EXAMPLE.encode())))
        .matches(
            "01"
                + "000000000000000100000000000000020000000000000003"
                + "000000000000000400000000000000050000000000000006"
                + "0000000137ffffffff[0-9a-f]{8}");
    assertThat(PageCursor.decode(EXAMPLE.encode())).isEqualTo(EXAMPLE);
  }

  @Test
  void refusesANewerVersionByName() {
    byte[] bytes = Base64.getUrlDecoder().decode(EXAMPLE.encode());
    bytes[0] = 2;
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, bytes.length - 4);
    ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) checksum.getValue());
    assertThatThrownBy(() -> PageCursor.decode(Base64.getUrlEncoder().encodeToString(bytes)))
        .hasMessageContaining("format version 2");
  }
}
