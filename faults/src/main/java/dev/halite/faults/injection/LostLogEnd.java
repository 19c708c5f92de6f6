package dev.halite.faults.injection;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.load.NodeCalls;
import dev.halite.faults.load.SideTable;
import dev.halite.faults.processes.BrokerProcess;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import dev.halite.topology.kafka.PipelineId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Restarts the only broker with an earlier copy of its disk, or of the mutation topics alone. The
 * load must be paused, so that the lost writes change only notes, and every tally must still be
 * right. One table of each pool loses writes, and its neighbours must halt with it.
 */
final class LostLogEnd {

  /** Enough that the next few writes to each partition reuse offsets that were applied already. */
  private static final int FORGOTTEN_WRITES = 12;

  /** Enough to reach every partition. */
  private static final int NOTES_PER_WRITE = 40;

  /** Includes the log start offsets, as newer ones would make the broker empty the older logs. */
  private static final String MUTATIONS = ".*\\.mutations-\\d+|log-start-offset-checkpoint";

  private LostLogEnd() {}

  static String inject(FaultContext context) throws IOException {
    BrokerProcess broker = context.cluster().brokers().get(0);
    History history = context.reads().history();
    Path disk = broker.dataFolder();
    Path earlier = disk.resolveSibling("earlier");
    // Keep the catalog from losing its end too, since that needs a different remedy.
    context.checks().awaitDefinitions();
    context.reads().awaitFreshAnswer(context.victim(), "PRIMARY");
    context.sides().awaitAnswers(context.victim(), HistoryEvent.Claim.FRESH);
    broker.pause();
    copy(disk, earlier);
    broker.resume();
    for (int write = 0; write < FORGOTTEN_WRITES; write++) {
      context.writes().rewriteNotes(context.victim(), context.random(), NOTES_PER_WRITE);
      for (SideTable table : List.of(context.sides().alone(), context.sides().shifting())) {
        table.rewriteNotes(context.victim(), context.random(), NOTES_PER_WRITE);
      }
    }

    List<NodeProcess> stopped =
        context.random().nextBoolean() ? context.cluster().running() : List.of();
    stopped.forEach(NodeProcess::shutDown);
    broker.kill();
    boolean whole = context.random().nextBoolean();
    rollBack(disk, earlier, whole ? ".*" : MUTATIONS);
    broker.start();
    context.cluster().startTogether(stopped);

    String done =
        "was %s while %s was rolled back"
            .formatted(
                stopped.isEmpty() ? "running" : "stopped",
                whole ? "the broker's disk" : "each mutation topic");
    writeUntilHalted(context, history);
    if (!history.findings().isEmpty()) {
      return done;
    }
    List<String> tables = context.sides().namesWithMain();
    for (String table : tables) {
      Timeouts.await("the halt of " + table, () -> isHalted(context.victim(), table));
    }
    // One statement resumes a whole pool.
    Set<PipelineId> resumed = new HashSet<>();
    for (String table : tables) {
      if (resumed.add(PipelineId.of(context.topics().table(table)))) {
        context.calls().untilAnswered(context.victim(), resume(table));
      }
    }
    for (String table : tables) {
      context.calls().untilAnswered(context.victim(), "ALTER SOURCE feed ON " + table + " RESUME");
    }
    context.checks().awaitIndexes();
    context.reads().awaitFreshAnswer(context.victim(), "PRIMARY");
    return done + "; the tables were halted and resumed";
  }

  /** The history checks each of these writes: present after a 200, and absent after a refusal. */
  private static void writeUntilHalted(FaultContext context, History history) {
    for (NodeProcess node : context.cluster().running()) {
      Timeouts.await(
          node.name() + " to refuse the table and name the remedy",
          () -> {
            context.writes().insertOnce(node, NodeCalls.SHORT_LIMIT);
            context
                .reads()
                .within(NodeCalls.SHORT_LIMIT)
                .rows(node, "PRIMARY", HistoryEvent.Claim.FRESH);
            return isHalted(node, "tallies") || !history.findings().isEmpty();
          });
    }
  }

  private static String resume(String table) {
    return "ALTER TABLE " + table + " RESUME";
  }

  private static boolean isHalted(NodeProcess node, String table) {
    try {
      node.client()
          .sql(
              SqlRequest.of("SELECT n FROM " + table + " WHERE id = 0")
                  .timeout(NodeCalls.SHORT_LIMIT));
      return false;
    } catch (HaliteClientException failure) {
      return failure.code().equals("UNAVAILABLE")
          && String.valueOf(failure.getMessage()).contains(resume(table));
    }
  }

  /** Puts back the files whose names match, and deletes the rest of the copy. */
  private static void rollBack(Path disk, Path earlier, String names) throws IOException {
    for (Path file : MoreFiles.listFiles(disk)) {
      if (file.getFileName().toString().matches(names)) {
        MoreFiles.deleteRecursively(file, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
    for (Path file : MoreFiles.listFiles(earlier)) {
      if (file.getFileName().toString().matches(names)) {
        Files.move(file, disk.resolve(file.getFileName()));
      }
    }
    MoreFiles.deleteRecursively(earlier, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private static void copy(Path from, Path to) throws IOException {
    for (Path file : MoreFiles.fileTraverser().depthFirstPreOrder(from)) {
      Files.copy(file, to.resolve(from.relativize(file)));
    }
  }
}
