package dev.halite.config.errors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestionsTest {
  private static final List<String> KNOWN =
      List.of("id", "name", "price", "customerId", "orderTime");

  @ParameterizedTest
  @CsvSource({
    "naem, name",
    "PRISE, price",
    "customer_id, customerId",
    "order, orderTime",
    "ids, id"
  })
  void suggestsANameThatWasMistypedOrCutShort(String typed, String meant) {
    assertThat(Suggestions.didYouMean(typed, KNOWN)).isEqualTo(" Did you mean " + meant + "?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"weight", "x", "or", "status", ""})
  void suggestsNothingFarFetched(String typed) {
    assertThat(Suggestions.didYouMean(typed, KNOWN)).isEmpty();
  }
}
