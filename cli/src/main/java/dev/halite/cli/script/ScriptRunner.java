package dev.halite.cli.script;

import dev.halite.connectors.client.HaliteClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;

/** Runs the statements of a script in order, each as soon as it has been read. */
public final class ScriptRunner {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final HaliteClient client;
  private final StatementRunner statements;

  public ScriptRunner(HaliteClient client, StatementRunner statements) {
    this.client = client;
    this.statements = statements;
  }

  /**
   * Runs a script up to its first failing statement, and returns whether there was none. Errors
   * cite {@code name}.
   */
  public boolean runScript(Reader script, String name) throws IOException {
    BufferedReader reader = new BufferedReader(script);
    StatementSplitter splitter = new StatementSplitter();
    String line = nextLine(reader);
    if (line.startsWith(BYTE_ORDER_MARK)) {
      line = line.substring(1);
    }
    for (; !line.isEmpty(); line = nextLine(reader)) {
      for (ScriptStatement statement : splitter.feed(line)) {
        if (!statements.run(client, statement, name + ":")) {
          return false;
        }
      }
    }
    Optional<ScriptStatement> last = splitter.finish();
    return last.isEmpty() || statements.run(client, last.get(), name + ":");
  }

  /** Keeps the line end, which may be part of a quoted text. Empty at the end of the input. */
  private static String nextLine(BufferedReader reader) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = reader.read(); next >= 0; next = reader.read()) {
      line.append((char) next);
      if (next == '\n') {
        break;
      }
    }
    return line.toString();
  }
}
