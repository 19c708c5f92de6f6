package dev.halite.topology.pools;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;

/**
 * How far a shard has taken its mutation topic. The shard logs this itself, since the tenant that
 * had the last record may be dropped.
 *
 * <pre>
 * version, signed offset, resumed at
 * </pre>
 *
 * <p>Offset 3 in a pool that was never resumed is {@code 01 06 00}.
 *
 * @param resumedAt the pool's last RESUME before the offset was taken, or 0
 */
record MutationProgress(long offset, long resumedAt) {
  static final MutationProgress NONE = new MutationProgress(-1, 0);

  private static final Format FORMAT = new Format("shard progress", 1);

  static MutationProgress decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    return new MutationProgress(in.readSigned(), in.readUnsigned());
  }

  byte[] encode() {
    return FORMAT.newWriter().writeSigned(offset).writeUnsigned(resumedAt).toArray();
  }

  /** The offset, or -1 if the pool has resumed since, as Kafka may have lost that record. */
  long offsetSince(long lastResume) {
    return resumedAt == lastResume ? offset : -1;
  }

  MutationProgress after(long recordOffset, long lastResume) {
    return new MutationProgress(Math.max(offsetSince(lastResume), recordOffset), lastResume);
  }
}
