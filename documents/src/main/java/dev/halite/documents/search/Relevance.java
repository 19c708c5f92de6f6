package dev.halite.documents.search;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** A query's score: the store's BM25 of its terms and phrases, each times its boost. */
final class Relevance {
  private Relevance() {}

  static Expression of(Query query) {
    Map<Double, Set<String>> words = new TreeMap<>();
    collect(query, 1, words);
    return words.entrySet().stream()
        .map(
            boosted ->
                weighted(
                    boosted.getKey(),
                    new Expression.Score(
                        SearchPushdown.match(String.join(" ", boosted.getValue())))))
        .reduce(
            (left, right) -> new Expression.Call(Operator.ADD, List.of(left, right), Type.DOUBLE))
        .orElse(new Expression.Literal(1.0, Type.DOUBLE));
  }

  private static Expression weighted(double boost, Expression score) {
    return boost == 1
        ? score
        : new Expression.Call(
            Operator.MULTIPLY,
            List.of(new Expression.Literal(boost, Type.DOUBLE), score),
            Type.DOUBLE);
  }

  private static void collect(Query query, double boost, Map<Double, Set<String>> words) {
    if (query instanceof BoostQuery boosted) {
      collect(boosted.getQuery(), boost * boosted.getBoost(), words);
    } else if (query instanceof BooleanQuery clauses) {
      clauses.clauses().stream()
          .filter(clause -> !clause.isProhibited())
          .forEach(clause -> collect(clause.getQuery(), boost, words));
    } else if (query instanceof TermQuery term) {
      words.computeIfAbsent(boost, unused -> new TreeSet<>()).add(EncodedTerms.of(term.getTerm()));
    } else if (query instanceof PhraseQuery phrase) {
      for (Term term : phrase.getTerms()) {
        collect(new TermQuery(term), boost, words);
      }
    }
  }
}
