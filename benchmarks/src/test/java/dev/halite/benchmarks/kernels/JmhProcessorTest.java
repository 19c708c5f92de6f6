package dev.halite.benchmarks.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build does not run JMH's processor, so nothing else notices a class that it cannot use. */
final class JmhProcessorTest {
  @Test
  void whatJmhGeneratesCompiles(@TempDir Path folder) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-processor", "org.openjdk.jmh.generators.BenchmarkProcessor"));
    arguments.addAll(
        List.of("-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
    try (Stream<Path> sources =
        Files.list(Path.of("src/main/java/dev/halite/benchmarks/kernels"))) {
      sources.map(Path::toString).forEach(arguments::add);
    }
    try (Child javac = new Child(Commands.jdkTool("javac", arguments), folder.resolve("log"))) {
      int status = javac.awaitExit();
      assertThat(status).as(javac.output()).isZero();
    }
    assertThat(folder.resolve("META-INF/BenchmarkList")).content().contains("SearchQueries");
  }
}
