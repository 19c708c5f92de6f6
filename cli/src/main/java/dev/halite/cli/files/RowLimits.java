package dev.halite.cli.files;

/** The limits on a row of any format, which let a file of any size load in a small heap. */
final class RowLimits {
  static final int MAX_LENGTH = 8_000_000;
  static final int MAX_FIELDS = 100_000;
  static final String TOO_LONG = "The row is longer than 8,000,000 characters or 100,000 fields.";

  private RowLimits() {}
}
