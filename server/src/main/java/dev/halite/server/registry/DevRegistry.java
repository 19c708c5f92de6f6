package dev.halite.server.registry;

import dev.halite.config.settings.Settings;
import dev.halite.server.http.HttpServer;
import dev.halite.server.process.Ports;
import dev.halite.server.security.ListenerSecurity;
import java.util.List;
import java.util.Map;

/** A running registry on loopback, without authentication. */
public final class DevRegistry implements AutoCloseable {
  private final RegistryLog log;
  private final HttpServer server;

  private DevRegistry(RegistryLog log, HttpServer server) {
    this.log = log;
    this.server = server;
  }

  /** Reads what the broker has kept, then listens. */
  public static DevRegistry start(String bootstrapServers, int port) {
    RegistryLog log = new RegistryLog(bootstrapServers);
    try {
      RegistryRoutes routes = new RegistryRoutes(new Subjects(log.open(), log::append));
      ListenerSecurity loopback = ListenerSecurity.of(Settings.of(Map.of()));
      return new DevRegistry(log, HttpServer.start(loopback, port, List.of(routes)));
    } catch (RuntimeException failure) {
      log.close();
      throw failure;
    }
  }

  public static String urlAt(int port) {
    return "http://" + Ports.LOOPBACK + ":" + port;
  }

  @Override
  public void close() {
    server.close();
    log.close();
  }
}
