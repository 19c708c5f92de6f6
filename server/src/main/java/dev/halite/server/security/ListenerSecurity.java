package dev.halite.server.security;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/**
 * Where a node listens and what guards it there.
 *
 * @param tokens absent if anyone who can connect may do anything
 * @param identity present if the node speaks HTTPS
 * @param trust present if other nodes' certificates have authorities of their own
 */
public record ListenerSecurity(
    InetAddress address,
    Optional<Tokens> tokens,
    OriginGuard origins,
    Optional<SSLContext> identity,
    Optional<SSLContext> trust) {
  /**
   * Reads every file that the settings name. Refuses a non-loopback address without tokens, unless
   * authentication is disabled.
   */
  public static ListenerSecurity of(Settings settings) {
    String host = settings.get(Setting.HTTP_HOST);
    InetAddress address = resolve(host);
    Optional<Tokens> tokens = settings.find(Setting.TOKENS_FILE).map(Path::of).map(Tokens::read);
    boolean disabled = settings.get(Setting.AUTH_DISABLED);
    if (tokens.isPresent() && disabled) {
      throw ErrorCode.INVALID_VALUE.error(
          "auth.tokens.file and auth.disabled=true contradict each other. Remove one.");
    }
    if (tokens.isEmpty() && !disabled && !address.isLoopbackAddress()) {
      throw ErrorCode.INVALID_VALUE.error(
          "http.host=%s would let anyone on the network read and change every table. Set"
              + " auth.tokens.file, or auth.disabled=true if that is meant.",
          host);
    }
    return new ListenerSecurity(
        address,
        tokens,
        OriginGuard.of(settings, tokens.isEmpty() && address.isLoopbackAddress()),
        Tls.identity(settings),
        Tls.trust(settings));
  }

  public String scheme() {
    return identity.isPresent() ? "https" : "http";
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException unknown) {
      throw ErrorCode.INVALID_VALUE.error(
          "http.host=%s is neither an address nor a name that resolves.", host);
    }
  }
}
