package dev.halite.serdes.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.predicates.Range;
import dev.halite.serdes.RandomValues;
import dev.halite.serdes.bytes.ByteReader;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyCodecTest {
  private static final Field A = new Field.Declared(1);
  private static final Field B = new Field.Declared(2);

  private static KeyCodec codec(Type a, Type b, KeyLayout.Hash hash, boolean descending) {
    KeyLayout layout =
        new KeyLayout(
            hash, List.of(new KeyLayout.Part(A, false), new KeyLayout.Part(B, descending)));
    return new KeyCodec(
        Table.of(
            1, "default", "t", List.of(new Column(1, "a", a), new Column(2, "b", b)), layout, 1),
        layout);
  }

  @Test
  void writesTheDocumentedExample() {
    assertThat(
            HexFormat.of()
                .formatHex(codec(Type.INT, Type.VARCHAR, null, true).encode(List.of(300L, "x"))))
        .isEqualTo("1b012cbf87ff");
  }

  @Test
  void keysReadBackAndSortAsTheirValuesDo() {
    Random random = new Random(1);
    for (Type type : RandomValues.TYPES) {
      for (int round = 0; round < 2000; round++) {
        boolean descending = random.nextBoolean();
        KeyCodec codec = codec(type, type, null, descending);
        List<Object> left =
            Arrays.asList(RandomValues.orNull(type, random), RandomValues.orNull(type, random));
        List<Object> right =
            Arrays.asList(
                random.nextBoolean() ? left.get(0) : RandomValues.orNull(type, random),
                RandomValues.orNull(type, random));
        int first = Values.compare(left.get(0), right.get(0));
        int expected =
            first != 0 ? first : Values.compare(left.get(1), right.get(1)) * (descending ? -1 : 1);

        assertThat(codec.read(new ByteReader(codec.encode(left)))).isEqualTo(left);
        assertThat(Integer.signum(Arrays.compareUnsigned(codec.encode(left), codec.encode(right))))
            .as("%s and %s", left, right)
            .isEqualTo(Integer.signum(expected));
      }
    }
  }

  @Test
  void aSpanHoldsExactlyTheKeysOfItsRange() {
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      KeyLayout.Hash hash =
          random.nextBoolean()
              ? null
              : new KeyLayout.Hash(List.of(8, 32, 64).get(random.nextInt(3)), List.of(A));
      KeyCodec codec = codec(Type.INT, Type.INT, hash, random.nextBoolean());
      Long low = small(random);
      Long high = small(random);
      Long value = small(random);
      Range range = new Range(low, random.nextBoolean(), high, random.nextBoolean());
      long wanted = random.nextInt(300);
      long first = wanted + random.nextInt(2);
      KeyCodec.Span span =
          codec.spanOf(
              new KeyScan.KeyRange(
                  hash == null ? null : hash.of(List.of(wanted)), List.of(wanted), range));
      byte[] key = codec.encode(Arrays.asList(first, value));

      boolean expected =
          first == wanted
              && value != null
              && (low == null || value > low || (range.lowIncluded() && value.equals(low)))
              && (high == null || value < high || (range.highIncluded() && value.equals(high)));
      assertThat(
              Arrays.compareUnsigned(span.from(), key) <= 0
                  && (span.to() == null || Arrays.compareUnsigned(key, span.to()) < 0))
          .as("%s in %s", value, range)
          .isEqualTo(expected);
    }
  }

  private static Long small(Random random) {
    return random.nextInt(6) == 0 ? null : Long.valueOf(random.nextInt(5) - 2);
  }
}
