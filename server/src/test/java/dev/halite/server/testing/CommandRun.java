package dev.halite.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.cli.commands.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What a client command did. */
public record CommandRun(int status, byte[] bytes, String err) {
  public static CommandRun of(Function<Terminal, Object> command, Object... arguments) {
    return withInput(new byte[0], command, arguments);
  }

  static CommandRun withInput(
      byte[] input, Function<Terminal, Object> command, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false);
    int status =
        new CommandLine(command.apply(terminal))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new CommandRun(status, out.toByteArray(), err.toString(UTF_8));
  }

  public String out() {
    return new String(bytes, UTF_8);
  }

  @CanIgnoreReturnValue
  public CommandRun assertDone() {
    assertThat(status).as(err).isZero();
    return this;
  }

  public void assertFailed(String... parts) {
    assertThat(status).as(err).isEqualTo(1);
    assertThat(err).contains(parts);
  }
}
