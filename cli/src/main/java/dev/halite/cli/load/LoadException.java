package dev.halite.cli.load;

/**
 * A failure that stops a whole load. It is unchecked, so that it passes through the readers. The
 * message names the remedy.
 */
public final class LoadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  LoadException(String message) {
    super(message);
  }
}
