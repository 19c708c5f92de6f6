package dev.halite.cli.script;

import static java.util.Objects.requireNonNull;

import dev.halite.cli.output.TerminalText;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.SqlRequest;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shows how far a running ALTER TABLE or index statement has come, on one line of a terminal. It
 * asks the node on a thread of its own, so a quick statement shows nothing.
 */
final class ProgressLine implements AutoCloseable {
  private static final Duration PERIOD = Duration.ofMillis(500);
  private static final Duration POLL_LIMIT = Duration.ofSeconds(2);
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final String NAME = "(?:\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|[\\w$]++)";
  private static final String TABLE = "(?<table>" + NAME + "(?:\\s*\\.\\s*" + NAME + ")?)";
  private static final String COMMENTS = "(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)*+";
  private static final Pattern ALTER_TABLE =
      Pattern.compile("(?isU)" + COMMENTS + "ALTER\\s+TABLE\\s+" + TABLE);
  private static final Pattern BUILD_INDEX =
      Pattern.compile(
          "(?isU)"
              + COMMENTS
              + "(?:ALTER|CREATE(?:\\s+OR\\s+REPLACE)?)\\s+INDEX\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?"
              + NAME
              + "\\s+(?:USING\\s+SEARCH\\s+)?ON\\s+"
              + TABLE);

  /** The states of SHOW ALTERATIONS and SHOW INDEX in which nothing is under way. */
  private static final Set<String> ENDED = Set.of("DONE", "FAILED", "CANCELLED", "DISABLED");

  private final HaliteClient client;
  private final PrintStream terminal;
  private final String listing;
  private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();
  private boolean shown;
  private boolean closed;

  private ProgressLine(HaliteClient client, PrintStream terminal, String listing) {
    this.client = client;
    this.terminal = terminal;
    this.listing = listing;
  }

  /** Null for a statement that has no progress. */
  static @Nullable ProgressLine start(String statement, HaliteClient client, PrintStream terminal) {
    Matcher table = ALTER_TABLE.matcher(statement);
    Matcher index = BUILD_INDEX.matcher(statement);
    String listing =
        table.lookingAt()
            ? "SHOW ALTERATIONS FROM " + table.group("table")
            : index.lookingAt() ? "SHOW INDEX FROM " + index.group("table") : null;
    if (listing == null) {
      return null;
    }
    ProgressLine line = new ProgressLine(client, terminal, listing);
    var unused =
        line.poller.scheduleWithFixedDelay(
            line::poll, PERIOD.toMillis(), PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    return line;
  }

  @Override
  public synchronized void close() {
    closed = true;
    poller.shutdownNow();
    if (shown) {
      terminal.print(ERASE_LINE);
      terminal.flush();
    }
  }

  /** Both listings have a name, a state and a progress in the same columns. */
  private void poll() {
    try {
      client.sql(SqlRequest.of(listing).timeout(POLL_LIMIT)).rows().stream()
          .filter(
              row ->
                  !ENDED.contains(String.valueOf(row.get(2)))
                      && row.get(3) instanceof Number share
                      && share.doubleValue() < 1)
          .findFirst()
          .ifPresent(
              row ->
                  show(
                      "%s: %s %d%%"
                          .formatted(
                              row.get(0),
                              "ACTIVE".equals(row.get(2)) ? "BUILDING" : row.get(2),
                              (int) (100 * ((Number) requireNonNull(row.get(3))).doubleValue()))));
    } catch (HaliteClientException failure) {
      // The statement reports its own failures, and the next poll may succeed.
    }
  }

  private synchronized void show(String text) {
    if (!closed) {
      shown = true;
      terminal.print(ERASE_LINE + TerminalText.escape(text));
      terminal.flush();
    }
  }
}
