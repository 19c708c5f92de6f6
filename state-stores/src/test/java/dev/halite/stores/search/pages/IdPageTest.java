package dev.halite.stores.search.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.stores.search.sets.EntrySet;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IdPageTest {
  @Test
  void keepsJustTheIdsOfARangeAtEveryWidth() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int span = 1 << round % (Character.SIZE + 1);
      int lowest = random.nextInt(Character.MAX_VALUE + 2 - span);
      char[] ids = new char[1 + random.nextInt(300)];
      for (int entry = 0; entry < ids.length; entry++) {
        ids[entry] = (char) (lowest + random.nextInt(span));
      }
      int low = Math.max(0, ids[random.nextInt(ids.length)] + random.nextInt(-2, 3));
      int high = low + random.nextInt(2 * span);
      EntrySet all = EntrySet.below(ids.length, new long[0]);
      long[] words = all.words().clone();

      IdPage.keep(IdPage.encode(ids, 0, ids.length), 0, ids.length, low, high, words);

      assertThat(words)
          .isEqualTo(
              Arrays.copyOf(
                  all.filter(entry -> ids[entry] >= low && ids[entry] <= high).words(),
                  words.length));
    }
  }
}
