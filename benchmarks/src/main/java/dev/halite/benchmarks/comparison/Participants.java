package dev.halite.benchmarks.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.Workload;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.IngestTarget;
import dev.halite.benchmarks.systems.OpenSearchNode;
import dev.halite.benchmarks.systems.SearchableTable;
import dev.halite.benchmarks.systems.SystemUnderTest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The compared systems, each with a topic of its own that gets the same events. */
record Participants(List<Participant> all) {
  /** A system, its topic, and the table or index that it fills from the topic. */
  record Participant(SystemUnderTest system, InputTopic topic, IngestTarget target) {
    String name() {
      return system.name();
    }

    /** Whether this is Halite, or OpenSearch on its defaults. */
    boolean setsLoad() {
      return name().equals(HaliteNode.NAME) || name().equals(OpenSearchNode.NAME);
    }

    SearchableTable searchable() {
      return (SearchableTable) target;
    }

    /** The kinds of query that it answers. */
    List<Workload.Kind> kinds() {
      return Stream.of(Workload.Kind.values()).filter(searchable()::answers).toList();
    }

    static Participant of(
        Testbed testbed, SystemUnderTest system, String purpose, DatasetSchema schema)
        throws IOException {
      InputTopic topic =
          new InputTopic(
              testbed.broker(),
              purpose + "_" + system.name().replace('-', '_'),
              number -> DatasetSchema.keyOf(number).getBytes(UTF_8));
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
   * The systems whose speed sets the load of a trial: Halite and OpenSearch or, if neither takes
   * part, all.
   */
  List<Participant> loadSetters() {
    List<Participant> setters = all.stream().filter(Participant::setsLoad).toList();
    return setters.isEmpty() ? all : setters;
  }
}
