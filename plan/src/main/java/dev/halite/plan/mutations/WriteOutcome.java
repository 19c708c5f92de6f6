package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.errors.ErrorCode;
import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of a write request.
 *
 * @param affected the number of rows that were written or deleted
 * @param refusals mutations that the table's task could not apply; the others were applied
 */
public record WriteOutcome(
    @JsonProperty("affected") long affected, @JsonProperty("refusals") List<Refusal> refusals) {
  public static final WriteOutcome NOTHING = new WriteOutcome(0, List.of());

  /** Why a row was left unchanged. */
  public record Refusal(
      @JsonProperty("key") List<Object> key,
      @JsonProperty("code") ErrorCode code,
      @JsonProperty("message") String message) {}

  public WriteOutcome plus(WriteOutcome other) {
    return new WriteOutcome(
        affected + other.affected,
        Stream.concat(refusals.stream(), other.refusals.stream()).toList());
  }
}
