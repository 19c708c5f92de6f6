package dev.halite.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code StatementEndsTest}, in the server module, tests where statements end. */
class StatementSplitterTest {
  @Test
  void knowsWhereEachStatementStarts() {
    assertThat(StatementSplitter.ofFinished("-- title\n;; /* a\n*/ one;  two\n; -- end"))
        .contains(List.of(new ScriptStatement("one", 3, 4), new ScriptStatement("two", 3, 10)));
  }
}
