package dev.halite.faults.injection;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.load.SideTable;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.topics.ClusterTopics;
import dev.halite.topology.kafka.PipelineId;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Faults of a node's state folder. They touch nothing outside it. */
final class DiskFaults {
  /** Enough bursts to exceed a node's memory budget, so that its stores must write files. */
  private static final int MOST_BURSTS = 12;

  private static final int NOTES_PER_BURST = 1000;

  /** Longer than the time between two flushes of a shared shard. */
  private static final Duration FLUSH_WAIT = Duration.ofSeconds(20);

  private static final String DISK_IS_FULL = "File too large";
  private static final Pattern STORE_FILE = Pattern.compile("\\d+\\.sst|MANIFEST-\\d+|CURRENT");

  private enum Damage {
    OVERWRITTEN_IN_PART,
    CUT_SHORT,
    DELETED
  }

  private DiskFaults() {}

  /**
   * Kills the victim when a pool of indexes creates a file of blocks. A store of its own does so as
   * it seals, and a shared shard as it flushes what its tenants have sealed.
   */
  static String killInSeal(FaultContext context) throws IOException {
    SideTable alone = context.sides().alone();
    boolean shared = context.random().nextBoolean();
    Table table = context.topics().table(shared ? "tallies" : alone.name());
    boolean sealing;
    try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
      watchPool(
          context.victim().stateFolder(),
          PipelineId.of(table, table.index(SideTable.INDEX)),
          watcher);
      Random notes = new Random(context.random().nextLong());
      NodeProcess survivor = context.survivor();
      AtomicBoolean enough = new AtomicBoolean();
      CompletableFuture<Void> bursts =
          CompletableFuture.runAsync(
              () -> {
                for (int burst = 0; burst < MOST_BURSTS && !enough.get(); burst++) {
                  if (shared) {
                    context.writes().burst(survivor, notes);
                    context.writes().raiseAll(survivor);
                  } else {
                    alone.rewriteNotes(survivor, notes, NOTES_PER_BURST);
                  }
                }
              },
              work -> new Thread(work).start());
      Deadline flushed = Deadline.after(FLUSH_WAIT);
      do {
        sealing = seesNewBlocks(watcher);
      } while (!sealing && !(bursts.isDone() && flushed.hasPassed()));
      enough.set(true);
      context.crash();
      bursts.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    return sealing
        ? "killed as an index of " + table.name() + " created a file"
        : "killed, though no index had begun to seal";
  }

  static String loseFolder(FaultContext context) throws IOException {
    context.victim().kill();
    MoreFiles.deleteRecursively(
        context.victim().stateFolder(), RecursiveDeleteOption.ALLOW_INSECURE);
    context.victim().start();
    return "killed, and started without its state folder";
  }

  /**
   * A clean stop comes first, so that the stores have files. Afterwards the other node is paused,
   * so that every store of the victim is read, standbys too.
   */
  static String corruptFile(FaultContext context) throws IOException {
    NodeProcess victim = context.victim();
    Random random = context.random();
    victim.shutDown();
    List<Path> files;
    try (Stream<Path> all = Files.walk(victim.stateFolder())) {
      files =
          all.filter(file -> STORE_FILE.matcher(file.getFileName().toString()).matches())
              .sorted()
              .toList();
    }
    List<String> done = new ArrayList<>();
    for (Damage damage : Damage.values()) {
      Path file = files.isEmpty() ? null : files.get(random.nextInt(files.size()));
      if (file != null && Files.exists(file)) {
        inflict(damage, file, random);
        done.add(victim.stateFolder().relativize(file) + " " + damage);
      }
    }
    victim.start();
    NodeProcess other = context.survivor();
    other.pause();
    context.reads().awaitAnswers(victim);
    context.sides().awaitAnswers(victim, HistoryEvent.Claim.CURRENT);
    other.resume();
    return "started with " + done;
  }

  static String fillDisk(FaultContext context) throws IOException {
    NodeProcess victim = context.victim();
    long before = victim.linesLoggedWith(DISK_IS_FULL);
    victim.fillDisk();
    for (int burst = 0;
        burst < MOST_BURSTS && victim.linesLoggedWith(DISK_IS_FULL) == before;
        burst++) {
      context.writes().burst(context.survivor(), context.random());
      context.writes().raiseAll(context.survivor());
    }
    context.awaitTakeover();
    boolean met = victim.linesLoggedWith(DISK_IS_FULL) > before;
    victim.freeDisk();
    return met ? "failed to write its files for a while" : "had a full disk, but nothing to write";
  }

  private static void watchPool(Path state, PipelineId pool, WatchService watcher)
      throws IOException {
    // The folder of a partition that has moved can vanish meanwhile, which this traversal
    // tolerates.
    for (File folder :
        com.google.common.io.Files.fileTraverser()
            .breadthFirst(state.resolve(ClusterTopics.NAMES.application(pool)).toFile())) {
      if (folder.isDirectory()) {
        try {
          folder.toPath().register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
        } catch (NoSuchFileException moved) {
          // The folder is gone, so there is nothing to watch.
        }
      }
    }
  }

  private static boolean seesNewBlocks(WatchService watcher) throws InterruptedException {
    WatchKey folder = watcher.poll(1, TimeUnit.SECONDS);
    if (folder == null) {
      return false;
    }
    List<WatchEvent<?>> created = folder.pollEvents();
    folder.reset();
    return created.stream().anyMatch(file -> String.valueOf(file.context()).endsWith(".sst"));
  }

  private static void inflict(Damage damage, Path file, Random random) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int at = random.nextInt(Math.max(1, bytes.length));
    switch (damage) {
      case OVERWRITTEN_IN_PART -> {
        for (int position = at; position < Math.min(bytes.length, at + 16); position++) {
          bytes[position] ^= (byte) (1 + random.nextInt(255));
        }
        Files.write(file, bytes);
      }
      case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, at));
      case DELETED -> Files.delete(file);
    }
  }
}
