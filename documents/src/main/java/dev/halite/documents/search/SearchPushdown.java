package dev.halite.documents.search;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.halite.documents.tables.EntryLayouts;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.predicates.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.search.WildcardQuery;

/**
 * The part of a Lucene query that the search store can evaluate.
 *
 * @param condition holds for every document that matches
 * @param exact whether the condition holds for no other document
 */
record SearchPushdown(Condition condition, boolean exact) {
  private static final int MOST_PREFIXES = 16;

  static SearchPushdown of(Query query) {
    if (query instanceof MatchAllDocsQuery) {
      return new SearchPushdown(Condition.ALL, true);
    } else if (query instanceof BoostQuery boosted) {
      return of(boosted.getQuery());
    } else if (query instanceof BooleanQuery clauses) {
      return ofClauses(clauses);
    } else if (query instanceof TermQuery term) {
      return having(term.getTerm(), "");
    } else if (query instanceof PrefixQuery prefix) {
      return having(prefix.getPrefix(), "*");
    }
    return new SearchPushdown(candidatesOf(query), false);
  }

  static Expression.Match match(String search) {
    return Expression.Match.unfolded(EntryLayouts.WORDS, EntryLayouts.WORDS_ANALYZER, search);
  }

  private static Condition candidatesOf(Query query) {
    if (query instanceof PhraseQuery phrase) {
      return new Condition.AllOf(
          Stream.of(phrase.getTerms()).map(term -> having(term, "").condition()).toList());
    } else if (query instanceof WildcardQuery wildcard) {
      String pattern = wildcard.getTerm().text();
      int plain = CharMatcher.anyOf("*?\\").indexIn(pattern + "*");
      return starting(wildcard.getField(), pattern.substring(0, plain));
    } else if (query instanceof TermRangeQuery range
        && range.getLowerTerm() != null
        && range.getUpperTerm() != null) {
      return between(
          range.getField(),
          range.getLowerTerm().utf8ToString(),
          range.getUpperTerm().utf8ToString());
    }
    return query instanceof AutomatonQuery terms ? starting(terms.getField(), "") : Condition.ALL;
  }

  /**
   * Covers a range by prefixes: the bounds' common prefix followed by each character between theirs
   * or, if those are too many, the common prefix alone.
   */
  private static Condition between(String field, String low, String high) {
    String shared = Strings.commonPrefix(low, high);
    if (shared.equals(low) || shared.equals(high)) {
      return starting(field, shared);
    }
    int[] next =
        IntStream.rangeClosed(low.codePointAt(shared.length()), high.codePointAt(shared.length()))
            .filter(
                character ->
                    !EncodedTerms.holdsNumbers(field)
                        || (Character.digit(character, 16) >= 0
                            && !Character.isUpperCase(character)))
            .limit(MOST_PREFIXES + 1L)
            .toArray();
    return next.length > MOST_PREFIXES
        ? starting(field, shared)
        : new Condition.AnyOf(
            IntStream.of(next)
                .mapToObj(character -> starting(field, shared + Character.toString(character)))
                .toList());
  }

  private static Condition starting(String field, String start) {
    return having(new Term(field, start), "*").condition();
  }

  private static SearchPushdown having(Term term, String suffix) {
    String word = EncodedTerms.of(term);
    return new SearchPushdown(
        new Condition.Matching(match(word + suffix), false), EncodedTerms.isWhole(word));
  }

  /**
   * As in Lucene, optional clauses decide only if none is required, and exclusions alone match
   * nothing.
   */
  private static SearchPushdown ofClauses(BooleanQuery query) {
    boolean anyRequired = query.clauses().stream().anyMatch(BooleanClause::isRequired);
    List<Condition> all = new ArrayList<>();
    List<Condition> any = new ArrayList<>();
    boolean exact = true;
    for (BooleanClause clause : query) {
      if (clause.isRequired() || clause.isProhibited() || !anyRequired) {
        SearchPushdown part = of(clause.getQuery());
        exact &= part.exact;
        if (!clause.isProhibited()) {
          (clause.isRequired() ? all : any).add(part.condition);
        } else if (part.exact) {
          all.add(negated(part.condition));
        }
      }
    }
    if (!anyRequired) {
      all.add(new Condition.AnyOf(any));
    }
    return new SearchPushdown(new Condition.AllOf(all), exact);
  }

  private static Condition negated(Condition condition) {
    if (condition instanceof Condition.AllOf all) {
      return new Condition.AnyOf(all.parts().stream().map(SearchPushdown::negated).toList());
    } else if (condition instanceof Condition.AnyOf any) {
      return new Condition.AllOf(any.parts().stream().map(SearchPushdown::negated).toList());
    }
    Condition.Matching matching = (Condition.Matching) condition;
    return new Condition.Matching(matching.match(), !matching.negated());
  }
}
