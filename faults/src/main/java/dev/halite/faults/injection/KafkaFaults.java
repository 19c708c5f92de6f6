package dev.halite.faults.injection;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import dev.halite.faults.processes.ManagedProcess;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.awaitility.core.ConditionTimeoutException;

/** Faults of the broker, and of the state that it keeps for consumer groups. */
final class KafkaFaults {
  private KafkaFaults() {}

  static String restartBroker(FaultContext context) throws IOException {
    ManagedProcess broker = context.cluster().brokers().get(0);
    boolean clean = context.random().nextBoolean();
    if (clean) {
      broker.shutDown();
    } else {
      broker.kill();
    }
    broker.start();
    return clean ? "saw the broker shut down and start" : "saw the broker killed and started";
  }

  /** Kafka deletes only an empty group, so every node is first killed, or paused, for a while. */
  static String loseOffsets(FaultContext context) throws IOException {
    List<NodeProcess> nodes = context.cluster().running();
    if (context.random().nextBoolean()) {
      nodes.forEach(NodeProcess::kill);
      deleteGroups(context.cluster().admin());
      context.cluster().startTogether(nodes);
      return "was down, like every node, while all groups were deleted";
    }
    for (NodeProcess node : nodes) {
      node.pause();
    }
    deleteGroups(context.cluster().admin());
    for (NodeProcess node : nodes) {
      node.resume();
    }
    return "was paused, like every node, while all groups were deleted";
  }

  private static void deleteGroups(Admin admin) {
    try {
      Timeouts.await(
          "the deletion of every group",
          () -> {
            List<String> groups = groupsOf(admin).stream().map(GroupListing::groupId).toList();
            // This fails until a group's members have timed out; the next listing shows what is
            // left.
            admin.deleteConsumerGroups(groups);
            return groups.isEmpty();
          });
    } catch (ConditionTimeoutException late) {
      throw new IllegalStateException(
          "No node is answering, yet the broker keeps " + groupsOf(admin), late);
    }
  }

  private static Collection<GroupListing> groupsOf(Admin admin) {
    return requireNonNull(Futures.getUnchecked(admin.listGroups().all()));
  }
}
