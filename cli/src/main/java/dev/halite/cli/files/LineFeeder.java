package dev.halite.cli.files;

import java.io.IOException;
import java.io.Reader;

/**
 * Feeds a parser line by line, so that a bad line does not spoil the lines after it.
 *
 * <p>A read never goes past the end of a line, so when a parser gives up, a new one can start at
 * the next. And a line is cut one character past the limit, so that the parser sees that it is too
 * long without having to hold it. If the removed part has an odd number of quotes, one is put back,
 * so that later CSV lines parse the same.
 */
final class LineFeeder extends Reader {
  private final Reader in;
  private final char[] chunk = new char[8192];
  private int chunkPosition;
  private int chunkLength;
  private long linesStarted;
  private int lineLength;
  private char previous = '\n';
  private boolean quotePending;

  LineFeeder(Reader in) {
    this.in = in;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    int count = 0;
    while (count < length && hasNext() && !(count > 0 && startsLine())) {
      char next = chunk[chunkPosition];
      boolean endsLine = next == '\n' || next == '\r';
      if (endsLine && quotePending) {
        break;
      }
      if (startsLine()) {
        linesStarted++;
        lineLength = 0;
      }
      previous = chunk[chunkPosition++];
      if (endsLine || lineLength <= RowLimits.MAX_LENGTH) {
        target[offset + count++] = next;
        lineLength++;
      } else if (next == '"') {
        quotePending = !quotePending;
      }
    }
    if (quotePending && count < length) {
      target[offset + count++] = '"';
      quotePending = false;
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  /** Drops the rest of the line that is being read, and returns that line's number. */
  long finishLine() throws IOException {
    while (hasNext() && !startsLine()) {
      previous = chunk[chunkPosition++];
    }
    return linesStarted;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean startsLine() {
    return previous == '\n' || (previous == '\r' && chunk[chunkPosition] != '\n');
  }

  private boolean hasNext() throws IOException {
    if (chunkPosition == chunkLength) {
      chunkPosition = 0;
      chunkLength = in.read(chunk);
    }
    return chunkLength > 0;
  }
}
