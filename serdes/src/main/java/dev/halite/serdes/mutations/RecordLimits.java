package dev.halite.serdes.mutations;

/**
 * The sizes that keep every record within the limit of Halite's topics. A record that Kafka refused
 * would stop its task for good, so larger data is refused before it is sent.
 *
 * @param recordBytes the {@code max.message.bytes} of Halite's topics
 * @param familyBytes the most that one family of a row may take. An index entry may take twice
 *     that, so it is lowered to three eighths of a record.
 */
public record RecordLimits(int recordBytes, long familyBytes) {
  /** The {@code max.message.bytes} that Halite requests for its topics. */
  public static final int MOST_RECORD_BYTES = 32 << 20;

  public RecordLimits {
    familyBytes = Math.min(familyBytes, mostFamilyBytes(recordBytes));
  }

  /** The limit on one mutation, and on a changed row that is logged for publishing. */
  public int mutationBytes() {
    return recordBytes / 2;
  }

  /** The limit on cells that move to another key together. It leaves room for the keys. */
  public int cellsBytes() {
    return mutationBytes() / 16 * 15;
  }

  /** The limit on an index entry built by a backfill, which exceeds the limit for a write. */
  public int entryBytes() {
    return recordBytes / 8 * 7;
  }

  /** The limit on the note that a table stores about one key of a source. */
  public int noteBytes() {
    return recordBytes / 4 * 3;
  }

  /** The limit on each of the key, the value and the headers of a reject. */
  public int rejectPartBytes() {
    return recordBytes / 4;
  }

  /** The setting that would allow a larger family, for an error's remedy. */
  public String familySetting() {
    return familyBytes == mostFamilyBytes(recordBytes) && recordBytes < MOST_RECORD_BYTES
        ? "the max.message.bytes that Kafka allows"
        : "family.max.bytes";
  }

  private static long mostFamilyBytes(int recordBytes) {
    return recordBytes / 8L * 3;
  }
}
