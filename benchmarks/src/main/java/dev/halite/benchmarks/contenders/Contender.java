package dev.halite.benchmarks.contenders;

import dev.halite.benchmarks.rig.Topic;
import dev.halite.benchmarks.rig.Usage;
import java.io.Closeable;
import java.io.IOException;

/** A running system. */
public interface Contender extends Closeable {
  String name();

  /** Its server's processes. A consumer that feeds it runs in this JVM. */
  Usage usage();

  /** If not, one pass to fill its caches is all the warm-up that it needs. */
  default boolean compilesAsItRuns() {
    return true;
  }

  /** Makes a table or an index with the topic's name, and keeps it fed. */
  Follower follow(Topic topic) throws IOException;
}
