package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Source;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation.Rejecting;
import dev.halite.stores.partition.SourceReport;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/**
 * Waits until a table shows every record of its sources' topics. Pauses a source if the table has
 * refused one of its records, or if a record is stuck waiting for another.
 */
record SourceVisibility(
    SourceServices services,
    SourceProgress progress,
    TableBroadcasts broadcasts,
    SourceRejects rejects,
    SourceChanges changes) {
  /** How far apart a connector may send two records of the same moment. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private static final Duration RECHECK = Duration.ofMillis(50);

  /** Rounds of barriers for a record to reach its row, through a handover and a change of key. */
  private static final int MOST_HOPS = 4;

  /**
   * Returns once the table's rows and rejects show all that is in its sources' topics now.
   *
   * @param strict whether a paused source that keeps records from the table is an error
   */
  void await(Table table, boolean strict, Deadline deadline) {
    drain(table, strict, deadline);
    Table latest = latest(table);
    if (latest.sources().stream()
        .noneMatch(source -> source.isMirror() || source.pausesOnError())) {
      broadcasts.visibility().awaitTable(table, deadline);
      return;
    }
    long through = services.clock().millis();
    Collection<TableStore.Progress> partitions = broadcasts.round(latest, deadline);
    for (Source source : latest.sources()) {
      if (source.isMirror()) {
        partitions = awaitForwarded(latest, source, partitions, through, strict, deadline);
      }
    }
    for (Source source : latest.sources()) {
      checkRefusals(latest, source, partitions, strict, deadline);
    }
  }

  /** Pauses a source if a refused record must stop it, or if refusals have filled its rejects. */
  void checkRefusals(
      Table table,
      Source source,
      Collection<TableStore.Progress> partitions,
      boolean strict,
      Deadline deadline) {
    SourceReports reports = SourceReports.of(source, partitions);
    PositionLog positions = services.positions();
    BooleanSupplier held =
        () ->
            source.pausesOnError()
                && reports.held() > positions.accountOf(table, source).released();
    BooleanSupplier full =
        () ->
            reports.refusedBytes() > 0
                && reports.refusedBytes() > services.roomForRejects(table, source);
    if (held.getAsBoolean() || full.getAsBoolean()) {
      positions.catchUp(deadline);
      Optional<BlockingRecord> blocker =
          held.getAsBoolean() ? rejects.firstHeld(table, source, deadline) : Optional.empty();
      if (blocker.isPresent()) {
        block(table, source, blocker.get(), strict, deadline);
      } else if (full.getAsBoolean()) {
        pause(table, source, running -> running.paused(services.rejectsAreFull()), deadline);
      }
    }
  }

  /**
   * Sends rounds of barriers until two in a row find no record waiting since {@code through} or
   * earlier. Records that the first round releases are forwarded, and have arrived by the second.
   */
  private Collection<TableStore.Progress> awaitForwarded(
      Table table,
      Source source,
      Collection<TableStore.Progress> first,
      long through,
      boolean strict,
      Deadline deadline) {
    Collection<TableStore.Progress> partitions = first;
    OldestWaiting watched = null;
    for (boolean wasClear = false; ; partitions = broadcasts.round(table, deadline)) {
      SourceReport.Waiting waiting =
          SourceReports.of(source, partitions)
              .oldestWaiting()
              .filter(oldest -> oldest.since() <= through)
              .orElse(null);
      boolean isClear =
          waiting == null && partitions.stream().noneMatch(TableStore.Progress::hasSourceWork);
      if (isClear && wasClear) {
        return partitions;
      }
      wasClear = isClear;
      deadline.check();
      if (waiting != null) {
        watched = watched != null && watched.is(waiting) ? watched : new OldestWaiting(waiting);
        Source current = latest(table).findSourceByLineage(source.lineage().id()).orElse(null);
        if (current == null) {
          return partitions;
        } else if (isStuck(table, current, watched, deadline)) {
          if (current.pausesOnError() || current.pauseReason() != null) {
            block(
                table,
                current,
                new BlockingRecord(
                    BlockingRecord.Kind.WAITING,
                    "",
                    waiting.oldest().partition(),
                    waiting.oldest().offset(),
                    waiting.reason()),
                strict,
                deadline);
            return partitions;
          }
          broadcasts.review(
              table,
              new Origin(source.lineage().id(), 0, 0, 0, through),
              Rejecting.ALL_UP_TO_ITS_TIME,
              deadline);
          watched = null;
        }
      }
      if (!isClear) {
        Waits.beforeRetry(RECHECK, deadline);
      }
    }
  }

  /** Tracks the oldest waiting record for as long as it stays the oldest. */
  private static final class OldestWaiting {
    private final SourceReport.Waiting waiting;
    private final Deadline grace = Deadline.after(GRACE);
    private int roundsSinceDrain = -1;

    OldestWaiting(SourceReport.Waiting waiting) {
      this.waiting = waiting;
    }

    boolean is(SourceReport.Waiting other) {
      return waiting.since() == other.since() && waiting.reason().equals(other.reason());
    }
  }

  /**
   * A record is stuck if it still waits after {@link #GRACE}, once every record that arrived by
   * then has been applied.
   */
  private boolean isStuck(Table table, Source source, OldestWaiting watched, Deadline deadline) {
    if (watched.roundsSinceDrain < 0
        && (watched.grace.hasPassed() || source.pauseReason() != null)) {
      if (!progress.awaitDrained(table, source, false, deadline) && source.pauseReason() == null) {
        return false;
      }
      broadcasts.review(table, watched.waiting.oldest(), Rejecting.NONE, deadline);
      watched.roundsSinceDrain = 0;
      return false;
    }
    return watched.roundsSinceDrain >= 0 && ++watched.roundsSinceDrain >= MOST_HOPS;
  }

  private void block(
      Table table, Source source, BlockingRecord blocker, boolean strict, Deadline deadline) {
    pause(table, source, running -> running.pausedAt(blocker), deadline);
    if (strict) {
      throw ErrorCode.UNAVAILABLE
          .error(
              "A fresh read is not possible while source %s is paused at a record that table %s"
                  + " lacks. Read without fresh, or mend the cause.",
              source.name(), table.name())
          .causedBySource(blocker.describe(source.options().topic()));
    }
  }

  private void pause(Table table, Source source, UnaryOperator<Source> paused, Deadline deadline) {
    Table latest = latest(table);
    latest.sources().stream()
        .filter(each -> each.id() == source.id() && each.pauseReason() == null)
        .forEach(running -> changes.pause(latest, paused.apply(running), deadline));
  }

  private void drain(Table table, boolean strict, Deadline deadline) {
    table.sources().forEach(source -> progress.awaitDrained(table, source, strict, deadline));
  }

  private Table latest(Table table) {
    return services.catalog().latest().findTable(table.id()).orElse(table);
  }
}
