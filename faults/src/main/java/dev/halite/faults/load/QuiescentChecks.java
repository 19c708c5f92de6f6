package dev.halite.faults.load;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that hold only while nothing is being written. */
public record QuiescentChecks(
    Cluster cluster, NodeCalls calls, ReadOperations reads, History history) {
  /** Waits until every node sees all indexes as ACTIVE. Until then, a node refuses to read them. */
  public void awaitIndexes() {
    for (NodeProcess node : cluster.running()) {
      Timeouts.await(
          "every index to be ACTIVE on " + node.name(),
          () -> indexes(node).stream().allMatch(index -> index.contains("ACTIVE")));
    }
  }

  /** Returns once no change of definitions is under way. */
  public void awaitDefinitions() {
    awaitIndexes();
    int indexes = indexes(cluster.running().get(0)).size();
    // Every index but the local one has a topic.
    Timeouts.await(
        "the topics of what was dropped to go",
        () -> topicsEndingWith(".mutations") == 1 && topicsEndingWith(".entries") == indexes - 1);
  }

  public void run() {
    awaitDefinitions();
    NodeProcess first = cluster.running().get(0);
    List<String> indexes =
        indexes(first).stream().map(index -> String.valueOf(index.get(0))).toList();
    for (NodeProcess node : cluster.running()) {
      for (String path : Stream.concat(Stream.of("PRIMARY"), indexes.stream()).toList()) {
        reads.awaitFreshAnswer(node, path);
      }
      Timeouts.await("the columns from " + node.name(), () -> reads.columns(node));
      Timeouts.await("the source's count from " + node.name(), () -> reads.accepted(node));
    }
    for (List<@Nullable Object> index : calls.untilAnswered(first, "CHECK TABLE tallies").rows()) {
      if (!index.subList(1, 3).equals(List.of(0L, 0L))) {
        history.add(
            new HistoryEvent.Wrong("CHECK TABLE gave (index, missing, stale) = " + index + "."));
      }
    }
  }

  private List<List<@Nullable Object>> indexes(NodeProcess node) {
    return calls.untilAnswered(node, "SHOW INDEX FROM tallies").rows();
  }

  private long topicsEndingWith(String suffix) {
    return requireNonNull(Futures.getUnchecked(cluster.admin().listTopics().names())).stream()
        .filter(topic -> topic.endsWith(suffix))
        .count();
  }
}
