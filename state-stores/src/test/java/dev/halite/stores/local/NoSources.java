package dev.halite.stores.local;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Binary;
import dev.halite.plan.backend.InferredTable;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.mappings.Mapping;
import dev.halite.serdes.mappings.MappingCodec;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Without a broker, a source can be declared but its topic is always missing. */
record NoSources(Clock clock) implements Sources {
  @Override
  public Map<Long, Status> statuses(List<Table> tables, Deadline deadline) {
    Status status = new Status("WAITING", 0, 0, 0, 0, "There is no broker.");
    return tables.stream()
        .flatMap(table -> table.sources().stream())
        .collect(Collectors.toMap(Source::id, source -> status));
  }

  @Override
  public boolean isHeld(Source source, String obstacle, Deadline deadline) {
    return true;
  }

  @Override
  public Publishing publishing(Table table, Deadline deadline) {
    return new Publishing(0, null);
  }

  @Override
  public Optional<RecordBytes> fetch(Source source, BlockingRecord blocker, Deadline deadline) {
    return Optional.empty();
  }

  @Override
  public List<Reject> rejects(Table table, int limit, Deadline deadline) {
    return List.of();
  }

  @Override
  public Map<Integer, Long> offsetsAt(String topic, Long epochMillis, Deadline deadline) {
    return Map.of();
  }

  @Override
  public List<TopicSummary> topics(Predicate<String> visible, Deadline deadline) {
    return List.of();
  }

  @Override
  public InferredTable infer(
      Table draft, List<String> declaredKey, SourceOptions options, Deadline deadline) {
    throw ErrorCode.INVALID_DEFINITION.error("There is no broker.");
  }

  @Override
  public Binary encode(Mapping mapping) {
    return MappingCodec.encode(mapping);
  }

  @Override
  public void check(Table table) {}

  @Override
  public void awaitHandled(Table table, Deadline deadline) {}

  @Override
  public void release(Table table, Source source, Release how, Deadline deadline) {}

  @Override
  public void replayRejects(Table table, Source source, Deadline deadline) {}

  @Override
  public void discardRejects(Table table, Source source, Deadline deadline) {}

  @Override
  public Lineage nextRun(Source source, Deadline deadline) {
    return new Lineage(source.lineage().id(), source.lineage().run() + 1, clock.millis(), 0);
  }

  @Override
  public Map<Integer, Long> stoppedAt(Source source, Deadline deadline) {
    return Map.of();
  }

  @Override
  public Map<Integer, OffsetRange> offsetRanges(String topic, Deadline deadline) {
    return Map.of();
  }
}
