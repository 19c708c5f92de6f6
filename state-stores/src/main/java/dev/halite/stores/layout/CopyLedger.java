package dev.halite.stores.layout;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.stores.conversion.LayoutMapping;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.CopyFaults;
import dev.halite.stores.rocks.RocksCursor;
import dev.halite.stores.rocks.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a shadow's partition keeps beside its rows: which old row holds each new key, the other rows
 * that want the key, and examples of losses. It is purged once the shadow has replaced its table.
 *
 * <pre>
 * holder     version, unsigned number of contenders, text old key
 * contender  version, a part of its row as a mutation
 * loss       version, text
 * </pre>
 *
 * <p>The holder {@code (7)} without contenders is {@code 01 00 03283729}.
 */
public record CopyLedger(WriteBuffer buffer) {
  private static final Format FORMAT = new Format("record of a copy", 1);
  private static final int LONGEST_SHOWN = 500;

  /**
   * The old key of the row that is stored under a new key, and how many other rows want that key.
   */
  public record Holder(String owner, int contenders) {
    public byte[] encode() {
      return FORMAT.newWriter().writeUnsigned(contenders).writeText(owner).toArray();
    }

    static Holder decode(byte[] bytes) {
      ByteReader in = FORMAT.open(bytes);
      int contenders = in.readCount();
      return new Holder(in.readText(), contenders);
    }
  }

  public @Nullable Holder holderOf(byte[] rowKey) {
    byte[] stored = buffer.get(Keyspace.keyOwner(rowKey));
    return stored == null ? null : Holder.decode(stored);
  }

  public void setHolder(byte[] rowKey, @Nullable Holder holder) {
    buffer.put(Keyspace.keyOwner(rowKey), holder == null ? null : holder.encode());
  }

  public void addContender(byte[] rowKey, Transfer.CopiedRow part) {
    ByteWriter out = FORMAT.newWriter();
    MutationCodec.write(out, part);
    buffer.put(
        Keyspace.contender(rowKey, requireNonNull(part.owner()), part.part()), out.toArray());
  }

  /** Removes a contender, and returns the parts of its row; none if it was no contender. */
  public List<Transfer.CopiedRow> takeContender(byte[] rowKey, String owner) {
    List<Transfer.CopiedRow> parts = new ArrayList<>();
    while (true) {
      byte[] key = Keyspace.contender(rowKey, owner, parts.size());
      byte[] stored = buffer.get(key);
      if (stored == null) {
        return parts;
      }
      parts.add(partIn(stored));
      buffer.put(key, null);
    }
  }

  /** The old key of one of the contenders, of which there must be some. */
  public String anyContender(byte[] rowKey) {
    byte[] prefix = Keyspace.contenders(rowKey);
    return requireNonNull(
        partIn(requireNonNull(buffer.range(prefix, Keyspace.endOf(prefix), 1).get(0).value()))
            .owner());
  }

  /** Keeps a loss, unless there are enough examples. */
  public void addLoss(String reason) {
    byte[] loss = FORMAT.newWriter().writeText(reason).toArray();
    for (int number = 0; number < CopyFaults.MOST; number++) {
      byte[] stored = buffer.get(Keyspace.loss(number));
      if (stored == null || Arrays.equals(stored, loss)) {
        buffer.put(Keyspace.loss(number), loss);
        return;
      }
    }
  }

  public static CopyFaults faultsIn(Snapshot records, Table shadow) {
    List<String> losses = new ArrayList<>();
    for (int number = 0; number < CopyFaults.MOST; number++) {
      byte[] stored = records.get(Keyspace.loss(number));
      if (stored != null) {
        losses.add(FORMAT.open(stored).readText());
      }
    }
    Set<String> collisions = new LinkedHashSet<>();
    try (RocksCursor at =
        records.cursor(Keyspace.contenders(), Keyspace.endOf(Keyspace.contenders()))) {
      for (boolean more = at.first();
          more && collisions.size() < CopyFaults.MOST;
          more = at.next()) {
        Transfer.CopiedRow second = partIn(at.value());
        byte[] holder =
            records.get(Keyspace.keyOwner(new KeyCodec(shadow, shadow.key()).encode(second.key())));
        // A store that is being restored may have one record without the other.
        if (holder != null) {
          collisions.add(
              "Rows %s and %s would both have the key %s."
                  .formatted(
                      shown(Holder.decode(holder).owner()),
                      shown(requireNonNull(second.owner())),
                      shown(LayoutMapping.textOf(second.key()))));
        }
      }
    }
    return new CopyFaults(losses, List.copyOf(collisions));
  }

  /** The sentence for a row that cannot be copied. */
  public static String lossOf(List<Object> key, String cause) {
    return "Row %s: %s".formatted(shown(LayoutMapping.textOf(key)), shown(cause));
  }

  private static String shown(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_SHOWN
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "...";
  }

  private static Transfer.CopiedRow partIn(byte[] stored) {
    return (Transfer.CopiedRow) MutationCodec.read(FORMAT.open(stored));
  }
}
