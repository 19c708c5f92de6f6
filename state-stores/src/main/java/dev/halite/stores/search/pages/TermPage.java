package dev.halite.stores.search.pages;

import dev.halite.plan.text.TypoMatcher;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.stores.search.sets.TermTable;
import java.util.Arrays;

/**
 * Ascending terms, each stored as what it adds to the one before. Every sixteenth is whole, so that
 * a search can start there. The object is a cursor, for one thread.
 *
 * <pre>
 * page  version, whether terms have entries, count (4 bytes), offset of each whole term (4), terms
 * term  bytes shared with the last term, count of other bytes, those bytes, any entry (2 bytes)
 * </pre>
 *
 * <p>"ab" and "ac" are {@code 01 00 02000000 00000000 00026162 010163 0000000000000000}.
 */
public final class TermPage {
  private static final int RUN = 16;
  private static final int OFFSETS = 6;

  private final byte[] page;
  private final ByteReader in;
  private final int count;
  private final int body;
  private byte[] term = new byte[32];
  private int length;

  private int index = -1;

  public TermPage(byte[] page) {
    this.page = page;
    this.in = new ByteReader(page);
    this.count = (int) Packed.load(page, 2);
    this.body = OFFSETS + Integer.BYTES * runs();
  }

  /** Moves to the term at an index. Small steps forward are the cheapest. */
  public void moveTo(int wanted) {
    if (wanted < index || index < 0 || wanted / RUN > index / RUN) {
      seekRun(wanted / RUN);
      index = wanted / RUN * RUN - 1;
    }
    while (index < wanted) {
      int shared = in.readCount();
      int rest = in.readCount();
      length = shared + rest;
      if (length > term.length) {
        term = Arrays.copyOf(term, 2 * length);
      }
      System.arraycopy(page, in.position(), term, shared, rest);
      in.seek(in.position() + rest + page[1] * Character.BYTES);
      index++;
    }
  }

  public byte[] term() {
    return Arrays.copyOf(term, length);
  }

  /** The current term's number in a table, to which it is added if need be. */
  public int numberIn(TermTable table) {
    return table.add(term, 0, length);
  }

  /** The current term's entry, if terms have them. */
  public int entry() {
    return (char) Packed.load(page, in.position() - Character.BYTES);
  }

  /** The current term's {@link TypoMatcher#signatureOf}. */
  public int signature() {
    return TypoMatcher.signatureOf(term, 0, length);
  }

  public boolean matches(TypoMatcher matcher) {
    return matcher.matches(term, 0, length);
  }

  /** As {@link Arrays#binarySearch}. A term that is found becomes the current one. */
  public int search(byte[] wanted) {
    int run = 0;
    for (int last = runs() - 1; run < last; ) {
      int middle = (run + last + 1) >>> 1;
      if (compareFirstOf(middle, wanted) <= 0) {
        run = middle;
      } else {
        last = middle - 1;
      }
    }
    index = -1;
    int end = Math.min(count, (run + 1) * RUN);
    for (int at = run * RUN; at < end; at++) {
      moveTo(at);
      int order = Arrays.compareUnsigned(term, 0, length, wanted, 0, wanted.length);
      if (order >= 0) {
        return order == 0 ? at : -at - 1;
      }
    }
    return -end - 1;
  }

  private int compareFirstOf(int run, byte[] other) {
    seekRun(run);
    in.readByte();
    int size = in.readCount();
    int start = in.position();
    return Arrays.compareUnsigned(page, start, start + size, other, 0, other.length);
  }

  private void seekRun(int run) {
    in.seek(body + (int) Packed.load(page, OFFSETS + Integer.BYTES * run));
  }

  private int runs() {
    return (count + RUN - 1) / RUN;
  }

  /** Fills one page after another. */
  public static final class Writer {
    private final boolean withEntries;
    private final ByteWriter offsets = new ByteWriter();
    private final ByteWriter body = new ByteWriter();
    private byte[] last = {};
    private int count;

    public Writer(boolean withEntries) {
      this.withEntries = withEntries;
    }

    /** Adds the next term. Its entry is stored only if terms have them. */
    public void add(byte[] term, int entry) {
      boolean whole = count++ % RUN == 0;
      if (whole) {
        Packed.writeFixed(offsets, body.size(), Integer.BYTES);
      }
      int shared = whole ? 0 : Arrays.mismatch(last, term);
      body.writeUnsigned(shared).writeUnsigned(term.length - shared);
      body.writeRaw(term, shared, term.length - shared);
      if (withEntries) {
        Packed.writeFixed(body, entry, Character.BYTES);
      }
      last = term;
    }

    public int bytes() {
      return body.size();
    }

    /** Returns the finished page, and starts a new one. */
    public byte[] finish() {
      ByteWriter out = new ByteWriter(OFFSETS + offsets.size() + body.size() + Long.BYTES);
      out.writeByte(Packed.FORMAT.version()).writeByte(withEntries ? 1 : 0);
      Packed.writeFixed(out, count, Integer.BYTES);
      out.writeRaw(offsets.toArray()).writeRaw(body.toArray());
      offsets.clear();
      body.clear();
      count = 0;
      return Packed.finish(out);
    }
  }
}
