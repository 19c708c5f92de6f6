package dev.halite.stores.layout;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.serdes.records.RecordCodec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request's progress and outcome in one partition. Records are grouped by the ten-minute period
 * of their last write, so that old ones are found without a queue.
 *
 * @param writtenAt when the request's latest batch was applied
 * @param missed earlier batches that never arrived: Kafka can refuse one and accept the next
 * @param finished whether the request's last batch has been applied
 */
public record RequestRecord(
    @JsonProperty("writtenAt") long writtenAt,
    @JsonProperty("scan") long scan,
    @JsonProperty("nextSequence") int nextSequence,
    @JsonProperty("missed") List<Integer> missed,
    @JsonProperty("finished") boolean finished,
    @JsonProperty("outcome") WriteOutcome outcome) {
  private static final RecordCodec<RequestRecord> CODEC =
      RecordCodec.stored("request outcome", 1, RequestRecord.class);

  private static final long LIFE_MILLIS = Duration.ofMinutes(10).toMillis();

  /** The record of a request, unless it is older than ten minutes. */
  public static Optional<RequestRecord> find(
      Function<byte[], byte @Nullable []> store, String id, long now) {
    return Optional.ofNullable(store.apply(keyOf(id, now)))
        .or(() -> Optional.ofNullable(store.apply(keyOf(id, now - LIFE_MILLIS))))
        .map(CODEC::decode)
        .filter(found -> found.writtenAt > now - LIFE_MILLIS);
  }

  public static byte[] keyOf(String id, long now) {
    return Keyspace.request(Math.max(0, now / LIFE_MILLIS), id);
  }

  /** The lowest key that may hold an unexpired record. */
  public static byte[] firstKeptKey(long now) {
    return keyOf("", now - LIFE_MILLIS);
  }

  public boolean isComplete() {
    return finished && missed.isEmpty();
  }

  /** Whether a batch of the request has yet to be applied. */
  public boolean lacks(int sequence) {
    return missed.contains(sequence) || (!finished && sequence >= nextSequence);
  }

  /** Returns this record updated for a batch that has been applied whole. */
  public RequestRecord after(MutationBatch.Request batch, WriteOutcome total, long now) {
    List<Integer> stillMissed =
        Stream.concat(missed.stream(), IntStream.range(nextSequence, batch.sequence()).boxed())
            .filter(sequence -> sequence != batch.sequence())
            .toList();
    return new RequestRecord(
        now,
        scan,
        Math.max(nextSequence, batch.sequence() + 1),
        stillMissed,
        finished || batch.last(),
        total);
  }

  /** Returns this record updated for a partly applied batch, which {@link #lacks} still reports. */
  public RequestRecord with(WriteOutcome total, long now) {
    return new RequestRecord(now, scan, nextSequence, missed, finished, total);
  }

  public byte[] encode() {
    return CODEC.encode(this);
  }
}
