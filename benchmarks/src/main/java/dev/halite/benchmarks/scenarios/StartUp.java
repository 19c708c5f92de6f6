package dev.halite.benchmarks.scenarios;

import com.google.common.collect.ObjectArrays;
import com.google.common.math.Quantiles;
import dev.halite.benchmarks.rig.Heap;
import dev.halite.benchmarks.rig.Launcher;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * From the command until {@code dev} says that it is ready, and until its broker alone would
 * listen. Both start on new folders.
 */
final class StartUp implements Scenario {
  private static final int TRIALS = 5;

  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    List<Double> whole = new ArrayList<>();
    List<Double> bare = new ArrayList<>();
    for (int trial = 0; trial < TRIALS; trial++) {
      long start = System.nanoTime();
      try (Child unused = startDev(bench.rig(), "start-" + trial)) {
        whole.add((System.nanoTime() - start) / 1e6);
      }
      bare.add(millisUntilABrokerListens(bench.rig(), "start-broker-" + trial));
    }
    return List.of(
        Finding.of(
            "`dev` ready / a bare broker",
            Finding.atMost(2),
            Quantiles.median().compute(whole),
            Quantiles.median().compute(bare),
            "ms"));
  }

  /** Starts a {@code dev} of its own, and returns when it has said that it is ready. */
  static Child startDev(Rig rig, String name, String... options) throws IOException {
    Child dev = launch(rig, name, 0, options);
    dev.awaitAnnouncement();
    return dev;
  }

  /** A broker opens its port as the last step of its start. */
  private static double millisUntilABrokerListens(Rig rig, String name) throws IOException {
    int port = Rig.freePort();
    long start = System.nanoTime();
    try (Child broker = launch(rig, name, port, "--kafka-only")) {
      broker.await(
          "a connection",
          () -> {
            try (Socket unused = new Socket(InetAddress.getLoopbackAddress(), port)) {
              return true;
            } catch (IOException notListeningYet) {
              return false;
            }
          });
      return (System.nanoTime() - start) / 1e6;
    }
  }

  private static Child launch(Rig rig, String name, int kafkaPort, String... options)
      throws IOException {
    String[] common = {
      "dev",
      "--data-dir=" + rig.file(name),
      "--port=0",
      "--kafka-port=" + kafkaPort,
      "--registry-port=0"
    };
    return new Child(
        Launcher.halite(
            new Heap(1024, rig.log(name + "-gc")),
            ObjectArrays.concat(common, options, String.class)),
        rig.log(name));
  }
}
