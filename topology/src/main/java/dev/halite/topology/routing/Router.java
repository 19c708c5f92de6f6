package dev.halite.topology.routing;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.Pipeline;
import dev.halite.topology.streams.Pipelines;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets an answer from every partition that is asked, following partitions as they move, or fails.
 */
public final class Router {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);
  private static final long LONGEST_PAUSE_MILLIS = 50;

  /** A reply above this size claims {@link #REPLY_GROWTH} times its size before it is decoded. */
  private static final int SMALL_REPLY_BYTES = 16 << 10;

  private static final long REPLY_GROWTH = 6;

  /** How often a pending call checks whether its node's partitions have been reassigned. */
  private static final Duration RECHECK = Duration.ofMillis(250);

  private final Pipelines pipelines;
  private final LocalPartitions local;
  private final CatalogLog catalog;
  private final Peers peers;
  private final URI self;

  private enum Attempt {
    /** Asks the owners, and counts on their having the same catalog. */
    FIRST,
    REPEATED,
    /** Also asks standbys and restoring copies. */
    OF_COPIES
  }

  public Router(
      Pipelines pipelines, LocalPartitions local, CatalogLog catalog, Peers peers, URI self) {
    this.pipelines = pipelines;
    this.local = local;
    this.catalog = catalog;
    this.peers = peers;
    this.self = self;
  }

  /**
   * Partitions to ask.
   *
   * @param name the table or index as errors name it, such as {@code table orders}
   */
  public record Target(Address address, String name, Set<Integer> partitions) {
    /** Partitions of a repartitioned index or, given null, of the table. */
    public static Target of(Table table, @Nullable Index index, Set<Integer> partitions) {
      return index == null
          ? new Target(Address.of(table), "table " + table.name(), partitions)
          : new Target(
              Address.of(table, index),
              "index " + index.name() + " of table " + table.name(),
              partitions);
    }

    public PipelineId pipeline() {
      return address.pipeline();
    }

    public static Target all(Table table, @Nullable Index index) {
      int count = index == null ? table.partitions() : index.layout().partitions();
      return of(table, index, IntStream.range(0, count).boxed().collect(Collectors.toSet()));
    }
  }

  /** The owners' answers, by partition. */
  @CanIgnoreReturnValue
  public <A extends PartitionResponse> Map<Integer, A> ask(
      Target target, PartitionRequest request, Class<A> kind, Deadline deadline) {
    return Maps.transformValues(
        ask(target, request, false, deadline), reply -> kind.cast(reply.answer()));
  }

  /**
   * Returns a reply for each partition, in order. With {@code allowStale}, a standby or restoring
   * copy answers if the owner cannot.
   */
  public Map<Integer, RoutedResponse> ask(
      Target target, PartitionRequest request, boolean allowStale, Deadline deadline) {
    Map<Integer, RoutedResponse> replies = new TreeMap<>();
    Set<Integer> missing = Sets.difference(target.partitions(), replies.keySet());
    Attempt attempt = Attempt.FIRST;
    for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      requireNotHalted(target.address());
      Pipeline pipeline = pipelines.find(target.pipeline()).orElse(null);
      if (pipeline != null && !missing.isEmpty()) {
        replies.putAll(
            askOnce(pipeline, target.address(), Set.copyOf(missing), request, attempt, deadline));
        attempt = Attempt.REPEATED;
        if (allowStale && !missing.isEmpty()) {
          replies.putAll(
              askOnce(
                  pipeline,
                  target.address(),
                  Set.copyOf(missing),
                  request,
                  Attempt.OF_COPIES,
                  deadline));
        }
      }
      if (missing.isEmpty()) {
        return replies;
      } else if (target.address().hasEndedIn(catalog.latest())) {
        throw ErrorCode.NOT_FOUND.error(
            "The %s was dropped or rebuilt while this request ran. Send it again.", target.name());
      } else if (deadline.hasPassed()) {
        throw ErrorCode.UNAVAILABLE.error(
            "No node could answer in time for partitions %s of the %s: %s. Try again; /v1/cluster"
                + " shows the progress.",
            new TreeSet<>(missing),
            target.name(),
            pipelines
                .lastFailure(target.pipeline())
                .orElse("they are moving, restoring or catching up"));
      }
      Waits.beforeRetry(Duration.ofMillis(pause), deadline);
    }
  }

  /**
   * Throws UNAVAILABLE if a table is halted. A node that has just started first compares its own
   * stores with their logs, which happens as the table's pipeline starts.
   */
  public void requireWritable(Table table, Deadline deadline) {
    PipelineId id = PipelineId.of(table);
    while (!pipelines.hasTried(id) && !Address.of(table).hasEndedIn(catalog.latest())) {
      requireNotHalted(Address.of(table));
      if (deadline.hasPassed()) {
        throw ErrorCode.UNAVAILABLE.error(
            "This node has yet to open table %s. Nothing was written; try again.", table.name());
      }
      Waits.beforeRetry(Duration.ofMillis(LONGEST_PAUSE_MILLIS), deadline);
    }
    requireNotHalted(Address.of(table));
  }

  private void requireNotHalted(Address address) {
    Catalog latest = catalog.latest();
    if (!latest.logs().halted().isEmpty()) {
      latest.tablesIn(address.pipeline().id()).stream()
          .filter(table -> table.id() == address.id() || table.findIndex(address.id()).isPresent())
          .forEach(latest.logs()::requireRunning);
    }
  }

  /** Whether a node has read the catalog up to a version, within the deadline. */
  public boolean hasReadCatalog(URI node, long version, Deadline deadline) {
    return tryCall(node, new PeerRequest.ReadCatalog(version, deadline.remaining().toMillis()))
        instanceof PeerReply.Answered;
  }

  public NodeStatus statusOf(URI node, Deadline deadline) {
    if (node.equals(self)) {
      return local.status();
    }
    return tryCall(
                node,
                new PeerRequest.Describe(
                    deadline.atMost(Duration.ofSeconds(2)).remaining().toMillis()))
            instanceof PeerReply.Described described
        ? described.status()
        : new NodeStatus(node.toString(), false, 0, 0, 0, 0);
  }

  private PeerReply tryCall(URI node, PeerRequest request) {
    return call(node, request)
        .thenApply(reply -> RecordCodec.message(PeerReply.class).decode(reply))
        .exceptionally(failure -> new PeerReply.Failed(ErrorCode.UNAVAILABLE, failure.toString()))
        .join();
  }

  private Map<Integer, RoutedResponse> askOnce(
      Pipeline pipeline,
      Address address,
      Set<Integer> partitions,
      PartitionRequest request,
      Attempt attempt,
      Deadline deadline) {
    boolean copies = attempt == Attempt.OF_COPIES;
    Map<Integer, PartitionTask> here =
        copies ? pipeline.tasksOf(address, partitions) : pipeline.ownersOf(address, partitions);
    Set<Integer> elsewhere = Sets.difference(partitions, here.keySet());

    Map<Pipeline.Assignment, CompletableFuture<byte[]>> calls = new HashMap<>();
    for (Pipeline.Assignment node :
        elsewhere.isEmpty() ? List.<Pipeline.Assignment>of() : pipeline.assignments()) {
      Set<Integer> shards = copies ? Sets.union(node.active(), node.standby()) : node.active();
      Set<Integer> share =
          Set.copyOf(Sets.filter(elsewhere, each -> shards.contains(address.shardOf(each))));
      if (!share.isEmpty() && !node.node().equals(self)) {
        PartitionRequest part = request.restrictedTo(share);
        calls.put(
            node,
            call(
                node.node(),
                new PeerRequest.Ask(
                    address,
                    share,
                    attempt == Attempt.FIRST ? part.abridged(catalog.latest()) : part,
                    copies,
                    deadline.remaining().toMillis())));
      }
    }
    try {
      Map<Integer, RoutedResponse> replies =
          local.ask(pipeline, address, here, request, copies, deadline);
      calls.forEach((node, call) -> replies.putAll(repliesOf(pipeline, node, call, deadline)));
      return replies;
    } finally {
      // A node goes on working until its call is cancelled or its time limit passes.
      calls.values().forEach(call -> call.cancel(true));
    }
  }

  private CompletableFuture<byte[]> call(URI node, PeerRequest request) {
    return peers.call(
        node,
        RecordCodec.message(PeerRequest.class).encode(request),
        RECHECK.plusMillis(request.timeoutMillis()));
  }

  /** Waits a little past the deadline, so that a node that ran out of time can say so itself. */
  private static Map<Integer, RoutedResponse> repliesOf(
      Pipeline pipeline,
      Pipeline.Assignment node,
      CompletableFuture<byte[]> call,
      Deadline deadline) {
    boolean late;
    do {
      late = deadline.hasPassed();
      try {
        byte[] bytes = call.get(RECHECK.toMillis(), TimeUnit.MILLISECONDS);
        if (bytes.length > SMALL_REPLY_BYTES) {
          deadline.memory().claim(REPLY_GROWTH * bytes.length);
        }
        PeerReply reply = RecordCodec.message(PeerReply.class).decode(bytes);
        if (reply instanceof PeerReply.Failed failed) {
          throw new HaliteException(failed.code(), failed.message(), null);
        }
        return ((PeerReply.Answered) reply).replies();
      } catch (ExecutionException e) {
        LOG.debug("Could not ask {}", node.node(), e);
        return Map.of();
      } catch (InterruptedException e) {
        throw Waits.interrupted();
      } catch (TimeoutException e) {
        LOG.trace("Still waiting for {}", node.node());
      }
    } while (!late && pipeline.assignments().contains(node));
    return Map.of();
  }
}
