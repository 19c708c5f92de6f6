package dev.halite.plan.text;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import dev.halite.plan.text.ClauseBuilder.Typed;
import dev.halite.plan.text.SearchPiece.Kind;
import dev.halite.plan.text.SearchPiece.Run;
import dev.halite.plan.text.SearchPiece.Sign;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a search for one column, as the stretches of its text and what answers each. */
final class SearchParser {
  /** Scripts without spaces between words, where neighbours were not typed as one word. */
  private static final Set<UnicodeScript> UNSPACED =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.HANGUL,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR);

  private static final int LONGEST_THAI_WORD = 12;

  private final SearchText search;
  private final String text;
  private final TextAnalyzer analyzer;
  private final Synonyms synonyms;
  private final ClauseBuilder builder;
  private final List<Stretch> stretches = new ArrayList<>();

  /**
   * Characters of the search, and the clauses of which any answers them.
   *
   * @param ifRequired further clauses, for when another column needs what this one would drop
   */
  record Stretch(
      int from, int to, Sign sign, List<Clause> clauses, Need need, List<Clause> ifRequired) {
    Stretch(int from, int to, Sign sign, List<Clause> clauses, Need need) {
      this(from, to, sign, clauses, need, List.of());
    }
  }

  /**
   * What a column says about requiring a stretch. One that any column drops is required only if
   * another needs it.
   */
  enum Need {
    NEEDED,
    /** A stop word, or no word at all. */
    DROPPED,
    /** As from an analyzer that knows nothing of words. */
    UNKNOWN
  }

  private SearchParser(SearchText search, int column, TextAnalyzer analyzer) {
    this.search = search;
    this.text = search.text();
    this.analyzer = analyzer;
    this.synonyms = new Synonyms(search.synonyms(), analyzer);
    this.builder = new ClauseBuilder(column, analyzer, synonyms);
  }

  static List<Stretch> parse(
      SearchText search, List<Run> runs, int column, List<TextAnalyzer> analyzers) {
    TextAnalyzer analyzer = analyzers.get(column);
    SearchParser parser = new SearchParser(search, column, analyzer);
    List<List<Token>> tokens = runs.stream().map(parser::tokensOf).toList();
    int last = runs.size() - 1;
    while (last > 0 && tokens.get(last).isEmpty()) {
      last--;
    }
    for (int run = 0; run < runs.size(); run++) {
      parser.add(runs.get(run), tokens.get(run), search.asYouType() && run == last);
      List<SearchPiece> pieces = runs.get(run).pieces();
      // Beside other columns, any one word may be a whole value of this one, such as a code.
      for (int piece = 0;
          analyzers.size() > 1 && !analyzer.splitsWords() && piece < pieces.size();
          piece++) {
        Run alone = new Run(pieces.subList(piece, piece + 1));
        parser.add(
            alone,
            parser.tokensOf(alone),
            search.asYouType() && run == last && piece == pieces.size() - 1);
      }
    }
    return parser.stretches;
  }

  private List<Token> tokensOf(Run run) {
    int from = run.from();
    return analyzer.tokens(text.substring(from, run.to())).stream()
        .map(
            token ->
                new Token(token.word(), token.position(), from + token.start(), from + token.end()))
        .toList();
  }

  private void add(Run run, List<Token> tokens, boolean isLast) {
    SearchPiece piece = run.first();
    addWordless(run, tokens);
    List<List<Token>> words =
        piece.sign() == Sign.NONE && !piece.isQuoted()
            ? typedWords(tokens)
            : tokens.isEmpty() ? List.of() : List.of(tokens);
    for (int word = 0; word < words.size(); word++) {
      boolean ends = word == words.size() - 1;
      addWord(
          piece,
          words.get(word),
          ends && piece.starred(),
          ends && isLast && piece.sign() != Sign.EXCLUDED && piece.kind() != Kind.PHRASE);
    }
    if (isLast && piece.isPlain() && !tokens.isEmpty()) {
      addUnfinishedThai(tokens);
    }
    if (piece.isPlain() && !search.synonyms().isEmpty()) {
      addSynonymsOfSeveral(tokens, words);
    }
  }

  /** Notes the pieces, such as {@code &}, in which this analyzer sees no word. */
  private void addWordless(Run run, List<Token> tokens) {
    int next = 0;
    for (SearchPiece piece : run.pieces()) {
      while (next < tokens.size() && tokens.get(next).end() <= piece.from()) {
        next++;
      }
      if (next == tokens.size() || tokens.get(next).start() >= piece.to()) {
        stretches.add(new Stretch(piece.from(), piece.to(), piece.sign(), List.of(), Need.DROPPED));
      }
    }
  }

  /** Joins the tokens that were typed as one word, such as {@code RUN-RED-40}. */
  private List<List<Token>> typedWords(List<Token> tokens) {
    List<List<Token>> words = new ArrayList<>();
    for (int from = 0, to = 1; to <= tokens.size(); to++) {
      if (to == tokens.size() || !areJoined(tokens.get(to - 1), tokens.get(to))) {
        words.add(tokens.subList(from, to));
        from = to;
      }
    }
    return words;
  }

  private boolean areJoined(Token left, Token right) {
    return analyzer.splitsWords()
        && !isUnspaced(left)
        && !isUnspaced(right)
        && left.end() <= right.start()
        && CharMatcher.whitespace().matchesNoneOf(text.subSequence(left.end(), right.start()));
  }

  private static boolean isUnspaced(Token token) {
    return token
        .word()
        .written()
        .codePoints()
        .anyMatch(character -> character >= 0x80 && UNSPACED.contains(UnicodeScript.of(character)));
  }

  private void addWord(SearchPiece piece, List<Token> tokens, boolean starred, boolean unfinished) {
    Set<Integer> prefixes = new HashSet<>();
    for (int at = 0; at < tokens.size(); at++) {
      if (at == tokens.size() - 1
          ? starred
          : piece.isQuoted() && text.startsWith("* ", tokens.get(at).end())) {
        prefixes.add(at);
      }
    }
    Typed typed =
        new Typed(
            tokens.stream().map(Token::word).toList(),
            prefixes,
            piece.isQuoted() || tokens.size() == 1,
            piece.isQuoted() ? piece.number() : 0);
    List<Clause> exact = builder.exact(typed);
    List<Clause> clauses = new ArrayList<>(exact);
    if (unfinished) {
      clauses.addAll(builder.exact(typed.unfinished()));
    }
    if (piece.kind() == Kind.WORD_WITH_TYPOS
        || (search.typos() && !piece.isQuoted() && piece.sign() != Sign.EXCLUDED)) {
      clauses.addAll(builder.withTypos(typed, word -> editsOf(word, piece), unfinished));
    }
    int to = tokens.get(tokens.size() - 1).end();
    boolean mayGoOn = unfinished && CharMatcher.whitespace().indexIn(text, to) < 0;
    if ((exact.isEmpty() || typed.isOnlyStopWords()) && !mayGoOn) {
      clauses.addAll(tokens.size() == 1 ? builder.lookalikes(typed.words().get(0)) : List.of());
      stretches.add(
          new Stretch(
              tokens.get(0).start(),
              to,
              piece.sign(),
              clauses,
              Need.DROPPED,
              builder.literal(typed.words())));
    } else {
      stretches.add(
          new Stretch(
              tokens.get(0).start(),
              to,
              piece.sign(),
              clauses,
              analyzer.splitsWords() ? Need.NEEDED : Need.UNKNOWN));
    }
  }

  /**
   * A dictionary splits an unfinished Thai word wrongly, so the last word may begin at any of the
   * last characters.
   */
  private void addUnfinishedThai(List<Token> tokens) {
    int first = tokens.size() - 1;
    int to = tokens.get(first).end();
    while (first > 0
        && to - tokens.get(first).start() < LONGEST_THAI_WORD
        && tokens.get(first - 1).end() == tokens.get(first).start()) {
      first--;
    }
    int from = tokens.get(first).start();
    for (int cut = Math.max(from, to - LONGEST_THAI_WORD);
        cut < to && UnicodeScript.of(text.charAt(to - 1)) == UnicodeScript.THAI;
        cut++) {
      List<WordForms> words =
          new ArrayList<>(
              analyzer.tokens(text.substring(from, cut)).stream().map(Token::word).toList());
      words.add(WordForms.verbatim(Folding.normalized(text.substring(cut, to))));
      stretches.add(
          new Stretch(
              from,
              to,
              Sign.NONE,
              builder.exact(new Typed(words, Set.of(words.size() - 1), false, 0)),
              Need.UNKNOWN));
    }
  }

  /** A number without a tilde gets no edits, since its neighbours are not misspellings of it. */
  private static int editsOf(String word, SearchPiece piece) {
    if (piece.kind() != Kind.WORD_WITH_TYPOS) {
      return word.codePoints().anyMatch(Character::isLetter) ? Typo.editsOf(word) : 0;
    }
    return piece.number() == SearchPiece.NO_NUMBER || Typo.editsOf(word) == 0
        ? Typo.editsOf(word)
        : piece.number();
  }

  /** Adds the synonyms of phrases that were typed as separate words. */
  private void addSynonymsOfSeveral(List<Token> tokens, List<List<Token>> words) {
    List<WordForms> forms = tokens.stream().map(Token::word).toList();
    Set<Token> ends = words.stream().map(word -> word.get(word.size() - 1)).collect(toSet());
    int at = 0;
    for (List<Token> word : words) {
      for (Synonyms.Member member : synonyms.startingAt(forms, at).toList()) {
        Token last = tokens.get(at + member.words().size() - 1);
        if (member.words().size() > word.size() && ends.contains(last)) {
          List<Clause> clauses =
              member.others().flatMap(other -> builder.literal(other).stream()).toList();
          stretches.add(
              new Stretch(word.get(0).start(), last.end(), Sign.NONE, clauses, Need.UNKNOWN));
        }
      }
      at += word.size();
    }
  }
}
