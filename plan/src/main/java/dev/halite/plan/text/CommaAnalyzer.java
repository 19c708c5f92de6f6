package dev.halite.plan.text;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.miscellaneous.TrimFilter;
import org.apache.lucene.analysis.util.CharTokenizer;

/** Makes a term of each item in a list with commas, without the space around it. Case is kept. */
final class CommaAnalyzer extends Analyzer {
  @Override
  protected TokenStreamComponents createComponents(String fieldName) {
    Tokenizer items = CharTokenizer.fromSeparatorCharPredicate(character -> character == ',');
    return new TokenStreamComponents(items, new TrimFilter(items));
  }
}
