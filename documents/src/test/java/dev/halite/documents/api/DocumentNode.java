package dev.halite.documents.api;

import static dev.halite.testkit.Waiting.PATIENCE;
import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Settings;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.rules.DocumentRules;
import dev.halite.documents.scripts.Scripts;
import dev.halite.plan.backend.Writes;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.statements.Engine;
import dev.halite.testkit.AtExit;
import dev.halite.testkit.Unused;
import dev.halite.testkit.couch.Couch;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.node.Node;
import dev.halite.topology.node.NodeIdentity;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A real node on the shared broker, whose document API and SQL engine are called directly. */
final class DocumentNode implements Couch.Server {
  private static final Supplier<DocumentNode> SHARED = Suppliers.memoize(DocumentNode::new);

  private final DocumentApi api;
  private final Engine engine;

  private DocumentNode() {
    Clock clock = Clock.systemUTC();
    Settings settings = Settings.of(Map.of());
    Scripts scripts = new Scripts(clock);
    AtExit.close(scripts::close);
    Node node =
        Node.start(
            new NodeIdentity(
                Unused.name("documents"),
                SharedKafka.bootstrapServers(),
                Unused.path(),
                URI.create("http://127.0.0.1:" + Unused.port())),
            settings,
            (peer, request, timeout) -> CompletableFuture.failedFuture(new IOException("No peers")),
            new RegistryClient(Map.of(), () -> null),
            DocumentRules.provider(scripts, settings),
            clock);
    AtExit.close(node::close);
    patiently().until(node::isReady);
    api = new DocumentApi(node.backend(), scripts, settings, clock);
    engine = new Engine(node.backend(), clock);
  }

  static DocumentNode shared() {
    return SHARED.get();
  }

  @Override
  public Couch.Reply send(String method, String target, String body) {
    URI uri = URI.create(target);
    List<String> path =
        Splitter.on('/')
            .splitToStream(uri.getRawPath())
            .skip(1)
            .map(DocumentNode::decoded)
            .toList();
    Map<String, String> query =
        uri.getRawQuery() == null
            ? Map.of()
            : Maps.transformValues(
                Splitter.on('&').withKeyValueSeparator('=').split(uri.getRawQuery()),
                DocumentNode::decoded);
    DocumentReply reply;
    try {
      reply =
          api.answer(
              new DocumentRequest(
                  method,
                  path,
                  query,
                  header -> null,
                  body.getBytes(UTF_8),
                  Permissions.EVERYTHING,
                  bytes -> {},
                  () -> false));
    } catch (DocumentException failure) {
      reply = DocumentReply.of(failure);
    } catch (HaliteException failure) {
      reply = DocumentReply.of(DocumentException.of(failure));
    }
    // A reply holds documents as raw text, which only printing and parsing turns into a tree.
    return new Couch.Reply(reply.status(), Json.parse(Json.print(reply.body())));
  }

  List<List<Object>> sql(String sql, boolean fresh) {
    return engine
        .execute(
            new StatementRequest(
                sql,
                List.of(),
                Catalog.DEFAULT_DATABASE,
                fresh,
                Writes.Ack.VISIBLE,
                null,
                1000,
                null,
                StatementRequest.Scope.GLOBAL,
                false,
                Deadline.after(PATIENCE),
                64 << 20,
                Permissions.EVERYTHING))
        .rows();
  }

  private static String decoded(String text) {
    return URLDecoder.decode(text, UTF_8);
  }
}
