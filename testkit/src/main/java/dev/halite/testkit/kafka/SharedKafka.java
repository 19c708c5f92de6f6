package dev.halite.testkit.kafka;

import com.google.common.base.Suppliers;
import dev.halite.testkit.AtExit;
import dev.halite.testkit.Unused;
import java.util.Map;
import java.util.function.Supplier;
import org.testcontainers.kafka.KafkaContainer;

/**
 * One real broker for all the tests of a JVM, started at its first use. The Maven profile {@code
 * containers} runs it in Docker.
 */
public final class SharedKafka {
  private static final Supplier<String> ADDRESS =
      Suppliers.memoize(
          () -> Boolean.getBoolean("halite.test.containers") ? Container.start() : startHere());
  private static final Supplier<TestTopics> TOPICS =
      Suppliers.memoize(
          () -> {
            TestTopics topics = TestTopics.at(bootstrapServers());
            AtExit.close(topics::close);
            return topics;
          });

  private SharedKafka() {}

  public static String bootstrapServers() {
    return ADDRESS.get();
  }

  /** Never close it. */
  public static TestTopics topics() {
    return TOPICS.get();
  }

  private static String startHere() {
    TestBroker broker = new TestBroker(Unused.path(), Unused.port(), Map.of());
    AtExit.close(broker::close);
    return broker.bootstrapServers();
  }

  /** A class of its own, so that only the profile needs Testcontainers. */
  private static final class Container {
    static String start() {
      KafkaContainer kafka =
          new KafkaContainer("apache/kafka:" + System.getProperty("kafka.version"));
      AtExit.close(kafka::close);
      kafka.withEnv("KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS", "1000").start();
      return kafka.getBootstrapServers();
    }
  }
}
