package dev.halite.sql.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.plan.partition.Cut;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class CursorTest {
  private static final Cursor EXAMPLE =
      new Cursor(1, 2, 3, 4, 5, 6, Arrays.asList("7", null), Cut.START);

  @Test
  void hasTheDocumentedLayout() {
    assertThat(HexFormat.of().formatHex(Base64.getUrlDecoder().decode(EXAMPLE.encode())))
        .matches(
            "01"
                + "000000000000000100000000000000020000000000000003"
                + "000000000000000400000000000000050000000000000006"
                + "0000000137ffffffff[0-9a-f]{8}");
    assertThat(Cursor.decode(EXAMPLE.encode())).isEqualTo(EXAMPLE);
  }

  @Test
  void refusesANewerVersionByName() {
    byte[] bytes = Base64.getUrlDecoder().decode(EXAMPLE.encode());
    bytes[0] = 2;
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, bytes.length - 4);
    ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) checksum.getValue());
    assertThatThrownBy(() -> Cursor.decode(Base64.getUrlEncoder().encodeToString(bytes)))
        .hasMessageContaining("format version 2");
  }
}
