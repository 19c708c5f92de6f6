package dev.halite.cli.load;

import dev.halite.cli.files.InputFile;
import dev.halite.cli.output.TerminalText;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.UnaryOperator;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.wrapped.ProgressBarWrappedInputStream;

/** Prints a load's outcome to standard output; progress, notes and rejects to standard error. */
public final class LoadReport {
  private static final int BAR_WIDTH = 78;
  private static final String ERASE_LINE = "\r\u001b[K";

  /** Reads the files once, each through the meter. */
  interface Pass {
    void run(UnaryOperator<InputStream> meter) throws IOException;
  }

  private final PrintStream out;
  private final PrintStream err;
  private final boolean showProgress;
  private long loaded;
  private long rejected;

  public LoadReport(PrintStream out, PrintStream err, boolean showProgress) {
    this.out = out;
    this.err = err;
    this.showProgress = showProgress;
  }

  public long rejected() {
    return rejected;
  }

  long loaded() {
    return loaded;
  }

  void withProgress(String task, List<InputFile> files, Pass pass) throws IOException {
    if (!showProgress) {
      pass.run(UnaryOperator.identity());
      return;
    }
    long bytes = 0;
    for (InputFile file : files) {
      bytes += file.size();
    }
    ProgressBarBuilder builder =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(bytes)
            .setUnit(" kB", 1000)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(200)
            .setConsumer(
                new DelegatingProgressBarConsumer(bar -> err.print(ERASE_LINE + bar), BAR_WIDTH));
    try (ProgressBar bar = builder.build()) {
      pass.run(
          in ->
              new ProgressBarWrappedInputStream(in, bar) {
                @Override
                public void close() {
                  // Keep the progress bar open when a reader closes its file.
                }
              });
    } finally {
      err.print(ERASE_LINE);
    }
  }

  void count(InputFile file, long accepted, List<UploadBatch.Rejection> rejections) {
    loaded += accepted;
    rejected += rejections.size();
    StringBuilder lines = new StringBuilder();
    for (UploadBatch.Rejection rejection : rejections) {
      lines
          .append(TerminalText.escape(file.position(rejection.line()) + ": " + rejection.reason()))
          .append('\n');
    }
    printAboveBar(lines.toString());
  }

  void note(String message) {
    printAboveBar(TerminalText.escape("note: " + message) + "\n");
  }

  void created(String statement) {
    statement.lines().map(TerminalText::escape).forEach(out::println);
  }

  void done(String table) {
    out.println(
        TerminalText.escape(
            "Loaded "
                + rows(loaded)
                + " into "
                + table
                + (rejected == 0 ? "." : "; rejected " + rows(rejected) + ".")));
  }

  static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  private void printAboveBar(String lines) {
    err.print(showProgress && !lines.isEmpty() ? ERASE_LINE + lines : lines);
  }
}
