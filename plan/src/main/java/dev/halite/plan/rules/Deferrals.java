package dev.halite.plan.rules;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of the rows whose entries an index's function has deferred.
 *
 * @param waiting whether any deferred row still lacks its entries
 * @param finished how many deferred rows have been indexed since the index was created
 */
public record Deferrals(boolean waiting, long finished) {
  public static final Deferrals NONE = new Deferrals(false, 0);

  /** Reads the second row of the answer to {@code Access.Tallies}. */
  public static Deferrals of(List<@Nullable Object> row) {
    return new Deferrals((Boolean) requireNonNull(row.get(0)), (Long) requireNonNull(row.get(1)));
  }

  public List<@Nullable Object> toRow() {
    return Arrays.asList(waiting, finished);
  }

  public Deferrals plus(Deferrals other) {
    return new Deferrals(waiting || other.waiting, finished + other.finished);
  }
}
