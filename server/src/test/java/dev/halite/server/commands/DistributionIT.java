package dev.halite.server.commands;

import static dev.halite.server.testing.Forked.outputOf;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.halite.server.testing.Http;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.TestTopics;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The archive, unpacked under a path with spaces and run through a link, on the modules of a JRE.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launchers are POSIX shell scripts")
class DistributionIT {
  private static final String VERSION = System.getProperty("halite.version");
  private static final String JRE =
      "--limit-modules java.se,jdk.unsupported,jdk.management,jdk.net,jdk.zipfs"
          + " -XX:TieredStopAtLevel=1 -Xmx512m";
  private static final Pattern LISTED =
      Pattern.compile("(?m)^ +(\\(.*?\\)) [^(].*\\([\\w.-]+:([\\w.-]+):(\\S+) - ");

  @TempDir Path folder;
  private final int port = Unused.port();
  private final int kafkaPort = Unused.port();
  private final String url = "http://127.0.0.1:" + port;

  @Test
  void itTurnsATopicIntoASearchableTable() throws Exception {
    unpack();
    assertThat(outputOf(halite("--version"))).isEqualTo("Halite " + VERSION + "\n");

    Path log = folder.resolve("log");
    ProcessBuilder dev =
        halite("dev", "--port=" + port, "--kafka-port=" + kafkaPort, "--registry-port=0");
    try (Child node = new Child(dev, log)) {
      patiently().until(() -> !node.handle().isAlive() || node.output().contains("is ready"));
      assertThat(node.output()).contains("is ready");
      sql(
          "CREATE TABLE t (id INT PRIMARY KEY, note TEXT) PARTITIONS 1 WITH (KAFKA_TOPIC ="
              + " 'notes'); CREATE INDEX i USING SEARCH ON t (note(type=text, analyzer=english))"
              + " PARTITIONS 1");
      try (TestTopics topics = TestTopics.at("127.0.0.1:" + kafkaPort)) {
        topics.produce("notes", "{\"id\": 7, \"note\": \"two red mugs\"}");
      }

      assertThat(sql("SELECT id FROM t WHERE MATCH(note) AGAINST('mug')")).isEqualTo("id\n7\n");
      assertThat(outputOf(selectAnAccentInTheCLocale())).isEqualTo("a\né\n");
      assertThat(List.of("/", "/console/d3.min.js", "/metrics"))
          .allSatisfy(
              path -> assertThat(Http.to(URI.create(url)).get(path).status()).isEqualTo(200));
      node.stop();
    }
    assertThat(log).content().doesNotContain("ERROR", "Exception");
  }

  @Test
  void itHoldsTheSinkForConnect() throws IOException {
    try (ZipFile plugin =
        new ZipFile(unpack().resolve("connect/halite-connect-sink-" + VERSION + ".zip").toFile())) {
      assertThat(plugin.stream().map(ZipEntry::getName))
          .anyMatch(name -> name.contains("/lib/halite-connectors-"))
          .anyMatch(name -> name.contains("/lib/halite-config-"));
    }
  }

  @Test
  void itListsEveryLibraryAndHasTheNoticesThatTheyAskFor() throws IOException {
    Path home = unpack();
    List<Library> listed =
        LISTED
            .matcher(Files.readString(home.resolve("licenses/THIRD-PARTY.txt")))
            .results()
            .map(line -> new Library(line.group(1), line.group(2), line.group(3)))
            .toList();
    List<String> notices = namesIn(home.resolve("licenses"));

    assertThat(namesIn(home.resolve("lib")))
        .filteredOn(jar -> !jar.startsWith("halite-"))
        .containsExactlyInAnyOrderElementsOf(Lists.transform(listed, Library::jar));
    assertThat(listed)
        .filteredOn(Library::needsItsOwnNotice)
        .isNotEmpty()
        .allMatch(library -> notices.stream().anyMatch(library::isCoveredBy), "has a notice");
  }

  /** A line of THIRD-PARTY.txt. */
  private record Library(String licences, String name, String version) {
    String jar() {
      return name + "-" + version + ".jar";
    }

    /** Halite's own LICENSE is Apache's text, and 0BSD asks for nothing. */
    boolean needsItsOwnNotice() {
      return !licences.contains("Apache") && !licences.equals("(0BSD)");
    }

    /** One folder may serve a family of jars, as {@code jline} does. */
    boolean isCoveredBy(String notice) {
      return name.equals(notice) || name.startsWith(notice + "-");
    }
  }

  private static List<String> namesIn(Path parent) throws IOException {
    try (Stream<Path> children = Files.list(parent)) {
      return children.map(child -> child.getFileName().toString()).toList();
    }
  }

  /** The shell makes the accent's bytes, so that the test's own locale does not matter. */
  private ProcessBuilder selectAnAccentInTheCLocale() {
    String script =
        "LC_ALL=C ./link sql --url $0 --format csv -e \"SELECT '$(printf '\\303\\251')' AS a\"";
    return halite().command("sh", "-c", script, url);
  }

  private Path unpack() throws IOException {
    Path parent = Files.createDirectory(folder.resolve("my programs"));
    outputOf(
        new ProcessBuilder(
            "tar", "-xzf", "target/halite-" + VERSION + ".tar.gz", "-C", parent.toString()));
    Path home = parent.resolve("halite-" + VERSION);
    try (Stream<Path> unpacked = Files.list(parent)) {
      assertThat(unpacked).containsExactly(home);
    }
    Files.createSymbolicLink(folder.resolve("link"), folder.relativize(home.resolve("bin/halite")));
    return home;
  }

  private String sql(String statements) throws IOException {
    return outputOf(halite("sql", "--url", url, "--fresh", "--format", "csv", "-e", statements));
  }

  private ProcessBuilder halite(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Lists.asList(folder.resolve("link").toString(), arguments))
            .directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_OPTS", JRE);
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return builder;
  }
}
