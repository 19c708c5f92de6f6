package dev.halite.cli.commands;

import java.util.Objects;
import picocli.CommandLine.Option;

/** The flag of the commands that work within one database. */
final class DatabaseOption {
  static final String DEFAULT = "default";

  @Option(
      names = "--database",
      order = 99,
      paramLabel = "NAME",
      description = "The database of names that give none.")
  private String name = DEFAULT;

  String name() {
    return name;
  }

  /** The database in the table's name, or else that of the flag. */
  String nameFor(TableArgument table) {
    return Objects.requireNonNullElse(table.database(), name);
  }
}
