package dev.halite.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.cli.commands.SqlCommand;
import dev.halite.server.demo.Demo;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.server.testing.TestRegistry;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the manual, as a reader would follow them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
  private static final Pattern RECORDS =
      Pattern.compile("(?ms)^kcat -P [^\n]*-t (\\S+) <<'END'\n(.*?)^END$");
  private static final Pattern SQL_IN_A_COMMAND =
      Pattern.compile("\"sql\": \"([^\"]+)\"|halite sql .*-e '([^']+)'");
  private static final Pattern POSTED = Pattern.compile("/v1/sql -d '\\{([^']+)'");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  @AutoClose private final TestRegistry registry = new TestRegistry(SharedKafka.bootstrapServers());
  @AutoClose private final TestNode node = registry.startNode();

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      return Stream.concat(Stream.of(Path.of("../README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsSqlRunsAndPrintsWhatItShows(Path page) throws IOException {
    String database = Unused.name("page");
    node.sql("CREATE DATABASE " + database);
    try {
      String printed = "";
      for (MatchResult block :
          BLOCK.matcher(withDemoClicks(Files.readString(page))).results().toList()) {
        String text = block.group(2);
        if (block.group(1).equals("sql")) {
          printed = run(database, text);
        } else if (block.group(1).equals("text") && text.matches("(?s).*\\(\\d+ rows?\\)\n")) {
          assertThat(printed).endsWith(text);
        } else {
          RECORDS
              .matcher(text)
              .results()
              .forEach(records -> produce(records.group(1), records.group(2)));
          SQL_IN_A_COMMAND
              .matcher(text)
              .results()
              .forEach(
                  sql ->
                      ParsedStatement.of(Objects.requireNonNullElse(sql.group(1), sql.group(2))));
          // A page that has defined no table shows one of the demo's.
          if (!printed.isEmpty()) {
            POSTED.matcher(text).results().forEach(fields -> post(database, fields.group(1)));
          }
        }
      }
    } finally {
      node.sql("DROP DATABASE " + database);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsLinksLeadSomewhere(Path page) throws IOException {
    for (MatchResult link :
        LINK.matcher(BLOCK.matcher(Files.readString(page)).replaceAll("")).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(HEADING.matcher(Files.readString(target)).results())
            .map(
                heading ->
                    heading
                        .group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
            .contains(link.group(2));
      }
    }
  }

  /**
   * Gives a page that starts the demo its clicks, in a topic of its own, since other pages produce
   * clicks too.
   */
  private static String withDemoClicks(String page) {
    if (!page.contains("\n./halite dev --demo")) {
      return page;
    }
    String topic = Unused.name("clicks");
    Demo.feedClicks(SharedKafka.bootstrapServers(), topic, Clock.systemUTC()).close();
    return page.replace("'" + Demo.CLICKS_TOPIC + "'", "'" + topic + "'");
  }

  private String run(String database, String script) {
    Object[] flags = {"--database", database, "--fresh", "--timeout", 600, "--execute=" + script};
    return node.run(SqlCommand::new, flags).assertDone().out();
  }

  private void post(String database, String fields) {
    Http.Reply reply =
        node.http().post("/v1/sql", "{\"database\": \"" + database + "\", " + fields);
    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
  }

  private static void produce(String topic, String lines) {
    Stream<ProducerRecord<byte[], byte[]>> records =
        lines.lines().map(line -> new ProducerRecord<>(topic, 0, null, line.getBytes(UTF_8)));
    SharedKafka.topics().send(records.toList());
  }
}
