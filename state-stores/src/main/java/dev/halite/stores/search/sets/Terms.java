package dev.halite.stores.search.sets;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Distinct strings of bytes in one array, numbered from 0.
 *
 * @param starts where each begins, and then where the last ends
 */
public record Terms(byte[] bytes, int[] starts, int count) {
  private static final VarHandle BIG_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** Terms that share this many leading bytes are compared whole, which ends the recursion. */
  private static final int DEEPEST = 64;

  public byte[] term(int number) {
    return Arrays.copyOfRange(bytes, starts[number], starts[number + 1]);
  }

  /** Compares the term of a number with another, as unsigned bytes. */
  public int compare(int number, byte[] term) {
    return Arrays.compareUnsigned(bytes, starts[number], starts[number + 1], term, 0, term.length);
  }

  public int length(int number) {
    return starts[number + 1] - starts[number];
  }

  public int[] numbersWhere(IntPredicate test) {
    IntArrayList numbers = new IntArrayList();
    for (int number = 0; number < count; number++) {
      if (test.test(number)) {
        numbers.add(number);
      }
    }
    return numbers.toIntArray();
  }

  /** The numbers, in the order of their terms. */
  public int[] order() {
    int[] order = new int[count];
    Arrays.setAll(order, number -> number);
    sort(order, new long[count], 0, count, 0);
    return order;
  }

  /** Sorts by the eight bytes at {@code depth}, and recurses into each run that ties on them. */
  private void sort(int[] order, long[] keys, int from, int to, int depth) {
    if (depth == DEEPEST) {
      IntArrays.quickSort(order, from, to, this::compare);
      return;
    }
    for (int at = from; at < to; at++) {
      keys[at] = eightBytes(starts[order[at]] + depth, starts[order[at] + 1]);
    }
    RadixSort.sort(keys, order, from, to);
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && keys[end] == keys[start]) {
        end++;
      }
      if (end - start > 1) {
        sort(order, keys, start, end, depth + Long.BYTES);
      }
    }
  }

  private int compare(int left, int right) {
    return Arrays.compareUnsigned(
        bytes, starts[left], starts[left + 1], bytes, starts[right], starts[right + 1]);
  }

  private long eightBytes(int from, int end) {
    if (from + Long.BYTES <= end) {
      return (long) BIG_ENDIAN.get(bytes, from);
    }
    long key = 0;
    for (int at = from; at < end; at++) {
      key |= (bytes[at] & 0xFFL) << (Long.SIZE - Byte.SIZE * (at - from + 1));
    }
    return key;
  }
}
