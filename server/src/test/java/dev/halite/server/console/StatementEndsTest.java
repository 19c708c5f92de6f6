package dev.halite.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.cli.script.ScriptStatement;
import dev.halite.cli.script.StatementSplitter;
import dev.halite.sql.grammar.SqlLexer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

/**
 * The grammar, the shell and the console each have a lexer, and all three must split the scripts of
 * {@code statement-ends.json} alike. A statement runs from its first token to its last. An unclosed
 * quote or comment takes the rest of the script; a statement that is only such a comment is listed
 * as its first two characters.
 */
class StatementEndsTest {
  record Case(String name, String script, List<String> statements) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case> cases() throws IOException {
    return Stream.of(new ObjectMapper().readValue(resource("statement-ends.json"), Case[].class));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theGrammar(Case given) {
    assertStatements(splitByGrammar(given.script()), given);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theShell(Case given) {
    StatementSplitter splitter = new StatementSplitter();
    List<ScriptStatement> sent = new ArrayList<>(splitter.feedLines(given.script()));
    splitter.finish().ifPresent(sent::add);

    // The shell also sends the comments between a statement's last token and its semicolon.
    assertThat(sent).hasSameSizeAs(given.statements());
    for (int i = 0; i < sent.size(); i++) {
      assertThat(splitByGrammar(sent.get(i).text())).containsExactly(given.statements().get(i));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theConsole(Case given) throws IOException {
    // Rhino has no modules, and no constants in the head of a loop.
    String source =
        resource("/console/statements.js").replace("export ", "").replace("for (const", "for (let");
    try (Context context = Context.enter()) {
      Scriptable scope = context.initSafeStandardObjects();
      scope.put("script", scope, given.script());
      List<?> texts =
          (List<?>)
              context.evaluateString(
                  scope,
                  source + "statementsOf(script).map(each => each.text)",
                  "statements.js",
                  1,
                  null);

      assertStatements(texts.stream().map(String::valueOf).toList(), given);
    }
  }

  private static void assertStatements(List<String> found, Case given) {
    assertThat(found.stream().map(text -> text.startsWith("/*") ? "/*" : text))
        .containsExactlyElementsOf(given.statements());
  }

  /** The grammar makes a token of a quote that is unclosed, and of each quote of an empty name. */
  private static List<String> splitByGrammar(String script) {
    CharStream text = CharStreams.fromString(script);
    List<Interval> statements = new ArrayList<>();
    boolean inStatement = false;
    boolean inQuotes = false;
    for (Token token : new SqlLexer(text).getAllTokens()) {
      inQuotes ^= List.of("'", "\"", "`").contains(token.getText());
      boolean ends = token.getType() == SqlLexer.SEMICOLON && !inQuotes;
      if (!ends) {
        int start =
            inStatement ? statements.remove(statements.size() - 1).a : token.getStartIndex();
        statements.add(Interval.of(start, inQuotes ? text.size() - 1 : token.getStopIndex()));
      }
      inStatement = !ends;
    }
    return statements.stream().map(text::getText).toList();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = StatementEndsTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
