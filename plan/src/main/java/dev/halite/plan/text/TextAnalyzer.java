package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.util.BytesRef;

/** Turns text into terms. Any number of threads may share one. */
public final class TextAnalyzer {
  private static final String FIELD = "";

  private final String name;
  private final boolean standard;
  private final Supplier<Analyzer> lucene;

  /**
   * A term in a text; never empty.
   *
   * @param position its place among the words, where a dropped stop word leaves a gap
   * @param start the index in the text of its first character
   */
  public record Token(String term, int position, int start) {}

  /** Receives terms as slices of UTF-8 bytes, which are valid only during the call. */
  @FunctionalInterface
  public interface TermSink {
    void accept(byte[] bytes, int from, int length);
  }

  TextAnalyzer(String name, Supplier<Analyzer> lucene) {
    this.standard = name.equals(Analyzers.DEFAULT);
    this.name = name;
    this.lucene = Suppliers.memoize(lucene::get);
  }

  public String name() {
    return name;
  }

  /**
   * Gives a sink the terms of {@link #tokens}, with no object for each, and returns their count.
   */
  public int forEachTerm(String text, TermSink sink) {
    int count = standard ? AsciiWords.split(text, sink) : AsciiWords.NOT_PLAIN;
    if (count != AsciiWords.NOT_PLAIN) {
      return count;
    }
    count = 0;
    try (TokenStream stream = lucene.get().tokenStream(FIELD, text)) {
      TermToBytesRefAttribute terms = stream.getAttribute(TermToBytesRefAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        BytesRef term = terms.getBytesRef();
        if (term.length > 0) {
          sink.accept(term.bytes, term.offset, term.length);
          count++;
        }
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return count;
  }

  /** For callers that use Lucene's API directly. */
  public Analyzer lucene() {
    return lucene.get();
  }

  public List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    forEachToken(text, tokens::add);
    return tokens;
  }

  void forEachToken(String text, Consumer<Token> tokens) {
    int[] count = {0};
    TermSink plain =
        (bytes, from, length) ->
            tokens.accept(new Token(new String(bytes, from, length, UTF_8), count[0]++, from));
    if (standard && AsciiWords.split(text, plain) != AsciiWords.NOT_PLAIN) {
      return;
    }
    try (TokenStream stream = lucene.get().tokenStream(FIELD, text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      PositionIncrementAttribute step = stream.addAttribute(PositionIncrementAttribute.class);
      OffsetAttribute offset = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      int position = -1;
      while (stream.incrementToken()) {
        position += step.getPositionIncrement();
        if (term.length() > 0) {
          tokens.accept(new Token(term.toString(), position, offset.startOffset()));
        }
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Normalises the prefix of a word for comparison with terms: folded in case, but neither split
   * nor stemmed.
   */
  String normalize(String text) {
    return lucene.get().normalize(FIELD, text).utf8ToString();
  }
}
