package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.jspecify.annotations.Nullable;

/** Sends batches to OpenSearch's bulk route. It parses an event only if that must be routed. */
final class BulkWriter implements PeerSink.BatchWriter {
  private static final byte[] BEFORE_KEY = "{\"index\":{\"_id\":\"".getBytes(UTF_8);
  private static final byte[] AFTER_ACTION = "}}\n".getBytes(UTF_8);

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final HttpConnection http;
  private final String path;
  private final @Nullable String routingField;

  BulkWriter(URI server, String index, @Nullable String routingField) {
    this.http = new HttpConnection(server);
    this.path = "/" + index + "/_bulk?filter_path=errors,items.*.error";
    this.routingField = routingField;
  }

  @Override
  public void write(ConsumerRecords<byte[], byte[]> batch) throws IOException {
    body.reset();
    for (ConsumerRecord<byte[], byte[]> event : batch) {
      body.writeBytes(BEFORE_KEY);
      body.writeBytes(event.key());
      body.write('"');
      if (routingField != null) {
        JsonNode term = HttpConnection.JSON.readTree(event.value()).path(routingField);
        body.writeBytes((",\"routing\":" + term).getBytes(UTF_8));
      }
      body.writeBytes(AFTER_ACTION);
      body.writeBytes(event.value());
      body.write('\n');
    }
    JsonNode reply =
        HttpConnection.JSON.readTree(http.send(http.request("POST", path, body.toByteArray())));
    if (reply.path("errors").asBoolean()) {
      throw new IOException("OpenSearch refused an event: " + reply.at("/items/0"));
    }
  }

  @Override
  public void close() throws IOException {
    http.close();
  }
}
