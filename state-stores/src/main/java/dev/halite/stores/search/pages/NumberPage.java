package dev.halite.stores.search.pages;

import com.google.common.math.LongMath;
import dev.halite.serdes.bytes.ByteWriter;
import java.util.Arrays;

/**
 * Up to 1,024 ascending codes, as steps from the first. The step is their common divisor, which
 * spares the zeros of times that are whole seconds or milliseconds.
 *
 * <pre>
 * version, width, first code (8 bytes), step (8), the steps to each code (packed), spare bytes
 * </pre>
 *
 * <p>The codes 10, 20 and 40 are {@code 01 02 0a00000000000000 0a00000000000000 34
 * 0000000000000000}.
 */
public final class NumberPage {
  public static final int BITS = 10;
  public static final int CODES = 1 << BITS;

  private static final int FIRST = 2;
  private static final int STEP = FIRST + Long.BYTES;
  private static final int STEPS = STEP + Long.BYTES;

  private NumberPage() {}

  public static byte[] encode(long[] codes, int from, int to) {
    long[] steps = new long[to - from];
    Arrays.setAll(steps, at -> codes[from + at] - codes[from]);
    long step = divisorOf(steps);
    for (int at = 0; step > 1 && at < steps.length; at++) {
      steps[at] /= step;
    }
    int width = Packed.widthOf(steps[steps.length - 1]);
    ByteWriter out = Packed.FORMAT.newWriter().writeByte(width);
    Packed.writeFixed(out, codes[from], Long.BYTES);
    Packed.writeFixed(out, step, Long.BYTES);
    Packed.write(out, steps, width);
    return Packed.finish(out);
  }

  public static long codeAt(byte[] page, int index) {
    return Packed.load(page, FIRST)
        + Packed.load(page, STEP) * Packed.get(page, STEPS, page[1], index);
  }

  /** How many of a page's codes are below the given code. */
  public static int countBelow(byte[] page, int count, long code) {
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (codeAt(page, middle) < code) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static long divisorOf(long[] distances) {
    long divisor = distances[distances.length - 1];
    for (int at = 1; divisor > 1 && at < distances.length; at++) {
      if (distances[at] % divisor != 0) {
        divisor = LongMath.gcd(divisor, distances[at]);
      }
    }
    return Math.max(1, divisor);
  }
}
