package dev.halite.config.sources;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A topic that feeds a table. Its id names its stored positions, so a replay takes a new one.
 *
 * @param startOffsets where each partition of the topic begins; one that is not named begins at its
 *     earliest record
 * @param pauseReason why the source is paused, or null while it runs
 * @param blocker set if a record has paused it
 * @param skipped records that RESUME SKIP sends to the rejects: the latest for each partition
 */
public record Source(
    @JsonProperty("id") long id,
    @JsonProperty("name") String name,
    @JsonProperty("options") SourceOptions options,
    @JsonProperty("startOffsets") Map<Integer, Long> startOffsets,
    @JsonProperty("pauseReason") @Nullable String pauseReason,
    @JsonProperty("blocker") @Nullable BlockingRecord blocker,
    @JsonProperty("skipped") List<BlockingRecord> skipped,
    @JsonProperty("lineage") Lineage lineage,
    @JsonProperty("traits") TopicTraits traits) {

  /** Release 0.1 stored none of the last four components. */
  public Source {
    skipped = requireNonNullElse(skipped, List.of());
    lineage = requireNonNullElse(lineage, Lineage.startingWith(id));
    traits = requireNonNullElse(traits, TopicTraits.OF_FIRST_RELEASE);
  }

  public Source(
      long id,
      String name,
      SourceOptions options,
      Map<Integer, Long> startOffsets,
      @Nullable String pauseReason) {
    this(
        id,
        name,
        options,
        startOffsets,
        pauseReason,
        null,
        List.of(),
        Lineage.startingWith(id),
        TopicTraits.UNKNOWN);
  }

  /** Whether its records are the changes of a database's rows, each named by the record's key. */
  public boolean isMirror() {
    return traits.changeEvents()
        || options.envelope() == SourceOptions.Envelope.DEBEZIUM
        || options.envelope() == SourceOptions.Envelope.FLATTENED;
  }

  public boolean pausesOnError() {
    return options.onError() == SourceOptions.OnError.AUTO
        ? isMirror()
        : options.onError() == SourceOptions.OnError.PAUSE;
  }

  /** Every reader sees the reason, so use {@link #pausedAt} if it quotes a record. */
  public Source paused(String reason) {
    return new Source(id, name, options, startOffsets, reason, null, skipped, lineage, traits);
  }

  public Source pausedAt(BlockingRecord record) {
    return new Source(
        id,
        name,
        options,
        startOffsets,
        record.describe(options.topic()),
        record,
        skipped,
        lineage,
        traits);
  }

  public Source resumed() {
    return new Source(id, name, options, startOffsets, null, null, skipped, lineage, traits);
  }

  public Source skipping(BlockingRecord record) {
    List<BlockingRecord> all =
        Stream.concat(
                skipped.stream().filter(each -> each.partition() != record.partition()),
                Stream.of(record))
            .toList();
    return new Source(id, name, options, startOffsets, pauseReason, blocker, all, lineage, traits);
  }

  public Source renamed(String newName) {
    return new Source(
        id, newName, options, startOffsets, pauseReason, blocker, skipped, lineage, traits);
  }

  public Source with(SourceOptions changed) {
    return new Source(
        id, name, changed, startOffsets, pauseReason, blocker, skipped, lineage, traits);
  }

  public Source with(TopicTraits learned) {
    return new Source(
        id, name, options, startOffsets, pauseReason, blocker, skipped, lineage, learned);
  }

  /** The same source under a new id, running from other offsets. */
  public Source movedTo(long newId, Map<Integer, Long> offsets, Lineage next) {
    return new Source(newId, name, options, offsets, null, null, List.of(), next, traits);
  }
}
