package dev.halite.testkit.kafka;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** A user of a broker that demands SASL's mechanism PLAIN, over a protocol such as SASL_SSL. */
public record PlainLogin(String protocol, String user, String password) {
  /** A client's settings, each with a prefix to its name. */
  public Map<String, String> clientSettings(String prefix) {
    return Map.of(
        prefix + "security.protocol",
        protocol,
        prefix + "sasl.mechanism",
        "PLAIN",
        prefix + "sasl.jaas.config",
        loginModule() + ";");
  }

  /** Overrides for a {@link TestBroker} that runs as this user. The map may be changed. */
  public Map<String, String> brokerSettings(PlainLogin... otherUsers) {
    String accounts =
        Lists.asList(this, otherUsers).stream()
            .map(login -> " user_%s=\"%s\"".formatted(login.user(), login.password()))
            .collect(Collectors.joining());
    Map<String, String> settings = new HashMap<>();
    settings.put("listener.security.protocol.map", "CLIENT:" + protocol + ",CONTROLLER:PLAINTEXT");
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    settings.put("listener.name.client.plain.sasl.jaas.config", loginModule() + accounts + ";");
    return settings;
  }

  private String loginModule() {
    return "%s required username=\"%s\" password=\"%s\""
        .formatted(PlainLoginModule.class.getName(), user, password);
  }
}
