package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.jspecify.annotations.Nullable;

/** Turns text into terms. Any number of threads may share one. */
public final class TextAnalyzer {
  private static final String FIELD = "";
  private static final Analyzer STANDARD_SPLITTER = WordSplitters.standard();
  private static final int CACHED_WORDS = 1 << 14;
  private static final int LONGEST_CACHED = 32;

  private final Language language;
  private final @Nullable Folding folding;

  /** A word has one slot, by its hash. Threads may race for it, since its content is immutable. */
  private final Supplier<@Nullable Cached[]> cache =
      Suppliers.memoize(() -> new Cached[CACHED_WORDS]);

  private record Cached(String word, WordForms forms) {}

  /** Receives terms as slices of UTF-8 bytes, which are valid only during the call. */
  @FunctionalInterface
  public interface TermSink {
    void accept(byte[] bytes, int from, int length, int position);
  }

  @FunctionalInterface
  private interface WordSink {
    void accept(String word, int position, int start, int end);
  }

  TextAnalyzer(Language language, boolean folds) {
    this.language = language;
    this.folding = folds && language.stemmer() != null ? new Folding(language.letters()) : null;
  }

  public String name() {
    return language.name();
  }

  /**
   * Gives a sink all that an index holds for a text, in the order of the positions.
   *
   * @return the count of the words that are not stop words
   */
  public int forEachTerm(String text, TermSink sink) {
    int plain =
        name().equals(Analyzers.DEFAULT) ? AsciiWords.split(text, sink) : AsciiWords.NOT_PLAIN;
    if (plain != AsciiWords.NOT_PLAIN) {
      return plain;
    }
    int[] count = {0};
    forEachToken(
        text,
        token -> {
          count[0] += token.word().isStopWord() ? 0 : 1;
          for (String term : token.word().terms()) {
            byte[] bytes = term.getBytes(UTF_8);
            sink.accept(bytes, 0, bytes.length, token.position());
          }
        });
    return count[0];
  }

  /** Whether it splits at punctuation, so that what a person types as one word can be several. */
  boolean splitsWords() {
    return language.stemmer() != null;
  }

  List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    forEachToken(text, tokens::add);
    return tokens;
  }

  void forEachToken(String text, Consumer<Token> tokens) {
    WordSink words =
        (word, position, start, end) ->
            tokens.accept(new Token(formsOf(word), position, start, end));
    TermSink plain =
        (bytes, from, length, position) ->
            words.accept(new String(bytes, from, length, UTF_8), position, from, from + length);
    Supplier<Analyzer> splitter = language.splitter();
    if (splitter != null) {
      run(splitter.get(), text, words);
    } else if (AsciiWords.split(text, plain) == AsciiWords.NOT_PLAIN) {
      run(STANDARD_SPLITTER, text, words);
    }
  }

  /** What the terms of the words that begin with this one start with. */
  List<String> prefixesOf(WordForms word) {
    String written = word.written();
    // A language's own normalisation drops an elided article, for example.
    String normal = language.lucene().get().normalize(FIELD, written).utf8ToString();
    Stream<String> marked =
        folding == null
            ? Stream.of()
            : Stream.of(WordForms.UNSTEMMED + written, WordForms.STOP_WORD + written);
    return Stream.concat(Stream.of(written, normal), marked)
        .filter(prefix -> !prefix.isEmpty())
        .distinct()
        .toList();
  }

  private WordForms formsOf(String word) {
    Supplier<Analyzer> stemmer = language.stemmer();
    if (stemmer == null) {
      return WordForms.verbatim(word);
    } else if (word.length() > LONGEST_CACHED) {
      return analyse(word, stemmer.get());
    }
    @Nullable Cached[] slots = cache.get();
    int slot = word.hashCode() & (CACHED_WORDS - 1);
    Cached cached = slots[slot];
    if (cached == null || !cached.word().equals(word)) {
      cached = new Cached(word, analyse(word, stemmer.get()));
      slots[slot] = cached;
    }
    return cached.forms();
  }

  private WordForms analyse(String word, Analyzer stemmer) {
    if (folding == null) {
      List<String> stem = stemOf(word, stemmer).toList();
      return new WordForms(
          new Folding(language.letters()).lowered(word), stem, stem.isEmpty(), stem);
    }
    boolean ascii = CharMatcher.ascii().matchesAllOf(word);
    String normal = ascii ? word : Folding.normalized(word);
    String lower = folding.lowered(normal);
    String written = ascii ? lower : folding.unaccented(lower);
    List<String> own = stemOf(normal, stemmer).toList();
    Stream<String> unaccented = written.equals(lower) ? Stream.of() : stemOf(written, stemmer);
    return WordForms.of(
        written,
        Stream.concat(own.stream(), unaccented).map(folding::unaccented).distinct().toList(),
        own.isEmpty());
  }

  /** Normalisation can spell one character as several words, whose stems are then joined. */
  private static Stream<String> stemOf(String word, Analyzer stemmer) {
    StringBuilder stem = new StringBuilder();
    run(stemmer, word, (part, position, start, end) -> stem.append(part));
    return stem.isEmpty() ? Stream.of() : Stream.of(stem.toString());
  }

  private static void run(Analyzer analyzer, String text, WordSink sink) {
    try (TokenStream stream = analyzer.tokenStream(FIELD, text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute offset = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      for (int position = 0; stream.incrementToken(); ) {
        if (term.length() > 0) {
          sink.accept(term.toString(), position++, offset.startOffset(), offset.endOffset());
        }
      }
      stream.end();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
