package dev.halite.cli.load;

/**
 * What stops a whole load. Unchecked, so that it passes through the readers as it is. The message
 * names the remedy.
 */
public final class LoadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  LoadException(String message) {
    super(message);
  }
}
