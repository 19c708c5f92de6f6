package dev.halite.server.wiring;

import com.google.common.base.Throwables;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Calls Kafka once before a node starts, so that a wrong address or login gets one clear line. */
final class KafkaCheck {
  private KafkaCheck() {}

  static void requireReachable(String bootstrapServers, Settings settings, Duration timeout) {
    Map<String, Object> properties = new HashMap<>(settings.kafka());
    properties.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    try (Admin admin = Admin.create(properties)) {
      admin
          .describeCluster(new DescribeClusterOptions().timeoutMs((int) timeout.toMillis()))
          .clusterId()
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } catch (KafkaException | CompletionException failure) {
      throw explain(bootstrapServers, failure, timeout);
    }
  }

  private static HaliteException explain(
      String servers, RuntimeException failure, Duration timeout) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof TimeoutException) {
      return ErrorCode.UNAVAILABLE.error(
          "Kafka at %s did not answer within %d s. Check --bootstrap-servers, that the brokers are"
              + " running, and kafka.security.protocol.",
          servers, timeout.toSeconds());
    }
    if (failure.getCause() instanceof AuthenticationException) {
      return ErrorCode.UNAVAILABLE.error(
          "The login to Kafka at %s failed (%s). Check kafka.sasl.* and kafka.ssl.*.",
          servers, cause.getMessage());
    }
    // Kafka quotes words of a JAAS line that it cannot parse, and any of them may be the password.
    if (cause instanceof IllegalArgumentException || cause instanceof SecurityException) {
      return ErrorCode.INVALID_VALUE.error(
          "kafka.sasl.jaas.config is missing or malformed. Its form is: LoginModuleClass required"
              + " username=\"...\" password=\"...\";");
    }
    return ErrorCode.INVALID_VALUE.error(
        "Cannot connect to Kafka at %s (%s). Check --bootstrap-servers and the kafka.* settings.",
        servers, cause);
  }
}
