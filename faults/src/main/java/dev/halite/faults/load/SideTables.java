package dev.halite.faults.load;

import com.google.common.collect.ImmutableList;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.NodeProcess;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The tables beside the main one. Their ids for rows overlap, so a mix-up changes their tallies.
 *
 * @param steady a tenant of the main table's pool that no fault changes
 * @param passing tenants of that pool which faults drop and create again
 * @param alone a table with pools of its own
 * @param shifting a table with a change topic, whose layout faults change
 */
public record SideTables(
    SideTable steady, List<SideTable> passing, SideTable alone, SideTable shifting) {
  static final String CHANGE_TOPIC = "shifting-changes";

  public static SideTables create(NodeProcess node, WriteOperations writes, ReadOperations reads) {
    SideTables tables =
        new SideTables(
            new SideTable("steady", "PARTITIONS 8", writes, reads),
            List.of(
                new SideTable("passing", "PARTITIONS 8", writes, reads),
                new SideTable("fleeting", "PARTITIONS 3", writes, reads)),
            new SideTable("alone", "PARTITIONS 2 WITH (PLACEMENT = 'own')", writes, reads),
            new SideTable(
                "shifting",
                "PARTITIONS 2 WITH (CHANGE_TOPIC = '" + CHANGE_TOPIC + "')",
                writes,
                reads));
    tables.all().forEach(table -> table.setUp(node));
    return tables;
  }

  public List<SideTable> all() {
    return ImmutableList.<SideTable>builder().add(steady, alone, shifting).addAll(passing).build();
  }

  /** The names of these tables and of the main one. */
  public List<String> namesWithMain() {
    return Stream.concat(Stream.of(TallyTable.NAME), all().stream().map(SideTable::name)).toList();
  }

  public SideTable anyPassing(Random random) {
    return passing.get(random.nextInt(passing.size()));
  }

  /** Returns once a node has answered through each table and each index. */
  public void awaitAnswers(NodeProcess node, HistoryEvent.Claim claim) {
    all().forEach(table -> table.awaitAnswers(node, claim));
  }

  SideTable any(Random random) {
    return all().get(random.nextInt(all().size()));
  }
}
