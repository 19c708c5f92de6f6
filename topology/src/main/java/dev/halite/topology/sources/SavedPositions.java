package dev.halite.topology.sources;

import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import java.util.Map;
import java.util.TreeMap;

/**
 * The sources' positions, as a backup keeps them: by partition, each with its topic's id, so that
 * it is never applied to another topic of the same name.
 */
public final class SavedPositions {
  private final PositionLog log;
  private final UserTopics topics;

  private final LostPositions lost;

  SavedPositions(PositionLog log, UserTopics topics, LostPositions lost) {
    this.lost = lost;
    this.log = log;
    this.topics = topics;
  }

  /** Returns a source's positions. Every earlier record is in the mutation topic or the rejects. */
  public Map<Integer, byte[]> save(Source source, Deadline deadline) {
    log.catchUp(deadline);
    Map<Integer, SourcePosition> positions = new TreeMap<>();
    if (!source.startOffsets().isEmpty()) {
      topics
          .describe(source.options().topic(), deadline)
          .ifPresent(
              topic ->
                  source
                      .startOffsets()
                      .forEach(
                          (partition, offset) ->
                              positions.put(
                                  partition, SourcePosition.startingAt(topic.id(), offset))));
    }
    positions.putAll(log.byPartition(source));
    Map<Integer, byte[]> saved = new TreeMap<>();
    positions.forEach((partition, at) -> saved.put(partition, at.saved(Long.MAX_VALUE).encode()));
    return saved;
  }

  /** Returns saved positions, each set back to its partition's offset if that is earlier. */
  public static Map<Integer, byte[]> noLaterThan(
      Map<Integer, byte[]> saved, Map<Integer, Long> offsets) {
    Map<Integer, byte[]> earlier = new TreeMap<>();
    saved.forEach(
        (partition, position) ->
            earlier.put(
                partition,
                SourcePosition.decode(position)
                    .saved(offsets.getOrDefault(partition, Long.MAX_VALUE))
                    .encode()));
    return earlier;
  }

  /** Gives saved positions to a source that is in the catalog and has never run. */
  public void restore(Source source, Map<Integer, byte[]> saved, Deadline deadline) {
    saved.forEach(
        (partition, position) ->
            log.put(
                new SourcePosition.Key(source.id(), partition),
                SourcePosition.decode(position),
                deadline));
    log.catchUp(deadline);
    lost.note(source, deadline);
  }
}
