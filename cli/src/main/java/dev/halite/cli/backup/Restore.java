package dev.halite.cli.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Sends a backup to an empty cluster, holding one batch of rows at a time. */
public final class Restore {
  private static final Duration INDEX_RECHECK = Duration.ofMillis(200);

  private final HaliteClient client;
  private final Path folder;
  private final Consumer<String> progress;

  /** {@code progress} is given a line for each table that has been filled. */
  public Restore(HaliteClient client, Path folder, Consumer<String> progress) {
    this.client = client;
    this.folder = folder;
    this.progress = progress;
  }

  public BackupManifest run() throws IOException {
    BackupManifest manifest = BackupManifest.readVerified(folder);
    ObjectNode begin = object().put("databases", manifest.databases());
    ArrayNode definitions = begin.putArray("definitions");
    manifest.tables().forEach(table -> definitions.add(table.definition()));
    step("begin", begin);
    try {
      ObjectNode finish = object().put("databases", manifest.databases());
      ArrayNode staged = finish.putArray("tables");
      for (BackupManifest.Table table : manifest.tables()) {
        staged.add(fill(table));
      }
      for (JsonNode table : staged) {
        while (!step("indexes", table).path("built").asBoolean()) {
          LockSupport.parkNanos(INDEX_RECHECK.toNanos());
        }
      }
      step("finish", finish);
    } catch (HaliteClientException | IOException failure) {
      throw new IOException(
          failure.getMessage() + " The restore is unfinished: run it again, and it starts over.",
          failure);
    }
    return manifest;
  }

  /** The table's indexes start to build while the next table is filled. */
  private JsonNode fill(BackupManifest.Table table) throws IOException {
    String id =
        step("table", object().put("definition", table.definition())).path("tableId").asText();
    RowsFile.forEachBatch(
        folder.resolve(table.file()),
        batch -> step("rows", object().put("tableId", id).put("batch", batch)));
    JsonNode staged = object().put("tableId", id).put("definition", table.definition());
    step("indexes", staged);
    progress.accept(table.name() + ": " + BackupManifest.counted(table.rows(), "row"));
    return staged;
  }

  private JsonNode step(String name, JsonNode body) {
    return client.post("/v1/restore/" + name, body);
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
