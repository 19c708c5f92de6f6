package dev.halite.benchmarks.harness;

import dev.halite.connectors.client.Result;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that the timed answers are also correct. */
public final class AnswerChecks {
  private AnswerChecks() {}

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
}
