package dev.halite.server.api;

/** Iterates over the lines of a JSON Lines body in place. Blank lines are numbered but skipped. */
final class BodyLines {
  private final byte[] body;
  private int number;
  private int start;
  private int end = -1;

  BodyLines(byte[] body) {
    this.body = body;
  }

  /** The number of lines, and the bytes of the longest. */
  record Size(int count, int longest) {}

  static Size sizeOf(byte[] body) {
    int count = 0;
    int longest = 0;
    for (BodyLines lines = new BodyLines(body); lines.next(); ) {
      count++;
      longest = Math.max(longest, lines.length());
    }
    return new Size(count, longest);
  }

  boolean next() {
    while (end + 1 < body.length) {
      number++;
      start = end + 1;
      end = start;
      while (end < body.length && body[end] != '\n') {
        end++;
      }
      if (!isBlank()) {
        return true;
      }
    }
    return false;
  }

  /** The current line's number, from 1. */
  int number() {
    return number;
  }

  int offset() {
    return start;
  }

  int length() {
    return end - start;
  }

  private boolean isBlank() {
    for (int at = start; at < end; at++) {
      if (body[at] != ' ' && body[at] != '\t' && body[at] != '\r') {
        return false;
      }
    }
    return true;
  }
}
