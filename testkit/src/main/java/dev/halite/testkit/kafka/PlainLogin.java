package dev.halite.testkit.kafka;

import com.google.common.collect.Lists;
import dev.halite.testkit.Pairs;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** A user of a broker that demands SASL's mechanism PLAIN, over a protocol such as SASL_SSL. */
public record PlainLogin(String protocol, String user, String password) {
  /** A client's settings, each with a prefix to its name. */
  public Map<String, String> clientSettings(String prefix) {
    return Pairs.of(
        prefix + "security.protocol=" + protocol,
        prefix + "sasl.mechanism=PLAIN",
        prefix + "sasl.jaas.config=" + loginModule() + ";");
  }

  /** Overrides for a {@link TestBroker} that runs as this user. The map may be changed. */
  public Map<String, String> brokerSettings(PlainLogin... otherUsers) {
    String accounts =
        Lists.asList(this, otherUsers).stream()
            .map(login -> " user_%s=\"%s\"".formatted(login.user(), login.password()))
            .collect(Collectors.joining());
    return Pairs.of(
        "listener.security.protocol.map=CLIENT:" + protocol + ",CONTROLLER:PLAINTEXT",
        "sasl.enabled.mechanisms=PLAIN",
        "sasl.mechanism.inter.broker.protocol=PLAIN",
        "listener.name.client.plain.sasl.jaas.config=" + loginModule() + accounts + ";");
  }

  private String loginModule() {
    return "%s required username=\"%s\" password=\"%s\""
        .formatted(PlainLoginModule.class.getName(), user, password);
  }
}
