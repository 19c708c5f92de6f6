package dev.halite.cli.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.halite.connectors.client.HaliteClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies a cluster into a folder, holding one reply at a time. */
public final class Backup {
  private final HaliteClient client;
  private final Path folder;
  private final Consumer<String> progress;
  private int files;

  /** {@code progress} is given a line for each table that has been copied. */
  public Backup(HaliteClient client, Path folder, Consumer<String> progress) {
    this.client = client;
    this.folder = folder;
    this.progress = progress;
  }

  public BackupManifest run(Clock clock) throws IOException {
    requireEmpty();
    Map<String, BackupManifest.Table> copied = new LinkedHashMap<>();
    JsonNode step = client.post("/v1/backup", JsonNodeFactory.instance.objectNode());
    Files.createDirectories(folder);
    while (step.has("cursor")) {
      step = copyTable(step, copied);
    }
    List<String> alive = step.path("tableIds").valueStream().map(JsonNode::asText).toList();
    copied.keySet().retainAll(alive);
    removeAllBut(copied.values().stream().map(BackupManifest.Table::file).toList());
    BackupManifest manifest =
        new BackupManifest(
            BackupManifest.FORMAT,
            clock.instant().truncatedTo(ChronoUnit.SECONDS).toString(),
            step.required("databases").binaryValue(),
            List.copyOf(copied.values()));
    manifest.seal(folder);
    return manifest;
  }

  /** Copies the table that starts in {@code first}, and returns the first reply after it. */
  private JsonNode copyTable(JsonNode first, Map<String, BackupManifest.Table> copied)
      throws IOException {
    String id = first.path("tableId").asText();
    String name = first.path("table").asText();
    String file = fileName(++files);
    JsonNode step = first;
    long rows = 0;
    try (RowsFile out = new RowsFile(folder.resolve(file))) {
      for (; step.path("tableId").asText().equals(id); step = after(step)) {
        rows += step.path("rows").asLong();
        for (JsonNode batch : step.path("batches")) {
          out.append(batch.binaryValue());
        }
        if (step.hasNonNull("definition")) {
          copied.put(
              id, new BackupManifest.Table(name, rows, file, step.get("definition").binaryValue()));
          progress.accept(name + ": " + BackupManifest.counted(rows, "row"));
        }
      }
    }
    return step;
  }

  private JsonNode after(JsonNode step) {
    return client.post(
        "/v1/backup", JsonNodeFactory.instance.objectNode().set("cursor", step.get("cursor")));
  }

  /** Removes the files of tables that were dropped meanwhile. */
  private void removeAllBut(List<String> kept) throws IOException {
    for (int number = 1; number <= files; number++) {
      if (!kept.contains(fileName(number))) {
        Files.delete(folder.resolve(fileName(number)));
      }
    }
  }

  private static String fileName(int number) {
    return "table-" + number + ".rows.gz";
  }

  private void requireEmpty() throws IOException {
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries.findAny().isPresent()) {
          throw new IOException(folder + " is not empty. Give a new or empty folder.");
        }
      }
    } else if (Files.exists(folder)) {
      throw new IOException(folder + " is a file. Give a new or empty folder.");
    }
  }
}
