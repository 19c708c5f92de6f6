package dev.halite.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.cli.output.EscapedOutput;
import dev.halite.cli.output.OutputFormat;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Optional;

/**
 * The streams of a command.
 *
 * @param interactive whether input and output are a terminal, which enables the prompt and the
 *     progress bar
 */
public record Terminal(InputStream in, PrintStream out, PrintStream err, boolean interactive) {
  /** The process's own streams, in UTF-8 whatever the locale. */
  static Terminal ofProcess() {
    return new Terminal(
        System.in,
        new PrintStream(System.out, true, UTF_8),
        new PrintStream(System.err, true, UTF_8),
        Optional.ofNullable(System.console()).filter(Terminal::isTerminal).isPresent());
  }

  /** Escapes control characters on a terminal. A file or a pipe gets the format unchanged. */
  OutputFormat show(OutputFormat text) {
    return interactive ? EscapedOutput.of(text) : text;
  }

  /** From Java 22 on a console may lack a terminal, as {@code Console.isTerminal} shows. */
  private static boolean isTerminal(Console console) {
    try {
      return Runtime.version().feature() < 22
          || Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
