package dev.halite.plan.rules;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exact counts for a table with rules or one of its indexes with code, whole or by partition key.
 *
 * @param present rows, or entries
 * @param absent deleted rows that are remembered, or rows on which the index's code failed
 */
public record Tally(long present, long absent, long bytes) {
  public static final Tally NONE = new Tally(0, 0, 0);

  /** Reads a row of the answer to {@code Access.Tallies}. */
  public static Tally of(List<@Nullable Object> row) {
    return new Tally(
        (Long) requireNonNull(row.get(0)),
        (Long) requireNonNull(row.get(1)),
        (Long) requireNonNull(row.get(2)));
  }

  public List<@Nullable Object> toRow() {
    return Arrays.asList(present, absent, bytes);
  }

  public Tally plus(Tally other) {
    return new Tally(present + other.present, absent + other.absent, bytes + other.bytes);
  }

  public Tally minus(Tally other) {
    return new Tally(present - other.present, absent - other.absent, bytes - other.bytes);
  }
}
