package dev.halite.serdes.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.values.Type;
import dev.halite.serdes.RandomValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueCodecTest {
  @Test
  void writesTheDocumentedExample() {
    ByteWriter out = new ByteWriter();
    ValueCodec.writeList(out, Arrays.asList(-3L, "hi", null));
    assertThat(HexFormat.of().formatHex(out.toArray())).isEqualTo("0303050602686900");
  }

  @Test
  void readsOrSkipsExactlyWhatItWrote() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      Type type = RandomValues.TYPES.get(round % RandomValues.TYPES.size());
      Object kept = RandomValues.orNull(type, random);
      ByteWriter out = new ByteWriter(1);
      ValueCodec.write(out, RandomValues.orNull(type, random));
      ValueCodec.write(out, kept);

      ByteReader in = new ByteReader(out.toArray());
      ValueCodec.skip(in);
      assertThat(ValueCodec.read(in)).isEqualTo(kept);
      assertThat(in.remaining()).isZero();
    }
  }

  @Test
  void readsDecimalsOfEveryLengthAndSign() {
    for (int bits = 0; bits < 80; bits++) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits);
      for (BigInteger digits : List.of(power, power.negate(), power.not(), power.negate().not())) {
        ByteWriter out = new ByteWriter();
        ValueCodec.write(out, new BigDecimal(digits, 2));
        assertThat(ValueCodec.read(new ByteReader(out.toArray())))
            .isEqualTo(new BigDecimal(digits, 2));
      }
    }
  }

  @Test
  void tellsANewerFormatFromDamage() {
    Format format = new Format("block", 1);
    assertThatThrownBy(() -> format.open(new byte[] {2}))
        .hasMessageContainingAll("block", "version 2", "Upgrade");
    assertThatThrownBy(() -> format.open(new byte[0])).hasMessageContaining("damaged");
  }
}
