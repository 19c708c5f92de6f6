package dev.halite.config.catalog;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.sources.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The state of this cluster's Kafka logs, as the catalog records it. It is not part of any
 * definition, so backups leave it out.
 *
 * @param positioned by source, the partitions in which it has logged a position. If such a
 *     partition has no position, Kafka has lost it.
 * @param halted by table, why it has stopped: Kafka has lost the end of one of its logs
 * @param resumed by table, the version of the catalog that last ended a halt
 */
public record LogHistory(
    Map<Long, Set<Integer>> positioned, Map<Long, String> halted, Map<Long, Long> resumed) {
  static final LogHistory EMPTY = new LogHistory(Map.of(), Map.of(), Map.of());

  public Set<Integer> positionedIn(Source source) {
    return positioned.getOrDefault(source.id(), Set.of());
  }

  /** Throws UNAVAILABLE, with the cause and the remedy, if the table is halted. */
  public void requireRunning(Table table) {
    String reason = halted.get(table.id());
    if (reason != null) {
      throw ErrorCode.UNAVAILABLE.error(
          "Table %s is halted: %s Nothing has been deleted. Bring back the broker that has those"
              + " records, if one does. Then run ALTER TABLE %s RESUME, which goes on from what"
              + " Kafka holds and gives up the rest.",
          table.name(), reason, table.name());
    }
  }

  public boolean isHalted(Table table) {
    return halted.containsKey(table.id());
  }

  /**
   * The catalog version that last resumed a table, or 0. Stores built before that version may hold
   * records that Kafka has lost.
   */
  public long resumedAt(long tableId) {
    return resumed.getOrDefault(tableId, 0L);
  }

  /** The history after the change that leads to a version with these tables. */
  LogHistory after(CatalogChange change, long version, List<Table> tables) {
    Map<Long, Set<Integer>> newPositioned = new HashMap<>(positioned);
    Map<Long, String> newHalted = new HashMap<>(halted);
    Map<Long, Long> newResumed = new HashMap<>(resumed);
    if (change instanceof CatalogChange.HaltTable halt) {
      newHalted.put(halt.tableId(), halt.reason());
    } else if (change instanceof CatalogChange.ResumeTable resume) {
      newHalted.remove(resume.tableId());
      newResumed.put(resume.tableId(), version);
    } else if (change instanceof CatalogChange.NotePositions note) {
      Set<Integer> all = new HashSet<>(note.partitions());
      all.addAll(positioned.getOrDefault(note.sourceId(), Set.of()));
      newPositioned.put(note.sourceId(), Set.copyOf(all));
    }
    newPositioned
        .keySet()
        .retainAll(
            tables.stream()
                .flatMap(table -> table.sources().stream())
                .map(Source::id)
                .collect(Collectors.toSet()));
    Set<Long> tableIds = tables.stream().map(Table::id).collect(Collectors.toSet());
    newHalted.keySet().retainAll(tableIds);
    newResumed.keySet().retainAll(tableIds);
    return new LogHistory(Map.copyOf(newPositioned), Map.copyOf(newHalted), Map.copyOf(newResumed));
  }
}
