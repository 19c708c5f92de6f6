package dev.halite.sql.operators;

import static java.util.Objects.requireNonNull;

import dev.halite.sql.requests.StatementResult.Stats;
import dev.halite.sql.requests.StatementResult.Warning;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What all runs of one {@link TableStep} have read. */
final class TableReads {
  private final Set<Integer> partitions = new HashSet<>();
  private final Set<Warning> warnings = new LinkedHashSet<>();
  private Stats last = Stats.NONE;
  private long rowsRead;
  private long runs;

  void add(Stats stats, List<Warning> newWarnings) {
    last = stats;
    rowsRead += stats.rowsRead();
    runs++;
    partitions.addAll(requireNonNull(stats.reach()).partitions());
    for (Warning warning : newWarnings) {
      if (warnings.stream().noneMatch(known -> known.code().equals(warning.code()))) {
        warnings.add(warning);
      }
    }
  }

  long rowsRead() {
    return rowsRead;
  }

  long runs() {
    return runs;
  }

  String summary() {
    return "Rows or entries examined: %d, in %d of %d partitions"
        .formatted(rowsRead, partitionsRead(), last.partitionsTotal());
  }

  /**
   * The sums over some tables. The index and the reach are those of the only table that was read,
   * if there is just one.
   */
  static Stats total(List<TableReads> all) {
    List<TableReads> read = all.stream().filter(each -> each.runs > 0).toList();
    Stats only = read.size() == 1 ? read.get(0).last : Stats.NONE;
    return new Stats(
        only.index(),
        read.stream().mapToInt(TableReads::partitionsRead).sum(),
        read.stream().mapToInt(each -> each.last.partitionsTotal()).sum(),
        read.stream().mapToLong(each -> each.last.timePartitionsRead()).sum(),
        read.stream().mapToLong(each -> each.last.timePartitionsTotal()).sum(),
        read.stream().mapToLong(TableReads::rowsRead).sum(),
        only.reach());
  }

  static List<Warning> warningsOf(List<TableReads> all) {
    return all.stream().flatMap(each -> each.warnings.stream()).distinct().toList();
  }

  /** Runs may have taken different indexes, with different numbers of partitions. */
  private int partitionsRead() {
    return Math.min(partitions.size(), last.partitionsTotal());
  }
}
