package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.Origin;
import dev.halite.stores.layout.BackgroundScan;
import dev.halite.stores.layout.PartitionMetadata;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.SourceReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that a partition keeps about its sources, apart from what each row remembers. */
public final class SourceState {
  private final SourceNotes notes;
  private final WaitingRecords waiting;
  private final List<BackgroundScan> walks;
  private final Map<Long, SourceReport> reports;
  private final Map<Long, Origin> truncates;
  private final Map<Long, List<Field>> recordKeys;

  /** {@code walks} are the partition's, and are changed in place. */
  public SourceState(WriteBuffer buffer, PartitionMetadata ledger, List<BackgroundScan> walks) {
    this.notes = new SourceNotes(buffer);
    this.waiting = new WaitingRecords(buffer);
    this.walks = walks;
    this.reports = new HashMap<>(ledger.reports());
    this.truncates = new HashMap<>(ledger.truncates());
    this.recordKeys = new HashMap<>(ledger.recordKeys());
  }

  public SourceNotes notes() {
    return notes;
  }

  WaitingRecords waiting() {
    return waiting;
  }

  public Map<Long, SourceReport> reports() {
    Map<Long, SourceReport.Waiting> summary = waiting.summary();
    summary.keySet().forEach(source -> reports.putIfAbsent(source, SourceReport.NONE));
    reports.replaceAll((source, report) -> report.with(summary.get(source)));
    reports.values().removeIf(SourceReport.NONE::equals);
    return Map.copyOf(reports);
  }

  public Map<Long, Origin> truncates() {
    return Map.copyOf(truncates);
  }

  public Map<Long, List<Field>> recordKeys() {
    return Map.copyOf(recordKeys);
  }

  /** Drops what is left of a source that is gone. */
  public void forget(long source) {
    waiting
        .linesOf(source)
        .forEach(line -> List.copyOf(waiting.placesIn(line)).forEach(waiting::remove));
    reports.remove(source);
    truncates.remove(source);
    recordKeys.remove(source);
  }

  /** A place in one log means nothing in another. */
  public void forgetTruncate(long source) {
    truncates.remove(source);
  }

  void countRefusal(Origin origin, long bytes, boolean held) {
    reports.put(
        origin.source(),
        reports
            .getOrDefault(origin.source(), SourceReport.NONE)
            .plusRefusal(origin.run(), bytes, held));
  }

  /** Raises the source's floor to a truncate, unless a later one has. */
  void truncate(Origin origin) {
    Origin old = truncates.get(origin.source());
    if (old == null || !RecordOrder.isEarlierInLog(origin, old)) {
      truncates.put(origin.source(), origin);
    }
    startFirst(BackgroundScan.Purpose.TRUNCATE, origin.source());
  }

  boolean hasTruncated(long source) {
    return !truncates.isEmpty() && truncates.containsKey(source);
  }

  /** Whether a truncate has removed what a record wrote. */
  boolean isTruncated(Origin record) {
    Origin floor = truncates.isEmpty() ? null : truncates.get(record.source());
    return floor != null && RecordOrder.isEarlierInLog(record, floor);
  }

  void startLinking(long source, List<Field> recordKey) {
    recordKeys.put(source, recordKey);
    startFirst(BackgroundScan.Purpose.LINK, source);
  }

  List<Field> recordKeyOf(long source) {
    return requireNonNull(recordKeys.get(source));
  }

  /** Fresh reads wait for these walks, so they go before backfills. */
  private void startFirst(BackgroundScan.Purpose purpose, long source) {
    walks.removeIf(walk -> walk.purpose() == purpose && walk.subject() == source);
    walks.add(0, BackgroundScan.waiting(purpose, source));
  }
}
