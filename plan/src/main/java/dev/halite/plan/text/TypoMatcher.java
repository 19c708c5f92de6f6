package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.halite.config.limits.Budget;
import java.util.function.Supplier;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/**
 * Tests terms in UTF-8 against a {@link Typo}. An index keeps a signature of each term, its length
 * and the letters that it has, which rules out nearly all terms without reading them: an edit adds
 * at most one letter, and removes at most one.
 */
public final class TypoMatcher {
  private static final int LETTERS = 26;
  private static final int LETTER_MASK = (1 << LETTERS) - 1;
  private static final int LONGEST_COUNTED = 31;

  private final Typo typo;
  private final int letters;
  private final int length;

  /** Built on first use, since signatures often rule out every term. */
  private final Supplier<CharacterRunAutomaton> automaton;

  public TypoMatcher(Typo typo, Budget budget) {
    byte[] word = typo.word().getBytes(UTF_8);
    int signature = signatureOf(word, 0, word.length);
    this.typo = typo;
    this.letters = signature & LETTER_MASK;
    this.length = signature >>> LETTERS;
    this.automaton =
        Suppliers.memoize(
            () -> {
              CharacterRunAutomaton built =
                  new CharacterRunAutomaton(
                      new LevenshteinAutomata(typo.word(), true).toAutomaton(typo.edits()));
              budget.keep(built.ramBytesUsed());
              budget.spend(built.ramBytesUsed());
              return built;
            });
  }

  /**
   * A term's count of characters, above a bit for each of them; 0 for a stop word, which no typo
   * leads to.
   */
  public static int signatureOf(byte[] bytes, int from, int length) {
    if (bytes[from] == WordForms.STOP_WORD || bytes[from] == WordForms.LIKE_STOP_WORD) {
      return 0;
    }
    int count = 0;
    int letters = 0;
    for (int at = startOf(bytes, from); at < from + length; at++) {
      if (at + 1 == from + length || !isContinuation(bytes[at + 1])) {
        count++;
        letters |= 1 << ((bytes[at] & 0xFF) % LETTERS);
      }
    }
    return (Math.min(count, LONGEST_COUNTED) << LETTERS) | letters;
  }

  /** The index of the next signature whose term could match, or {@code to}. */
  public int nextCandidate(int[] signatures, int from, int to) {
    int at = from;
    while (at < to && !mayMatch(signatures[at])) {
      at++;
    }
    return at;
  }

  boolean mayMatch(int signature) {
    int edits = typo.edits();
    return Integer.bitCount(letters & ~signature) <= edits
        && signature != 0
        && (typo.isPrefix()
            || (Integer.bitCount(signature & LETTER_MASK & ~letters) <= edits
                && Math.abs((signature >>> LETTERS) - length) <= edits));
  }

  /** Whether a term matches, given that its signature allows it. */
  public boolean matches(byte[] bytes, int from, int length) {
    CharacterRunAutomaton near = automaton.get();
    int start = startOf(bytes, from);
    String word = new String(bytes, start, from + length - start, UTF_8);
    int state = 0;
    for (int at = 0;
        at < word.length() && state >= 0 && !(typo.isPrefix() && near.isAccept(state));
        at = word.offsetByCodePoints(at, 1)) {
      state = near.step(state, word.codePointAt(at));
    }
    return state >= 0 && near.isAccept(state);
  }

  private static int startOf(byte[] bytes, int from) {
    return bytes[from] == WordForms.UNSTEMMED ? from + 1 : from;
  }

  private static boolean isContinuation(byte next) {
    return (next & 0xC0) == 0x80;
  }
}
