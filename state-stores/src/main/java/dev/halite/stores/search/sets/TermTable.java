package dev.halite.stores.search.sets;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Numbers strings of bytes in the order of their arrival, with no object for each. A slot holds a
 * short term itself, and a long one's hash, so most lookups touch one line of the CPU's cache.
 */
public final class TermTable {
  public static final int ABSENT = -1;

  private static final Hasher64 HASHER = Hashing.komihash5_0();
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int FIRST_CAPACITY = 8;
  private static final int LONGEST_INLINE = 11;
  private static final int LONG_TERM = -1;
  private static final long SCRAMBLER = 0x9E3779B97F4A7C15L;

  private byte[] bytes = new byte[Long.BYTES * FIRST_CAPACITY];
  private int[] starts = new int[FIRST_CAPACITY];
  private int count;

  /**
   * Two longs a slot. The first, the head, is a term's first eight bytes or its hash. The second
   * has the tag (the term's last three bytes and its length) in its high half, and the term's
   * number plus one in its low half.
   */
  private long[] slots = new long[2 * FIRST_CAPACITY];

  /** A term's hash. Stored key filters depend on this function, so it must never change. */
  public static long hashOf(byte[] term) {
    return HASHER.hashBytesToLong(term);
  }

  public int count() {
    return count;
  }

  public long heapBytes() {
    return bytes.length + (long) Integer.BYTES * starts.length + (long) Long.BYTES * slots.length;
  }

  /** The terms so far. Another thread may read them while more are added. */
  public Terms terms() {
    return new Terms(bytes, starts, count);
  }

  /** The number of a term, or {@link #ABSENT}. */
  public int find(byte[] term) {
    int length = term.length;
    return (int) slots[slotOf(headOf(term, 0, length), tagOf(term, 0, length), term, 0, length) + 1]
        - 1;
  }

  public int add(byte[] term) {
    return add(term, 0, term.length);
  }

  /** Returns the number of the term in a slice of an array. A new term gets the next number. */
  public int add(byte[] source, int from, int length) {
    long head = headOf(source, from, length);
    int tag = tagOf(source, from, length);
    int slot = slotOf(head, tag, source, from, length);
    if (slots[slot + 1] != 0) {
      return (int) slots[slot + 1] - 1;
    }
    append(source, from, length);
    slots[slot] = head;
    slots[slot + 1] = ((long) tag << Integer.SIZE) | count;
    if (count > slots.length / 8 * 3) {
      spread();
    }
    return count - 1;
  }

  private static long headOf(byte[] source, int from, int length) {
    if (length > LONGEST_INLINE) {
      return HASHER.hashBytesToLong(source, from, length);
    } else if (length >= Long.BYTES) {
      return (long) LONGS.get(source, from);
    } else if (from + Long.BYTES <= source.length) {
      return (long) LONGS.get(source, from) & ((1L << (Byte.SIZE * length)) - 1);
    }
    long head = 0;
    for (int at = 0; at < length; at++) {
      head |= (source[from + at] & 0xFFL) << (Byte.SIZE * at);
    }
    return head;
  }

  private static int tagOf(byte[] source, int from, int length) {
    if (length <= Long.BYTES || length > LONGEST_INLINE) {
      return length <= Long.BYTES ? length : LONG_TERM;
    }
    long last = (long) LONGS.get(source, from + length - Long.BYTES);
    return ((int) (last >>> 40) << Byte.SIZE) | length;
  }

  private static int homeOf(long head, int tag, int length) {
    long mixed = (head ^ (head >>> 32) ^ (tag * SCRAMBLER)) * SCRAMBLER;
    return (int) (mixed >>> (Long.numberOfLeadingZeros(length) + 1)) & -2;
  }

  private int slotOf(long head, int tag, byte[] source, int from, int length) {
    for (int slot = homeOf(head, tag, slots.length); ; slot = (slot + 2) & (slots.length - 1)) {
      long held = slots[slot + 1];
      if (held == 0
          || (slots[slot] == head
              && (int) (held >>> Integer.SIZE) == tag
              && (tag != LONG_TERM || holds((int) held - 1, source, from, length)))) {
        return slot;
      }
    }
  }

  private boolean holds(int number, byte[] source, int from, int length) {
    return Arrays.equals(bytes, starts[number], starts[number + 1], source, from, from + length);
  }

  private void append(byte[] source, int from, int length) {
    int start = starts[count];
    if (length > bytes.length - start) {
      bytes = Arrays.copyOf(bytes, Math.addExact(start + start / 2, length));
    }
    if (++count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
    }
    System.arraycopy(source, from, bytes, start, length);
    starts[count] = start + length;
  }

  private void spread() {
    long[] wider = new long[2 * slots.length];
    for (int old = 0; old < slots.length; old += 2) {
      if (slots[old + 1] != 0) {
        int slot = homeOf(slots[old], (int) (slots[old + 1] >>> Integer.SIZE), wider.length);
        while (wider[slot + 1] != 0) {
          slot = (slot + 2) & (wider.length - 1);
        }
        wider[slot] = slots[old];
        wider[slot + 1] = slots[old + 1];
      }
    }
    slots = wider;
  }
}
