package dev.halite.faults.load;

import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import dev.halite.faults.topics.ClusterTopics;
import dev.halite.faults.topics.Leftovers;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that hold only while nothing is being written. */
public record QuiescentChecks(
    Cluster cluster,
    ClusterTopics topics,
    NodeCalls calls,
    ReadOperations reads,
    SideTables sides,
    History history) {
  /** Waits until every node sees all indexes as ACTIVE. */
  public void awaitIndexes() {
    sides.namesWithMain().forEach(calls::awaitIndexes);
  }

  /** Returns once no change of definitions is under way, and what was dropped has left Kafka. */
  public void awaitDefinitions() {
    awaitIndexes();
    new Leftovers(topics).awaitNone();
  }

  public void run() {
    awaitDefinitions();
    NodeProcess first = cluster.running().get(0);
    List<String> indexes =
        calls.untilAnswered(first, "SHOW INDEX FROM tallies").rows().stream()
            .map(index -> String.valueOf(index.get(0)))
            .toList();
    for (NodeProcess node : cluster.running()) {
      for (String path : Stream.concat(Stream.of("PRIMARY"), indexes.stream()).toList()) {
        reads.awaitFreshAnswer(node, path);
      }
      Timeouts.await("the columns from " + node.name(), () -> reads.columns(node));
      Timeouts.await(
          "the source's count from " + node.name(),
          () -> reads.accepted(node, TallyTable.NAME, "the source", TallyTable.ACCEPTED));
      sides.awaitAnswers(node, HistoryEvent.Claim.FRESH);
      sides.all().forEach(table -> table.awaitAccepted(node));
    }
    sides.namesWithMain().forEach(table -> checkIndexes(first, table));
    new ChangeTopicCheck(topics, calls)
        .awaitMatch(first, sides.shifting().name(), SideTables.CHANGE_TOPIC);
  }

  private void checkIndexes(NodeProcess node, String table) {
    for (List<@Nullable Object> index : calls.untilAnswered(node, "CHECK TABLE " + table).rows()) {
      if (!index.subList(1, 3).equals(List.of(0L, 0L))) {
        history.add(
            new HistoryEvent.Wrong(
                "CHECK TABLE " + table + " gave (index, missing, stale) = " + index + "."));
      }
    }
  }
}
