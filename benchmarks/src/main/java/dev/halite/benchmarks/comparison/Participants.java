package dev.halite.benchmarks.comparison;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.IngestTarget;
import dev.halite.benchmarks.systems.OpenSearchNode;
import dev.halite.benchmarks.systems.SearchableTable;
import dev.halite.benchmarks.systems.SystemUnderTest;
import java.io.IOException;
import java.util.List;

/** The compared systems, each with a topic of its own that gets the same events. */
record Participants(List<Participant> all) {
  /** A system, its topic, and the table or index that it fills from the topic. */
  record Participant(SystemUnderTest system, InputTopic topic, IngestTarget target) {
    String name() {
      return system.name();
    }

    /** Whether the ratios are computed from this system. */
    boolean isInRatios() {
      return name().equals(HaliteNode.NAME) || name().equals(OpenSearchNode.NAME);
    }

    SearchableTable searchable() {
      return (SearchableTable) target;
    }

    static Participant of(
        Testbed testbed, SystemUnderTest system, String purpose, DatasetSchema schema)
        throws IOException {
      InputTopic topic = new InputTopic(testbed.broker(), purpose + "_" + system.name());
      Participant participant = new Participant(system, topic, system.ingestFrom(topic, schema));
      participant.target.awaitSearchable();
      return participant;
    }

    void drop() throws IOException {
      target.drop();
      topic.close();
    }
  }

  Participants searchable() {
    return new Participants(
        all.stream().filter(each -> each.target() instanceof SearchableTable).toList());
  }

  /**
   * The systems whose speed sets the load of a trial: those in the ratios or, if neither takes
   * part, all.
   */
  List<Participant> loadSetters() {
    List<Participant> inRatios = all.stream().filter(Participant::isInRatios).toList();
    return inRatios.isEmpty() ? all : inRatios;
  }
}
