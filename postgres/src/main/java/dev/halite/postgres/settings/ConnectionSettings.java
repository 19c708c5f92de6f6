package dev.halite.postgres.settings;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.halite.plan.backend.Writes;
import dev.halite.postgres.catalog.SystemCatalog.ShownSetting;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection's settings at one moment. A transaction rolls back by returning to an earlier
 * instance.
 */
public final class ConnectionSettings {
  private final Map<RuntimeParameter, String> atLogin;
  private final Map<RuntimeParameter, String> forSession;
  private final Map<RuntimeParameter, String> forTransaction;
  private final Supplier<ZoneId> zone =
      Suppliers.memoize(() -> ZoneNames.parse(get(RuntimeParameter.TIME_ZONE)));
  private final Supplier<Duration> timeout =
      Suppliers.memoize(() -> TimeLimitText.parse(get(RuntimeParameter.STATEMENT_TIMEOUT)));

  private final Supplier<Duration> idleTimeout =
      Suppliers.memoize(
          () -> TimeLimitText.parse(get(RuntimeParameter.IDLE_IN_TRANSACTION_SESSION_TIMEOUT)));

  private ConnectionSettings(
      Map<RuntimeParameter, String> atLogin,
      Map<RuntimeParameter, String> forSession,
      Map<RuntimeParameter, String> forTransaction) {
    this.atLogin = atLogin;
    this.forSession = forSession;
    this.forTransaction = forTransaction;
  }

  /** With the values of the startup message, to which RESET returns. */
  public static ConnectionSettings of(Map<String, String> startup) {
    Map<RuntimeParameter, String> values = new EnumMap<>(RuntimeParameter.class);
    startup.forEach(
        (name, value) ->
            values.put(
                RuntimeParameter.named(name), RuntimeParameter.named(name).normalize(value)));
    return new ConnectionSettings(values, Map.of(), Map.of());
  }

  /** A null value is that of the login. A local one lasts until the transaction ends. */
  public ConnectionSettings with(String name, @Nullable String value, boolean local) {
    RuntimeParameter parameter = RuntimeParameter.named(name);
    String normal =
        parameter.normalize(
            value == null ? atLogin.getOrDefault(parameter, parameter.usual) : value);
    Map<RuntimeParameter, String> session = new HashMap<>(forSession);
    Map<RuntimeParameter, String> transaction = new HashMap<>(forTransaction);
    transaction.remove(parameter);
    (local || parameter.spelling.startsWith("transaction_") ? transaction : session)
        .put(parameter, normal);
    return new ConnectionSettings(atLogin, session, transaction);
  }

  public ConnectionSettings reset() {
    return new ConnectionSettings(
        atLogin,
        Map.of(),
        Map.copyOf(
            Maps.filterKeys(
                forTransaction, parameter -> parameter.spelling.startsWith("transaction_"))));
  }

  public ConnectionSettings afterTransaction() {
    return forTransaction.isEmpty() ? this : new ConnectionSettings(atLogin, forSession, Map.of());
  }

  public String get(RuntimeParameter parameter) {
    String value =
        forTransaction.getOrDefault(
            parameter, forSession.getOrDefault(parameter, atLogin.get(parameter)));
    if (value != null) {
      return value;
    }
    return switch (parameter) {
      case TRANSACTION_READ_ONLY -> get(RuntimeParameter.DEFAULT_TRANSACTION_READ_ONLY);
      case TRANSACTION_ISOLATION -> get(RuntimeParameter.DEFAULT_TRANSACTION_ISOLATION);
      default -> parameter.usual;
    };
  }

  public boolean isOn(RuntimeParameter parameter) {
    return get(parameter).equals("on");
  }

  public ZoneId zone() {
    return zone.get();
  }

  /** Zero if there is none. */
  public Duration statementTimeout() {
    return timeout.get();
  }

  /** Zero if there is none. */
  public Duration idleInTransactionTimeout() {
    return idleTimeout.get();
  }

  public Writes.Ack ack() {
    return get(RuntimeParameter.ACK).equals("durable") ? Writes.Ack.DURABLE : Writes.Ack.VISIBLE;
  }

  public List<ShownSetting> shown() {
    return Arrays.stream(RuntimeParameter.values())
        .map(parameter -> new ShownSetting(parameter.spelling, get(parameter), parameter.meaning))
        .toList();
  }

  /** The settings of which a client must be told, if it knows {@code earlier} or nothing. */
  @SuppressWarnings("ReferenceEquality") // Most statements change nothing.
  public Map<String, String> reportSince(@Nullable ConnectionSettings earlier) {
    if (earlier == this) {
      return Map.of();
    }
    Map<String, String> changed = new LinkedHashMap<>();
    for (RuntimeParameter parameter : RuntimeParameter.REPORTED) {
      if (earlier == null || !earlier.get(parameter).equals(get(parameter))) {
        changed.put(parameter.spelling, get(parameter));
      }
    }
    return changed;
  }
}
