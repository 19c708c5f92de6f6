package dev.halite.plan.text;

import java.util.List;

/** What may stand for one word of a search: any of some terms, prefixes of terms, and typos. */
public record WordPattern(List<String> terms, List<String> prefixes, List<Typo> typos) {
  /** Whether only whole terms match, so that the word has a BM25 score. */
  public boolean isExact() {
    return prefixes.isEmpty() && typos.isEmpty();
  }
}
