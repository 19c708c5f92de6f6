package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources.Status;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;

/** Finds the state, lag and counts of sources, with a few calls to Kafka however many they are. */
record SourceStatuses(SourceServices services, SourceProgress progress, Router router) {
  /**
   * How long a table's counts are waited for. It is short, since operators run SHOW SOURCES when
   * something is down.
   */
  private static final Duration REPORT_LIMIT = Duration.ofSeconds(2);

  /** How far a source is behind its topic, or why that is not known. */
  private record Lag(long offsets, @Nullable String absence) {}

  /** Returns the status of each source of some tables, by its id. */
  Map<Long, Status> of(List<Table> tables, Deadline deadline) {
    List<Table> fed = tables.stream().filter(table -> !table.sources().isEmpty()).toList();
    if (fed.isEmpty()) {
      return Map.of();
    }
    Set<PipelineId> silent = new HashSet<>();
    List<List<TableStore.Progress>> reports =
        fed.stream().map(table -> reportsOf(table, silent, deadline)).toList();
    services.positions().catchUp(deadline);
    Function<Source, Lag> lags =
        lagsOf(fed.stream().flatMap(table -> table.sources().stream()).toList(), deadline);
    Map<Long, Status> statuses = new HashMap<>();
    for (int i = 0; i < fed.size(); i++) {
      for (Source source : fed.get(i).sources()) {
        statuses.put(
            source.id(),
            statusOf(fed.get(i), SourceReports.of(source, reports.get(i)), lags.apply(source)));
      }
    }
    return statuses;
  }

  /** A pool that fails to answer is added to {@code silent}, and is not waited for again. */
  private List<TableStore.Progress> reportsOf(
      Table table, Set<PipelineId> silent, Deadline deadline) {
    if (silent.contains(PipelineId.of(table))) {
      return List.of();
    }
    try {
      return router
          .ask(
              Router.Target.all(table, null),
              new PartitionRequest.Adopt(-1),
              true,
              deadline.atMost(REPORT_LIMIT))
          .values()
          .stream()
          .map(reply -> ((PartitionResponse.TableProgress) reply.answer()).progress())
          .toList();
    } catch (HaliteException unanswered) {
      if (unanswered.code() != ErrorCode.NOT_FOUND) {
        silent.add(PipelineId.of(table));
      }
      return List.of();
    }
  }

  private Function<Source, Lag> lagsOf(List<Source> sources, Deadline deadline) {
    Set<String> names =
        sources.stream().map(source -> source.options().topic()).collect(Collectors.toSet());
    Function<String, CompletableFuture<Optional<UserTopic>>> described =
        services.topics().describe(names);
    Map<String, UserTopic> existing = new HashMap<>();
    Map<String, String> refusals = new HashMap<>();
    for (String name : names) {
      try {
        Waits.forKafka(described.apply(name), "describe the topic " + name, deadline)
            .ifPresent(topic -> existing.put(name, topic));
      } catch (HaliteException refused) {
        refusals.put(name, refused.getMessage());
      }
    }
    Function<UserTopic, Map<Integer, Long>> ends =
        services.topics().offsets(existing.values(), OffsetSpec.latest(), deadline);
    Function<UserTopic, Map<Integer, Long>> starts =
        services.topics().offsets(existing.values(), OffsetSpec.earliest(), deadline);
    return source -> {
      UserTopic topic = existing.get(source.options().topic());
      try {
        return topic == null
            ? new Lag(0, refusals.getOrDefault(source.options().topic(), absenceOf(source)))
            : new Lag(
                progress.lagBehind(ends.apply(topic), starts.apply(topic), source, topic), null);
      } catch (HaliteException refused) {
        return new Lag(0, refused.getMessage());
      }
    };
  }

  private Status statusOf(Table table, SourceReports reports, Lag lag) {
    Source source = reports.source();
    if (source.pauseReason() != null) {
      return statusOf(table, reports, "PAUSED", lag.offsets(), source.pauseReason());
    } else if (lag.absence() != null) {
      return statusOf(table, reports, "WAITING", lag.offsets(), lag.absence());
    }
    Optional<String> failure = progress.failureOf(table, source);
    Optional<String> obstacle = progress.obstacleOf(source);
    String state = failure.isPresent() ? "RESTARTING" : obstacle.isPresent() ? "PAUSED" : "RUNNING";
    return statusOf(table, reports, state, lag.offsets(), failure.or(() -> obstacle).orElse(null));
  }

  /**
   * Corrects the reader's counts: a record that the table refused was counted as accepted, and a
   * replayed one as rejected.
   */
  private Status statusOf(
      Table table, SourceReports reports, String state, long lag, @Nullable String message) {
    Source source = reports.source();
    long refused =
        reports.refused()
            - services.positions().accountOf(table, source).replayedIn(source.lineage());
    List<SourcePosition> all = services.positions().allOf(source);
    return new Status(
        state,
        lag,
        Math.max(0, all.stream().mapToLong(SourcePosition::accepted).sum() - refused),
        Math.max(0, all.stream().mapToLong(SourcePosition::rejected).sum() + refused),
        all.stream().mapToLong(SourcePosition::ignoredFields).sum(),
        message);
  }

  private String absenceOf(Source source) {
    return "Topic "
        + source.options().topic()
        + (services.positions().allOf(source).isEmpty()
            ? " does not exist. The source starts as soon as it is created."
            : " does not exist any more. If it is created again, the source reads it from the"
                + " start.");
  }
}
