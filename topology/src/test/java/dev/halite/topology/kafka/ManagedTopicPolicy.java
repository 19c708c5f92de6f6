package dev.halite.topology.kafka;

import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/**
 * The rules of a managed cluster: records of 8 MB at most, and few settings that users may choose.
 */
public final class ManagedTopicPolicy implements CreateTopicPolicy {
  private static final Set<String> EDITABLE =
      Set.of("cleanup.policy", "max.message.bytes", "retention.bytes", "retention.ms");

  @Override
  public void validate(RequestMetadata request) {
    if (request.topic().startsWith("__")) {
      return;
    }
    Set<String> fixed = Sets.difference(request.configs().keySet(), EDITABLE);
    if (!fixed.isEmpty()) {
      throw new PolicyViolationException(fixed + " cannot be set.");
    } else if (Long.parseLong(request.configs().getOrDefault("max.message.bytes", "0")) > 8 << 20) {
      throw new PolicyViolationException("max.message.bytes may be 8388608 at most.");
    }
  }

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
