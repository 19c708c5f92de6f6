package dev.halite.benchmarks.versus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.datasets.Query;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AgreementTest {
  private final Agreement agreement = new Agreement(new GeneratedOrders(1000).shape());

  @Test
  void aRowMustMatchInEveryField() throws IOException {
    Query get = new Query.Get(1);

    assertThat(holds(get, "{'id':1,'price':2}", "{'price':2.0,'id':1}")).isTrue();
    assertThat(holds(get, "{'id':1,'price':2}", "{'id':1,'price':3}")).isFalse();
    assertThat(holds(get, "{'id':1}", "{'id':1,'price':3}")).isFalse();
    assertThat(holds(get, "{'id':1}", "")).isFalse();
  }

  @Test
  void onlyTheRowsThatTieWithTheLastMayDiffer() throws IOException {
    Query top = new Query.TopN("s");
    String rows = "{'id':1,'orderTime':9},{'id':2,'orderTime':5}";

    assertThat(holds(top, rows, "{'id':1,'orderTime':9},{'id':3,'orderTime':5}")).isTrue();
    assertThat(holds(top, rows, "{'id':3,'orderTime':9},{'id':2,'orderTime':5}")).isFalse();
    assertThat(holds(top, rows, "{'id':1,'orderTime':9},{'id':2,'orderTime':4}")).isFalse();
  }

  @Test
  void scoresMayDifferByAFactorButNotInTheirClearWinners() throws IOException {
    Query text = new Query.Text("a", "b");
    String rows = "{'id':1,'note':'a','_score':4},{'id':2,'note':'a','_score':2}";

    assertThat(
            holds(text, rows, "{'id':1,'note':'a','_score':8.8},{'id':3,'note':'a','_score':4.4}"))
        .isTrue();
    assertThat(
            holds(text, rows, "{'id':3,'note':'a','_score':8.8},{'id':2,'note':'a','_score':4.4}"))
        .isFalse();
    assertThat(holds(text, rows, "{'id':1,'note':'a','_score':4},{'id':2,'note':'a','_score':4}"))
        .isFalse();
  }

  @Test
  void everyHitHoldsOneOfTheWordsWhateverItsScore() throws IOException {
    Query text = new Query.Text("a", "b");
    String rows = "{'id':1,'note':'a c','_score':4}";
    assertThat(holds(text, rows, "{'id':2,'note':'c B'}")).isTrue();
    assertThat(holds(text, rows, "{'id':2,'note':'c'}")).isFalse();
    assertThat(holds(text, rows, "{'id':2,'note':'c','_score':4}")).isFalse();
  }

  @Test
  void sumsOfIntegersAreExact() throws IOException {
    Query groups = new Query.GroupBy(Instant.EPOCH, Instant.EPOCH);

    assertThat(holds(groups, "{'sum':5000000000}", "{'sum':5.0E9}")).isTrue();
    assertThat(holds(groups, "{'sum':5000000001}", "{'sum':5.0E9}")).isFalse();
    assertThat(holds(groups, "{'sum':0.30000000000000004}", "{'sum':0.3}")).isTrue();
  }

  private boolean holds(Query query, String first, String second) throws IOException {
    return agreement.holds(query, rows(first), rows(second));
  }

  private static List<JsonNode> rows(String objects) throws IOException {
    return ImmutableList.copyOf(
        new ObjectMapper().readTree("[" + objects.replace('\'', '"') + "]"));
  }
}
