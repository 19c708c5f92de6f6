package dev.halite.cli.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.cli.output.OutputFormat;
import dev.halite.cli.output.ResultPrinter;
import dev.halite.cli.output.TerminalText;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Function;

/** Runs one statement through all of its pages, and prints its rows, its outcome or its error. */
public final class StatementRunner {
  /**
   * The format and the streams to print to.
   *
   * @param outcomes takes the line that answers a statement without rows
   * @param timing whether a line on {@code errors} says how long it took and what it read
   * @param progress whether {@code errors} is a terminal, on which a long definition shows its
   *     progress
   */
  public record Outputs(
      OutputFormat format,
      PrintStream rows,
      PrintStream outcomes,
      PrintStream errors,
      boolean timing,
      boolean progress) {}

  private final Function<String, SqlRequest> requestOf;
  private final Outputs outputs;

  public StatementRunner(Function<String, SqlRequest> requestOf, Outputs outputs) {
    this.requestOf = requestOf;
    this.outputs = outputs;
  }

  /**
   * Returns whether the statement succeeded. Interrupting the thread cancels it.
   *
   * @param source goes before the line and column of an error
   */
  public boolean run(HaliteClient client, ScriptStatement statement, String source)
      throws IOException {
    SqlRequest request = requestOf.apply(statement.text());
    ResultPrinter printer = new ResultPrinter(outputs.format(), outputs.rows(), outputs.errors());
    long start = System.nanoTime();
    try {
      Result page = firstPage(client, request, statement);
      JsonNode stats = page.stats();
      long examined = stats.path("rowsRead").asLong();
      printer.print(page);
      while (page.cursor() != null) {
        page = client.page(request.cursor(page.cursor()));
        examined += page.stats().path("rowsRead").asLong();
        printer.print(page);
      }
      if (page.columns().isEmpty()) {
        outputs.outcomes().println(outcome(page));
      }
      if (outputs.timing()) {
        outputs
            .errors()
            .printf(
                Locale.ROOT,
                "%,.1f ms%s%n",
                (System.nanoTime() - start) / 1e6,
                reads(stats, examined));
      }
      return true;
    } catch (HaliteClientException failure) {
      outputs
          .errors()
          .print(
              Thread.currentThread().isInterrupted()
                  ? "Cancelled. A write or a definition may still have applied.\n"
                  : ErrorText.of(failure, statement, source));
      return false;
    }
  }

  private Result firstPage(HaliteClient client, SqlRequest request, ScriptStatement statement) {
    try (ProgressLine unused =
        outputs.progress()
            ? ProgressLine.start(statement.text(), client, outputs.errors())
            : null) {
      return client.page(request);
    }
  }

  private static String outcome(Result result) {
    Long affected = result.affected();
    return affected == null
        ? "OK"
        : "OK, " + affected + (affected == 1 ? " row" : " rows") + " affected";
  }

  private static String reads(JsonNode stats, long examined) {
    if (stats.path("partitionsRead").asInt() == 0) {
      return "";
    }
    return String.format(
        Locale.ROOT,
        "; %s: %s of %s partitions%s, %,d examined",
        stats.hasNonNull("index")
            ? "index " + TerminalText.escape(stats.path("index").asText())
            : "table",
        stats.path("partitionsRead"),
        stats.path("partitionsTotal"),
        stats.path("timePartitionsTotal").asLong() == 0
            ? ""
            : ", %s of %s time partitions"
                .formatted(stats.path("timePartitionsRead"), stats.path("timePartitionsTotal")),
        examined);
  }
}
