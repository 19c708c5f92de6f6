package dev.halite.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.server.registry.DevRegistry;
import dev.halite.testkit.Unused;
import java.net.URI;
import java.util.Map;

/** The schema registry of {@code halite dev}, on a port of its own. */
public final class TestRegistry implements AutoCloseable {
  private final int port = Unused.port();
  private final DevRegistry registry;

  public TestRegistry(String kafka) {
    registry = DevRegistry.start(kafka, port);
  }

  public String url() {
    return DevRegistry.urlAt(port);
  }

  /** A node of a new cluster on the shared broker, which uses this registry. */
  public TestNode startNode() {
    return TestNode.start(Unused.name("registered"), Map.of("registry.url", url()));
  }

  /** Registers a schema, and returns the header of the messages that have it. */
  @CanIgnoreReturnValue
  public byte[] register(String subject, String schema) {
    String body = JsonNodeFactory.instance.objectNode().put("schema", schema).toString();
    Http.Reply reply = Http.to(URI.create(url())).post("/subjects/" + subject + "/versions", body);
    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
    return Bytes.concat(new byte[1], Ints.toByteArray(reply.json().get("id").asInt()));
  }

  @Override
  public void close() {
    registry.close();
  }
}
