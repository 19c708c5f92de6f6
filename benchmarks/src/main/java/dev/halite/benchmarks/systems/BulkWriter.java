package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Sends batches to OpenSearch's bulk route. */
final class BulkWriter implements PeerSink.BatchWriter {
  private static final byte[] BEFORE_KEY = "{\"index\":{\"_id\":\"".getBytes(UTF_8);
  private static final byte[] AFTER_ACTION = "}}\n".getBytes(UTF_8);

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final HttpConnection http;
  private final String path;

  BulkWriter(URI server, String index) {
    this.http = new HttpConnection(server);
    this.path = "/" + index + "/_bulk?filter_path=errors,items.*.error";
  }

  @Override
  public void write(ConsumerRecords<byte[], byte[]> batch) throws IOException {
    body.reset();
    for (ConsumerRecord<byte[], byte[]> event : batch) {
      body.writeBytes(BEFORE_KEY);
      body.writeBytes(event.key());
      body.write('"');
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
