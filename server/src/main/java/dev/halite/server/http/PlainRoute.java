package dev.halite.server.http;

import dev.halite.sql.requests.Permissions;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** A GET route whose work is so short that the servlet layer would cost as much as it does. */
public interface PlainRoute {
  /** The path as metrics and the list of routes give it. */
  String pattern();

  /** Whether a path, which is not decoded, is this route's. */
  boolean matches(String path);

  /** Sends the whole reply, or throws before it has sent anything. */
  void answer(Request request, Response response, Permissions caller);
}
