package dev.halite.postgres.listener;

import dev.halite.config.settings.Setting;
import dev.halite.postgres.session.Connections;
import dev.halite.postgres.session.Conversation;
import dev.halite.postgres.session.NodeServices;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Takes the connections that start with two zero bytes, the top of a startup message's length. No
 * request that a browser can make starts so.
 */
public final class PostgresConnectionFactory extends AbstractConnectionFactory
    implements ConnectionFactory.Detecting {
  private final Linger linger = new Linger();
  private final NodeServices node;
  private final Connections connections;
  private final SslContextFactory.@Nullable Server tls;
  private final Duration loginTime;
  private final Duration stallTime;

  /** With an identity, a login needs TLS. */
  public PostgresConnectionFactory(
      NodeServices node, Connections connections, Optional<SSLContext> identity) {
    super("postgres");
    this.node = node;
    this.connections = connections;
    this.loginTime = node.settings().get(Setting.POSTGRES_LOGIN_TIMEOUT);
    this.stallTime = node.settings().get(Setting.POSTGRES_STALL_TIMEOUT);
    this.tls = identity.map(this::tlsOf).orElse(null);
  }

  @Override
  public Detection detect(ByteBuffer start) {
    for (int i = 0; i < Short.BYTES; i++) {
      if (i == start.remaining()) {
        return Detection.NEED_MORE_BYTES;
      } else if (start.get(start.position() + i) != 0) {
        return Detection.NOT_RECOGNIZED;
      }
    }
    return Detection.RECOGNIZED;
  }

  @Override
  public Connection newConnection(Connector connector, EndPoint endPoint) {
    return new JettyChannel(connector, endPoint, tls, linger)
        .open(channel -> new Conversation(node, connections, channel), loginTime, stallTime);
  }

  private SslContextFactory.Server tlsOf(SSLContext identity) {
    SslContextFactory.Server factory = new SslContextFactory.Server();
    factory.setSslContext(identity);
    installBean(factory);
    return factory;
  }
}
