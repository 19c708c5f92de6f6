package dev.halite.server.compatibility;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.cli.commands.RestoreCommand;
import dev.halite.server.testing.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what each release wrote. */
@ParameterizedClass
@ValueSource(strings = {"0.1", "0.2"})
class ArchiveTest {
  @Parameter String release;

  @Test
  void theDataFolderOpensWithItsStoresAndIsRebuiltWithoutThem() throws IOException {
    try (DevFolder dev = new DevFolder(Archives.unpack(Archives.dataOf(release)))) {
      List<Path> marks = markStores(dev.state());
      try (TestNode node = dev.startNode(Sample.READ)) {
        check(node);
      }
      assertThat(marks)
          .as("stores that were read, not rebuilt")
          .isNotEmpty()
          .allMatch(Files::exists);

      MoreFiles.deleteRecursively(dev.state(), RecursiveDeleteOption.ALLOW_INSECURE);
      try (TestNode node = dev.startNode(Sample.READ)) {
        check(node);
        // An index of 0.1 has unstemmed words only once it is rebuilt.
        awaitAsserted(
            () ->
                assertThat(
                        node.sql("SELECT id FROM shop.orders WHERE MATCH(note) AGAINST('runnin*')")
                            .rows())
                    .containsExactly(List.of(3L)));
        goOn(dev, node);
      }
    }
  }

  @Test
  void theBackupIsRestored() throws IOException {
    try (DevFolder dev = new DevFolder(Archives.unpack(Archives.dataOf(release)));
        TestNode node = dev.startOtherCluster(Sample.READ)) {
      node.run(RestoreCommand::new, Archives.unpack(Archives.backupOf(release))).assertDone();

      check(node);
      goOn(dev, node);
    }
  }

  private void check(TestNode node) {
    Sample.check(node);
    if (hasAdditions()) {
      SampleAdditions.check(node);
    }
  }

  private void goOn(DevFolder dev, TestNode node) {
    Sample.goOn(dev, node);
    if (hasAdditions()) {
      SampleAdditions.goOn(dev, node);
    }
  }

  private boolean hasAdditions() {
    return !release.equals("0.1");
  }

  /** Puts a file into the folder of each store, which would go with it. */
  private static List<Path> markStores(Path state) throws IOException {
    List<Path> marks = new ArrayList<>();
    try (Stream<Path> files = Files.walk(state)) {
      for (Path current : files.filter(file -> file.endsWith("CURRENT")).toList()) {
        marks.add(Files.createFile(current.resolveSibling("mark")));
      }
    }
    return marks;
  }
}
