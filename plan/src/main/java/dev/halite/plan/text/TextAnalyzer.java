package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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

  /** Lucene takes these for emoji, which would part the words of a name. */
  private static final CharMatcher TRADE_MARKS = CharMatcher.anyOf("™®©");

  private static final int CACHED_WORDS = 1 << 15;
  private static final int LONGEST_CACHED = 48;

  private final Language language;
  private final @Nullable Folding folding;

  /** A word has one slot, by its hash. Threads may race for it, since its content is immutable. */
  private final Supplier<@Nullable Analysed[]> cache =
      Suppliers.memoize(() -> new Analysed[CACHED_WORDS]);

  /** A word in UTF-8, and its terms too, so that plain text is indexed without making a string. */
  private static final class Analysed {
    final byte[] word;
    final WordForms forms;
    final byte[][] terms;

    Analysed(byte[] word, WordForms forms) {
      this.word = word;
      this.forms = forms;
      this.terms = new byte[forms.terms().size()][];
      Arrays.setAll(terms, term -> forms.terms().get(term).getBytes(UTF_8));
    }
  }

  /** Receives terms as slices of UTF-8 bytes, which are valid only during the call. */
  @FunctionalInterface
  public interface TermSink {
    void accept(byte[] bytes, int from, int length, int position);
  }

  @FunctionalInterface
  private interface WordSink {
    void accept(Analysed word, int position, int start, int end);
  }

  @FunctionalInterface
  private interface TokenSink {
    void accept(String token, int position, int start, int end);
  }

  TextAnalyzer(Language language, boolean folds) {
    this.language = language;
    this.folding = folds && language.stemmer() != null ? new Folding(language.letters()) : null;
  }

  public String name() {
    return language.name();
  }

  /**
   * Gives a sink all that an index holds for a text, in the order of the positions. Unless it lacks
   * folding, every position has a term.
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
    split(
        text,
        (word, position, start, end) -> {
          count[0] += word.forms.isStopWord() ? 0 : 1;
          for (byte[] term : word.terms) {
            sink.accept(term, 0, term.length, position);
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
    split(
        text,
        (word, position, start, end) -> tokens.accept(new Token(word.forms, position, start, end)));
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

  private void split(String text, WordSink words) {
    Supplier<Analyzer> splitter = language.splitter();
    TermSink plain =
        (bytes, from, length, position) ->
            words.accept(lookUp(bytes, from, from + length), position, from, from + length);
    if (splitter != null || AsciiWords.split(text, plain) == AsciiWords.NOT_PLAIN) {
      run(
          splitter == null ? STANDARD_SPLITTER : splitter.get(),
          text,
          (token, position, start, end) -> {
            byte[] bytes = token.getBytes(UTF_8);
            words.accept(lookUp(bytes, 0, bytes.length), position, start, end);
          });
    }
  }

  private Analysed lookUp(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int at = from; at < to; at++) {
      hash = 31 * hash + bytes[at];
    }
    @Nullable Analysed[] slots = cache.get();
    int slot = hash & (CACHED_WORDS - 1);
    Analysed word = slots[slot];
    if (word == null || !Arrays.equals(word.word, 0, word.word.length, bytes, from, to)) {
      word =
          new Analysed(
              Arrays.copyOfRange(bytes, from, to),
              analyse(new String(bytes, from, to - from, UTF_8)));
      if (to - from <= LONGEST_CACHED) {
        slots[slot] = word;
      }
    }
    return word;
  }

  private WordForms analyse(String word) {
    Supplier<Analyzer> stemmer = language.stemmer();
    if (stemmer == null) {
      return WordForms.verbatim(word);
    } else if (folding == null) {
      List<String> stem = stemOf(word, stemmer.get());
      return new WordForms(
          new Folding(language.letters()).lowered(word), stem, stem.isEmpty(), stem);
    }
    String normal = Folding.normalized(word);
    String lower = folding.lowered(normal);
    String written = folding.unaccented(lower);
    List<String> stems = new ArrayList<>(stemOf(normal, stemmer.get()));
    boolean isStopWord = stems.isEmpty();
    // In Turkish, this gives the I of a foreign name its dot.
    String plain =
        normal.indexOf('I') < 0
            ? written
            : folding.unaccented(folding.lowered(normal.replace('I', 'i')));
    List<String> plainStem =
        plain.equals(lower) ? List.copyOf(stems) : stemOf(plain, stemmer.get());
    stems.addAll(plainStem);
    stems.replaceAll(folding::unaccented);
    Set<String> terms = new LinkedHashSet<>(stems);
    List<String> distinctStems = List.copyOf(terms);
    if (isStopWord) {
      terms.add(WordForms.STOP_WORD + written);
    } else {
      for (String unstemmed : List.of(written, withoutArticle(written))) {
        if (!stems.contains(unstemmed)) {
          terms.add(WordForms.UNSTEMMED + unstemmed);
        }
      }
      if (plainStem.isEmpty()) {
        terms.add(WordForms.LIKE_STOP_WORD + plain);
      }
    }
    return new WordForms(written, distinctStems, isStopWord, List.copyOf(terms));
  }

  /** The word without an elided article, as in {@code l'avion}, if the language has those. */
  private String withoutArticle(String word) {
    String rest = word.substring(word.indexOf('\'') + 1);
    return rest.length() < word.length()
            && !rest.isEmpty()
            && language.lucene().get().normalize(FIELD, word).utf8ToString().equals(rest)
        ? rest
        : word;
  }

  /** Normalisation can spell one character as several words, whose stems are then joined. */
  private List<String> stemOf(String word, Analyzer stemmer) {
    StringBuilder stem = new StringBuilder();
    run(stemmer, word, (part, position, start, end) -> stem.append(part));
    return stem.isEmpty() ? List.of() : List.of(stem.toString());
  }

  private void run(Analyzer analyzer, String text, TokenSink sink) {
    try (TokenStream stream = analyzer.tokenStream(FIELD, text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute offset = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      for (int position = 0; stream.incrementToken(); ) {
        if (term.length() > 0 && (folding == null || !TRADE_MARKS.matches(term.charAt(0)))) {
          sink.accept(term.toString(), position++, offset.startOffset(), offset.endOffset());
        }
      }
      stream.end();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
