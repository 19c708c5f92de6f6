package dev.halite.stores.search.pages;

import dev.halite.serdes.bytes.ByteWriter;
import java.util.Arrays;

/**
 * A Bloom filter of a block's keys, so that a new key reads no page. Every write probes each block
 * of its time partition, so a key's bits lie in four adjacent words, and are worked out once for
 * all blocks. With 20 bits a key, about one absent key in 2,500 passes.
 *
 * <pre>
 * version, words of 8 bytes
 * </pre>
 *
 * <p>The hash 0 alone is {@code 01}, and {@code 0100000000000000} four times.
 */
public record KeyFilter(long[] words) {
  /** The length of a probe: four words of bits, and the hash. */
  public static final int PROBE = 5;

  private static final int LINE = 4;
  private static final int BITS_PER_KEY = 20;
  private static final long SCRAMBLER = 0x9E3779B97F4A7C15L;

  public static KeyFilter sizedFor(int keys) {
    return new KeyFilter(new long[LINE * (keys * BITS_PER_KEY / (LINE * Long.SIZE) + 1)]);
  }

  public static KeyFilter decode(byte[] page) {
    long[] words = new long[Packed.FORMAT.open(page).remaining() / Long.BYTES];
    Arrays.setAll(words, word -> Packed.load(page, 1 + Long.BYTES * word));
    return new KeyFilter(words);
  }

  /** Puts the probe for a hash at an offset of an array. */
  public static void prepare(long hash, long[] probes, int offset) {
    for (int word = 0; word < LINE; word++) {
      probes[offset + word] = bitsOf(hash, word);
    }
    probes[offset + LINE] = hash;
  }

  public byte[] encode() {
    ByteWriter out = Packed.FORMAT.newWriter();
    Packed.write(out, words, Long.SIZE);
    return out.toArray();
  }

  public void add(long hash) {
    int line = lineOf(hash);
    for (int word = 0; word < LINE; word++) {
      words[line + word] |= bitsOf(hash, word);
    }
  }

  public boolean mayHold(long[] probes, int offset) {
    int line = lineOf(probes[offset + LINE]);
    return ((probes[offset] & ~words[line])
            | (probes[offset + 1] & ~words[line + 1])
            | (probes[offset + 2] & ~words[line + 2])
            | (probes[offset + 3] & ~words[line + 3]))
        == 0;
  }

  private int lineOf(long hash) {
    return LINE * (int) (((hash >>> 32) * (words.length / LINE)) >>> 32);
  }

  /** The mask of up to three bits that a hash sets in one of its four words. */
  private static long bitsOf(long hash, int word) {
    long mixed = (Long.rotateLeft(hash, 16 * word) * SCRAMBLER) >>> 46;
    return (1L << mixed) | (1L << (mixed >>> 6)) | (1L << (mixed >>> 12));
  }
}
