package dev.halite.topology.routing;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.stores.partition.StoreFailedException;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.Pipeline;
import dev.halite.topology.streams.Pipelines;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers requests from the partitions on this node, for the node itself and for its peers. */
public final class LocalPartitions {
  /** Under steady writes a standby always lags. This many records take under a second to apply. */
  private static final long CAUGHT_UP_LAG = 10_000;

  private final Pipelines pipelines;
  private final CatalogLog catalog;
  private final String self;
  private final QueryLimiter limiter = new QueryLimiter(Runtime.getRuntime().availableProcessors());

  public LocalPartitions(Pipelines pipelines, CatalogLog catalog, URI self) {
    this.pipelines = pipelines;
    this.catalog = catalog;
    this.self = self.toString();
  }

  public byte[] answerPeer(byte[] bytes, Function<Duration, Deadline> deadlines) {
    PeerRequest request = RecordCodec.message(PeerRequest.class).decode(bytes);
    return RecordCodec.message(PeerReply.class)
        .encode(replyTo(request, deadlines.apply(Duration.ofMillis(request.timeoutMillis()))));
  }

  /**
   * Whether every pipeline runs here, every owned partition can answer, and standbys lag little.
   */
  public boolean isCaughtUp() {
    NodeStatus status = status();
    return pipelines.areAllRunning()
        && status.restoringPartitions() == 0
        && status.lag() <= CAUGHT_UP_LAG;
  }

  /** Counts the partitions of tables and indexes, however they lie in pools. */
  NodeStatus status() {
    Map<PipelineId, List<Address>> tenants =
        catalog.latest().tables().stream()
            .flatMap(Address::allOf)
            .collect(Collectors.groupingBy(Address::pipeline));
    int active = 0;
    int standby = 0;
    int restoring = 0;
    long lag = 0;
    for (Pipeline pipeline : pipelines.all()) {
      for (Pipeline.Assignment share : pipeline.assignments()) {
        if (pipeline.spec().id().holdsData() && share.node().toString().equals(self)) {
          for (Address tenant : tenants.getOrDefault(pipeline.spec().id(), List.of())) {
            Set<Integer> owned = tenant.partitionsIn(share.active());
            active += owned.size();
            standby += tenant.partitionsIn(share.standby()).size();
            restoring += owned.size() - pipeline.ownersOf(tenant, owned).size();
          }
          lag +=
              Stream.concat(share.active().stream(), share.standby().stream())
                  .mapToLong(pipeline::recordsBehind)
                  .sum();
        }
      }
    }
    return new NodeStatus(self, true, active, standby, restoring, lag);
  }

  /**
   * Asks the tasks that are current or, with {@code copies}, all of them. A task that cannot answer
   * now is left out.
   */
  Map<Integer, RoutedResponse> ask(
      Pipeline pipeline,
      Address address,
      Map<Integer, PartitionTask> tasks,
      PartitionRequest request,
      boolean copies,
      Deadline deadline) {
    Map<Integer, RoutedResponse> replies = new ConcurrentHashMap<>();
    Consumer<Map.Entry<Integer, PartitionTask>> askOne =
        task -> {
          boolean current = task.getValue().isCurrent();
          if (current || copies) {
            answerOf(() -> task.getValue().answer(request, deadline), pipeline::fail)
                .ifPresent(
                    answer ->
                        replies.put(
                            task.getKey(),
                            new RoutedResponse(
                                answer,
                                self,
                                current
                                    ? null
                                    : pipeline.recordsBehind(address.shardOf(task.getKey())))));
          }
        };
    List<Map.Entry<Integer, PartitionTask>> each = List.copyOf(tasks.entrySet());
    if (request.isWork() && !each.isEmpty()) {
      limiter.run(
          each.size() == 1
              ? () -> askOne.accept(each.get(0))
              : () -> each.parallelStream().forEach(askOne),
          deadline);
    } else {
      each.forEach(askOne);
    }
    return replies;
  }

  private PeerReply replyTo(PeerRequest request, Deadline deadline) {
    try {
      if (request instanceof PeerRequest.Ask ask) {
        Pipeline pipeline = pipelines.find(ask.address().pipeline()).orElse(null);
        PartitionRequest question = ask.question().completed(catalog.latest()).orElse(null);
        return new PeerReply.Answered(
            pipeline == null || question == null
                ? Map.of()
                : ask(
                    pipeline,
                    ask.address(),
                    pipeline.tasksOf(ask.address(), ask.partitions()),
                    question,
                    ask.copies(),
                    deadline));
      } else if (request instanceof PeerRequest.Describe) {
        return new PeerReply.Described(status());
      }
      catalog.await(
          read -> read.version() >= ((PeerRequest.ReadCatalog) request).version(), deadline);
      return new PeerReply.Answered(Map.of());
    } catch (HaliteException e) {
      return new PeerReply.Failed(e.code(), e.getMessage());
    }
  }

  /**
   * Returns a task's answer, or empty if the partition must be asked again. A damaged store or a
   * failing disk also restarts the pipeline.
   */
  static Optional<PartitionResponse> answerOf(
      Supplier<PartitionResponse> task, Consumer<Throwable> failPipeline) {
    try {
      return Optional.of(task.get());
    } catch (CorruptStoreException | StoreFailedException e) {
      failPipeline.accept(e);
    } catch (HaliteException e) {
      if (e.code() != ErrorCode.UNAVAILABLE) {
        throw e;
      }
    }
    return Optional.empty();
  }
}
