package dev.halite.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Stopwatch;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.injection.Fault;
import dev.halite.faults.injection.FaultContext;
import dev.halite.faults.load.ClientLoad;
import dev.halite.faults.load.NodeCalls;
import dev.halite.faults.load.QuiescentChecks;
import dev.halite.faults.load.ReadOperations;
import dev.halite.faults.load.SideTables;
import dev.halite.faults.load.WriteOperations;
import dev.halite.faults.processes.BrokerProcess;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import dev.halite.faults.topics.ClusterTopics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * One run of the fault runner. The seed fixes the faults, their order and their victims; which
 * requests a fault hits also depends on timing.
 *
 * @param folder an empty folder for the data, the logs and the history
 * @param progress gets a line for each step
 */
record FaultRun(long seed, List<Fault> kinds, int faults, Path folder, Consumer<String> progress) {
  private static final int FAULTS_PER_CHECK = 10;

  /**
   * Runs the faults, and returns the violations found. Faults that need the same number of brokers
   * share a cluster, and one cluster runs at a time. The run stops at the first violation.
   */
  List<String> findings() throws IOException {
    Random seeds = new Random(seed);
    Map<Integer, List<Fault>> byBrokers =
        plan(seeds).stream().collect(groupingBy(Fault::brokers, TreeMap::new, toList()));
    for (Map.Entry<Integer, List<Fault>> stage : byBrokers.entrySet()) {
      List<String> findings = findingsWith(stage.getKey(), stage.getValue(), seeds);
      if (!findings.isEmpty()) {
        return findings;
      }
    }
    return List.of();
  }

  private List<String> findingsWith(int brokers, List<Fault> plan, Random seeds)
      throws IOException {
    progress.accept("Brokers: %d. Faults: %d.".formatted(brokers, plan.size()));
    Path root = Files.createDirectory(folder.resolve("brokers-" + brokers));
    Stopwatch watch = Stopwatch.createStarted();
    try (History history = new History(root.resolve("history.log"), Clock.systemUTC());
        Cluster cluster = new Cluster(root, brokers)) {
      try {
        cluster.start();
        injectUnderLoad(cluster, history, plan, seeds);
      } catch (RuntimeException failure) {
        history.add(new HistoryEvent.Wrong(failure.toString()));
      }
      progress.accept(
          "Checked %s in %d s.".formatted(history.summary(), watch.elapsed().toSeconds()));
      return history.findings();
    }
  }

  private void injectUnderLoad(Cluster cluster, History history, List<Fault> plan, Random seeds)
      throws IOException {
    NodeCalls calls = new NodeCalls(cluster, history);
    ReadOperations reads = new ReadOperations(calls, history, NodeCalls.TIME_LIMIT);

    try (WriteOperations writes = new WriteOperations(cluster, calls, history, Clock.systemUTC());
        ClusterTopics topics = new ClusterTopics(cluster.bootstrapServers())) {
      writes.setUp();
      SideTables sides = SideTables.create(cluster.running().get(0), writes, reads);
      QuiescentChecks checks = new QuiescentChecks(cluster, topics, calls, reads, sides, history);
      checks.awaitIndexes();
      try (ClientLoad load = new ClientLoad(cluster, writes, reads, sides, history, seeds)) {
        for (int number = 1; number <= plan.size() && history.findings().isEmpty(); number++) {
          Random random = new Random(seeds.nextLong());
          NodeProcess victim = cluster.anyRunning(random);
          FaultContext context =
              new FaultContext(
                  cluster, topics, calls, writes, reads, sides, checks, load, victim, random);
          inject(number, plan.get(number - 1), context, history);
          if (number % FAULTS_PER_CHECK == 0 || number == plan.size()) {
            history.add(new HistoryEvent.Note("audit"));
            load.hold();
            checks.run();
            load.release();
          }
        }
      }
    }
  }

  /** Every kind comes once before any comes again. */
  private List<Fault> plan(Random random) {
    List<Fault> plan = new ArrayList<>();
    while (plan.size() < faults) {
      List<Fault> round = new ArrayList<>(kinds);
      Collections.shuffle(round, random);
      plan.addAll(round);
    }
    return plan.subList(0, faults);
  }

  private void inject(int number, Fault fault, FaultContext context, History history)
      throws IOException {
    Timeouts.sleepUpTo(context.random(), 1000);
    String title = number + " " + fault + ": " + context.victim().name();
    history.add(new HistoryEvent.Note(title));
    Stopwatch watch = Stopwatch.createStarted();
    String done = fault.inject(context);
    history.add(new HistoryEvent.Note(title + " " + done));
    context.cluster().requireNoCrash();
    if (!history.findings().isEmpty()) {
      progress.accept(title + " " + done);
      return;
    }
    awaitRecovery(context);
    for (BrokerProcess broker : context.cluster().brokers()) {
      while (broker.hasDamagedGroups()) {
        String note = broker.name() + " is restarted, since its group coordinator was out of sync";
        history.add(new HistoryEvent.Note(note));
        progress.accept(note);
        broker.shutDown();
        broker.start();
        awaitRecovery(context);
      }
    }
    progress.accept("%s %s (%d s)".formatted(title, done, watch.elapsed().toSeconds()));
  }

  private static void awaitRecovery(FaultContext context) {
    context.writes().raiseAll(context.cluster().running().get(0));
    context.cluster().running().forEach(context.reads()::awaitAnswers);
    context
        .sides()
        .awaitAnswers(context.cluster().anyRunning(context.random()), HistoryEvent.Claim.CURRENT);
  }
}
