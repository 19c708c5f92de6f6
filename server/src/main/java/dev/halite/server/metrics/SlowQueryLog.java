package dev.halite.server.metrics;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Runs statements, and logs the slow ones. Parameters and quoted text are left out: they are users'
 * data.
 */
public final class SlowQueryLog implements Function<StatementRequest, StatementResult> {
  private static final int LONGEST_STATEMENT = 1000;

  /** A quoted name or a comment, either of which may hold an apostrophe; else a string. */
  private static final Pattern QUOTED =
      Pattern.compile("(\"[^\"]*\"|`[^`]*`)|--[^\\n]*|(?s:/\\*.*?(?:\\*/|$))|(?:'[^']*'?)++");

  private final Function<StatementRequest, StatementResult> engine;
  private final Duration threshold;
  private final Consumer<String> log;

  public SlowQueryLog(
      Function<StatementRequest, StatementResult> engine,
      Duration threshold,
      Consumer<String> log) {
    this.engine = engine;
    this.threshold = threshold;
    this.log = log;
  }

  @Override
  public StatementResult apply(StatementRequest request) {
    Stopwatch stopwatch = Stopwatch.createStarted();
    try {
      StatementResult result = engine.apply(request);
      note(request, stopwatch.elapsed(), result.stats());
      return result;
    } catch (HaliteException failure) {
      note(request, stopwatch.elapsed(), failure.code());
      throw failure;
    }
  }

  private void note(StatementRequest request, Duration elapsed, Object outcome) {
    if (elapsed.compareTo(threshold) >= 0) {
      String statement =
          QUOTED
              .matcher(Ascii.truncate(request.sql(), LONGEST_STATEMENT, "..."))
              .replaceAll(
                  part ->
                      part.group(1) != null ? "$1" : part.group().startsWith("'") ? "'...'" : "");
      log.accept(
          elapsed.toMillis()
              + " ms in database "
              + request.database()
              + ", "
              + outcome
              + ": "
              + statement.replaceAll("[\\s\\p{Cntrl}]+", " "));
    }
  }
}
