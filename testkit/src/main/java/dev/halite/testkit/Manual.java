package dev.halite.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the manual, for tests that keep its tables true. */
public final class Manual {
  private Manual() {}

  /** The rows of a page's first table whose heading row starts with this text. */
  public static List<String> rowsUnder(String page, String heading) throws IOException {
    return Files.readAllLines(Path.of("../docs", page)).stream()
        .dropWhile(line -> !line.startsWith(heading))
        .skip(2)
        .takeWhile(line -> !line.isEmpty())
        .toList();
  }
}
