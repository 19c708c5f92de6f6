package dev.halite.server.cloudant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.documents.api.DocumentApi;
import dev.halite.documents.api.DocumentReply;
import dev.halite.documents.api.DocumentRequest;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.DisconnectWatcher;
import dev.halite.server.http.Errors;
import dev.halite.server.http.Replies;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.limits.RequestBodies;
import dev.halite.server.security.Tokens;
import dev.halite.sql.requests.Permissions;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import java.net.URLDecoder;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Hands every request under {@code /cloudant} to the document API, and gives failures CouchDB's
 * form.
 */
public final class CloudantRoutes implements Routes {
  static final String ROOT = "/cloudant";

  private static final List<HandlerType> METHODS =
      List.of(
          HandlerType.GET,
          HandlerType.HEAD,
          HandlerType.PUT,
          HandlerType.POST,
          HandlerType.DELETE,
          HandlerType.PATCH,
          HandlerType.findOrCreate("COPY"));
  private static final Splitter SEGMENTS = Splitter.on('/');

  private final DocumentApi api;
  private final Sessions sessions;
  private final AdmissionControl admission;
  private final RequestBodies bodies;

  public CloudantRoutes(
      DocumentApi api,
      Optional<Tokens> tokens,
      AdmissionControl admission,
      Settings settings,
      Clock clock) {
    this.api = api;
    this.sessions = new Sessions(tokens, clock);
    this.admission = admission;
    this.bodies = new RequestBodies(settings.get(Setting.BODY_MAX_BYTES));
  }

  @Override
  public void addTo(RoutesConfig routes) {
    for (HandlerType method : METHODS) {
      routes.addHttpHandler(method, ROOT, this::serve, Authentication.OPEN);
      routes.addHttpHandler(method, ROOT + "/*", this::serve, Authentication.OPEN);
    }
  }

  private void serve(Context context) {
    try {
      List<String> path = pathOf(context);
      if (path.isEmpty()) {
        Replies.json(context, bytesOf(DocumentApi.welcome(), context));
      } else if (path.equals(List.of("_session"))) {
        try (AdmissionControl.Ticket ticket = admission.admitWithoutSlot()) {
          Replies.json(context, Json.print(sessions.answer(context, ticket)));
        }
      } else {
        Permissions permissions = sessions.authenticate(context);
        admission.serve(
            context, ticket -> bytesOf(answer(context, path, permissions, ticket), context));
      }
    } catch (DocumentException failure) {
      refuse(failure, context);
    } catch (HaliteException failure) {
      refuse(DocumentException.of(failure), context);
    }
  }

  private DocumentReply answer(
      Context context, List<String> path, Permissions permissions, AdmissionControl.Ticket ticket) {
    boolean hasBody =
        context.contentLength() > 0 || context.header(Header.TRANSFER_ENCODING) != null;
    byte[] body = hasBody ? bodies.read(context, ticket) : new byte[0];
    Map<String, String> query = new HashMap<>();
    context.queryParamMap().forEach((name, values) -> query.put(name, valueOf(name, values)));
    try (DisconnectWatcher watcher = DisconnectWatcher.watch(context)) {
      return api.answer(
          new DocumentRequest(
              context.req().getMethod(),
              path,
              query,
              context::header,
              body,
              permissions,
              ticket::reserve,
              watcher::isDisconnected));
    }
  }

  /** The last of a repeated parameter counts, but each drilldown of a search narrows it further. */
  private static String valueOf(String name, List<String> values) {
    if (name.equals("drilldown") && values.size() > 1) {
      return "[" + String.join(",", values) + "]";
    }
    return values.isEmpty() ? "" : values.get(values.size() - 1);
  }

  /** An id may hold an escaped slash, so the path is split before it is decoded. */
  private static List<String> pathOf(Context context) {
    try {
      return SEGMENTS
          .splitToStream(CharMatcher.is('/').trimFrom(context.req().getRequestURI()))
          .skip(1)
          .map(segment -> URLDecoder.decode(segment, UTF_8))
          .toList();
    } catch (IllegalArgumentException malformed) {
      throw DocumentException.badRequest("The path has a malformed escape.");
    }
  }

  private static void refuse(DocumentException failure, Context context) {
    Errors.discardBody(context);
    if (failure.status() == ErrorCode.OVERLOADED.httpStatus()
        || failure.status() == ErrorCode.UNAVAILABLE.httpStatus()) {
      context.header(Header.RETRY_AFTER, "1");
    }
    Replies.json(context, bytesOf(DocumentReply.of(failure), context));
  }

  private static byte[] bytesOf(DocumentReply reply, Context context) {
    context.status(reply.status());
    if (reply.revision() != null) {
      context.header(Header.ETAG, '"' + reply.revision() + '"');
    }
    return Json.print(reply.body());
  }
}
