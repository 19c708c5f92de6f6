package dev.halite.cli.commands;

/** Arguments that parse, but make no sense. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }
}
