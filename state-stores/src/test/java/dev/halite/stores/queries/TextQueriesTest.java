package dev.halite.stores.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.stores.local.LocalNode;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a shop's search page asks for, through SQL. */
class TextQueriesTest {
  private final LocalNode node = new LocalNode(Instant.EPOCH);

  @BeforeEach
  void fill() {
    node.sql(
        "CREATE TABLE goods (id INT PRIMARY KEY, name VARCHAR, info VARCHAR, code VARCHAR, attrs"
            + " JSON)");
    node.sql(
        """
        INSERT INTO goods (id, name, info, code) VALUES (1, 'Red mug', 'For coffee & tea', 'M-1'), (2, 'Blue rug', 'Soft', 'R-1'),
          (3, 'Machine', 'Comes with a mug', NULL), (4, 'Corner couch', NULL, 'New York'), (5, 'Mug tree', 'Holds any mug', 'T')\
        """);
    node.sql(
        """
        CREATE INDEX shop USING SEARCH ON goods (name(type=text, analyzer=english, boost=3), info(type=text, analyzer=english, positions=FALSE),
          code(type=text, analyzer=keyword), attrs->'a'->>'b'(type=text)) WITH (SYNONYMS = 'couch, sofa')\
        """);
  }

  @AfterEach
  void close() {
    node.close();
  }

  @Test
  void aWordCountsMostInTheBoostedColumnAndMoreInBoth() {
    assertThat(found("mug", "")).containsExactly(5L, 1L, 3L);
  }

  @Test
  void anExactMatchRanksAboveATypoInABoostedColumn() {
    assertThat(found("mug", "WITH (typos = TRUE)")).containsExactly(5L, 1L, 3L, 2L);
  }

  @Test
  void aRequiredWordMayBeInAColumnOfAnyAnalyzer() {
    assertThat(found("the red coffee & tea", "WITH (all_words = TRUE)")).containsExactly(1L);
    assertThat(found("New York", "WITH (all_words = TRUE)")).containsExactly(4L);
    assertThat(found("red soft", "WITH (all_words = TRUE)")).isEmpty();
    assertThat(found("M-1 red", "WITH (all_words = TRUE)")).containsExactly(1L);
  }

  @Test
  void aStopWordOfOneLanguageIsStillRequiredInAnother() {
    node.sql(
        "CREATE INDEX two USING SEARCH ON goods (name(type=text, analyzer=english), code(type=text,"
            + " analyzer=german), info(type=text))");
    node.sql("DROP INDEX shop ON goods");
    node.sql(
        "INSERT INTO goods (id, name, code) VALUES (6, 'Red hat', NULL), (7, 'Red', 'Er hat')");
    assertThat(found("+red +hat", "")).containsExactlyInAnyOrder(6L, 7L);
  }

  @Test
  void aSynonymOfSeveralWordsCountsOnce() {
    node.sql("ALTER INDEX shop ON goods SET (SYNONYMS = 'rug, soft floor mat')");
    assertThat(
            node.rows(
                "SELECT MATCH(name) AGAINST('soft floor mat') = MATCH(name) AGAINST('rug') FROM"
                    + " goods WHERE id = 2"))
        .containsExactly(List.of(true));
  }

  @Test
  void aHighlightUsesTheIndexOfItsMatchAlsoInAJoin() {
    node.sql(
        "CREATE INDEX later USING SEARCH ON goods (name(type=text), attrs->>'t'(type=text)) WITH"
            + " (SYNONYMS = 'cup, mug')");
    assertThat(
            node.rows(
                "SELECT HIGHLIGHT(g.name, 'rde cup') FROM goods g JOIN goods h ON g.id = h.id AND"
                    + " MATCH(g.name, g.attrs->>'t') AGAINST('rde cup' WITH (typos = TRUE)) WHERE"
                    + " h.id = 1"))
        .containsExactly(List.of("<mark>Red</mark> <mark>mug</mark>"));
  }

  @Test
  void synonymsChangeWithoutARebuild() {
    long id = index().id();
    assertThat(found("sofa", "")).containsExactly(4L);
    node.sql("ALTER INDEX shop ON goods SET (SYNONYMS = 'settee, couch')");
    assertThat(found("sofa", "")).isEmpty();
    assertThat(found("settees", "")).containsExactly(4L);
    node.sql("ALTER INDEX shop ON goods SET (SYNONYMS = '')");
    assertThat(found("settee", "")).isEmpty();
    assertThat(index().id()).isEqualTo(id);
  }

  @Test
  void theDefinitionCreatesTheSameIndex() {
    IndexLayout layout = index().layout();
    String definition = (String) node.rows("SHOW INDEX FROM goods").get(0).get(4);
    node.sql("DROP INDEX shop ON goods");
    node.sql(definition);
    assertThat(index().layout()).isEqualTo(layout);
  }

  @Test
  void aHighlightMarksWhatTheMatchFound() {
    assertThat(
            node.rows(
                "SELECT HIGHLIGHT(name, ?), HIGHLIGHT(info, ?) FROM goods WHERE MATCH(name)"
                    + " AGAINST(? WITH (typos = TRUE, as_you_type = TRUE, all_words = TRUE))",
                "conrer sofa cou",
                "x",
                "conrer sofa cou"))
        .containsExactly(Arrays.asList("<mark>Corner</mark> <mark>couch</mark>", null));
    assertThat(node.rows("SELECT HIGHLIGHT('Two <cafés>', 'cafe' WITH (typos = TRUE), 50)"))
        .containsExactly(List.of("Two &lt;<mark>cafés</mark>&gt;"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT id FROM goods WHERE MATCH(name) AGAINST('a' WITH (typo = TRUE))       | Did you"
            + " mean typos?",
        "SELECT id FROM goods WHERE MATCH(name) AGAINST('a' WITH (typos = 2))         | as TRUE or"
            + " FALSE",
        "SELECT id FROM goods WHERE MATCH(name, attrs->>'x') AGAINST('a')             | with name"
            + " and attrs->>'x' as type=text",
        "SELECT id FROM goods WHERE MATCH(attrs->'a') AGAINST('a')                    | Write ->>"
            + " before its last key",
        "SELECT 1 FROM goods g, goods h WHERE MATCH(g.name, h.name) AGAINST('a')      | a MATCH for"
            + " each table",
        "SELECT HIGHLIGHT(name, 'a', 0) FROM goods                                    | above 0",
        "SELECT HIGHLIGHT(name, info) FROM goods                                      | The search"
            + " of HIGHLIGHT",
        "ALTER INDEX shop ON goods SET (SYNONYMS = 'couch; sofa')                     | 'couch' is"
            + " not a group of synonyms",
        "ALTER INDEX shop ON goods SET (SYNONYMS = 'a, b => c')                       | is not a"
            + " group of synonyms",
        "CREATE INDEX i ON goods (name) WITH (SYNONYMS = 'a, b')                      | need a"
            + " search index with a column of type=text",
        "CREATE INDEX i ON goods (attrs->>'a')                                        | not of JSON"
            + " paths",
        "CREATE INDEX i USING SEARCH ON goods (name(boost=2))                         | Only a text"
            + " column has",
        "CREATE INDEX i USING SEARCH ON goods (name(type=text, boost=0))              | a number"
            + " from 0.001",
        "CREATE INDEX i USING SEARCH ON goods (name->>'a'(type=text))                 | only JSON"
            + " has paths",
      })
  void aMistakeIsNamed(String sql, String message) {
    assertThatThrownBy(() -> node.sql(sql)).hasMessageContaining(message);
  }

  private Index index() {
    return node.backend()
        .definitions()
        .current()
        .table(Catalog.DEFAULT_DATABASE, "goods")
        .index("shop");
  }

  private List<Object> found(String search, String options) {
    String match = "MATCH(name, info, code) AGAINST(? " + options + ")";
    return node
        .rows(
            "SELECT id FROM goods WHERE " + match + " ORDER BY " + match + " DESC", search, search)
        .stream()
        .map(row -> row.get(0))
        .toList();
  }
}
