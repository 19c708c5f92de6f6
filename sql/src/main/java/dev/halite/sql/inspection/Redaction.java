package dev.halite.sql.inspection;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hides a record's contents from callers who are not admins. A stored reason can quote any part of
 * the record, in the wording of any release or parser. So no part of a reason is shown: the reason
 * only selects a sentence that is built from the table's definition.
 */
final class Redaction {
  static final String ASK_AN_ADMIN = " An admin of the database sees more.";

  /** Matches the start of a paused source's message, including one written by release 0.1. */
  private static final Pattern AT_RECORD = Pattern.compile("Paused at offset \\d+ of \\S+\\. ");

  private Redaction() {}

  static String reason(Table table, String reason) {
    return causeOf(table, reason) + ASK_AN_ADMIN;
  }

  static @Nullable String message(Table table, Source source, Sources.Status status) {
    String paused = source.pauseReason();
    if (paused != null) {
      Matcher place = AT_RECORD.matcher(paused);
      return place.lookingAt()
          ? place.group() + reason(table, paused.substring(place.end()))
          : paused;
    } else if (status.message() == null || status.state().equals("WAITING")) {
      // A source that waits for its topic has no record to quote.
      return status.message();
    }
    return "The source is held up by a failure or an outage." + ASK_AN_ADMIN;
  }

  private static String causeOf(Table table, String reason) {
    for (Column column : table.columns()) {
      if (reason.startsWith("Column " + column.name() + ": ")) {
        return "Column %s: The value does not fit %s.".formatted(column.name(), column.type());
      } else if (reason.startsWith("Key column " + column.name() + " ")) {
        return "Key column %s has no usable value.".formatted(column.name());
      }
    }
    for (Family family : table.families()) {
      if (reason.startsWith("Column " + family.name() + ":")
          || reason.startsWith("Family " + family.name() + " ")) {
        return "Family %s: A value does not fit.".formatted(family.name());
      }
    }
    return "The record cannot be applied.";
  }
}
