package dev.halite.serdes.mutations;

/**
 * The sizes that keep every record within what our topics accept. A record that Kafka refused would
 * stop its task for good, so whatever is larger is refused where it arises.
 *
 * @param recordBytes the {@code max.message.bytes} of our topics
 * @param familyBytes the most that one family of a row may take. An index entry may take twice
 *     that, so it is lowered to three eighths of a record.
 */
public record RecordLimits(int recordBytes, long familyBytes) {
  /** What a cluster is asked for. */
  public static final int MOST_RECORD_BYTES = 32 << 20;

  public RecordLimits {
    familyBytes = Math.min(familyBytes, mostFamilyBytes(recordBytes));
  }

  /** Of one mutation, and of a changed row on its way to be published. */
  public int mutationBytes() {
    return recordBytes / 2;
  }

  /** Of the cells that move together. It leaves a mutation room for its keys. */
  public int cellsBytes() {
    return mutationBytes() / 16 * 15;
  }

  /** Of an entry that a new index takes from an existing row: more than any write may make. */
  public int entryBytes() {
    return recordBytes / 8 * 7;
  }

  /** Of what a table notes about one key of a source. */
  public int noteBytes() {
    return recordBytes / 4 * 3;
  }

  /** Of each of the key, the value and the headers of a reject. */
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
