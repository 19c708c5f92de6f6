package dev.halite.server.http;

import dev.halite.config.errors.HaliteException;
import dev.halite.server.security.ListenerSecurity;
import io.javalin.http.Header;
import java.util.List;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Sets the headers that every reply has, serves the {@link PlainRoute}s, and leaves all other
 * requests to Javalin.
 */
final class PlainHandler extends Handler.Wrapper {
  private final ListenerSecurity security;
  private final List<PlainRoute> routes;
  private final RequestObserver observer;

  PlainHandler(ListenerSecurity security, List<PlainRoute> routes, RequestObserver observer) {
    this.security = security;
    this.routes = routes;
    this.observer = observer;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    response
        .getHeaders()
        .put(Header.X_CONTENT_TYPE_OPTIONS, "nosniff")
        .put(Header.X_FRAME_OPTIONS, "DENY");
    for (PlainRoute route : routes) {
      if (route.matches(request.getHttpURI().getPath())) {
        long start = System.nanoTime();
        serve(route, request, response);
        observer.record(route.pattern(), response.getStatus(), System.nanoTime() - start);
        callback.succeeded();
        return true;
      }
    }
    return super.handle(request, response, callback);
  }

  private void serve(PlainRoute route, Request request, Response response) {
    HttpFields headers = request.getHeaders();
    try {
      security.origins().check(headers.get(HttpHeader.HOST), headers.get(HttpHeader.ORIGIN));
      if (HttpMethod.GET.is(request.getMethod()) || HttpMethod.HEAD.is(request.getMethod())) {
        route.answer(
            request,
            response,
            Authentication.permissions(security.tokens(), headers.get(HttpHeader.AUTHORIZATION)));
      } else {
        response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD");
        Errors.send(
            Errors.wrongMethod(request.getHttpURI().getPath(), "GET", request.getMethod()),
            HttpStatus.METHOD_NOT_ALLOWED_405,
            response);
      }
    } catch (HaliteException error) {
      Errors.send(error, response);
    } catch (RuntimeException failure) {
      Errors.send(
          failure instanceof HttpException refused
              ? Errors.malformed(refused.getReason())
              : Errors.unexpected(failure),
          response);
    }
  }
}
