package dev.halite.plan.text;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an analyzer. A text is split first and each word is analysed alone, so that stop
 * words and unstemmed words stay known, and the terms of a word can be cached.
 *
 * @param lucene Lucene's analyzer of whole texts
 * @param splitter splits a text as {@code lucene} does; null for the standard rules, where the case
 *     of ASCII letters makes no difference to a word's terms
 * @param stemmer gives a word's term, or none for a stop word; null where a word is its own term
 * @param letters those with accents that are letters of their own, and so are not folded
 */
record Language(
    String name,
    Supplier<Analyzer> lucene,
    @Nullable Supplier<Analyzer> splitter,
    @Nullable Supplier<Analyzer> stemmer,
    String letters) {
  static Language of(String name, Supplier<Analyzer> lucene) {
    Supplier<Analyzer> shared = Suppliers.memoize(lucene::get);
    return new Language(name, shared, null, shared, "");
  }

  /** An analyzer that only splits. */
  static Language verbatim(String name, Supplier<Analyzer> lucene) {
    Supplier<Analyzer> shared = Suppliers.memoize(lucene::get);
    return new Language(name, shared, shared, null, "");
  }

  Language splitBy(Supplier<Analyzer> own) {
    return new Language(name, lucene, Suppliers.memoize(own::get), stemmer, letters);
  }

  Language stemmedBy(Supplier<Analyzer> own) {
    return new Language(name, lucene, splitter, Suppliers.memoize(own::get), letters);
  }

  Language withLetters(String own) {
    return new Language(name, lucene, splitter, stemmer, own);
  }
}
