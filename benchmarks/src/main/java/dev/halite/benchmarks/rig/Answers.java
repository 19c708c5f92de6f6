package dev.halite.benchmarks.rig;

import dev.halite.connectors.client.Result;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that what is timed is also right. */
public final class Answers {
  private Answers() {}

  public static void expect(String what, @Nullable Object found, Object expected) {
    if (!expected.equals(found)) {
      throw new IllegalStateException(
          String.format(
              "Wrong answer for %s: found %.200s, expected %.200s.", what, found, expected));
    }
  }

  public static Stream<@Nullable Object> column(Result result, String name) {
    int position = result.columns().stream().map(Result.Column::name).toList().indexOf(name);
    return result.rows().stream().map(row -> row.get(position));
  }

  /** The integers of a named column. */
  public static List<Long> numbers(Result result, String column) {
    return column(result, column).map(value -> (Long) Objects.requireNonNull(value)).toList();
  }

  public static long sum(Result result, String column) {
    return numbers(result, column).stream().mapToLong(Long::longValue).sum();
  }
}
