package dev.halite.cli.output;

import dev.halite.connectors.client.Result;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints the pages of one result as they arrive, and each of its warnings once. */
public final class ResultPrinter {
  private final OutputFormat format;
  private final PrintStream out;
  private final PrintStream err;
  private final Set<Result.Warning> warned = new HashSet<>();
  private @Nullable RowOutput output;

  public ResultPrinter(OutputFormat format, PrintStream out, PrintStream err) {
    this.format = format;
    this.out = out;
    this.err = err;
  }

  public void print(Result page) throws IOException {
    if (!page.columns().isEmpty()) {
      if (output == null) {
        output = format.open(page.columns(), out);
      }
      output.write(page.rows());
      if (page.cursor() == null) {
        output.finish();
      }
    }
    for (Result.Warning warning : page.warnings()) {
      if (warned.add(warning)) {
        err.println(TerminalText.escape("warning " + warning.code() + ": " + warning.message()));
      }
    }
    if (out.checkError()) {
      throw new IOException("Standard output is closed or full; the result is incomplete.");
    }
  }
}
