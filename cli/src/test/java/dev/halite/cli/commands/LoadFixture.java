package dev.halite.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ObjectArrays;
import dev.halite.testkit.fakes.FakeNode;
import dev.halite.testkit.fakes.FakeTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Loads files into the one table of a fake node. */
abstract class LoadFixture {
  final FakeTable table = new FakeTable();
  @AutoClose final FakeNode node = new FakeNode(table);
  @TempDir Path folder;

  Run load(String name, String text, String... flags) throws IOException {
    return load(name, text.getBytes(UTF_8), flags);
  }

  Run load(String name, byte[] bytes, String... flags) throws IOException {
    Path file = Files.write(folder.resolve(name), bytes);
    return Run.of(
        LoadCommand::new,
        node,
        Stream.concat(Arrays.stream(flags), Stream.of("t", file)).toArray());
  }

  /** Loads a file into a new table whose key is {@code id}. */
  Run create(String name, String text, String... flags) throws IOException {
    return load(
        name,
        text,
        ObjectArrays.concat(new String[] {"--create", "--key", "id"}, flags, String.class));
  }
}
