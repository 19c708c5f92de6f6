package dev.halite.cli.output;

import dev.halite.connectors.client.Result.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Starts the output of a result once its columns are known. */
public interface OutputFormat {
  RowOutput open(List<Column> columns, OutputStream out) throws IOException;
}
