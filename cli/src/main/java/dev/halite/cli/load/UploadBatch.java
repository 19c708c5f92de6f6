package dev.halite.cli.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.halite.cli.files.JsonValues;
import dev.halite.cli.load.RowConverter.Cell;
import dev.halite.cli.load.RowConverter.Row;
import dev.halite.connectors.client.WriteResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The body of one request, and the line of the file that each of its lines came from. */
final class UploadBatch {
  /** A row of the file that was not loaded. */
  record Rejection(long line, String reason) {}

  private static final JsonFactory JSON = new JsonFactory();

  /** Large, since a batch that repeats a key of the one before it waits for that one's commit. */
  private static final int FULL_BYTES = 6 << 20;

  private static final int FULL_ROWS = 50_000;

  private final ByteArrayBuilder body = new ByteArrayBuilder();
  private final JsonGenerator json;
  private final List<Rejection> unsent = new ArrayList<>();
  private final long[] lines = new long[FULL_ROWS];

  /** Sorted once the batch has ended. */
  private final long[] keyHashes = new long[FULL_ROWS];

  private int rows;

  UploadBatch() throws IOException {
    json = JSON.createGenerator(body).setRootValueSeparator(null);
  }

  void add(long line, Row row) throws IOException {
    json.writeStartObject();
    for (Cell cell : row.cells()) {
      json.writeFieldName(cell.column());
      JsonValues.write(cell.value(), json);
    }
    json.writeEndObject();
    json.writeRaw('\n');
    lines[rows] = line;
    keyHashes[rows++] = row.keyHash();
  }

  /** Keeps a rejection in the batch, so that all rejections are listed in the order of the file. */
  void reject(long line, String reason) {
    unsent.add(new Rejection(line, reason));
  }

  boolean isFull() {
    return body.size() >= FULL_BYTES || rows + unsent.size() >= FULL_ROWS;
  }

  /** Ends the batch and returns its JSON Lines. */
  byte[] takeBody() throws IOException {
    json.close();
    Arrays.sort(keyHashes, 0, rows);
    byte[] bytes = body.toByteArray();
    body.reset();
    return bytes;
  }

  /** Call {@link #takeBody} on both batches first. A hash collision only costs a needless wait. */
  boolean mayShareKeyWith(UploadBatch other) {
    return Arrays.stream(keyHashes, 0, rows)
        .anyMatch(hash -> Arrays.binarySearch(other.keyHashes, 0, other.rows, hash) >= 0);
  }

  /** The rows that were never sent and those that the server refused, by line. */
  List<Rejection> rejections(WriteResult result) {
    List<Rejection> all = new ArrayList<>(unsent);
    result
        .rejected()
        .forEach(refused -> all.add(new Rejection(lines[refused.line() - 1], refused.reason())));
    all.sort(Comparator.comparingLong(Rejection::line));
    return all;
  }
}
