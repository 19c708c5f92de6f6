package dev.halite.topology.kafka;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import dev.halite.testkit.Manual;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.PlainLogin;
import dev.halite.testkit.kafka.TestBroker;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.topology.testing.DirectNode;
import dev.halite.topology.testing.Texts;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * A broker with a policy for topics, and an authorizer that grants what the manual's table lists.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ManagedKafkaTest {
  private static final String CLUSTER = "managed";
  private static final PlainLogin ROOT = new PlainLogin("SASL_PLAINTEXT", "root", "root");
  private static final PlainLogin HALITE = new PlainLogin("SASL_PLAINTEXT", "halite", "halite");
  private static final Map<String, ResourcePattern> RESOURCES =
      Map.of(
          "Topics with the prefix `CLUSTER.`", prefixed(ResourceType.TOPIC, CLUSTER + "."),
          "Groups with the prefix `CLUSTER.`", prefixed(ResourceType.GROUP, CLUSTER + "."),
          "Transactional ids with the prefix `CLUSTER.`",
              prefixed(ResourceType.TRANSACTIONAL_ID, CLUSTER + "."),
          "A source's topic", prefixed(ResourceType.TOPIC, "in."),
          "A `CHANGE_TOPIC`", prefixed(ResourceType.TOPIC, "out."));

  private TestBroker broker;
  private TestTopics topics;
  private Admin admin;
  private DirectNode node;

  @BeforeAll
  void start() throws Exception {
    Map<String, String> settings = ROOT.brokerSettings(HALITE);
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:root;User:ANONYMOUS");
    settings.put("create.topic.policy.class.name", ManagedTopicPolicy.class.getName());
    broker = new TestBroker(Unused.path(), Unused.port(), settings);
    String kafka = broker.bootstrapServers();
    Map<String, Object> asRoot = new HashMap<>(ROOT.clientSettings(""));
    asRoot.put("bootstrap.servers", kafka);
    topics = new TestTopics(asRoot);
    admin = topics.admin();
    List<AclBinding> rights = rightsInTheManual();
    admin.createAcls(rights).all().get();
    patiently()
        .until(
            () -> admin.describeAcls(AclBindingFilter.ANY).values().get().size() == rights.size());
    node =
        new DirectNode(
            CLUSTER, HALITE.clientSettings("kafka."), kafka, Unused.path(), Clock.systemUTC());
  }

  @AfterAll
  void stop() {
    node.close();
    topics.close();
    broker.close();
  }

  @Test
  void theManualsRightsServeATableFromItsCreationToItsEnd() throws Exception {
    topics.create("in.events", 1, Map.of());
    topics.produce("in.events", "{\"id\": 1, \"n\": 5}");
    topics.produce("in.events", "{\"id\": 2, \"n\": \"x\"}");
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) PARTITIONS 1 WITH (CHANGE_TOPIC ="
            + " 'out.rows')");
    node.sql("CREATE SOURCE feed ON t WITH (KAFKA_TOPIC = 'in.events')");
    node.sql("CREATE INDEX salted USING SEARCH ON t (n) PARTITION BY hash(n) PARTITIONS 1");

    assertThat(node.freshRows("SELECT SUM(n) FROM t FORCE INDEX (salted)"))
        .containsExactly(List.of(5L));
    assertThat(topics.awaitKeys("out.rows", 1)).containsExactly("{\"id\":1}");
    assertThat(node.sql("SHOW CHANGE TOPICS FROM t").rows()).hasSize(1);
    assertThat(node.sql("SHOW REJECTS FROM t").rows()).hasSize(1);
    node.sql("ALTER SOURCE feed ON t DISCARD REJECTS");
    assertThat(node.sql("SHOW REJECTS FROM t").rows()).isEmpty();

    node.sql("DROP TABLE t");
    awaitAsserted(
        () -> {
          assertThat(admin.listTopics().names().get())
              .containsExactlyInAnyOrder(
                  "in.events", "out.rows", "managed.catalog", "managed.sources");
          assertThat(admin.listGroups().all().get())
              .extracting(GroupListing::groupId)
              .containsExactly("managed.nodes");
        });
  }

  @Test
  void aTopicThatMayNotBeReadStopsOnlyItsOwnSourceUntilItMay() throws Exception {
    AclBinding denial =
        new AclBinding(
            prefixed(ResourceType.TOPIC, "in.denied"),
            new AccessControlEntry("User:halite", "*", AclOperation.READ, AclPermissionType.DENY));
    admin.createAcls(List.of(denial)).all().get();
    try {
      for (String name : List.of("denied", "open")) {
        topics.create("in." + name, 8, Map.of());
        node.sql(
            "CREATE TABLE %s (id INT PRIMARY KEY) WITH (KAFKA_TOPIC = 'in.%s')"
                .formatted(name, name));
      }
      awaitAsserted(
          () ->
              assertThat(node.sql("SHOW SOURCES FROM denied").rows().toString())
                  .contains("RESTARTING", "READ"));
      topics.produce("in.denied", "{\"id\": 1}");
      topics.produce("in.open", "{\"id\": 2}");
      assertThat(node.freshRows("SELECT id FROM open")).hasSize(1);

      admin.deleteAcls(List.of(denial.toFilter())).all().get();
      assertThat(node.freshRows("SELECT id FROM denied")).hasSize(1);
      awaitAsserted(
          () ->
              assertThat(node.sql("SHOW SOURCES FROM denied").rows().toString())
                  .contains("RUNNING"));
    } finally {
      for (String name : List.of("denied", "open")) {
        node.sql("DROP TABLE IF EXISTS " + name);
        topics.delete("in." + name);
      }
    }
  }

  @Test
  void limitsFollowTheLargestRecordThatThePolicyAllows() {
    String large = Texts.noise(2_900_000);
    node.sql("CREATE TABLE big (id INT PRIMARY KEY, a VARCHAR, b VARCHAR) PARTITIONS 1");
    try {
      node.sql("UPSERT INTO big (id, a) VALUES (1, ?)", large);

      assertThatThrownBy(
              () -> node.sql("UPSERT INTO big (id, b) VALUES (1, ?)", Texts.noise(400_000)))
          .hasMessageContainingAll("the limit is " + (3 << 20), "max.message.bytes");
      assertThatThrownBy(
              () -> node.sql("UPSERT INTO big (id, a) VALUES (2, ?)", Texts.noise(9 << 20)))
          .hasMessageContaining("the limit is " + (4 << 20));
      // As JSON in the rejects, this row would take 24 MB.
      assertThatThrownBy(
              () -> node.sql("UPSERT INTO big (id, a) VALUES (3, ?)", "\1".repeat(4_000_000)))
          .hasMessageContaining("the limit is " + (3 << 20));
      assertThat(node.sql("SHOW REJECTS FROM big").rows())
          .anyMatch(row -> row.toString().contains("Only its start is kept"));
      assertThat(node.sql("SELECT a FROM big").rows()).containsExactly(List.of(large));
    } finally {
      node.sql("DROP TABLE big");
    }
  }

  private static List<AclBinding> rightsInTheManual() throws IOException {
    List<AclBinding> rights = new ArrayList<>();
    for (String row : Manual.rowsUnder("operations.md", "| Resource | Operations |")) {
      List<String> cells = Splitter.on('|').trimResults().omitEmptyStrings().splitToList(row);
      for (String operation :
          Splitter.onPattern("[,;] ").split(cells.get(1).replace(" if it does not exist", ""))) {
        rights.add(
            new AclBinding(
                requireNonNull(RESOURCES.get(cells.get(0)), row),
                new AccessControlEntry(
                    "User:halite",
                    "*",
                    AclOperation.valueOf(
                        CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, operation)),
                    AclPermissionType.ALLOW)));
      }
    }
    return rights;
  }

  private static ResourcePattern prefixed(ResourceType type, String prefix) {
    return new ResourcePattern(type, prefix, PatternType.PREFIXED);
  }
}
