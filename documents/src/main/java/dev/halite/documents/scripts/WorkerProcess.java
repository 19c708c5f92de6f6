package dev.halite.documents.scripts;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import org.mozilla.javascript.Context;

/** A running {@link Worker}, for one thread at a time. */
final class WorkerProcess implements AutoCloseable {
  private final Process process;
  private final DataOutputStream requests;
  private final DataInputStream reports;
  private boolean ending;

  /** The worker sees Rhino and this module, and none of the node's environment or options. */
  WorkerProcess() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx192m",
                "-Xms16m",
                "-Xmn8m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Duser.timezone=UTC",
                "-cp",
                homeOf(Worker.class) + File.pathSeparator + homeOf(Context.class),
                Worker.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder
        .environment()
        .keySet()
        .retainAll(Set.of("LANG", "LC_ALL", "LD_LIBRARY_PATH", "SystemRoot"));
    process = builder.start();
    requests = new DataOutputStream(process.getOutputStream());
    reports = new DataInputStream(process.getInputStream());
    if (reports.read() != Worker.READY) {
      close();
      throw new IOException("it ended at its start");
    }
  }

  /**
   * Passes the receiver a report for each input, and stops after a report that ends the job.
   *
   * @return the number of reports
   */
  int run(WorkerProtocol.Job job, Consumer<WorkerProtocol.Report> receiver) throws IOException {
    job.write(requests);
    int done = 0;
    WorkerProtocol.Report report;
    do {
      report = WorkerProtocol.Report.read(reports);
      ending = report.fatal();
      receiver.accept(report);
      done++;
    } while (!report.endsJob() && done < job.inputs().size());
    return done;
  }

  boolean isAlive() {
    return !ending && process.isAlive();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  private static Path homeOf(Class<?> type) throws IOException {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException impossible) {
      throw new IOException(impossible);
    }
  }
}
