package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.sql.definitions.TopicFollower;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.testing.DirectNode;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * A database that keeps a table for each topic with a prefix. The test runs the follower's rounds
 * itself.
 */
class FollowedDatabaseTest {
  private final DirectNode node = DirectNode.shared();
  private final String shop = Unused.name("shop");
  private final TopicFollower follower =
      new TopicFollower(node.node().backend(), Clock.systemUTC());

  @AfterEach
  void dropDatabase() {
    sql("DROP DATABASE IF EXISTS $");
  }

  private String sql(String statement) {
    return node.freshRows(statement.replace("$", shop)).toString();
  }

  private void create(String table) {
    SharedKafka.topics().create(shop + ".public." + table, 1, Map.of());
  }

  private void change(String table, String key) {
    SharedKafka.topics()
        .produce(
            shop + ".public." + table,
            key,
            "{\"op\": \"c\", \"after\": {\"id\": 1, \"name\": \"mug\"}}");
  }

  private Map<String, String> faults() {
    return node.node().backend().definitions().current().followed().get(shop).faults();
  }

  @Test
  void eachReadableTopicGetsATableOnce() {
    Stream.of("broken", "empty", "goods").forEach(this::create);
    change("broken", null);
    change("goods", "{\"id\": 1}");
    sql("CREATE DATABASE $ WITH (KAFKA_TOPIC_PREFIX = '$.public.', ON_ERROR = 'reject')");
    follower.follow();

    assertThat(sql("SELECT * FROM $.goods")).isEqualTo("[[1, mug]]");
    assertThat(sql("SHOW CREATE TABLE $.goods"))
        .contains("PRIMARY KEY (id)", "ON_ERROR = 'reject'");
    assertThat(faults().values())
        .satisfiesExactlyInAnyOrder(
            fault -> assertThat(fault).contains("broken", "PRIMARY KEY"),
            fault -> assertThat(fault).contains("is empty"));

    sql("DROP TABLE $.goods");
    change("empty", "{\"id\": 1}");
    SharedKafka.topics().delete(shop + ".public.broken");
    follower.follow();
    assertThat(sql("SHOW TABLES FROM $")).isEqualTo("[[empty]]");
    assertThat(faults()).isEmpty();

    create("EMPTY");
    follower.follow();
    assertThat(faults().values()).singleElement().asString().contains("Rename that table");

    sql("ALTER DATABASE $ SET (KAFKA_TOPIC_PREFIX = 'none')");
    assertThat(sql("SHOW CREATE DATABASE $")).isEqualTo("[[CREATE DATABASE " + shop + ";]]");
  }
}
