package dev.halite.stores.cells;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.catalog.Table;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table's rules of retention over time. Each change starts an era, and a row carries the era of
 * its last write. A row's data expires by the rules of that era and of each later one, each applied
 * up to the end of its era. So a change applies at once to existing data and revives nothing,
 * before any row has been rewritten.
 *
 * @param number the number of the current era
 * @param past the earlier eras that stored rows may still carry, oldest first
 */
public record RetentionHistory(
    @JsonProperty("number") long number,
    @JsonProperty("current") Retention current,
    @JsonProperty("past") List<Ended> past) {
  /** The rules of an era that is over. */
  public record Ended(
      @JsonProperty("retention") Retention retention, @JsonProperty("endedAt") long endedAt) {}

  public static RetentionHistory startingWith(Table table) {
    return new RetentionHistory(0, Retention.of(table), List.of());
  }

  /** Returns this history extended by the table's next definition. */
  public RetentionHistory then(Table table) {
    Retention next = Retention.of(table);
    if (current.continuesAs(next)) {
      return new RetentionHistory(number, next, past);
    }
    Ended ended = new Ended(current, table.changedAt());
    return new RetentionHistory(
        number + 1, next, Stream.concat(past.stream(), Stream.of(ended)).toList());
  }

  /** Drops the past eras. Call it once every row has been rewritten in the current era. */
  public RetentionHistory withoutPast() {
    return new RetentionHistory(number, current, List.of());
  }

  public boolean isSettled() {
    return past.isEmpty();
  }

  /** The rules by which a row's index entries were written. */
  public Retention retentionOf(Row row) {
    int first = firstFor(row);
    return first < past.size() ? past.get(first).retention() : current;
  }

  /** The highest timestamp that has expired in a family of a row. */
  long cutoff(Row row, int family, long now) {
    return Math.max(
        Retention.cutoff(now, current.ruleOf(family).life()),
        cutoffBefore(past.size(), row, family, now));
  }

  /** The highest timestamp that has expired under the past eras before index {@code position}. */
  private long cutoffBefore(int position, Row row, int family, long now) {
    long cutoff = Long.MIN_VALUE;
    for (int i = firstFor(row); i < position; i++) {
      Ended era = past.get(i);
      long life = era.retention().ruleOf(family).life();
      cutoff = Math.max(cutoff, Retention.cutoff(Math.min(now, era.endedAt()), life));
    }
    return cutoff;
  }

  /** A row's tombstones that were made at or before this time have expired. */
  long tombstoneCutoff(Row row, long now) {
    long cutoff = Retention.cutoff(now, current.tombstoneLife());
    for (int i = firstFor(row); i < past.size(); i++) {
      Ended era = past.get(i);
      long life = era.retention().tombstoneLife();
      cutoff = Math.max(cutoff, Retention.cutoff(Math.min(now, era.endedAt()), life));
    }
    return cutoff;
  }

  /** How many of the stored versions of each cell still count. */
  int versions(Row row, int family) {
    int versions = current.ruleOf(family).versions();
    for (int i = firstFor(row); i < past.size(); i++) {
      versions = Math.min(versions, past.get(i).retention().ruleOf(family).versions());
    }
    return versions;
  }

  boolean hasExpiredByColumn(Row row, RowSchema schema, long now) {
    if (past.isEmpty()) {
      return current.expiryByColumn(row, schema) <= now;
    }
    for (int i = firstFor(row); i <= past.size(); i++) {
      int position = i;
      Retention rules = i < past.size() ? past.get(i).retention() : current;
      long until = i < past.size() ? Math.min(now, past.get(i).endedAt()) : now;
      if (rules.expiryByColumn(row, schema, family -> cutoffBefore(position, row, family, now))
          <= until) {
        return true;
      }
    }
    return false;
  }

  private int firstFor(Row row) {
    return (int) Math.max(0, past.size() - (number - row.head().era()));
  }
}
