package dev.halite.plan.text;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MapMaker;
import dev.halite.config.errors.ErrorCode;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups of words and phrases that mean the same, as one analyzer sees them. They are written as
 * {@code couch, sofa; tv, television set}, where a line break also ends a group.
 */
public final class Synonyms {
  private static final int LONGEST = 262_144;
  private static final int MOST_MEMBERS = 256;
  private static final Splitter GROUPS =
      Splitter.on(CharMatcher.anyOf(";\n\r")).trimResults().omitEmptyStrings();
  private static final Splitter MEMBERS = Splitter.on(',').trimResults().omitEmptyStrings();

  /** An index's whole list is analysed once, and kept for as long as its definition is in use. */
  private static final Map<String, Map<TextAnalyzer, Synonyms>> OF_INDEXES =
      new MapMaker().weakKeys().makeMap();

  private final ListMultimap<String, Member> byFirstTerm = ArrayListMultimap.create();

  /** A word or phrase, and all of its group, itself included. */
  record Member(List<WordForms> words, int groupNumber, List<List<WordForms>> group) {
    /** The others of the group. */
    Stream<List<WordForms>> others() {
      return group.stream().filter(other -> !other.equals(words));
    }
  }

  Synonyms(String written, TextAnalyzer analyzer) {
    int number = 0;
    for (String line : GROUPS.split(written)) {
      List<List<WordForms>> group =
          MEMBERS
              .splitToStream(line)
              .map(member -> analyzer.tokens(member).stream().map(Token::word).toList())
              .filter(words -> !words.isEmpty())
              .toList();
      for (List<WordForms> words : group) {
        Member member = new Member(words, number, group);
        words.get(0).keys().forEach(term -> byFirstTerm.put(term, member));
      }
      number++;
    }
  }

  /** Throws INVALID_DEFINITION, with the reason, unless the text is a list of synonyms. */
  public static void check(String written) {
    if (written.length() > LONGEST) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "SYNONYMS has %,d characters, and the limit is %,d. Keep the groups that searches use.",
          written.length(), LONGEST);
    }
    for (String group : GROUPS.split(written)) {
      int members = MEMBERS.splitToList(group).size();
      if (members > MOST_MEMBERS) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "The synonyms '%.40s...' are a group of %,d, and the limit is %d. Put semicolons"
                + " between groups.",
            group, members, MOST_MEMBERS);
      } else if (group.contains("=>") || members < 2) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "'%.100s' is not a group of synonyms. List two or more that mean the same, with commas"
                + " between them and semicolons between groups, as in 'couch, sofa; tv, television"
                + " set'.",
            group);
      }
    }
  }

  /** The groups of an index's list that a search can use, so that only those travel with it. */
  static String relevantTo(String search, String all, List<TextAnalyzer> analyzers) {
    if (all.isEmpty()) {
      return all;
    }
    BitSet wanted = new BitSet();
    for (TextAnalyzer analyzer : analyzers) {
      Synonyms known =
          OF_INDEXES
              .computeIfAbsent(all, added -> new ConcurrentHashMap<>())
              .computeIfAbsent(analyzer, added -> new Synonyms(all, analyzer));
      for (SearchPiece.Run run : SearchPiece.runsOf(search)) {
        List<WordForms> words =
            analyzer.tokens(search.substring(run.from(), run.to())).stream()
                .map(Token::word)
                .toList();
        for (int at = 0; at < words.size(); at++) {
          known.startingAt(words, at).forEach(member -> wanted.set(member.groupNumber()));
        }
      }
    }
    List<String> groups = wanted.isEmpty() ? List.of() : GROUPS.splitToList(all);
    return wanted.stream().mapToObj(groups::get).collect(joining(";"));
  }

  /** The members that some words have at a place. */
  Stream<Member> startingAt(List<WordForms> words, int at) {
    return byFirstTerm.isEmpty()
        ? Stream.of()
        : words.get(at).keys().stream()
            .flatMap(term -> byFirstTerm.get(term).stream())
            .filter(member -> isAt(member.words(), words, at));
  }

  private static boolean isAt(List<WordForms> member, List<WordForms> words, int at) {
    return at + member.size() <= words.size()
        && IntStream.range(1, member.size())
            .noneMatch(
                next -> Collections.disjoint(member.get(next).keys(), words.get(at + next).keys()));
  }
}
