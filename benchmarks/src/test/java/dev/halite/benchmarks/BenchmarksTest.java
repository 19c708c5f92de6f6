package dev.halite.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

final class BenchmarksTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--systems=halite --rows=1000 --scale=0.1",
        "failover --rounds=1",
        "--systems=halite --quick --rows=1000"
      })
  void anOptionThatWouldHaveNoEffectIsRefused(String arguments) {
    assertThat(new CommandLine(new Benchmarks()).execute(arguments.split(" ")))
        .isEqualTo(CommandLine.ExitCode.USAGE);
  }
}
