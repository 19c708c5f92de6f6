package dev.halite.benchmarks.kernels;

import dev.halite.stores.search.pages.IdPage;
import dev.halite.stores.search.pages.StoredSet;
import dev.halite.stores.search.sets.EntrySet;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The loops over packed ids and stored sets, in nanoseconds for a page of 8,192 entries. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class PageKernels {
  private static final int IDS = 50_000;

  private final char[] ids = new char[IdPage.ENTRIES];
  private final long[] words = new long[EntrySet.wordsFor(IdPage.ENTRIES)];
  private final EntrySet all = EntrySet.below(IdPage.ENTRIES, new long[0]);
  private final char[] entries = all.sorted();
  private final byte[] page;
  private final byte[] sparseSet;

  public PageKernels() {
    SplittableRandom random = new SplittableRandom(1);
    for (int entry = 0; entry < ids.length; entry++) {
      ids[entry] = (char) random.nextInt(IDS);
    }
    page = IdPage.encode(ids, 0, ids.length);
    sparseSet = StoredSet.encode(all.filter(entry -> random.nextInt(32) == 0));
  }

  @Benchmark
  public long[] testRange() {
    Arrays.fill(words, -1);
    IdPage.keep(page, 0, IdPage.ENTRIES, IDS / 4, IDS / 2, words);
    return words;
  }

  @Benchmark
  public char[] gatherIds() {
    IdPage.idsOf(page, entries, 0, entries.length, ids);
    return ids;
  }

  @Benchmark
  public char[] listEntries() {
    return all.sorted(ids);
  }

  @Benchmark
  public int decodeAndIntersect() {
    return StoredSet.decode(sparseSet).and(all).count();
  }
}
