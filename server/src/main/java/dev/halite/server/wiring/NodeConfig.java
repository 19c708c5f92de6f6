package dev.halite.server.wiring;

import com.google.common.net.HostAndPort;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.server.process.Ports;
import dev.halite.server.security.ListenerSecurity;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;

/**
 * The part of a node's configuration that can be checked before anything slow has started.
 *
 * @param url where clients and other nodes reach it
 */
public record NodeConfig(
    String cluster, Settings settings, ListenerSecurity security, int port, URI url) {
  public static final String DEFAULT_CLUSTER = "halite";

  /** Port 0 picks a free one. */
  public static NodeConfig of(String cluster, Settings settings, int wantedPort) {
    ListenerSecurity security = ListenerSecurity.of(settings);
    String host = settings.get(Setting.HTTP_HOST);
    int port = Ports.check(host, wantedPort, "--port");
    URI url =
        settings
            .find(Setting.ADVERTISED_URL)
            .orElseGet(
                () ->
                    URI.create(
                        security.scheme()
                            + "://"
                            + HostAndPort.fromParts(
                                security.address().isAnyLocalAddress() ? ownAddress() : host,
                                port)));
    return new NodeConfig(cluster, settings, security, port, url);
  }

  private static String ownAddress() {
    try {
      return InetAddress.getLocalHost().getHostAddress();
    } catch (UnknownHostException unknown) {
      throw ErrorCode.INVALID_VALUE.error(
          "This machine's name does not resolve, so other nodes cannot be told where it is. Set"
              + " advertised.url.");
    }
  }
}
