package dev.halite.documents.search;

import dev.halite.documents.model.DocumentException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** Lucene's classic syntax, in which a number or a boolean also finds fields of that type. */
final class LuceneSyntax extends QueryParser {
  private static final String DEFAULT_FIELD = "default";
  private static final int LONGEST = 16_384;
  private static final int LONGEST_FUZZY = 100;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(Infinity|\\d+(\\.\\d+)?([eE][-+]?\\d+)?)");

  private LuceneSyntax(Analyzer analyzer) {
    super(DEFAULT_FIELD, analyzer);
    setSplitOnWhitespace(true);
  }

  static Query read(String text, Analyzer analyzer) {
    try {
      if (text.length() > LONGEST) {
        throw new ParseException("The query is longer than " + LONGEST + " characters.");
      }
      return new LuceneSyntax(analyzer).parse(text);
    } catch (ParseException
        | IllegalArgumentException
        | TooComplexToDeterminizeException malformed) {
      throw DocumentException.badRequest(String.valueOf(malformed.getMessage()));
    } catch (StackOverflowError deep) {
      throw DocumentException.badRequest("The query is nested too deeply.");
    }
  }

  @Override
  protected @Nullable Query getFieldQuery(String field, String text, boolean quoted)
      throws ParseException {
    Query words = super.getFieldQuery(field, text, quoted);
    boolean number = NUMBER.matcher(text).matches();
    if (quoted || !(number || text.equals("true") || text.equals("false"))) {
      return words;
    }
    Query typed =
        new TermQuery(
            number ? EncodedTerms.termOf(field, Double.parseDouble(text)) : new Term(field, text));
    return words == null || words.equals(typed)
        ? typed
        : new BooleanQuery.Builder()
            .add(typed, BooleanClause.Occur.SHOULD)
            .add(words, BooleanClause.Occur.SHOULD)
            .build();
  }

  @Override
  protected Query getRangeQuery(
      String field,
      @Nullable String low,
      @Nullable String high,
      boolean lowIncluded,
      boolean highIncluded) {
    if ((low == null && high == null)
        || !Stream.of(low, high)
            .allMatch(bound -> bound == null || NUMBER.matcher(bound).matches())) {
      return newRangeQuery(field, low, high, lowIncluded, highIncluded);
    }
    Term from =
        EncodedTerms.termOf(
            field, low == null ? Double.NEGATIVE_INFINITY : Double.parseDouble(low));
    Term to =
        EncodedTerms.termOf(
            field, high == null ? Double.POSITIVE_INFINITY : Double.parseDouble(high));
    return new TermRangeQuery(from.field(), from.bytes(), to.bytes(), lowIncluded, highIncluded);
  }

  /** Lucene's own fuzzy query would build its automata again for each candidate. */
  @Override
  protected Query newFuzzyQuery(Term term, float similarity, int prefixLength) {
    String text = term.text();
    if (text.length() > LONGEST_FUZZY) {
      throw new IllegalArgumentException("A fuzzy term may have " + LONGEST_FUZZY + " characters.");
    }
    int edits = FuzzyQuery.floatToEdits(similarity, text.codePointCount(0, text.length()));
    return new AutomatonQuery(
        new Term(term.field()), new LevenshteinAutomata(text, true).toAutomaton(edits));
  }
}
