package dev.halite.server.compatibility;

import dev.halite.cli.commands.BackupCommand;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Writes the archives of a new release, when it is given the number of one. */
@EnabledIfSystemProperty(named = "halite.archives", matches = "[0-9.]+")
class ArchiveWriterTest {
  @Test
  void writesTheSampleAsADataFolderAndAsABackup() throws IOException {
    Path data = Unused.path();
    Path backup = Unused.path();
    try (DevFolder dev = new DevFolder(data);
        TestNode node = dev.startNode(Sample.WRITTEN)) {
      Sample.write(dev, node);
      SampleAdditions.write(dev, node);
      node.run(BackupCommand::new, backup).assertDone();
    }
    String release = System.getProperty("halite.archives");
    Archives.pack(data, Archives.dataOf(release));
    Archives.pack(backup, Archives.backupOf(release));
  }
}
