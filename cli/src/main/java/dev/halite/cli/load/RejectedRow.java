package dev.halite.cli.load;

/** Why one row cannot be sent. It has no stack trace, so that a file of bad rows drains quickly. */
final class RejectedRow extends Exception {
  private static final long serialVersionUID = 1;

  RejectedRow(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
