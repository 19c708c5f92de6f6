package dev.halite.plan.text;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The syntax of a search, which is the same for every analyzer. It is lenient, as the text often
 * comes straight from a search box: an open quote runs to the end, and a sign or star that is not
 * attached to a word is left to the analyzer.
 *
 * @param from where the text starts, after any sign and quote
 * @param to where it ends, before any closing quote, star or tilde
 * @param number what follows the tilde: a phrase's slop, or a word's edits; else {@link #NO_NUMBER}
 */
record SearchPiece(Sign sign, Kind kind, int from, int to, boolean starred, int number) {
  static final int NO_NUMBER = -1;
  private static final int MOST_SLOP = 1_000_000;
  private static final Pattern PIECE =
      Pattern.compile(
          "(?<sign>[+-]?)(?:[\"“„](?<phrase>[^\"“”]*+)(?<closed>[\"“”](?:~(?<slop>[0-9]++))?)?|(?<word>\\S++))",
          Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern TILDE = Pattern.compile("(?<=.)~([0-9])?$");

  enum Sign {
    NONE,
    REQUIRED,
    EXCLUDED
  }

  enum Kind {
    WORD,
    WORD_WITH_TYPOS,
    PHRASE,
    OPEN_PHRASE
  }

  /**
   * Pieces that are analysed together: one with syntax of its own, or plain words in a row, since
   * for some analyzers a space does not end a term.
   */
  record Run(List<SearchPiece> pieces) {
    SearchPiece first() {
      return pieces.get(0);
    }

    int from() {
      return first().from;
    }

    int to() {
      return pieces.get(pieces.size() - 1).to;
    }
  }

  static List<Run> runsOf(String search) {
    List<Run> runs = new ArrayList<>();
    Matcher matcher = PIECE.matcher(search);
    while (matcher.find()) {
      SearchPiece piece = matcher.group("word") == null ? phrase(matcher) : word(matcher);
      if (runs.isEmpty() || !piece.isPlain() || !runs.get(runs.size() - 1).first().isPlain()) {
        runs.add(new Run(new ArrayList<>()));
      }
      runs.get(runs.size() - 1).pieces().add(piece);
    }
    return runs;
  }

  boolean isPlain() {
    return sign == Sign.NONE && kind == Kind.WORD && !starred;
  }

  boolean isQuoted() {
    return kind == Kind.PHRASE || kind == Kind.OPEN_PHRASE;
  }

  private static SearchPiece phrase(Matcher piece) {
    String slop = piece.group("slop");
    return of(
        piece,
        "phrase",
        piece.group("closed") == null ? Kind.OPEN_PHRASE : Kind.PHRASE,
        slop == null ? 0 : (int) Math.min(MOST_SLOP, Double.parseDouble(slop)));
  }

  private static SearchPiece word(Matcher piece) {
    Matcher tilde = TILDE.matcher(piece.group("word"));
    if (!tilde.find()) {
      return of(piece, "word", Kind.WORD, NO_NUMBER);
    }
    int from = piece.start("word");
    return new SearchPiece(
        signOf(piece),
        Kind.WORD_WITH_TYPOS,
        from,
        from + tilde.start(),
        false,
        tilde.group(1) == null ? NO_NUMBER : Math.min(2, Integer.parseInt(tilde.group(1))));
  }

  private static SearchPiece of(Matcher piece, String group, Kind kind, int number) {
    int to = piece.start(group) + CharMatcher.is('*').trimTrailingFrom(piece.group(group)).length();
    return new SearchPiece(
        signOf(piece), kind, piece.start(group), to, to < piece.end(group), number);
  }

  private static Sign signOf(Matcher piece) {
    return switch (piece.group("sign")) {
      case "+" -> Sign.REQUIRED;
      case "-" -> Sign.EXCLUDED;
      default -> Sign.NONE;
    };
  }
}
