package dev.halite.stores.search.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.stores.search.pages.IdPage;
import dev.halite.stores.search.pages.KeyFilter;
import dev.halite.stores.search.pages.ListPage;
import dev.halite.stores.search.pages.NumberPage;
import dev.halite.stores.search.pages.StoredSet;
import dev.halite.stores.search.pages.TermPage;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.TermTable;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;

/** Stored blocks outlive releases, so these bytes never change within a format version. */
class BlockLayoutTest {
  private static final String SPARE = "0000000000000000";

  @Test
  void keysAndDirectoriesKeepTheirLayouts() {
    assertThat(hex(Block.keyOf(9, 7, Block.Kind.VALUES, 2)))
        .isEqualTo("0100000000000900000701000002");
    PageDirectory directory =
        new PageDirectory(
            new FieldStatistics(5, 6, false),
            3,
            new long[0],
            new int[] {1},
            new byte[0],
            new int[] {1, 3});
    assertThat(hex(directory.encode())).isEqualTo("01000a0c030000000102");
  }

  @Test
  void pagesOfValuesKeepTheirLayouts() {
    assertThat(hex(IdPage.encode(new char[] {5, 7, 6}, 0, 3))).isEqualTo("01020500070018" + SPARE);
    assertThat(hex(NumberPage.encode(new long[] {10, 20, 40}, 0, 3)))
        .isEqualTo("01020a000000000000000a0000000000000034" + SPARE);
    TermPage.Writer terms = new TermPage.Writer(false);
    terms.add(new byte[] {'a', 'b'}, 0);
    terms.add(new byte[] {'a', 'c'}, 0);
    assertThat(hex(terms.finish())).isEqualTo("0100020000000000000000026162010163" + SPARE);
  }

  @Test
  void pagesOfEntriesKeepTheirLayouts() {
    EntrySet both = EntrySet.ofSorted(new char[] {1, 4}, 2);
    assertThat(hex(StoredSet.encode(both))).isEqualTo("0102020d" + SPARE);
    ListPage.Writer lists = new ListPage.Writer();
    lists.addWord(
        new Postings.Plain(
            both,
            EntrySet.ofSorted(new char[] {4}, 1),
            new char[] {3},
            new Postings.Impact(3, 5, 9)));
    assertThat(hex(lists.finish())).isEqualTo("0101000000030502020d0901030401" + SPARE);
  }

  @Test
  void keyFiltersKeepTheirLayoutAndTheirHash() {
    KeyFilter filter = KeyFilter.sizedFor(1);
    filter.add(0);
    assertThat(hex(filter.encode())).isEqualTo("01" + "0100000000000000".repeat(4));
    filter.add(TermTable.hashOf(new byte[] {1, 2, 3}));
    assertThat(hex(filter.encode()))
        .isEqualTo("010100210000001000810800000040000001000401200000000101c00000000000");
  }

  @Test
  void aKeyFilterPassesAllOfItsKeysAndFewOthers() {
    KeyFilter filter = KeyFilter.sizedFor(50_000);
    new Random(1).longs(50_000).forEach(filter::add);
    KeyFilter stored = KeyFilter.decode(filter.encode());
    long[] probe = new long[KeyFilter.PROBE];
    LongPredicate passes =
        hash -> {
          KeyFilter.prepare(hash, probe, 0);
          return stored.mayHold(probe, 0);
        };
    assertThat(new Random(1).longs(50_000).allMatch(passes)).isTrue();
    assertThat(new Random(2).longs(200_000).filter(passes).count()).isLessThan(110);
  }

  @Test
  void aNewerPageIsRefusedByName() {
    assertThatThrownBy(() -> PageDirectory.decode(new byte[] {2}))
        .hasMessageContaining("search block has format version 2");
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
