package dev.halite.server.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The two launch scripts, in a small project whose Maven and Java only say how they were called.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launchers are POSIX shell scripts")
class LauncherTest {
  @TempDir Path folder;
  private Path root;

  @BeforeEach
  void createProject() throws IOException {
    root = folder.resolve("my project");
    write(root.resolve("halite"), Files.readString(Path.of("../halite")));
    write(root.resolve("pom.xml"), "");
    write(root.resolve("server/pom.xml"), "");
    write(
        root.resolve("server/src/main/halite"),
        Files.readString(Path.of("src/main/distribution/bin/halite")));
    write(folder.resolve("my java/bin/java"), "#!/bin/sh\nprintf '%s\\n' \"pid $$\" \"$@\"\n");
    write(
        folder.resolve("tools/mvn"),
        """
        #!/bin/sh
        echo built >> builds
        mkdir -p server/target/launcher.new/launcher.new/bin
        cp server/src/main/halite server/target/launcher.new/launcher.new/bin
        """);
    Files.createSymbolicLink(folder.resolve("link"), root.resolve("halite"));
  }

  @Test
  void itBecomesTheJvmWithEveryArgumentIntact() throws IOException {
    Process process = launch();

    assertThat(outputOf(process))
        .startsWith("pid " + process.pid())
        .containsSequence("-Xmx1g", "-Dall=*")
        .contains(root.toRealPath() + "/server/target/launcher/lib/*")
        .endsWith(Halite.class.getName(), "sql", "-e", "SELECT * FROM 'a b'");
  }

  @Test
  void severalAtOnceBuildOnceAndAChangedSourceBuildsAgain() throws IOException {
    for (Process process : List.of(launch(), launch(), launch())) {
      assertThat(outputOf(process)).contains("sql");
    }
    assertThat(Files.readAllLines(root.resolve("builds"))).hasSize(1);

    Files.setLastModifiedTime(root.resolve("server/target/launcher/stamp"), FileTime.fromMillis(0));
    outputOf(launch());
    assertThat(Files.readAllLines(root.resolve("builds"))).hasSize(2);
  }

  @Test
  void aBuildThatWasKilledDoesNotBlockTheNext() throws IOException {
    long dead = new ProcessBuilder("true").start().onExit().join().pid();
    Files.createSymbolicLink(
        Files.createDirectories(root.resolve("server/target")).resolve("launcher.lock"),
        Path.of(String.valueOf(dead)));

    assertThat(outputOf(launch())).contains("sql");
  }

  @Test
  void aFailedBuildRunsNothing() throws IOException {
    write(folder.resolve("tools/mvn"), "#!/bin/sh\necho broken\nexit 1\n");
    Process process = launch();

    assertThat(outputOf(process)).isEmpty();
    assertThat(process.errorReader(UTF_8).lines()).contains("broken");
    assertThat(process.onExit().join().exitValue()).isEqualTo(1);
  }

  private Process launch() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(folder.resolve("link").toString(), "sql", "-e", "SELECT * FROM 'a b'");
    builder.environment().put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
    builder.environment().put("JAVA_HOME", folder.resolve("my java").toString());
    builder.environment().put("JAVA_OPTS", "-Xmx1g -Dall=*");
    return builder.start();
  }

  private static List<String> outputOf(Process process) {
    return process.inputReader(UTF_8).lines().toList();
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
