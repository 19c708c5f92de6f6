package dev.halite.stores.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.halite.stores.local.LocalNode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares searches by every access path with Lucene's own index of the same seeded texts. */
class LuceneAgreementTest {
  private static final int ROWS = 1500;
  private static final List<String> COLUMNS = List.of("a", "b");
  private static final List<String> ENGLISH =
      List.of(
          "red", "mug", "mugs", "the", "of", "running", "runs", "shoe", "shoes", "holiday",
          "travel", "40");

  private final Random random = new Random(1);
  private final List<String> words = new ArrayList<>(ENGLISH);

  /** A word or phrase in our syntax, and Lucene's query of it in a column; null for stop words. */
  private record Part(String text, Function<String, Query> query) {}

  @ParameterizedTest
  @ValueSource(strings = {"standard", "english"})
  void theSameRowsMatch(String name) throws IOException {
    boolean stems = name.equals("english");
    for (int more = 0; more < 1200; more++) {
      words.add(
          random
              .ints(2 + random.nextInt(6), 0, 6)
              .mapToObj(letter -> List.of("a", "b", "c", "d", "ж", "𐐨").get(letter))
              .collect(joining()));
    }
    try (LocalNode node = new LocalNode(Instant.EPOCH);
        Analyzer analyzer = stems ? new EnglishAnalyzer() : new StandardAnalyzer();
        DirectoryReader reader = load(node, name, analyzer)) {
      IndexSearcher lucene = new IndexSearcher(reader);
      int matched = 0;
      for (int round = 0; round < 200; round++) {
        boolean allWords = random.nextInt(3) == 0;
        List<String> columns = COLUMNS.subList(0, 1 + random.nextInt(2));
        StringJoiner search = new StringJoiner(" ");
        BooleanQuery.Builder whole = new BooleanQuery.Builder();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
          Part part = part(new QueryBuilder(analyzer), stems);
          String sign = List.of("", "", "", "+", "-").get(random.nextInt(5));
          search.add(sign + part.text());
          BooleanQuery.Builder anyColumn = new BooleanQuery.Builder();
          columns.stream()
              .map(part.query())
              .filter(Objects::nonNull)
              .forEach(query -> anyColumn.add(query, Occur.SHOULD));
          BooleanQuery query = anyColumn.build();
          if (!query.clauses().isEmpty()) {
            whole.add(
                query,
                sign.equals("-")
                    ? Occur.MUST_NOT
                    : sign.equals("+") || allWords ? Occur.MUST : Occur.SHOULD);
          }
        }
        List<Long> expected =
            Stream.of(lucene.search(whole.build(), ROWS).scoreDocs)
                .map(hit -> (long) hit.doc)
                .sorted()
                .toList();
        matched += expected.isEmpty() ? 0 : 1;
        compare(
            node,
            "MATCH(%s) AGAINST(? WITH (all_words = %s))"
                .formatted(String.join(", ", columns), allWords),
            search.toString(),
            expected,
            round % 4 == 0);
      }
      assertThat(matched).isGreaterThan(100);
      assertThat(node.rows("CHECK TABLE t"))
          .allSatisfy(index -> assertThat(index.subList(1, 3)).containsOnly(0L));
      checkScores(node, lucene, new QueryBuilder(analyzer));
    }
  }

  private void compare(
      LocalNode node, String match, String search, List<Long> expected, boolean alsoByRows) {
    for (String path : alsoByRows ? List.of("one", "three", "PRIMARY") : List.of("one", "three")) {
      assertThat(
              node
                  .rows(
                      "SELECT id FROM t FORCE INDEX (%s) WHERE %s ORDER BY id"
                          .formatted(path, match),
                      search)
                  .stream()
                  .map(row -> row.get(0)))
          .as("%s by %s: %s", match, path, search)
          .isEqualTo(expected);
    }
    String scored =
        random.nextBoolean()
            ? match
            : match.replace("WITH (", "WITH (typos = TRUE, as_you_type = TRUE, ");
    String ranked =
        "SELECT id, %2$s AS score FROM t FORCE INDEX (%1$s) WHERE %2$s ORDER BY %3$s DESC, id LIMIT"
            + " 7";
    // Adding to the score takes away the bounds by which entries are skipped.
    assertThat(node.rows(ranked.formatted("one", scored, "score"), search, search))
        .as("%s: %s", scored, search)
        .isEqualTo(node.rows(ranked.formatted("three", scored, "score + 0"), search, search));
  }

  private static void checkScores(LocalNode node, IndexSearcher lucene, QueryBuilder builder)
      throws IOException {
    ScoreDoc[] hits =
        lucene.search(builder.createBooleanQuery("b", "red shoes holiday"), ROWS).scoreDocs;
    List<List<Object>> scores =
        node.rows("SELECT MATCH(b) AGAINST('red shoes holiday') FROM t ORDER BY id");
    assertThat(hits)
        .isNotEmpty()
        .allSatisfy(
            hit ->
                assertThat((Double) scores.get(hit.doc).get(0)).isCloseTo(hit.score, within(1e-5)));
  }

  /**
   * Fills both, with replaced rows, merged blocks and a tail. Lucene's document numbers are the
   * ids.
   */
  private DirectoryReader load(LocalNode node, String name, Analyzer analyzer) throws IOException {
    node.sql("CREATE TABLE t (id BIGINT PRIMARY KEY, a VARCHAR, b VARCHAR) PARTITIONS 2");
    String index =
        "CREATE INDEX %1$s USING SEARCH ON t (a(type=text, analyzer=%2$s, boost=2, positions=%3$s),"
            + " b(type=text, analyzer=%2$s)) PARTITIONS %4$d";
    node.sql(index.formatted("one", name, true, 1));
    node.sql(index.formatted("three", name, false, 3));
    String[][] rows = new String[ROWS][];
    for (int write = 0; write < 2 * ROWS; write++) {
      int id = write < ROWS ? write : random.nextInt(ROWS);
      rows[id] =
          new String[] {
            random.nextInt(9) == 0
                ? null
                : text(random.nextInt(300) == 0 ? 3000 : random.nextInt(6)),
            "plain " + text(random.nextInt(12))
          };
      node.sql("UPSERT INTO t VALUES (?, ?, ?)", (long) id, rows[id][0], rows[id][1]);
      if (write % 900 == 899) {
        node.restart();
      }
    }
    ByteBuffersDirectory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
      for (String[] row : rows) {
        Document document = new Document();
        document.add(new TextField("a", Objects.toString(row[0], ""), Store.NO));
        document.add(new TextField("b", row[1], Store.NO));
        writer.addDocument(document);
      }
    }
    return DirectoryReader.open(directory);
  }

  /**
   * Lucene looks for prefixes and typos among stems alone, so those are compared without stemming.
   */
  private Part part(QueryBuilder builder, boolean stems) {
    String word = word();
    String phrase = text(2 + random.nextInt(2));
    int slop = random.nextInt(4);
    int length = word.codePointCount(0, word.length());
    String start = word.substring(0, word.offsetByCodePoints(0, 1 + random.nextInt(length)));
    return switch (random.nextInt(stems ? 3 : 7)) {
      case 0 -> new Part(word, column -> builder.createBooleanQuery(column, word));
      case 1 -> new Part('"' + phrase + '"', column -> builder.createPhraseQuery(column, phrase));
      case 2 ->
          new Part(
              "\"%s\"~%d".formatted(phrase, slop),
              column -> builder.createPhraseQuery(column, phrase, slop));
      case 3 -> new Part(start + "*", column -> new PrefixQuery(new Term(column, start)));
      case 4 ->
          new Part(phrase.replace(' ', '-'), column -> builder.createPhraseQuery(column, phrase));
      case 5 ->
          new Part(
              "\"red " + start + "*\"",
              column ->
                  new MultiPhraseQuery.Builder()
                      .add(new Term(column, "red"))
                      .add(
                          words.stream()
                              .filter(each -> each.startsWith(start))
                              .distinct()
                              .map(each -> new Term(column, each))
                              .toArray(Term[]::new))
                      .build());
      default ->
          new Part(
              word + "~",
              column ->
                  new FuzzyQuery(
                      new Term(column, word),
                      length < 3 ? 0 : length < 6 ? 1 : 2,
                      0,
                      words.size(),
                      true,
                      MultiTermQuery.CONSTANT_SCORE_REWRITE));
    };
  }

  private String text(int count) {
    return Stream.generate(this::word).limit(count).collect(joining(" "));
  }

  private String word() {
    return words.get(random.nextInt(random.nextInt(3) == 0 ? words.size() : ENGLISH.size()));
  }
}
