package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.values.Binary;
import dev.halite.plan.backend.InferredTable;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.mappings.Mapping;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.inference.TableInference;
import dev.halite.serdes.inference.TopicSample;
import dev.halite.serdes.mappings.MappingCodec;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.topology.changes.ChangeProgress;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.routing.Router;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Implements {@link Sources}, through which statements inspect and control sources. */
record ClusterSources(
    SourceServices services,
    SourceVisibility visibility,
    Router router,
    ChangeProgress publishers,
    RegistryClient registry)
    implements Sources {
  /**
   * Longer than a record waits for a schema that the registry lacks. It is then left out of a
   * sample.
   */
  private static final Duration SCHEMA_WAIT = Duration.ofSeconds(12);

  private static final Duration SCHEMA_RETRY = Duration.ofMillis(500);

  @Override
  public Map<Long, Status> statuses(List<Table> tables, Deadline deadline) {
    return new SourceStatuses(services, visibility.progress(), router).of(tables, deadline);
  }

  @Override
  public void awaitHandled(Table table, Deadline deadline) {
    visibility.await(table, false, deadline);
  }

  @Override
  public void release(Table table, Source source, Release how, Deadline deadline) {
    BlockingRecord blocker = source.blocker();
    TableBroadcasts broadcasts = visibility.broadcasts();
    if (how == Release.SKIP_ONE
        && blocker != null
        && blocker.kind() == BlockingRecord.Kind.WAITING) {
      Origin record =
          new Origin(source.lineage().id(), 0, blocker.partition(), blocker.offset(), 0);
      broadcasts.review(table, record, SourceMutation.Rejecting.THAT_RECORD, deadline);
      return;
    } else if (blocker != null && blocker.kind() == BlockingRecord.Kind.WAITING) {
      broadcasts.review(
          table,
          new Origin(source.lineage().id(), 0, 0, 0, 0),
          SourceMutation.Rejecting.NONE,
          deadline);
    }
    if ((source.pausesOnError() || blocker != null) && hasHeld(table, source, deadline)) {
      if (how == Release.RETRY) {
        visibility.rejects().replay(table, source, true, deadline);
      } else {
        visibility.rejects().release(table, source, how == Release.SKIP_REFUSED, deadline);
      }
    }
  }

  private boolean hasHeld(Table table, Source source, Deadline deadline) {
    long held = SourceReports.of(source, visibility.broadcasts().progress(table, deadline)).held();
    services.positions().catchUp(deadline);
    return held > services.positions().accountOf(table, source).released();
  }

  @Override
  public void replayRejects(Table table, Source source, Deadline deadline) {
    visibility.rejects().replay(table, source, false, deadline);
    for (int hop = source.isMirror() ? 2 : 1; hop > 0; hop--) {
      visibility.broadcasts().round(table, deadline);
    }
    visibility.broadcasts().visibility().awaitIndexes(table, deadline);
    visibility.rejects().trim(table, deadline);
  }

  @Override
  public void discardRejects(Table table, Source source, Deadline deadline) {
    visibility.rejects().discard(table, source, deadline);
    visibility.rejects().trim(table, deadline);
  }

  @Override
  public Lineage nextRun(Source source, Deadline deadline) {
    services.positions().catchUp(deadline);
    return new Lineage(
        source.lineage().id(),
        source.lineage().run() + 1,
        services.clock().millis(),
        services.positions().bytesRejectedBy(source));
  }

  @Override
  public Map<Integer, Long> stoppedAt(Source source, Deadline deadline) {
    new Handovers(services).awaitStopped(source, deadline);
    Optional<String> loss = services.lostPositions().lossOf(source, deadline);
    if (loss.isPresent()) {
      throw ErrorCode.BAD_REQUEST.error("%s", loss.get());
    }
    Map<Integer, Long> offsets = new HashMap<>();
    services
        .topics()
        .describe(source.options().topic(), deadline)
        .ifPresent(
            topic ->
                topic
                    .partitions()
                    .forEach(
                        each ->
                            services
                                .positions()
                                .nextOffset(source, topic.id(), each.partition())
                                .ifPresent(offset -> offsets.put(each.partition(), offset))));
    return offsets;
  }

  @Override
  public Map<Integer, OffsetRange> offsetRanges(String name, Deadline deadline) {
    Map<Integer, Long> ends = offsetsAt(name, null, deadline);
    Map<Integer, OffsetRange> ranges = new HashMap<>();
    services
        .topics()
        .describe(name, deadline)
        .ifPresent(
            topic ->
                services
                    .topics()
                    .offsets(topic, OffsetSpec.earliest(), deadline)
                    .forEach(
                        (partition, first) ->
                            ranges.put(
                                partition,
                                new OffsetRange(first, ends.getOrDefault(partition, first)))));
    return ranges;
  }

  @Override
  public boolean isHeld(Source source, String obstacle, Deadline deadline) {
    return visibility.progress().isHeld(source, obstacle, deadline);
  }

  @Override
  public Publishing publishing(Table table, Deadline deadline) {
    return publishers.of(table, deadline);
  }

  @Override
  public List<Reject> rejects(Table table, int limit, Deadline deadline) {
    return visibility.rejects().newest(table, limit, deadline);
  }

  @Override
  public Optional<RecordBytes> fetch(Source source, BlockingRecord blocker, Deadline deadline) {
    String name = source.options().topic();
    services.positions().catchUp(deadline);
    // The source has no position in a recreated topic, whose record at that offset is another one.
    return services
        .topics()
        .describe(name, deadline)
        .filter(
            topic ->
                services
                    .positions()
                    .nextOffset(source, topic.id(), blocker.partition())
                    .isPresent())
        .flatMap(
            topic ->
                visibility
                    .rejects()
                    .originals()
                    .find(new TopicPartition(name, blocker.partition()), blocker.offset()))
        .map(record -> new RecordBytes(record.key(), record.value()));
  }

  @Override
  public Map<Integer, Long> offsetsAt(String name, @Nullable Long epochMillis, Deadline deadline) {
    Map<Integer, Long> offsets = new HashMap<>();
    UserTopic topic = services.topics().describe(name, deadline).orElse(null);
    if (topic != null) {
      // Read the end offsets first, so that a record arriving between the calls is not skipped.
      offsets.putAll(services.topics().offsets(topic, OffsetSpec.latest(), deadline));
      if (epochMillis != null) {
        services
            .topics()
            .offsets(topic, OffsetSpec.forTimestamp(Math.max(0, epochMillis)), deadline)
            .forEach((partition, found) -> offsets.merge(partition, found, ClusterSources::orEnd));
      }
    }
    return offsets;
  }

  private static long orEnd(long end, long found) {
    return found < 0 ? end : found;
  }

  @Override
  public List<TopicSummary> topics(Predicate<String> visible, Deadline deadline) {
    return new TopicListing(services.kafka().admin(), services.names()).list(visible, deadline);
  }

  @Override
  public InferredTable infer(
      Table draft, List<String> declaredKey, SourceOptions options, Deadline deadline) {
    check(options, "Table " + draft.name());
    TopicSample sample = TopicSampler.sample(options.topic(), services, deadline);
    TableInference.Schemas schemas =
        new TableInference.Schemas(registry, services.registered().apply(options.topic()));
    Deadline patience = deadline.atMost(SCHEMA_WAIT);
    while (true) {
      try {
        return TableInference.infer(draft, declaredKey, options, sample, schemas, services.clock());
      } catch (HaliteException failure) {
        if (failure.code() != ErrorCode.UNAVAILABLE || patience.hasPassed()) {
          throw failure;
        }
        Waits.beforeRetry(SCHEMA_RETRY, patience);
      }
    }
  }

  @Override
  public Binary encode(Mapping mapping) {
    return MappingCodec.encode(mapping);
  }

  @Override
  public void check(Table table) {
    String changeTopic = table.options().changeTopic();
    if (changeTopic != null) {
      requireUsersTopic(changeTopic, "CHANGE_TOPIC");
      if (table.options().changeFormat() == Format.AVRO) {
        requireRegistry("CHANGE_FORMAT = 'avro'");
      }
    }
    for (Source source : table.sources()) {
      check(source.options(), "Source " + source.name());
      if (source.options().topic().equals(changeTopic)) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Table %s would read its own CHANGE_TOPIC %s, without end. Use two topics.",
            table.name(), changeTopic);
      }
    }
  }

  private void check(SourceOptions options, String reader) {
    // Reading an internal topic would show one database's rows to another, through rejects.
    requireUsersTopic(options.topic(), "KAFKA_TOPIC");
    if (options.valueFormat().usesRegistry() || options.keyFormat().usesRegistry()) {
      requireRegistry(reader + " reads records by their schemas, which");
    }
  }

  private void requireUsersTopic(String topic, String option) {
    if (services.names().isOwn(topic)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "Topic %s is one of Halite's own. Choose another %s.", topic, option);
    }
  }

  private void requireRegistry(String subject) {
    if (!registry.isConfigured()) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s needs a schema registry, and this node has none. Set registry.url.", subject);
    }
  }
}
