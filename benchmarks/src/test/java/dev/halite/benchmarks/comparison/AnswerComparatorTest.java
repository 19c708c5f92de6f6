package dev.halite.benchmarks.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.datasets.Question;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AnswerComparatorTest {
  private final AnswerComparator comparator =
      new AnswerComparator(new GeneratedOrders(1000).schema());

  @Test
  void aRowMustMatchInEveryField() throws IOException {
    Question get = new Question.Get("1");

    assertThat(agree(get, "{'id':1,'price':2}", "{'price':2.0,'id':1}")).isTrue();
    assertThat(agree(get, "{'id':1,'price':2}", "{'id':1,'price':3}")).isFalse();
    assertThat(agree(get, "{'id':1}", "{'id':1,'price':3}")).isFalse();
    assertThat(agree(get, "{'id':1}", "")).isFalse();
  }

  @Test
  void onlyTheRowsThatTieWithTheLastMayDiffer() throws IOException {
    Question top = new Question.TopN("s");
    String rows = "{'id':1,'orderTime':9},{'id':2,'orderTime':5}";

    assertThat(agree(top, rows, "{'id':1,'orderTime':9},{'id':3,'orderTime':5}")).isTrue();
    assertThat(agree(top, rows, "{'id':3,'orderTime':9},{'id':2,'orderTime':5}")).isFalse();
    assertThat(agree(top, rows, "{'id':1,'orderTime':9},{'id':2,'orderTime':4}")).isFalse();
  }

  @Test
  void scoresMayDifferByAFactorButNotInTheirClearWinners() throws IOException {
    Question text = new Question.Text("a", "b");
    String rows = "{'id':1,'note':'a','_score':4},{'id':2,'note':'a','_score':2}";

    assertThat(
            agree(text, rows, "{'id':1,'note':'a','_score':8.8},{'id':3,'note':'a','_score':4.4}"))
        .isTrue();
    assertThat(
            agree(text, rows, "{'id':3,'note':'a','_score':8.8},{'id':2,'note':'a','_score':4.4}"))
        .isFalse();
    assertThat(agree(text, rows, "{'id':1,'note':'a','_score':4},{'id':2,'note':'a','_score':4}"))
        .isFalse();
  }

  @Test
  void thePagesOfFacetsMustHaveTheSameCounts() throws IOException {
    Question facets = new Question.Facets(new Question.Text("a", "b"));
    String rows = "{'id':1,'note':'a','counts':'3 x=2 y=1'}";

    assertThat(agree(facets, rows, "{'id':2,'note':'b','counts':'3 x=2 y=1'}")).isTrue();
    assertThat(agree(facets, rows, "{'id':1,'note':'a','counts':'3 y=2 x=1'}")).isFalse();
  }

  @Test
  void everyHitHoldsOneOfTheWordsWhateverItsScore() throws IOException {
    Question text = new Question.Text("a", "b");
    String rows = "{'id':1,'note':'a c','_score':4}";
    assertThat(agree(text, rows, "{'id':2,'note':'c B'}")).isTrue();
    assertThat(agree(text, rows, "{'id':2,'note':'c'}")).isFalse();
    assertThat(agree(text, rows, "{'id':2,'note':'c','_score':4}")).isFalse();
  }

  @Test
  void aPhraseMustBeInEveryHitAndADistinctCountBeClose() throws IOException {
    Question phrase = new Question.Phrase("a", "b");
    assertThat(agree(phrase, "{'note':'c A b'}", "{'note':'a-b'}")).isTrue();
    assertThat(agree(phrase, "{'note':'c a b'}", "{'note':'ca b'}")).isFalse();
    Question distinct = new Question.Distinct(Instant.EPOCH, Instant.EPOCH);
    assertThat(agree(distinct, "{'count':1000}", "{'count':1030}")).isTrue();
    assertThat(agree(distinct, "{'count':1000}", "{'count':1100}")).isFalse();
  }

  @Test
  void sumsOfIntegersAreExact() throws IOException {
    Question groups = new Question.GroupBy(Instant.EPOCH, Instant.EPOCH);

    assertThat(agree(groups, "{'sum':5000000000}", "{'sum':5.0E9}")).isTrue();
    assertThat(agree(groups, "{'sum':5000000001}", "{'sum':5.0E9}")).isFalse();
    assertThat(agree(groups, "{'sum':0.30000000000000004}", "{'sum':0.3}")).isTrue();
  }

  private boolean agree(Question query, String first, String second) throws IOException {
    return comparator.agree(query, rows(first), rows(second));
  }

  private static List<JsonNode> rows(String objects) throws IOException {
    return ImmutableList.copyOf(
        new ObjectMapper().readTree("[" + objects.replace('\'', '"') + "]"));
  }
}
