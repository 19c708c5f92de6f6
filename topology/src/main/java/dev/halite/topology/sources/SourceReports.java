package dev.halite.topology.sources;

import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Source;
import dev.halite.stores.partition.SourceReport;
import dev.halite.stores.partition.TableStore;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The reports of a table's partitions on one source. */
public record SourceReports(Source source, List<SourceReport> reports) {
  public static SourceReports of(Source source, Collection<TableStore.Progress> partitions) {
    return new SourceReports(
        source,
        partitions.stream()
            .map(each -> each.reports().getOrDefault(source.lineage().id(), SourceReport.NONE))
            .toList());
  }

  /** The number of records that the table has refused in the source's present run. */
  long refused() {
    return reports.stream()
        .filter(report -> report.run() == source.lineage().run())
        .mapToLong(SourceReport::refused)
        .sum();
  }

  long refusedBytes() {
    return reports.stream().mapToLong(SourceReport::refusedBytes).sum();
  }

  long held() {
    return reports.stream().mapToLong(SourceReport::held).sum();
  }

  Optional<SourceReport.Waiting> oldestWaiting() {
    return waiting().min(Comparator.comparingLong(SourceReport.Waiting::since));
  }

  /**
   * Returns, for each partition of the topic, the first offset that waits in the table or at which
   * the source has paused.
   */
  public Map<Integer, Long> heldBackFrom() {
    Map<Integer, Long> first = new HashMap<>();
    waiting()
        .forEach(
            each ->
                each.firstOffsets()
                    .forEach((partition, offset) -> first.merge(partition, offset, Math::min)));
    BlockingRecord blocker = source.blocker();
    if (blocker != null) {
      first.merge(blocker.partition(), blocker.offset(), Math::min);
    }
    return first;
  }

  private Stream<SourceReport.Waiting> waiting() {
    return reports.stream().flatMap(report -> Stream.ofNullable(report.waiting()));
  }
}
