package dev.halite.sql.tree;

/**
 * The part of a statement that a node covers.
 *
 * @param start the index in {@code sql} of the first character
 * @param end the index after the last character
 * @param line the line of the first character, from 1
 * @param column the column of the first character, from 1, in code points
 */
public record Span(String sql, int start, int end, int line, int column) {
  @Override
  public String toString() {
    return line + ":" + column;
  }
}
