package dev.halite.cli.backup;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The list of a backup's contents, as JSON. It is written after all rows.
 *
 * @param format the version of the folder's layout
 * @param databases the databases, as the node encoded them
 */
public record BackupManifest(
    @JsonProperty("format") int format,
    @JsonProperty("finishedAt") String finishedAt,
    @JsonProperty("databases") byte[] databases,
    @JsonProperty("tables") List<Table> tables) {
  static final String FILE = "manifest.json";
  static final int FORMAT = 1;

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * One table.
   *
   * @param definition the table with its indexes, sources and their positions, as the node encoded
   *     it
   */
  public record Table(
      @JsonProperty("name") String name,
      @JsonProperty("rows") long rows,
      @JsonProperty("file") String file,
      @JsonProperty("definition") byte[] definition) {}

  /** As in {@code 1,200 rows in 3 tables}. */
  public String summary() {
    long rows = tables.stream().mapToLong(Table::rows).sum();
    return counted(rows, "row") + " in " + counted(tables.size(), "table");
  }

  static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Reads a folder's manifest, and verifies the checksum of every file. */
  public static BackupManifest readVerified(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    requireKnownFormat(file);
    Checksums checksums = Checksums.read(folder);
    checksums.verify(FILE);
    BackupManifest manifest = JSON.readValue(file.toFile(), BackupManifest.class);
    for (Table table : manifest.tables()) {
      checksums.verify(table.file());
    }
    return manifest;
  }

  /** Writes the manifest and then the checksums, which mark the backup as whole. */
  void seal(Path folder) throws IOException {
    JSON.writerWithDefaultPrettyPrinter().writeValue(folder.resolve(FILE).toFile(), this);
    Checksums.write(
        folder, Stream.concat(Stream.of(FILE), tables.stream().map(Table::file)).toList());
  }

  /** Runs before the checksums are read, since a newer format may store them differently. */
  private static void requireKnownFormat(Path file) throws IOException {
    int found;
    try {
      found = Files.exists(file) ? JSON.readTree(file.toFile()).path("format").asInt() : 0;
    } catch (JsonProcessingException leftToTheChecksums) {
      return;
    }
    if (found > FORMAT) {
      throw new IOException(
          "The backup in %s has format version %d, and this Halite reads up to version %d. Upgrade Halite."
              .formatted(file.getParent(), found, FORMAT));
    }
  }
}
