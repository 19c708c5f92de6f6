package dev.halite.cli.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file {@code SHA256SUMS}, in the form that {@code sha256sum -c} reads. */
final class Checksums {
  private static final String FILE = "SHA256SUMS";

  /** A name has no separator, so that no backup leads outside its folder. */
  private static final Pattern LINE = Pattern.compile("(\\p{XDigit}{64})  ([\\w.-]+)");

  private final Path folder;
  private final Map<String, String> sums;

  private Checksums(Path folder, Map<String, String> sums) {
    this.folder = folder;
    this.sums = sums;
  }

  /** Writes the file atomically, after the files that it names have been forced to disk. */
  static void write(Path folder, List<String> names) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (String name : names) {
      force(folder.resolve(name));
      lines.append(sumOf(folder.resolve(name))).append("  ").append(name).append('\n');
    }
    Path draft = Files.writeString(folder.resolve(FILE + ".draft"), lines);
    force(draft);
    Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
  }

  static Checksums read(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder. Give the one that halite backup wrote.");
    } else if (!Files.exists(folder.resolve(FILE))) {
      throw new IOException(
          "%s has no %s: it is no backup, or one that was interrupted. Use another."
              .formatted(folder, FILE));
    }
    Map<String, String> sums = new HashMap<>();
    for (String line : Files.readAllLines(folder.resolve(FILE), StandardCharsets.ISO_8859_1)) {
      Matcher parts = LINE.matcher(line);
      if (parts.matches()) {
        sums.put(parts.group(2), parts.group(1));
      }
    }
    return new Checksums(folder, sums);
  }

  void verify(String name) throws IOException {
    String expected = sums.get(name);
    if (expected == null) {
      throw damaged(FILE + " has no line for " + name);
    } else if (!Files.isRegularFile(folder.resolve(name))) {
      throw damaged(name + " is missing");
    } else if (!sumOf(folder.resolve(name)).equalsIgnoreCase(expected)) {
      throw damaged(name + " does not match its checksum");
    }
  }

  private IOException damaged(String cause) {
    return new IOException(
        "The backup in %s is damaged: %s. Use another copy.".formatted(folder, cause));
  }

  private static String sumOf(Path file) throws IOException {
    try (DigestInputStream in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException everyJvmHasIt) {
      throw new IllegalStateException(everyJvmHasIt);
    }
  }

  private static void force(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }
}
