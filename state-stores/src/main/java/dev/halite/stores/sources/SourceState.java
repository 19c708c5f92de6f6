package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.Transfer;
import dev.halite.stores.layout.BackgroundScan;
import dev.halite.stores.layout.PartitionMetadata;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.SourceReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A partition's state for its sources, apart from the provenance in each row. */
public final class SourceState {
  private final SourceNotes notes;
  private final WaitingRecords waiting;
  private final List<BackgroundScan> scans;
  private final Map<Long, SourceReport> reports;
  private final Map<Long, Origin> truncates;
  private final Map<Long, List<Field>> recordKeys;

  /** {@code scans} is the partition's own list, which this object changes in place. */
  public SourceState(WriteBuffer buffer, PartitionMetadata metadata, List<BackgroundScan> scans) {
    this.notes = new SourceNotes(buffer);
    this.waiting = new WaitingRecords(buffer);
    this.scans = scans;
    this.reports = new HashMap<>(metadata.reports());
    this.truncates = new HashMap<>(metadata.truncates());
    this.recordKeys = new HashMap<>(metadata.recordKeys());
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

  /** Removes the remaining state of a dropped source. */
  public void forget(long source) {
    waiting
        .queuesOf(source)
        .forEach(queue -> List.copyOf(waiting.waitersIn(queue)).forEach(waiting::remove));
    reports.remove(source);
    truncates.remove(source);
    recordKeys.remove(source);
  }

  /** Forgets a source's truncate when its topic changes, as positions in two logs are unrelated. */
  public void forgetTruncate(long source) {
    truncates.remove(source);
  }

  void countRefusal(Origin origin, long bytes, boolean held) {
    reports.put(
        origin.source(),
        reports
            .getOrDefault(origin.source(), SourceReport.NONE)
            .plus(origin.run(), 1, bytes, held ? 1 : 0));
  }

  /** Records a truncate, unless a later one is known, and starts the scan that removes its rows. */
  void truncate(Origin origin) {
    raiseFloor(origin);
    startFirst(BackgroundScan.Purpose.TRUNCATE, origin.source());
  }

  /** Records a truncate, unless a later one is known. */
  void raiseFloor(Origin origin) {
    Origin old = truncates.get(origin.source());
    if (old == null || !RecordOrder.isEarlierInLog(origin, old)) {
      truncates.put(origin.source(), origin);
    }
  }

  /** Removes the counts of refused records, and returns them for the table's successor. */
  public List<Transfer.RefusalCounts> takeRefusalCounts() {
    List<Transfer.RefusalCounts> counts = new ArrayList<>();
    reports.forEach(
        (source, report) ->
            counts.add(
                new Transfer.RefusalCounts(
                    source, report.run(), report.refused(), report.refusedBytes(), report.held())));
    reports.clear();
    return counts;
  }

  void addRefusalCounts(Transfer.RefusalCounts counts) {
    reports.put(
        counts.source(),
        reports
            .getOrDefault(counts.source(), SourceReport.NONE)
            .plus(counts.run(), counts.refused(), counts.bytes(), counts.held()));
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

  /** Fresh reads wait for these scans, so they run before backfills. */
  private void startFirst(BackgroundScan.Purpose purpose, long source) {
    scans.removeIf(scan -> scan.purpose() == purpose && scan.subject() == source);
    scans.add(0, BackgroundScan.waiting(purpose, source));
  }
}
