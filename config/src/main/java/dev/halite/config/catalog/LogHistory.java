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
 * @param halted by pool of tables, why it has stopped: Kafka has lost the end of one of its logs
 * @param resumed by pool of tables, the version of the catalog that last ended a halt
 * @param closed the pools that take no more tenants
 */
public record LogHistory(
    Map<Long, Set<Integer>> positioned,
    Map<Long, String> halted,
    Map<Long, Long> resumed,
    Set<Long> closed,
    SourceMoves moves) {
  static final LogHistory EMPTY =
      new LogHistory(Map.of(), Map.of(), Map.of(), Set.of(), SourceMoves.NONE);

  public Set<Integer> positionedIn(Source source) {
    return positioned.getOrDefault(source.id(), Set.of());
  }

  /** Throws UNAVAILABLE, with the cause and the remedy, if the table is halted. */
  public void requireRunning(Table table) {
    String reason = halted.get(table.poolOf(table.id()));
    if (reason != null) {
      throw ErrorCode.UNAVAILABLE.error(
          "Table %s is halted: %s Nothing has been deleted. Bring back the broker that has those"
              + " records, if one does. Then run ALTER TABLE %s RESUME, which goes on from what"
              + " Kafka holds and gives up the rest%s.",
          table.name(),
          reason,
          table.name(),
          table.isPooled() ? ", for all tables of its pool" : "");
    }
  }

  public boolean isHalted(Table table) {
    return halted.containsKey(table.poolOf(table.id()));
  }

  public boolean isClosed(long pool) {
    return closed.contains(pool);
  }

  /**
   * The catalog version that last resumed a pool, or 0. Stores built before that version may hold
   * records that Kafka has lost.
   */
  public long resumedAt(long pool) {
    return resumed.getOrDefault(pool, 0L);
  }

  /** The history after the change that leads to a version with these tables. */
  LogHistory after(CatalogChange change, long version, List<Table> before, List<Table> tables) {
    Map<Long, Set<Integer>> newPositioned = new HashMap<>(positioned);
    Map<Long, String> newHalted = new HashMap<>(halted);
    Map<Long, Long> newResumed = new HashMap<>(resumed);
    Set<Long> newClosed = new HashSet<>(closed);
    if (change instanceof CatalogChange.ClosePool close) {
      newClosed.add(close.pool());
    } else if (change instanceof CatalogChange.HaltPool halt) {
      newHalted.put(halt.pool(), halt.reason());
    } else if (change instanceof CatalogChange.ResumePool resume) {
      newHalted.remove(resume.pool());
      newResumed.put(resume.pool(), version);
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
    Set<Long> pools =
        tables.stream().map(table -> table.poolOf(table.id())).collect(Collectors.toSet());
    newHalted.keySet().retainAll(pools);
    newResumed.keySet().retainAll(pools);
    return new LogHistory(
        Map.copyOf(newPositioned),
        Map.copyOf(newHalted),
        Map.copyOf(newResumed),
        Set.copyOf(newClosed),
        moves.after(before, tables, version));
  }
}
