package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.halite.config.values.Binary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mutation that serves a change of a table's layout. No user or source sends one. */
public sealed interface Transfer extends Mutation {
  /**
   * Lets a partition scan on, so that the sender sets the pace of a copy.
   *
   * @param subject the id of the change's shadow
   * @param bytes about how much the partition reads in this step
   */
  @JsonTypeName("Step")
  record Step(@JsonProperty("subject") long subject, @JsonProperty("bytes") int bytes)
      implements Transfer {}

  /**
   * A row of the original, for the shadow.
   *
   * @param key the row's new key
   * @param owner the row's old key as text; null if no other row can have the new key, and empty
   *     for a tombstone, which yields to any row
   * @param part 0 to replace what the owner has under the key; later parts add families to it
   * @param image cells and tombstones in their stored form; null if the row has left the key
   */
  @JsonTypeName("CopiedRow")
  record CopiedRow(
      @JsonProperty("key") List<Object> key,
      @JsonProperty("owner") @Nullable String owner,
      @JsonProperty("part") int part,
      @JsonProperty("image") @Nullable Binary image)
      implements Transfer {}

  /** A mirror's note, for the shadow's partition that follows a row. A null value removes it. */
  @JsonTypeName("CopiedNote")
  record CopiedNote(
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("key") Binary key,
      @JsonProperty("value") @Nullable Binary value)
      implements Transfer {}

  /** Tells the shadow's first partition about something that cannot be copied. */
  @JsonTypeName("Loss")
  record Loss(@JsonProperty("reason") String reason) implements Transfer {}

  /** A source's latest truncate, for every partition of the shadow. Its rows are gone already. */
  @JsonTypeName("TruncateFloor")
  record TruncateFloor(@JsonProperty("origin") Origin origin) implements Transfer {}

  /**
   * A retired partition's counts of a source's refused records, which its successor adds to its
   * own.
   */
  @JsonTypeName("RefusalCounts")
  record RefusalCounts(
      @JsonProperty("source") long source,
      @JsonProperty("run") int run,
      @JsonProperty("refused") long refused,
      @JsonProperty("bytes") long bytes,
      @JsonProperty("held") long held)
      implements Transfer {}

  /** A source's record that reached a retired table and could not be translated. It is rejected. */
  @JsonTypeName("StrayRecord")
  record StrayRecord(@JsonProperty("origin") Origin origin, @JsonProperty("reason") String reason)
      implements Transfer {}
}
