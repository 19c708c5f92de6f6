package dev.halite.cli.commands;

import dev.halite.cli.files.ExpectedColumns;
import dev.halite.cli.files.InputFile;
import dev.halite.cli.files.ReadOptions;
import dev.halite.cli.load.Loader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The files on a command line. A pipe can be read only once, so it is copied to a temporary file
 * that lasts until {@link #close}.
 */
final class FileArguments implements Loader.Inputs, AutoCloseable {
  private final List<Path> paths;
  private final InputStream standardInput;
  private final ReadOptions options;
  private final List<Path> copies = new ArrayList<>();

  FileArguments(List<Path> paths, InputStream standardInput, ReadOptions options) {
    this.paths = paths;
    this.standardInput = standardInput;
    this.options = options;
  }

  @Override
  public List<InputFile> inspect(ExpectedColumns expected) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (Path path : paths) {
      if (path.toString().equals("-")) {
        files.add(InputFile.inspect("stdin", copy(standardInput), options, expected));
      } else if (Files.isRegularFile(path)) {
        files.add(InputFile.inspect(path.toString(), path, options, expected));
      } else if (Files.isDirectory(path)) {
        throw new IOException(path + " is a folder. Name the files in it.");
      } else {
        try (InputStream pipe = Files.newInputStream(path)) {
          files.add(InputFile.inspect(path.toString(), copy(pipe), options, expected));
        }
      }
    }
    return files;
  }

  @Override
  public void close() throws IOException {
    for (Path copy : copies) {
      Files.deleteIfExists(copy);
    }
  }

  private Path copy(InputStream pipe) throws IOException {
    Path copy = Files.createTempFile("halite-load-", null);
    copies.add(copy);
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      pipe.transferTo(out);
    }
    return copy;
  }
}
