package dev.halite.topology.changes;

import com.google.common.base.Strings;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import dev.halite.topology.kafka.Address;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of a shard's log of changes in which one table's records have yet to be published.
 * The publisher's changelog holds it under the table's id.
 *
 * <pre>
 * version, first offset, last offset, failure or an empty text
 * </pre>
 *
 * <p>Offsets 3 to 5 without a failure are {@code 01 03 05 00}.
 *
 * @param failure why the records wait; null while the topic is being prepared or is catching up
 */
record Unpublished(long first, long last, @Nullable String failure) {
  private static final Format FORMAT = new Format("unpublished changes", 1);

  /** Applies a record of the publisher's changelog to a shard's stretches, by table. */
  static void restore(Map<Long, Unpublished> stretches, byte[] key, byte @Nullable [] value) {
    if (value == null) {
      stretches.remove(Address.tenantOf(key));
    } else {
      ByteReader in = FORMAT.open(value);
      stretches.put(
          Address.tenantOf(key),
          new Unpublished(
              in.readUnsigned(), in.readUnsigned(), Strings.emptyToNull(in.readText())));
    }
  }

  byte[] encode() {
    return FORMAT
        .newWriter()
        .writeUnsigned(first)
        .writeUnsigned(last)
        .writeText(Strings.nullToEmpty(failure))
        .toArray();
  }

  boolean holds(long offset) {
    return first <= offset && offset <= last;
  }

  Unpublished through(long offset) {
    return new Unpublished(first, Math.max(last, offset), failure);
  }

  /** What is left once all before an offset has been published; null if nothing is. */
  @Nullable Unpublished from(long offset) {
    return offset <= first ? this : offset > last ? null : new Unpublished(offset, last, null);
  }

  Unpublished failing(String cause) {
    return new Unpublished(first, last, cause);
  }
}
