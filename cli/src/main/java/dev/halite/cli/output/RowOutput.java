package dev.halite.cli.output;

import dev.halite.connectors.client.Result;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one result to a stream that it does not own. Text is UTF-8. */
public interface RowOutput {
  /** Writes a page of rows, holding values as {@link Result} describes them, and flushes. */
  void write(List<List<@Nullable Object>> rows) throws IOException;

  /** Ends the result. Not called after a failure, so a partial result does not look whole. */
  void finish() throws IOException;
}
