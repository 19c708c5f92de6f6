package dev.halite.plan.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Longs;
import dev.halite.config.limits.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the clauses of one column in one text after another, without an index, on one thread. */
public final class ClauseFinder {
  private static final long STEPS_FOR_A_COMPARISON = 4;
  private static final long POSITION_BYTES = 24;
  private static final long[] NOWHERE = {};

  private final TextAnalyzer analyzer;
  private final Budget budget;
  private final Map<WordPattern, Sought> patterns = new HashMap<>();
  private final ListMultimap<String, Sought> byTerm = ArrayListMultimap.create();
  private final List<Sought> inexact = new ArrayList<>();
  private final List<Sought> found = new ArrayList<>();

  /** A pattern, and where the last text has it. */
  private static final class Sought {
    final List<String> prefixes;
    final List<TypoMatcher> typos;
    long[] positions = NOWHERE;
    int count;

    Sought(WordPattern pattern, Budget budget) {
      prefixes = pattern.prefixes();
      typos = pattern.typos().stream().map(typo -> new TypoMatcher(typo, budget)).toList();
    }

    boolean covers(String term, byte[] bytes) {
      return prefixes.stream().anyMatch(term::startsWith)
          || typos.stream()
              .anyMatch(
                  typo ->
                      typo.mayMatch(TypoMatcher.signatureOf(bytes, 0, bytes.length))
                          && typo.matches(bytes, 0, bytes.length));
    }

    long[] trimmed() {
      positions = positions.length == count ? positions : Arrays.copyOf(positions, count);
      return positions;
    }
  }

  public ClauseFinder(Collection<Clause> clauses, TextAnalyzer analyzer, Budget budget) {
    this.analyzer = analyzer;
    this.budget = budget;
    clauses.forEach(
        clause -> clause.words().forEach(word -> patterns.computeIfAbsent(word, this::seek)));
  }

  /** Makes a text the current one. The positions found stay claimed in the budget. */
  public void read(@Nullable String text) {
    read(text, token -> {});
  }

  /** As {@link #read(String)}, and reports each token that fits a word of any clause. */
  void read(@Nullable String text, Consumer<Token> fitting) {
    for (Sought sought : found) {
      sought.positions = NOWHERE;
      sought.count = 0;
    }
    found.clear();
    if (text != null && !patterns.isEmpty()) {
      analyzer.forEachToken(
          text,
          token -> {
            if (note(token)) {
              fitting.accept(token);
            }
          });
    }
  }

  /** Whether the current text has one of the clauses. */
  public boolean has(Clause clause) {
    boolean[] has = {false};
    find(
        clause,
        positions -> {
          has[0] = true;
          return Phrases.STOP;
        });
    return has[0];
  }

  /** Calls the action with the position of each word of each match in the current text. */
  void forEachPosition(Clause clause, IntConsumer action) {
    find(
        clause,
        positions -> {
          Arrays.stream(positions).forEach(position -> action.accept((int) position));
          return Long.MIN_VALUE;
        });
  }

  private void find(Clause clause, Phrases.Visitor visitor) {
    budget.spend(STEPS_FOR_A_COMPARISON * clause.words().size());
    if (!found.isEmpty()) {
      long[][] positions = new long[clause.words().size()][];
      Arrays.setAll(
          positions, word -> requireNonNull(patterns.get(clause.words().get(word))).trimmed());
      Phrases.find(clause, positions, budget, visitor);
    }
  }

  private Sought seek(WordPattern pattern) {
    Sought sought = new Sought(pattern, budget);
    pattern.terms().forEach(term -> byTerm.put(term, sought));
    if (!pattern.isExact()) {
      inexact.add(sought);
    }
    return sought;
  }

  private boolean note(Token token) {
    boolean fits = false;
    for (String term : token.word().terms()) {
      budget.spend(STEPS_FOR_A_COMPARISON * (1 + inexact.size()));
      for (Sought sought : byTerm.get(term)) {
        fits = true;
        add(sought, token.position());
      }
      byte[] bytes = inexact.isEmpty() ? null : term.getBytes(UTF_8);
      for (Sought sought : inexact) {
        if (sought.covers(term, requireNonNull(bytes))) {
          fits = true;
          add(sought, token.position());
        }
      }
    }
    return fits;
  }

  private void add(Sought sought, int position) {
    if (sought.count == 0) {
      found.add(sought);
    } else if (sought.positions[sought.count - 1] == position) {
      return;
    }
    budget.claim(POSITION_BYTES);
    sought.positions = Longs.ensureCapacity(sought.positions, sought.count + 1, sought.count);
    sought.positions[sought.count++] = position;
  }
}
