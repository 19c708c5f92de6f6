package dev.halite.plan.text;

import dev.halite.plan.text.TextAnalyzer.Token;
import java.util.List;
import java.util.stream.IntStream;

/** A word, prefix or phrase of a search. */
public sealed interface Clause {
  boolean isIn(List<Token> text);

  /** One term. */
  record Word(String term) implements Clause {
    @Override
    public boolean isIn(List<Token> text) {
      return text.stream().anyMatch(token -> token.term().equals(term));
    }
  }

  /**
   * Any term that starts with {@code start}.
   *
   * @param stem the term for {@code start} as a whole word, which also matches: {@code holiday*}
   *     finds holiday, although English indexes it as {@code holidai}
   */
  record Prefix(String start, String stem) implements Clause {
    @Override
    public boolean isIn(List<Token> text) {
      return text.stream().map(Token::term).anyMatch(this::covers);
    }

    public boolean covers(String term) {
      return term.startsWith(start) || term.equals(stem);
    }
  }

  /** Two or more terms, each at its distance from the first. */
  record Phrase(List<String> terms, List<Integer> distances) implements Clause {
    @Override
    public boolean isIn(List<Token> text) {
      return IntStream.range(0, text.size()).anyMatch(first -> startsAt(text, first));
    }

    private boolean startsAt(List<Token> text, int first) {
      int origin = text.get(first).position();
      int found = 0;
      for (int at = first; at < text.size() && found < terms.size(); at++) {
        int distance = text.get(at).position() - origin;
        if (distance > distances.get(found)) {
          return false;
        } else if (distance == distances.get(found)
            && text.get(at).term().equals(terms.get(found))) {
          found++;
        }
      }
      return found == terms.size();
    }
  }
}
