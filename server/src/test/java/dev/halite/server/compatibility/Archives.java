package dev.halite.server.compatibility;

import com.google.common.base.Joiner;
import dev.halite.testkit.Unused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The zipped folders that a release wrote. */
final class Archives {
  static final Path FOLDER = Path.of("src/test/archives");

  /** More that 0.1 wrote, apart from the sample: see {@link JsonIndexUpgradeTest}. */
  static final Path JSON_INDEXES = FOLDER.resolve("0.1-json-indexes");

  private Archives() {}

  static Path dataOf(String release) {
    return FOLDER.resolve(release).resolve("data.zip");
  }

  static Path backupOf(String release) {
    return FOLDER.resolve(release).resolve("backup.zip");
  }

  /** Never replaces an archive. Leaves out RocksDB's diagnostic files, which no reader needs. */
  static void pack(Path folder, Path archive) throws IOException {
    Files.createDirectories(archive.getParent());
    try (ZipOutputStream out =
            new ZipOutputStream(Files.newOutputStream(archive, StandardOpenOption.CREATE_NEW));
        Stream<Path> files = Files.walk(folder)) {
      out.setLevel(Deflater.BEST_COMPRESSION);
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.getFileName().toString().matches("LOG.*|OPTIONS-.*")) {
          out.putNextEntry(new ZipEntry(Joiner.on('/').join(folder.relativize(file))));
          Files.copy(file, out);
        }
      }
    }
  }

  /** Gives a new folder. Its files are new too, so no node takes its stores for too old. */
  static Path unpack(Path archive) throws IOException {
    Path folder = Unused.path();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(archive))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in, file);
      }
    }
    return folder;
  }
}
