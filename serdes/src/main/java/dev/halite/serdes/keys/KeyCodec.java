package dev.halite.serdes.keys;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.predicates.Range;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a primary key, or of a sorted index's key: the hash if there is one, in 1, 4
 * or 8 bytes with its sign bit flipped, then each part as {@link OrderedValues} writes it.
 *
 * <p>Under {@code PRIMARY KEY (a, b DESC)}, the key {@code (300, 'x')} is {@code 1b012c bf87ff}.
 */
public final class KeyCodec {
  private final KeyLayout layout;
  private final List<Type> types;
  private final int[] hashedPositions;
  private final boolean jsonByValue;

  public KeyCodec(Table table, KeyLayout layout) {
    this(table, layout, true);
  }

  /** For the key of a sorted index. */
  public KeyCodec(Table table, Index index) {
    this(table, ((IndexLayout.Sorted) index.layout()).key(), !index.hasFirstFormat());
  }

  private KeyCodec(Table table, KeyLayout layout, boolean jsonByValue) {
    this.jsonByValue = jsonByValue;
    this.layout = layout;
    this.types = layout.fields().stream().map(table::typeOf).toList();
    this.hashedPositions = layout.partitionFields().stream().mapToInt(layout::positionOf).toArray();
  }

  /** Stored keys from {@code from} up to but excluding {@code to}, which is null for no bound. */
  public record Span(byte[] from, byte @Nullable [] to) {}

  public byte[] encode(List<? extends @Nullable Object> key) {
    ByteWriter out = new ByteWriter();
    write(out, key);
    return out.toArray();
  }

  /** Writes a key from the first values of a list, which may hold more. */
  public void write(ByteWriter out, List<? extends @Nullable Object> key) {
    KeyLayout.Hash hash = layout.hash();
    if (hash != null) {
      List<@Nullable Object> hashed = new ArrayList<>(hashedPositions.length);
      for (int position : hashedPositions) {
        hashed.add(key.get(position));
      }
      writeHash(out, hash, hash.of(hashed));
    }
    writeParts(out, key, types.size());
  }

  /** Reads one key, and leaves the reader just past it. */
  public List<@Nullable Object> read(ByteReader in) {
    in.skip(layout.hash() == null ? 0 : layout.hash().bits() / Byte.SIZE);
    List<@Nullable Object> key = new ArrayList<>(types.size());
    for (int position = 0; position < types.size(); position++) {
      Object value = OrderedValues.read(in, layout.parts().get(position).descending());
      key.add(
          value instanceof BigDecimal number
              ? number.setScale(types.get(position).scale())
              : value);
    }
    return key;
  }

  /** The span of the stored keys in a range, including any bytes appended to those keys. */
  public Span spanOf(KeyScan.KeyRange range) {
    ByteWriter out = new ByteWriter();
    if (layout.hash() != null) {
      if (range.hash() == null) {
        return new Span(new byte[0], null);
      }
      writeHash(out, layout.hash(), range.hash());
    }
    writeParts(out, range.prefix(), range.prefix().size());
    byte[] prefix = out.toArray();
    Range next = range.next();
    if (next == null) {
      return new Span(prefix, after(prefix));
    }
    // An open lower side is "above NULL".
    boolean descending = layout.parts().get(range.prefix().size()).descending();
    byte[] low = extended(prefix, next.low(), descending);
    boolean lowIncluded = next.low() != null && next.lowIncluded();
    byte[] high = next.high() == null ? prefix : extended(prefix, next.high(), descending);
    boolean highIncluded = next.high() == null || next.highIncluded();
    return descending
        ? between(high, highIncluded, low, lowIncluded)
        : between(low, lowIncluded, high, highIncluded);
  }

  /** The smallest byte string above all that start with this prefix, or null if there is none. */
  public static byte @Nullable [] after(byte[] prefix) {
    for (int last = prefix.length - 1; last >= 0; last--) {
      if (prefix[last] != (byte) 0xFF) {
        byte[] next = Arrays.copyOf(prefix, last + 1);
        next[last]++;
        return next;
      }
    }
    return null;
  }

  /** No value starts with FF, so {@link #after} always succeeds for an exclusive lower bound. */
  private static Span between(
      byte[] first, boolean firstIncluded, byte[] last, boolean lastIncluded) {
    return new Span(
        firstIncluded ? first : requireNonNull(after(first)), lastIncluded ? after(last) : last);
  }

  private byte[] extended(byte[] prefix, @Nullable Object value, boolean descending) {
    ByteWriter out = new ByteWriter().writeRaw(prefix);
    OrderedValues.write(out, value, descending, jsonByValue);
    return out.toArray();
  }

  private static void writeHash(ByteWriter out, KeyLayout.Hash hash, long value) {
    out.writeFixed(value ^ (1L << (hash.bits() - 1)), hash.bits() / Byte.SIZE);
  }

  private void writeParts(ByteWriter out, List<? extends @Nullable Object> values, int count) {
    for (int position = 0; position < count; position++) {
      OrderedValues.write(
          out, values.get(position), layout.parts().get(position).descending(), jsonByValue);
    }
  }
}
