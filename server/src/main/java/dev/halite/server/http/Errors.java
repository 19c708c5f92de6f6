package dev.halite.server.http;

import com.google.common.io.ByteStreams;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives every failure the one JSON form, whether a route, the router or Jetty itself found it. */
public final class Errors {
  private static final Logger LOG = LoggerFactory.getLogger(Errors.class);
  private static final long MOST_DISCARDED_BYTES = 1 << 30;

  private Errors() {}

  static void addTo(RoutesConfig routes) {
    routes.exception(HaliteException.class, (error, context) -> send(error, context));
    routes.exception(HttpResponseException.class, Errors::unrouted);
    routes.exception(Exception.class, (failure, context) -> send(unexpected(failure), context));
  }

  /** Replies after a Java {@link Error}. It must not throw, or Javalin would never reply. */
  static void fatal(HttpServletResponse response, Error failure) {
    byte[] body = body(unexpected(failure));
    response.setStatus(ErrorCode.INTERNAL.httpStatus());
    response.setContentType(ContentType.JSON);
    try {
      response.getOutputStream().write(body);
    } catch (IOException clientHasGone) {
      LOG.debug("The reply could not be sent", clientHasGone);
    }
  }

  /** Logs the cause but keeps it out of the reply, since it may reveal anything. */
  public static HaliteException unexpected(Throwable failure) {
    String incident = UUID.randomUUID().toString().substring(0, 8);
    LOG.error("Incident {}", incident, failure);
    return ErrorCode.INTERNAL.error(
        "Halite failed unexpectedly. The node's log has the cause, as incident %s.", incident);
  }

  /** Replies to a request that Jetty refuses before routing: malformed, or sent during a stop. */
  static boolean refuse(Request request, Response response, Callback callback) {
    Object reason =
        Objects.requireNonNullElse(request.getAttribute(ErrorHandler.ERROR_MESSAGE), "malformed");
    HaliteException error =
        switch (HttpStatus.forStatus(response.getStatus())) {
          case SERVICE_UNAVAILABLE ->
              ErrorCode.UNAVAILABLE.error("This node is stopping. Ask another, or try again.");
          case INTERNAL_SERVER_ERROR ->
              unexpected(
                  (Throwable)
                      Objects.requireNonNullElseGet(
                          request.getAttribute(ErrorHandler.ERROR_EXCEPTION),
                          () -> new IllegalStateException(reason.toString())));
          default -> malformed(reason);
        };
    headers(error).forEach(response.getHeaders()::put);
    response.getHeaders().put(Header.CONTENT_TYPE, ContentType.JSON);
    response.write(true, ByteBuffer.wrap(body(error)), callback);
    return true;
  }

  static HaliteException malformed(Object reason) {
    return ErrorCode.BAD_REQUEST.error("The HTTP request was refused: %s.", reason);
  }

  static void send(HaliteException error, Response response) {
    send(error, error.code().httpStatus(), response);
  }

  static void send(HaliteException error, int status, Response response) {
    response.setStatus(status);
    headers(error).forEach(response.getHeaders()::put);
    Replies.json(response, body(error));
  }

  static HaliteException wrongMethod(String path, String allowed, String method) {
    return ErrorCode.BAD_REQUEST.error("%s takes %s, not %s.", path, allowed, method);
  }

  private static void send(HaliteException error, Context context) {
    discardBody(context);
    context.status(error.code().httpStatus());
    headers(error).forEach(context::header);
    Replies.json(context, body(error));
  }

  /**
   * Reads the rest of a refused request's body. Most clients send it all before they read, so a
   * closed connection would show them a broken pipe instead of the error.
   */
  public static void discardBody(Context context) {
    if (context.header(Header.EXPECT) == null) {
      try {
        ByteStreams.exhaust(ByteStreams.limit(context.bodyInputStream(), MOST_DISCARDED_BYTES));
      } catch (IOException cutShort) {
        LOG.debug("A refused request was cut short", cutShort);
      }
    }
  }

  private static void unrouted(HttpResponseException failure, Context context) {
    HaliteException error =
        switch (HttpStatus.forStatus(failure.getStatus())) {
          case NOT_FOUND ->
              ErrorCode.NOT_FOUND.error(
                  "There is no route %s. Statements go to POST /v1/sql.", context.path());
          case METHOD_NOT_ALLOWED -> {
            String allowed = String.join(", ", failure.getDetails().values());
            context.header(Header.ALLOW, allowed);
            yield wrongMethod(context.path(), allowed, context.req().getMethod());
          }
          default -> ErrorCode.BAD_REQUEST.error("%s", failure.getMessage());
        };
    Replies.json(context.status(failure.getStatus()), body(error));
  }

  private static Map<String, String> headers(HaliteException error) {
    return switch (error.code()) {
      case UNAVAILABLE, OVERLOADED -> Map.of(Header.RETRY_AFTER, "1");
      case UNAUTHENTICATED -> Map.of(Header.WWW_AUTHENTICATE, "Bearer realm=\"Halite\"");
      default -> Map.of();
    };
  }

  private static byte[] body(HaliteException error) {
    return Replies.object(
        out -> {
          out.writeObjectFieldStart("error");
          out.writeStringField("code", error.code().name());
          out.writeStringField("message", error.getMessage());
          HaliteException.Position position = error.position();
          if (position != null) {
            out.writeNumberField("line", position.line());
            out.writeNumberField("column", position.column());
          }
          out.writeEndObject();
        });
  }
}
