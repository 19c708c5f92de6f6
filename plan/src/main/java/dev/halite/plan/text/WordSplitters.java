package dev.halite.plan.text;

import java.io.Reader;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.DecimalDigitFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.fa.PersianCharFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.th.ThaiTokenizer;

/** The tokenizers of Lucene's analyzers, without the filters that follow them. */
final class WordSplitters {
  private WordSplitters() {}

  static Analyzer standard() {
    return of(StandardTokenizer::new, UnaryOperator.identity());
  }

  static Analyzer persian() {
    return of(StandardTokenizer::new, PersianCharFilter::new);
  }

  static Analyzer thai() {
    return of(ThaiTokenizer::new, UnaryOperator.identity());
  }

  /** Thai's filters alone, since its tokenizer may split a word again when it is out of context. */
  static Analyzer thaiWord() {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer word = new KeywordTokenizer();
        return new TokenStreamComponents(
            word,
            new StopFilter(
                new DecimalDigitFilter(new LowerCaseFilter(word)),
                ThaiAnalyzer.getDefaultStopSet()));
      }
    };
  }

  private static Analyzer of(Supplier<Tokenizer> tokenizer, UnaryOperator<Reader> characters) {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(tokenizer.get());
      }

      @Override
      protected Reader initReader(String field, Reader reader) {
        return characters.apply(reader);
      }
    };
  }
}
