package dev.halite.stores.layout;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.serdes.rows.RowHead;
import dev.halite.stores.cells.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads rows from the records of a snapshot or a write buffer. */
public final class StoredRows {
  private final KeyCodec keyCodec;
  private final Function<byte[], byte @Nullable []> store;

  public StoredRows(KeyCodec keyCodec, Function<byte[], byte @Nullable []> store) {
    this.keyCodec = keyCodec;
    this.store = store;
  }

  /** Reads the row with a key. If nothing is stored, the row has no values. */
  public Row read(byte[] rowKey) {
    return of(() -> rowKey, null, store.apply(Keyspace.head(rowKey)));
  }

  /**
   * Builds a row from a head that has been read already.
   *
   * @param rowKey called at most once, and only if the key is needed
   * @param keyValues null to decode them when they are needed
   */
  public Row of(Supplier<byte[]> rowKey, @Nullable List<Object> keyValues, byte @Nullable [] head) {
    return new Row(
        new LazyOrigin(rowKey, keyValues), head == null ? RowHead.NONE : RowHead.decode(head));
  }

  private final class LazyOrigin implements Row.Origin {
    private final Supplier<byte[]> keySource;
    private byte @Nullable [] key;
    private @Nullable List<Object> keyValues;

    LazyOrigin(Supplier<byte[]> keySource, @Nullable List<Object> keyValues) {
      this.keySource = keySource;
      this.keyValues = keyValues;
    }

    @Override
    public byte[] key() {
      if (key == null) {
        key = keySource.get();
      }
      return key;
    }

    @Override
    public List<Object> keyValues() {
      if (keyValues == null) {
        keyValues = new ArrayList<>();
        for (Object value : keyCodec.read(new ByteReader(key()))) {
          keyValues.add(requireNonNull(value));
        }
      }
      return keyValues;
    }

    @Override
    public byte[] family(int id) {
      byte[] family = store.apply(Keyspace.family(id, key()));
      if (family == null) {
        // Only a store that is still being restored can have a head without its families.
        throw ErrorCode.UNAVAILABLE.error(
            "This copy of a partition has restored only part of a row. Try again.");
      }
      return family;
    }
  }
}
