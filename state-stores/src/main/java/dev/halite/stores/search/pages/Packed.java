package dev.halite.stores.search.pages;

import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Unsigned numbers of one width in bits, packed from the low bit up. They are loaded eight bytes at
 * a time, so a page that has any ends with eight spare bytes.
 */
public final class Packed {
  /** The format of every page of a block. */
  public static final Format FORMAT = new Format("search block", 1);

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Wider numbers could reach past one load, and are stored in 64 bits. */
  private static final int WIDEST = 56;

  private Packed() {}

  /** The width in bits for numbers up to {@code highest}, which is unsigned. */
  static int widthOf(long highest) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(highest);
    return bits > WIDEST ? Long.SIZE : bits;
  }

  static int bytesFor(int count, int width) {
    return (count * width + Byte.SIZE - 1) >>> 3;
  }

  static long load(byte[] page, int offset) {
    return (long) LONGS.get(page, offset);
  }

  /** The number at {@code index} in the packed array that starts at byte {@code offset}. */
  static long get(byte[] page, int offset, int width, int index) {
    int bit = index * width;
    long loaded = load(page, offset + (bit >>> 3));
    return width == Long.SIZE ? loaded : (loaded >>> (bit & 7)) & ((1L << width) - 1);
  }

  /**
   * Loads four numbers of at most 16 bits into a long's low bits. The higher bits are not cleared.
   * {@code index} must be a multiple of four.
   */
  static long four(byte[] page, int offset, int width, int index) {
    int bit = index * width;
    return load(page, offset + (bit >>> 3)) >>> (bit & 7);
  }

  /** Writes a slice of numbers, each less a base. */
  static void write(ByteWriter out, char[] numbers, int from, int to, int base, int width) {
    byte[] packed = new byte[bytesFor(to - from, width) + Long.BYTES];
    long pending = 0;
    for (int at = from, bit = 0; at < to; at++, bit += width) {
      pending |= (long) (numbers[at] - base) << (bit & 7);
      LONGS.set(packed, bit >>> 3, pending);
      pending >>>= ((bit & 7) + width) & ~7;
    }
    out.writeRaw(packed, 0, packed.length - Long.BYTES);
  }

  static void write(ByteWriter out, long[] numbers, int width) {
    byte[] packed = new byte[bytesFor(numbers.length, width) + Long.BYTES];
    long pending = 0;
    for (int at = 0, bit = 0; at < numbers.length; at++, bit += width) {
      pending |= numbers[at] << (bit & 7);
      LONGS.set(packed, bit >>> 3, pending);
      pending = width == Long.SIZE ? 0 : pending >>> (((bit & 7) + width) & ~7);
    }
    out.writeRaw(packed, 0, packed.length - Long.BYTES);
  }

  /** Writes the lowest bytes of a number. */
  static void writeFixed(ByteWriter out, long number, int bytes) {
    out.writeFixed(Long.reverseBytes(number) >>> (Long.SIZE - Byte.SIZE * bytes), bytes);
  }

  /** Appends the spare bytes, and returns the page. */
  static byte[] finish(ByteWriter out) {
    return out.writeLong(0).toArray();
  }
}
