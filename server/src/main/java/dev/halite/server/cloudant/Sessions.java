package dev.halite.server.cloudant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.config.catalog.Catalog;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.server.http.Authentication;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.limits.RequestBodies;
import dev.halite.server.security.Tokens;
import dev.halite.sql.requests.Permissions;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.Header;
import io.javalin.http.SameSite;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/**
 * {@code _session}, where a token is the password. Its cookie is an expiry and a name, signed with
 * that token, so any node that has the token accepts it, and none has to remember it.
 */
final class Sessions {
  private static final String COOKIE = "AuthSession";
  private static final Duration LIFE = Duration.ofHours(24);
  private static final Pattern CLAIM =
      Pattern.compile(
          "(?<signed>(?<expiry>\\d{1,18})\\.(?<name>[\\w-]*))\\.(?<signature>\\p{XDigit}+)");

  /** A login needs no token, so its body has a small limit. */
  private static final RequestBodies LOGIN = new RequestBodies(2048);

  private final Optional<Tokens> tokens;
  private final Clock clock;

  private record Caller(@Nullable String name, Permissions permissions) {}

  Sessions(Optional<Tokens> tokens, Clock clock) {
    this.tokens = tokens;
    this.clock = clock;
  }

  /** Authenticates by the Authorization header or else by the cookie, or throws a 401. */
  Permissions authenticate(Context context) {
    return callerOf(context)
        .orElseThrow(
            () ->
                unauthorized(
                    "You are not authorized to access this db. Send a token as the password."))
        .permissions();
  }

  JsonNode answer(Context context, AdmissionControl.Ticket ticket) {
    ObjectNode reply = Json.object().put("ok", true);
    switch (context.req().getMethod()) {
      case "POST" -> describe(logIn(context, LOGIN.read(context, ticket)), reply);
      case "DELETE" -> setCookie(context, "", Duration.ZERO);
      case "GET", "HEAD" -> {
        describe(
            callerOf(context).orElse(new Caller(null, (role, database) -> false)),
            reply.putObject("userCtx"));
        reply.putObject("info").putArray("authentication_handlers").add("cookie").add("default");
      }
      default ->
          throw new DocumentException(
              405, "method_not_allowed", "Only GET,HEAD,POST,DELETE allowed");
    }
    return reply;
  }

  private Optional<Caller> callerOf(Context context) {
    if (tokens.isEmpty()) {
      return Optional.of(new Caller(null, Permissions.EVERYTHING));
    } else if (context.header(Header.AUTHORIZATION) != null) {
      return Optional.of(
          new Caller(
              null, Authentication.permissions(tokens, context.header(Header.AUTHORIZATION))));
    }
    Matcher claim = CLAIM.matcher(Objects.toString(context.cookie(COOKIE), ""));
    if (!claim.matches() || Long.parseLong(claim.group("expiry")) <= clock.millis()) {
      return Optional.empty();
    }
    return tokens
        .get()
        .permissionsOfSigner(claim.group("signed"), claim.group("signature"))
        .map(
            permissions ->
                new Caller(
                    new String(Base64.getUrlDecoder().decode(claim.group("name")), UTF_8),
                    permissions));
  }

  private Caller logIn(Context context, byte[] body) {
    JsonNode fields =
        Objects.toString(context.contentType(), "").contains("json")
            ? Json.parse(body)
            : formOf(body);
    String name = fields.path(fields.has("name") ? "name" : "username").asText();
    String token = fields.path("password").asText();
    Permissions permissions =
        tokens.isEmpty()
            ? Permissions.EVERYTHING
            : tokens
                .get()
                .permissionsOf(token)
                .orElseThrow(() -> unauthorized("Name or password is incorrect."));
    String signed =
        clock.instant().plus(LIFE).toEpochMilli()
            + "."
            + Base64.getUrlEncoder().withoutPadding().encodeToString(name.getBytes(UTF_8));
    setCookie(context, signed + "." + Tokens.sign(token, signed), LIFE);
    return new Caller(name, permissions);
  }

  private static JsonNode formOf(byte[] body) {
    ObjectNode fields = Json.object();
    try {
      UrlEncoded.decodeTo(new String(body, UTF_8), fields::put, UTF_8);
    } catch (IllegalArgumentException malformed) {
      throw DocumentException.badRequest("The body is neither a form nor JSON.");
    }
    return fields;
  }

  private static void setCookie(Context context, String value, Duration life) {
    context.cookie(
        new Cookie(
            COOKIE,
            value,
            CloudantRoutes.ROOT,
            (int) life.toSeconds(),
            context.req().isSecure(),
            /* isHttpOnly= */ true,
            null,
            SameSite.STRICT));
  }

  private static void describe(Caller caller, ObjectNode json) {
    ArrayNode roles = json.put("name", caller.name()).putArray("roles");
    Map<Permissions.Role, String> names =
        Map.of(
            Permissions.Role.READ,
            "_reader",
            Permissions.Role.WRITE,
            "_writer",
            Permissions.Role.ADMIN,
            "_admin");
    Stream.of(Permissions.Role.values())
        .filter(role -> caller.permissions().allows(role, Catalog.DEFAULT_DATABASE))
        .map(names::get)
        .forEach(roles::add);
  }

  private static DocumentException unauthorized(String reason) {
    return new DocumentException(401, "unauthorized", reason);
  }
}
