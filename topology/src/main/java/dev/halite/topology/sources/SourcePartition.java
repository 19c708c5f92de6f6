package dev.halite.topology.sources;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.sources.Source;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * What one reader reads. A change to any component needs a new reader.
 *
 * @param lastMove the version of the catalog that brought the source to its pipeline, or 0
 */
record SourcePartition(long sourceId, long lastMove, UserTopic topic, int number) {
  static SourcePartition of(Source source, UserTopic topic, int number, Catalog catalog) {
    return new SourcePartition(
        source.id(), catalog.logs().moves().lastMoveOf(source.id()), topic, number);
  }

  TopicPartition inTopic() {
    return new TopicPartition(topic.name(), number);
  }

  /** The source in its table, if a catalog lets this reader run. */
  Optional<Running> runningIn(Catalog catalog) {
    return catalog
        .findOwner(sourceId)
        .filter(table -> catalog.logs().moves().lastMoveOf(sourceId) == lastMove)
        .flatMap(
            table ->
                table.sources().stream()
                    .filter(source -> source.id() == sourceId && source.pauseReason() == null)
                    .filter(source -> source.options().topic().equals(topic.name()))
                    .findAny()
                    .map(source -> new Running(table, source)));
  }

  /** A source that is not paused, and the table that it feeds. */
  record Running(Table table, Source source) {}
}
