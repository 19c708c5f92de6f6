package dev.halite.server.http;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.server.security.Tokens;
import dev.halite.sql.requests.Permissions;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.servlet.JavalinServletContextKt;
import io.javalin.security.BasicAuthCredentials;
import io.javalin.security.RouteRole;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out who is calling, before any route runs. The route then checks the role that it needs.
 */
public final class Authentication {
  /** Marks a route that takes no token: it reveals nothing, or has a guard of its own. */
  public static final RouteRole OPEN = new RouteRole() {};

  private static final String ATTRIBUTE = Permissions.class.getName();
  private static final String BEARER = "Bearer ";

  private final Optional<Tokens> tokens;

  Authentication(Optional<Tokens> tokens) {
    this.tokens = tokens;
  }

  /** The caller's permissions, on any route that is not {@link #OPEN}. */
  public static Permissions of(Context context) {
    return requireNonNull(context.attribute(ATTRIBUTE));
  }

  void authenticate(Context context) {
    if (!context.routeRoles().contains(OPEN)) {
      context.attribute(ATTRIBUTE, permissions(tokens, context.header(Header.AUTHORIZATION)));
    }
  }

  /**
   * Authenticates by the Authorization header, or throws UNAUTHENTICATED. A node without tokens
   * allows everything.
   */
  public static Permissions permissions(Optional<Tokens> tokens, @Nullable String header) {
    if (tokens.isEmpty()) {
      return Permissions.EVERYTHING;
    } else if (header == null) {
      throw ErrorCode.UNAUTHENTICATED.error(
          "This node needs a token. Send the header Authorization: Bearer TOKEN, or pass"
              + " --token-file.");
    }
    return tokenOf(header)
        .flatMap(tokens.get()::permissionsOf)
        .orElseThrow(
            () ->
                ErrorCode.UNAUTHENTICATED.error(
                    "The token is not one of this node's. Ask its operator for one."));
  }

  private static Optional<String> tokenOf(String header) {
    if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return Optional.of(header.substring(BEARER.length()).strip());
    }
    try {
      return Optional.ofNullable(JavalinServletContextKt.getBasicAuthCredentials(header))
          .map(BasicAuthCredentials::getPassword);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }
}
