package dev.halite.server.security;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a page of another site from using its visitor's browser to reach a node. Such a page either
 * sends its own Origin, or has pointed its own name at the node's address and sends that as Host.
 */
public final class OriginGuard {
  private final Set<String> ownNames;
  private final Set<String> allowedNames;
  private final boolean checksHost;

  private OriginGuard(Set<String> ownNames, Set<String> allowedNames, boolean checksHost) {
    this.ownNames = ownNames;
    this.allowedNames = allowedNames;
    this.checksHost = checksHost;
  }

  /**
   * The Host header is checked if loopback is the node's only protection, or if allowed names are
   * listed. Tokens need no such check, as a browser holds none for the other site's name.
   */
  static OriginGuard of(Settings settings, boolean protectedByLoopback) {
    Set<String> own = new HashSet<>(Set.of("localhost"));
    own.add(lowerCase(settings.get(Setting.HTTP_HOST)));
    settings.find(Setting.ADVERTISED_URL).ifPresent(url -> own.add(lowerCase(url.getHost())));
    Set<String> allowed =
        Set.copyOf(
            Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(lowerCase(settings.find(Setting.HTTP_ALLOWED_HOSTS).orElse(""))));
    return new OriginGuard(own, allowed, protectedByLoopback || !allowed.isEmpty());
  }

  /** Throws FORBIDDEN unless these headers come from a program or from the server's own page. */
  public void check(@Nullable String host, @Nullable String origin) {
    if (checksHost && host != null && !isKnown(nameOf(host))) {
      throw ErrorCode.FORBIDDEN.error(
          "This node does not answer to the name %s. Call it by its address, or add the name to"
              + " http.allowed.hosts.",
          nameOf(host));
    }
    if (origin != null) {
      String authority = origin.replaceFirst("^https?://", "");
      if (!authority.equalsIgnoreCase(host) && !allowedNames.contains(nameOf(authority))) {
        throw ErrorCode.FORBIDDEN.error(
            "A page from %s may not call this node. If that is a proxy in front of it, add its name"
                + " to http.allowed.hosts.",
            origin);
      }
    }
  }

  private boolean isKnown(String name) {
    return ownNames.contains(name)
        || allowedNames.contains(name)
        || InetAddresses.isUriInetAddress(name);
  }

  private static String nameOf(String authority) {
    int colon = authority.lastIndexOf(':');
    return lowerCase(
        colon > authority.lastIndexOf(']') ? authority.substring(0, colon) : authority);
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
