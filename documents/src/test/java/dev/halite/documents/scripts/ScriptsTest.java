package dev.halite.documents.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  /** The clock stands still, so no debt is ever repaid. */
  private static final Scripts SCRIPTS = new Scripts(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

  @AfterAll
  static void stop() {
    SCRIPTS.close();
  }

  @Test
  void aFunctionMayBeModernAndUseCouchDbsHelpers() {
    String source =
        "doc => { const {a, b} = doc; for (let x of a) emit([x, `${b}!`], sum(a)); emit(new"
            + " Date(0)) };";
    assertThat(map(source, "{\"a\":[1,2.5],\"b\":\"é\"}").get(0).values())
        .containsExactly(
            "[1,\"é!\"]", "3.5", "[2.5,\"é!\"]", "3.5", "\"1970-01-01T00:00:00.000Z\"", "null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"function(doc) {", "3", "", "(function() { while (true) {} })()"})
  void whatIsNotAFunctionDoesNotCompile(String source) {
    assertThat(SCRIPTS.faultOf(source)).isPresent();
  }

  @Test
  void nothingOutsideTheLanguageIsInReach() {
    String source =
        """
        function(doc) {
          emit([typeof java, typeof Packages, typeof JavaImporter, typeof getClass, typeof load, typeof readFile, typeof require]);
          try { null.x } catch (e) { emit([typeof e.javaException, typeof e.rhinoException]) }
        }\
        """;
    assertThat(
            String.join("", map(source, "{}").get(0).values())
                .replace("undefined", "")
                .replace("null", ""))
        .doesNotContainPattern("[a-z]");
  }

  @Test
  void oneDocumentLeavesNothingForTheNext() {
    String source =
        "function(doc) { emit(typeof seen, typeof [].seen); seen = 1; try { Array.prototype.seen ="
            + " 1 } catch (e) {} }";
    assertThat(map(source, "{}", "{}"))
        .extracting(Outcome::values)
        .containsOnly(List.of("\"undefined\"", "\"undefined\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "throw 'no'",
        "while (true) {}",
        "while (true) try { for (;;) {} } catch (e) {} finally { continue }",
        "(function deeper() { deeper() })()",
        "(function deeper() { [1].map(deeper) })()",
        "for (var all = [];;) all.push('x'.repeat(100000))",
        "for (var s = 'x', n = 0; n < 30; n++) s += s; s.indexOf('y')",
        "'x'.repeat(1e9)",
        "/(a+)+b/.test('a'.repeat(60))",
        "Array.prototype.lastIndexOf.call({length: 1e15}, 1)",
        "while (true) emit(1)",
        "doc.self = doc; emit(doc)"
      })
  void aRunawayCostsItsOwnDocumentAlone(String statement) {
    List<Outcome> outcomes =
        map(
            "function(doc) { emit(doc.n); if (doc.n == 2) { " + statement + " } }",
            "{\"n\":1}",
            "{\"n\":2}",
            "{\"n\":3}");
    assertThat(outcomes)
        .extracting(Outcome::values)
        .containsExactly(List.of("1", "null"), List.of(), List.of("3", "null"));
    assertThat(outcomes.get(1).failure()).isNotEmpty();
  }

  @Test
  void aFunctionThatOftenLoopsStillServesTheOtherDocuments() {
    String[] documents =
        IntStream.range(0, 400).mapToObj(n -> "{\"n\":" + n + "}").toArray(String[]::new);
    List<Outcome> outcomes = map("function(doc) { while (doc.n % 2) {} }", documents);
    assertThat(IntStream.range(0, documents.length))
        .allMatch(n -> (outcomes.get(n).failure() == null) == (n % 2 == 0));
  }

  @Test
  void loopsOnLargeDocumentsDoNotCostTheSoundOnes() {
    String text = "x".repeat(200_000);
    String[] documents =
        IntStream.range(0, 40)
            .mapToObj(n -> "{\"n\":" + n + ",\"text\":\"" + text + "\"}")
            .toArray(String[]::new);

    List<Outcome> outcomes = map("function(large) { while (large.n % 2) {} }", documents);

    assertThat(IntStream.range(0, documents.length))
        .allMatch(n -> (outcomes.get(n).failure() == null) == (n % 2 == 0));
  }

  @Test
  void debtTightensTheLimitsAndThenSuspends() {
    Debt debt = new Debt(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
    assertThat(debt.leeway()).isEqualTo(Leeway.USUAL);
    debt.add(1000);
    assertThat(debt.leeway()).isEqualTo(Leeway.TIGHT);
    debt.add(2000);
    assertThat(debt.leeway()).isEqualTo(Leeway.LEAST);
    assertThat(debt.callsForSuspension()).isFalse();
    debt.add(4000);
    assertThat(debt.callsForSuspension()).isTrue();
  }

  private static List<Outcome> map(String source, String... documents) {
    List<Outcome> outcomes = new ArrayList<>();
    SCRIPTS.run(Role.MAP, source, List.of(documents), outcomes::add);
    return outcomes;
  }
}
