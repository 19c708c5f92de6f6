package dev.halite.plan.text;

import com.google.common.base.CharMatcher;
import dev.halite.plan.text.TextAnalyzer.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one search. It is lenient, as the text often comes straight from a search box: an open
 * quote runs to the end, and a sign or star that is not attached to a word is left to the analyzer
 * or dropped.
 */
final class SearchParser {
  private static final Pattern PIECE =
      Pattern.compile(
          "(?<sign>[+-]?)(?:\"(?<phrase>[^\"]*+)\"?|(?<word>\\S++))",
          Pattern.UNICODE_CHARACTER_CLASS);

  private final TextAnalyzer analyzer;
  private final Set<Clause> required = new LinkedHashSet<>();
  private final Set<Clause> optional = new LinkedHashSet<>();
  private final Set<Clause> excluded = new LinkedHashSet<>();

  SearchParser(TextAnalyzer analyzer) {
    this.analyzer = analyzer;
  }

  TextSearch parse(String search) {
    int plainFrom = 0;
    Matcher piece = PIECE.matcher(search);
    while (piece.find()) {
      String sign = piece.group("sign");
      String word = piece.group("word");
      boolean prefix = word != null && word.endsWith("*");
      if (word == null || prefix || !sign.isEmpty()) {
        addWords(search.substring(plainFrom, piece.start()));
        plainFrom = piece.end();
        Set<Clause> clauses = sign.isEmpty() ? optional : sign.equals("+") ? required : excluded;
        if (word != null && prefix) {
          addPrefix(CharMatcher.is('*').trimTrailingFrom(word), clauses);
        } else {
          addPhrase(analyzer.tokens(word == null ? piece.group("phrase") : word), clauses);
        }
      }
    }
    addWords(search.substring(plainFrom));
    optional.removeAll(required);
    return new TextSearch(
        analyzer, List.copyOf(required), List.copyOf(optional), List.copyOf(excluded));
  }

  /** Plain words are analysed together, since for some analyzers a space does not end a term. */
  private void addWords(String words) {
    analyzer.tokens(words.strip()).forEach(token -> optional.add(new Clause.Word(token.term())));
  }

  private static void addPhrase(List<Token> tokens, Set<Clause> clauses) {
    if (tokens.size() == 1) {
      clauses.add(new Clause.Word(tokens.get(0).term()));
    } else if (!tokens.isEmpty()) {
      int origin = tokens.get(0).position();
      clauses.add(
          new Clause.Phrase(
              tokens.stream().map(Token::term).toList(),
              tokens.stream().map(token -> token.position() - origin).toList()));
    }
  }

  /** Where the analyzer splits the word, as in {@code tea-li*}, its last part is the prefix. */
  private void addPrefix(String word, Set<Clause> clauses) {
    List<Token> tokens = analyzer.tokens(word);
    if (!tokens.isEmpty()) {
      Token last = tokens.get(tokens.size() - 1);
      addPhrase(tokens.subList(0, tokens.size() - 1), clauses);
      clauses.add(new Clause.Prefix(analyzer.normalize(word.substring(last.start())), last.term()));
    } else if (!word.isEmpty()) {
      String stopWord = analyzer.normalize(word);
      clauses.add(new Clause.Prefix(stopWord, stopWord));
    }
  }
}
