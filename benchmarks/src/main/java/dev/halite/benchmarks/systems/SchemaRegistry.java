package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.harness.Testbed;
import java.io.IOException;

/** Calls to the schema registry that runs beside the testbed's broker. */
public final class SchemaRegistry {
  private SchemaRegistry() {}

  /** Registers the Protobuf schema of a topic's values, and returns its id. */
  public static int registerProtobuf(Testbed testbed, String topic, String schema)
      throws IOException {
    String body =
        HttpConnection.JSON
            .createObjectNode()
            .put("schemaType", "PROTOBUF")
            .put("schema", schema)
            .toString();
    try (HttpConnection http = new HttpConnection(testbed.registry())) {
      return http.json("POST", "/subjects/" + topic + "-value/versions", body)
          .required("id")
          .asInt();
    }
  }
}
