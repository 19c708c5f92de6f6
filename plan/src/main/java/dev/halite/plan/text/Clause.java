package dev.halite.plan.text;

import java.util.List;

/**
 * A word or a phrase to look for in one column.
 *
 * @param column its place among the searched columns
 * @param offsets each word's distance from the first; a gap stands for any word
 * @param slop how far the words may be from their places, as in Lucene's phrases
 * @param edits 0, or 1 or 2 for a clause with typos: the higher, the further from what was typed
 */
public record Clause(
    int column, List<WordPattern> words, List<Integer> offsets, int slop, int edits) {
  public boolean isPhrase() {
    return words.size() > 1;
  }
}
