package dev.halite.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Escapes each line of a text format with {@link TerminalText}, and keeps the line breaks. */
public final class EscapedOutput implements RowOutput {
  private final RowOutput exact;
  private final ByteArrayOutputStream written;
  private final OutputStream out;

  private EscapedOutput(RowOutput exact, ByteArrayOutputStream written, OutputStream out) {
    this.exact = exact;
    this.written = written;
    this.out = out;
  }

  public static OutputFormat of(OutputFormat format) {
    return (columns, out) -> {
      ByteArrayOutputStream written = new ByteArrayOutputStream();
      return new EscapedOutput(format.open(columns, written), written, out);
    };
  }

  @Override
  public void write(List<List<@Nullable Object>> rows) throws IOException {
    exact.write(rows);
    passOn();
  }

  @Override
  public void finish() throws IOException {
    exact.finish();
    passOn();
  }

  private void passOn() throws IOException {
    String[] lines = written.toString(UTF_8).split("\n", -1);
    written.reset();
    out.write(
        Arrays.stream(lines).map(TerminalText::escape).collect(joining("\n")).getBytes(UTF_8));
    out.flush();
  }
}
