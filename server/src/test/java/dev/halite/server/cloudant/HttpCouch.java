package dev.halite.server.cloudant;

import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.couch.Couch;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;

/** CouchDB's API over HTTP. */
record HttpCouch(Http http) implements Couch.Server {
  static HttpCouch of(TestNode node) {
    return at(URI.create(node.url() + "/cloudant"));
  }

  static HttpCouch at(URI url) {
    return new HttpCouch(Http.to(url).with("Content-Type", "application/json"));
  }

  HttpCouch with(String header, String value) {
    return new HttpCouch(http.with(header, value));
  }

  HttpCouch basic(String credentials) {
    return new HttpCouch(http.basic(credentials));
  }

  @Override
  public Couch.Reply send(String method, String target, String body) {
    Http.Reply reply = http.send(method, target, BodyPublishers.ofString(body));
    return new Couch.Reply(reply.status(), reply.json());
  }
}
