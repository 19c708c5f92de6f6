package dev.halite.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.fakes.FakeNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The exit status and output of a command that has run against a fake node. */
record Run(int status, byte[] bytes, String err) {
  static Run withInput(
      Function<Terminal, Object> command,
      FakeNode node,
      String input,
      boolean interactive,
      Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            interactive);
    String[] line =
        Stream.concat(Stream.of("--url", node.url()), Arrays.stream(arguments))
            .map(Object::toString)
            .toArray(String[]::new);
    int status =
        new CommandLine(command.apply(terminal))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setErr(new PrintWriter(err, true, UTF_8))
            .execute(line);
    return new Run(status, out.toByteArray(), err.toString(UTF_8));
  }

  static Run of(Function<Terminal, Object> command, FakeNode node, Object... arguments) {
    return withInput(command, node, "", false, arguments);
  }

  String out() {
    return new String(bytes, UTF_8);
  }

  void assertDone() {
    assertThat(status).as(err).isZero();
  }

  void assertFailed(String... parts) {
    assertThat(status).as(err).isEqualTo(1);
    assertThat(err).contains(parts);
  }
}
