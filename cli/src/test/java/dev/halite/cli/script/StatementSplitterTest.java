package dev.halite.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementSplitterTest {
  @Test
  void ignoresSemicolonsInQuotesAndComments() {
    assertThat(split("a ';' 'it''s;' \";\" `;` /* ; ' */ -- ; \"\n", "b; c"))
        .extracting(ScriptStatement::text)
        .containsExactly("a ';' 'it''s;' \";\" `;` /* ; ' */ -- ; \"\nb", "c");
  }

  @Test
  void ignoresCommentMarksInQuotes() {
    assertThat(split("a '--'; b '/*\r\n", ";'; c"))
        .extracting(ScriptStatement::text)
        .containsExactly("a '--'", "b '/*\r\n;'", "c");
  }

  @Test
  void skipsWhatHoldsNoCodeAndKnowsWhereEachStatementStarts() {
    assertThat(split("-- title\n", ";; /* a\n", "*/ one;  two\n", "; -- end"))
        .containsExactly(new ScriptStatement("one", 3, 4), new ScriptStatement("two", 3, 10));
  }

  @Test
  void aCarriageReturnAloneEndsAComment() {
    assertThat(split("-- title\rone; -- next\rtwo"))
        .extracting(ScriptStatement::text)
        .containsExactly("one", "two");
  }

  @Test
  void doesNotSilentlyDropWhatFollowsAnUnclosedComment() {
    assertThat(split("one; /* oops\n", "two;\n"))
        .extracting(ScriptStatement::text)
        .containsExactly("one", "/*");
  }

  private static List<ScriptStatement> split(String... lines) {
    StatementSplitter splitter = new StatementSplitter();
    List<ScriptStatement> statements = new ArrayList<>();
    for (String line : lines) {
      statements.addAll(splitter.feed(line));
    }
    splitter.finish().ifPresent(statements::add);
    return statements;
  }
}
