package dev.halite.stores.sorted;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.KeyScan;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.stores.rocks.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves over the entries of a sorted index that have not expired, for one query. */
public final class EntryScan {
  private final KeyLayout primaryKey;
  private final List<Field> fields;
  private final byte[] prefix;
  private final KeyCodec indexKeyCodec;
  private final KeyCodec primaryKeyCodec;
  private final int indexKeyParts;
  private final long now;

  private @Nullable Supplier<byte[]> key;
  private @Nullable Entry entry;
  private @Nullable List<@Nullable Object> keyValues;

  /** All keys of the index start with {@code prefix}. */
  public EntryScan(Table table, Index index, byte[] prefix, long now) {
    IndexLayout.Sorted layout = (IndexLayout.Sorted) index.layout();
    this.primaryKey = table.key();
    this.fields = layout.fields();
    this.prefix = prefix;
    this.indexKeyCodec = new KeyCodec(table, index);
    this.primaryKeyCodec = new KeyCodec(table, table.key());
    this.indexKeyParts = layout.key().parts().size();
    this.now = now;
  }

  /** Reads a field of the current entry; null if entries do not hold it. */
  public @Nullable ValueReader readerOf(Field field) {
    int position = fields.indexOf(field);
    if (position >= 0) {
      return () -> requireNonNull(entry).valueAt(position, now);
    }
    int keyPosition = primaryKey.positionOf(field);
    if (keyPosition < 0) {
      return null;
    }
    return () -> {
      if (keyValues == null) {
        keyValues = primaryKeyCodec.read(atPrimaryKey());
      }
      return keyValues.get(keyPosition);
    };
  }

  /** The stored primary key of the current entry. */
  public byte[] rowKey() {
    ByteReader in = atPrimaryKey();
    return in.readRaw(in.remaining());
  }

  /**
   * Calls the visitor at each entry, until it returns false.
   *
   * @return the number of entries examined
   */
  public long visit(Snapshot snapshot, KeyScan scan, Deadline deadline, BooleanSupplier visitor) {
    return visit(snapshot, Map.of(), scan, deadline, visitor);
  }

  /** The same, but the overlay's values replace the stored ones. A null value hides its key. */
  long visit(
      Snapshot snapshot,
      Map<Binary, @Nullable Binary> overlay,
      KeyScan scan,
      Deadline deadline,
      BooleanSupplier visitor) {
    KeyRanges ranges = new KeyRanges(prefix, indexKeyCodec, scan, resumeKeyOf(scan), false);
    BiPredicate<Supplier<byte[]>, byte[]> onEntry =
        (entryKey, value) -> {
          key = entryKey;
          entry = EntryCodec.decode(value);
          keyValues = null;
          return entry.rowExpiry() <= now || visitor.getAsBoolean();
        };
    return overlay.isEmpty()
        ? ranges.visit(snapshot, deadline, at -> onEntry.test(at::key, at.value()))
        : new OverlaidScan(ranges, overlay, onEntry).visit(snapshot, deadline);
  }

  /** The number of entries, found by reading them all. */
  public long count(Snapshot snapshot, Deadline deadline) {
    long[] count = {0};
    visit(snapshot, KeyScan.EVERYTHING, deadline, () -> ++count[0] > 0);
    return count[0];
  }

  private ByteReader atPrimaryKey() {
    ByteReader in = new ByteReader(requireNonNull(key).get(), prefix.length);
    indexKeyCodec.read(in);
    return in;
  }

  private byte @Nullable [] resumeKeyOf(KeyScan scan) {
    List<@Nullable Object> last = scan.resumeAfter();
    if (last == null) {
      return null;
    }
    return Bytes.concat(
        indexKeyCodec.encode(last),
        primaryKeyCodec.encode(last.subList(indexKeyParts, last.size())));
  }
}
