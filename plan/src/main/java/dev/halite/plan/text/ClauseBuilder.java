package dev.halite.plan.text;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.halite.config.errors.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Makes one column's clauses for a word or phrase: as typed, with synonyms, and with typos. */
record ClauseBuilder(int column, TextAnalyzer analyzer, Synonyms synonyms) {
  private static final int MOST_VARIANTS = 1024;

  /**
   * Words that must be found together.
   *
   * @param prefixes the places of those that are prefixes
   * @param skipsStopWords whether a stop word stands for any word, and alone for nothing
   */
  record Typed(List<WordForms> words, Set<Integer> prefixes, boolean skipsStopWords, int slop) {
    /** The same with the last word as a prefix. */
    Typed unfinished() {
      return new Typed(words, Sets.union(prefixes, Set.of(words.size() - 1)), skipsStopWords, slop);
    }

    /** Whether nothing is left to look for. */
    boolean isOnlyStopWords() {
      return skipsStopWords && prefixes.isEmpty() && words.stream().allMatch(WordForms::isStopWord);
    }
  }

  /** The clauses without typos: of the words themselves, and with phrases for synonyms. */
  List<Clause> exact(Typed typed) {
    List<Typed> variants = new ArrayList<>(List.of(typed));
    for (int at = typed.words().size() - 1; at >= 0; at--) {
      int from = at;
      List<Typed> later = List.copyOf(variants);
      synonyms
          .startingAt(typed.words(), from)
          .forEach(
              member ->
                  member
                      .others()
                      .filter(other -> !isWordForWord(member, other))
                      .forEach(
                          other ->
                              later.forEach(
                                  variant ->
                                      addReplaced(
                                          variant,
                                          from,
                                          member.words().size(),
                                          other,
                                          typed,
                                          variants))));
    }
    return variants.stream().flatMap(variant -> clause(variant, 0, word -> List.of())).toList();
  }

  /** For a stop word, the clause of the words that are spelt like it with accents. */
  List<Clause> lookalikes(WordForms stopWord) {
    return List.of(
        new Clause(
            column,
            List.of(
                new WordPattern(
                    List.of(WordForms.LIKE_STOP_WORD + stopWord.written()), List.of(), List.of())),
            List.of(0),
            0,
            0));
  }

  /** The clause of some words in a row, stop words included. */
  List<Clause> literal(List<WordForms> words) {
    return clause(new Typed(words, Set.of(), false, 0), 0, word -> List.of()).toList();
  }

  /**
   * The clauses with typos, the nearest first.
   *
   * @param allowed gives a word's most edits
   * @param unfinished whether the last word may go on
   */
  List<Clause> withTypos(Typed typed, ToIntFunction<String> allowed, boolean unfinished) {
    List<Clause> clauses = new ArrayList<>();
    for (int edits = 1; edits <= 2; edits++) {
      int most = edits;
      clause(
              unfinished && typed.words().size() > 1 ? typed.unfinished() : typed,
              edits,
              at ->
                  typosOf(
                      typed.words().get(at),
                      most,
                      allowed,
                      unfinished && at == typed.words().size() - 1))
          .filter(clause -> clause.words().stream().anyMatch(word -> !word.typos().isEmpty()))
          .filter(
              clause -> clauses.stream().noneMatch(nearer -> nearer.words().equals(clause.words())))
          .forEach(clauses::add);
    }
    return clauses;
  }

  private static List<Typo> typosOf(
      WordForms word, int most, ToIntFunction<String> allowed, boolean unfinished) {
    String written = word.written();
    int edits = word.isStopWord() ? 0 : Math.min(most, allowed.applyAsInt(written));
    if (edits == 0) {
      return List.of();
    }
    Typo whole = new Typo(written, edits, false);
    return unfinished && most > 1 && written.length() >= Typo.PREFIX_EDIT_FROM
        ? List.of(whole, new Typo(written, 1, true))
        : List.of(whole);
  }

  /** Adds a variant with some words replaced, unless one of them has been or is a prefix. */
  private static void addReplaced(
      Typed variant,
      int from,
      int count,
      List<WordForms> other,
      Typed typed,
      List<Typed> variants) {
    List<WordForms> words = new ArrayList<>(variant.words());
    int to = from + count;
    if (to > words.size()
        || !words.subList(from, to).equals(typed.words().subList(from, to))
        || variant.prefixes().stream().anyMatch(at -> at >= from && at < to)) {
      return;
    } else if (variants.size() == MOST_VARIANTS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Synonyms give a phrase of the search more than %d wordings. Quote fewer words together.",
          MOST_VARIANTS);
    }
    words.subList(from, to).clear();
    words.addAll(from, other);
    Set<Integer> prefixes =
        variant.prefixes().stream()
            .map(at -> at < from ? at : at + other.size() - count)
            .collect(toSet());
    variants.add(
        new Typed(
            words, prefixes, variant.skipsStopWords() && !words.equals(other), variant.slop()));
  }

  /** Whether a synonym can be one more term of the word's pattern. */
  private static boolean isWordForWord(Synonyms.Member member, List<WordForms> other) {
    return member.words().size() == 1 && other.size() == 1 && !member.words().get(0).isStopWord();
  }

  /** The clause, unless no word is left of it. */
  private Stream<Clause> clause(Typed typed, int edits, IntFunction<List<Typo>> typos) {
    List<WordPattern> patterns = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    for (int at = 0; at < typed.words().size(); at++) {
      WordForms word = typed.words().get(at);
      boolean isPrefix = typed.prefixes().contains(at);
      if (isPrefix || !word.isStopWord() || !(typed.skipsStopWords() || word.keys().isEmpty())) {
        patterns.add(
            new WordPattern(
                termsOf(word), isPrefix ? analyzer.prefixesOf(word) : List.of(), typos.apply(at)));
        places.add(at);
      }
    }
    List<Integer> offsets = places.stream().map(place -> place - places.get(0)).toList();
    return patterns.isEmpty()
        ? Stream.of()
        : Stream.of(
            new Clause(column, patterns, offsets, patterns.size() == 1 ? 0 : typed.slop(), edits));
  }

  private List<String> termsOf(WordForms word) {
    Stream<WordForms> others =
        synonyms
            .startingAt(List.of(word), 0)
            .flatMap(member -> member.others().filter(other -> isWordForWord(member, other)))
            .map(other -> other.get(0));
    return Stream.concat(Stream.of(word), others)
        .flatMap(each -> each.keys().stream())
        .distinct()
        .toList();
  }
}
