package dev.halite.plan.text;

import dev.halite.config.limits.Budget;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/**
 * Tests terms against a {@link Typo}, on one thread. It keeps its state after each byte, so a term
 * of a sorted dictionary costs only the bytes in which it differs from the one before.
 */
public final class TypoMatcher {
  private static final int REJECTED = -1;
  private static final int MOST_CHARACTER_BYTES = 4;

  private final CharacterRunAutomaton automaton;
  private final boolean isPrefix;

  /** The state after each count of bytes of the last term, where those end a character. */
  private final int[] states;

  private int deciding = Integer.MAX_VALUE;
  private boolean decision;

  public TypoMatcher(Typo typo, Budget budget) {
    automaton =
        new CharacterRunAutomaton(
            new LevenshteinAutomata(typo.word(), true).toAutomaton(typo.edits()));
    budget.keep(automaton.ramBytesUsed());
    budget.spend(automaton.ramBytesUsed());
    isPrefix = typo.isPrefix();
    states = new int[MOST_CHARACTER_BYTES * (typo.word().length() + typo.edits() + 2)];
  }

  /**
   * Whether a term in UTF-8 matches. Stop words never do.
   *
   * @param shared at most the count of leading bytes that it shares with the last term tested
   */
  public boolean matches(byte[] bytes, int from, int length, int shared) {
    if (shared >= deciding) {
      return decision;
    } else if (bytes[from] == WordForms.STOP_WORD) {
      return decide(1, false);
    }
    int first = bytes[from] == WordForms.UNSTEMMED ? 1 : 0;
    int at = Math.max(first, Math.min(shared, length));
    while (at > first && at < length && isContinuation(bytes[from + at])) {
      at--;
    }
    int state = at == first ? 0 : states[at];
    while (at < length) {
      int character = bytes[from + at++];
      if (character < 0) {
        character &= 0x3F >> (Integer.numberOfLeadingZeros(~(character << 24)) - 1);
        while (at < length && isContinuation(bytes[from + at])) {
          character = (character << 6) | (bytes[from + at++] & 0x3F);
        }
      }
      state = automaton.step(state, character);
      if (state == REJECTED || (isPrefix && automaton.isAccept(state))) {
        return decide(at, state != REJECTED);
      }
      states[at] = state;
    }
    deciding = Integer.MAX_VALUE;
    return automaton.isAccept(state);
  }

  /** No term matches that shares this many leading bytes with the last one tested. */
  public int hopelessPrefix() {
    return decision ? Integer.MAX_VALUE : deciding;
  }

  private boolean decide(int bytes, boolean matches) {
    deciding = bytes;
    decision = matches;
    return matches;
  }

  private static boolean isContinuation(byte next) {
    return (next & 0xC0) == 0x80;
  }
}
