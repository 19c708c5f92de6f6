package dev.halite.stores.search.sets;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import dev.halite.stores.search.pages.StoredSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class SetsTest {
  private final Random random = new Random(1);

  @Test
  void entriesInEitherFormBehaveAsABitSetDoes() {
    for (int round = 0; round < 400; round++) {
      BitSet left = randomBits();
      BitSet right = randomBits();

      assertThat(bitsOf(entriesOf(left).and(entriesOf(right))))
          .isEqualTo(joined(left, right, BitSet::and));
      assertThat(bitsOf(entriesOf(left).or(entriesOf(right))))
          .isEqualTo(joined(left, right, BitSet::or));
      assertThat(bitsOf(entriesOf(left).andNot(entriesOf(right))))
          .isEqualTo(joined(left, right, BitSet::andNot));
      assertThat(entriesOf(left).countIn(entriesOf(right)))
          .isEqualTo(joined(left, right, BitSet::and).cardinality());
      assertThat(bitsOf(StoredSet.decode(StoredSet.encode(entriesOf(left))))).isEqualTo(left);
      int[] members = left.stream().toArray();
      assertThat(entriesOf(left).placesOf(entriesOf(right).sorted(), right.cardinality()))
          .isEqualTo(
              right.stream()
                  .map(entry -> Math.max(-1, Arrays.binarySearch(members, entry)))
                  .toArray());
    }
  }

  @Test
  void aTableNumbersTermsOnceAndSortsThemAsUnsignedBytes() {
    TermTable table = new TermTable();
    Map<byte[], Integer> model = new TreeMap<>(Arrays::compareUnsigned);
    for (int round = 0; round < 20_000; round++) {
      byte[] padded = new byte[1 + random.nextInt(random.nextInt(8) == 0 ? 90 : 24)];
      for (int changes = random.nextInt(3); changes > 0; changes--) {
        padded[random.nextInt(padded.length)] = (byte) (random.nextInt(5) - 2);
      }
      byte[] term = Arrays.copyOfRange(padded, 1, 1 + random.nextInt(padded.length));

      assertThat(table.find(term)).isEqualTo(model.getOrDefault(term, TermTable.ABSENT));
      model.putIfAbsent(term, model.size());
      assertThat(table.add(padded, 1, term.length)).isEqualTo(model.get(term));
    }

    assertThat(table.terms().order()).isEqualTo(Ints.toArray(model.values()));
  }

  private BitSet randomBits() {
    BitSet bits = new BitSet();
    int limit = random.nextBoolean() ? Character.MAX_VALUE : 1 + random.nextInt(3000);
    random.ints((1 << random.nextInt(14)) - 1, 0, limit).forEach(bits::set);
    return bits;
  }

  private EntrySet entriesOf(BitSet bits) {
    EntrySet inBits = EntrySet.ofWords(bits.toLongArray());
    return random.nextBoolean() ? inBits : EntrySet.ofSorted(inBits.sorted(), inBits.count());
  }

  private static BitSet bitsOf(EntrySet entries) {
    BitSet bits = new BitSet();
    entries.forEach(bits::set);
    assertThat(entries.count()).isEqualTo(bits.cardinality());
    return bits;
  }

  private static BitSet joined(BitSet left, BitSet right, BiConsumer<BitSet, BitSet> operation) {
    BitSet result = (BitSet) left.clone();
    operation.accept(result, right);
    return result;
  }
}
