package dev.halite.topology.streams;

import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Waits;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;

/**
 * Aborts the transactions of nodes that have dropped out of a pipeline's group. Until such a
 * transaction ends, nobody can read past it, and Kafka by itself takes up to 20 seconds to end it.
 * Aborting one by mistake loses nothing: its task starts again from its last commit.
 */
public record AbandonedTransactions(Admin admin, StreamsSettings settings, Pipelines pipelines) {
  /** Asks Kafka only about pipelines that are in a rebalance, or have just been in one. */
  public void abort() {
    List<String> groups =
        pipelines.all().stream()
            .filter(Pipeline::takeRebalanced)
            .map(pipeline -> settings.names().application(pipeline.spec().id()))
            .toList();
    if (groups.isEmpty()) {
      return;
    }
    Deadline deadline = Deadline.after(settings.sessionTimeout());
    // List transactions before members, so that those of a newly joined node are not aborted.
    Set<String> open =
        Waits.forKafka(
                admin
                    .listTransactions(
                        new ListTransactionsOptions()
                            .filterStates(Set.of(TransactionState.ONGOING)))
                    .all(),
                "list open transactions",
                deadline)
            .stream()
            .map(TransactionListing::transactionalId)
            .filter(id -> groups.stream().anyMatch(group -> id.startsWith(idOf(group, ""))))
            .collect(Collectors.toCollection(HashSet::new));
    for (String group : groups) {
      if (open.stream().anyMatch(id -> id.startsWith(idOf(group, "")))) {
        open.removeAll(idsOfMembers(group, deadline));
      }
    }
    Waits.forKafka(admin.fenceProducers(open).all(), "abort the transactions " + open, deadline);
  }

  /**
   * Returns the transactional id of a static group member. Unlike the id that Streams would choose,
   * it names the member, and survives the loss of the state folder.
   */
  static String idOf(String group, String member) {
    return group + "-" + member;
  }

  private Set<String> idsOfMembers(String group, Deadline deadline) {
    return Waits.forKafka(
            admin.describeConsumerGroups(List.of(group)).all(),
            "list the members of " + group,
            deadline)
        .values()
        .stream()
        .flatMap(found -> found.members().stream())
        .flatMap(member -> member.groupInstanceId().stream())
        .map(member -> idOf(group, member))
        .collect(Collectors.toSet());
  }
}
