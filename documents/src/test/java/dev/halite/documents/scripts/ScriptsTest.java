package dev.halite.documents.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.SettableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  private static final SettableClock CLOCK = new SettableClock(Instant.ofEpochSecond(1_000_000));
  private static final Scripts SCRIPTS = new Scripts(CLOCK);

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
    assertThat(SCRIPTS.compileErrorOf(source)).isPresent();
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
        .extracting(ScriptResult::values)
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
    List<ScriptResult> outcomes =
        map(
            "function(doc) { emit(doc.n); if (doc.n == 2) { " + statement + " } }",
            "{\"n\":1}",
            "{\"n\":2}",
            "{\"n\":3}");
    assertThat(outcomes)
        .extracting(ScriptResult::values)
        .containsExactly(List.of("1", "null"), List.of(), List.of("3", "null"));
    assertThat(outcomes.get(1).failure()).isNotEmpty();
  }

  @Test
  void aFunctionIsSuspendedAfterItsRunawaysAndThenHasItsFullLimits() {
    String source = "function(doc) { for (var i = 0; i != doc.n; i++) {} emit(i) }";
    List<String> runaways = Collections.nCopies(1000, "{\"n\":-1}");
    List<String> demanding = List.of("{\"n\":10000}");
    List<ScriptResult> outcomes = new ArrayList<>();
    for (int before = -1; outcomes.size() > before; ) {
      before = outcomes.size();
      SCRIPTS.runSome("view", FunctionKind.MAP, source, runaways, outcomes::add);
    }
    assertThat(outcomes).hasSizeBetween(1, 999).allMatch(outcome -> outcome.failure() != null);

    outcomes.clear();
    SCRIPTS.runSome("view", FunctionKind.MAP, source, demanding, outcomes::add);
    assertThat(outcomes).isEmpty();
    assertThat(SCRIPTS.call(FunctionKind.MAP, source, demanding.get(0)).failure()).isNull();

    CLOCK.advance(Duration.ofSeconds(10));
    SCRIPTS.runSome("view", FunctionKind.MAP, source, demanding, outcomes::add);
    assertThat(outcomes).extracting(ScriptResult::values).containsExactly(List.of("10000", "null"));
  }

  /** Calls again, as a task does, until every document has its outcome. */
  private static List<ScriptResult> map(String source, String... documents) {
    List<ScriptResult> outcomes = new ArrayList<>();
    while (outcomes.size() < documents.length) {
      CLOCK.advance(Duration.ofSeconds(10));
      SCRIPTS.runSome(
          "view",
          FunctionKind.MAP,
          source,
          List.of(documents).subList(outcomes.size(), documents.length),
          outcomes::add);
    }
    return outcomes;
  }
}
