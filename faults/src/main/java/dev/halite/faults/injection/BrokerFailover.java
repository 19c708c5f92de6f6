package dev.halite.faults.injection;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import dev.halite.faults.processes.BrokerProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartitionInfo;

/** Kills one of three brokers, and times how long visible writes stall. */
final class BrokerFailover {
  /**
   * The most time from the election until every node has made a visible write to every partition.
   */
  private static final Duration LONGEST_STALL = Duration.ofSeconds(15);

  private BrokerFailover() {}

  static String killOne(FaultContext context) throws IOException {
    Admin admin = context.cluster().admin();
    List<BrokerProcess> brokers = context.cluster().brokers();
    BrokerProcess broker = brokers.get(context.random().nextInt(brokers.size()));

    broker.kill();
    Stopwatch watch = Stopwatch.createStarted();
    Timeouts.await(
        "new leaders",
        () ->
            everyPartition(
                admin, each -> each.leader() != null && each.leader().id() != broker.id()));
    Duration election = watch.elapsed();
    FaultContext.begin(
            Lists.transform(
                context.cluster().running(), node -> () -> context.writes().raiseAll(node)))
        .forEach(CompletableFuture::join);
    Duration stall = watch.elapsed().minus(election);
    String done =
        "saw %s killed: new leaders after %.1f s, and visible writes %.1f s after that"
            .formatted(broker.name(), election.toMillis() / 1e3, stall.toMillis() / 1e3);
    checkState(stall.compareTo(LONGEST_STALL) <= 0, "Writes stalled for too long. It %s.", done);
    context.cluster().running().forEach(context.reads()::awaitAnswers);

    broker.start();
    // A broker that leads no partition would cause no failover when it is next killed.
    Timeouts.await(
        broker.name() + " to catch up and lead again",
        () -> {
          admin.electLeaders(ElectionType.PREFERRED, null).partitions().get();
          return everyPartition(
              admin,
              each ->
                  each.isr().size() == each.replicas().size()
                      && each.replicas().get(0).equals(each.leader()));
        });
    return done;
  }

  private static boolean everyPartition(Admin admin, Predicate<TopicPartitionInfo> condition)
      throws InterruptedException {
    try {
      Set<String> topics =
          admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get();
      return admin.describeTopics(topics).allTopicNames().get().values().stream()
          .flatMap(topic -> topic.partitions().stream())
          .allMatch(condition);
    } catch (ExecutionException unanswered) {
      return false;
    }
  }
}
