package dev.halite.sql.writing;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.relational.PlanNode.Scan;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * For a statement whose rows outgrow its memory, and so are written while they are read a second
 * time.
 */
final class PartialWrites {
  private PartialWrites() {}

  /** Refuses a statement that would read its own writes. */
  static void refuseIfRead(Table written, Stream<Scan> read) {
    if (read.anyMatch(scan -> scan.table().lineageId() == written.lineageId())) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement reads table %s and writes more of its rows than it can hold meanwhile."
              + " Nothing was written. Split it by ranges of the key.",
          written.name());
    }
  }

  /**
   * Any failure of {@code work} is a TIMEOUT, the one code that says a write may have applied. Its
   * argument is what to do if the read has to start again.
   */
  static void run(Table written, Consumer<Runnable> work) {
    try {
      work.accept(
          () -> {
            throw ErrorCode.UNAVAILABLE.error(
                "An index that it reads changed too much meanwhile. Run it again.");
          });
    } catch (HaliteException failure) {
      throw ErrorCode.TIMEOUT.error(
          "The statement stopped part way, and some rows of %s may have changed. %s",
          written.name(), failure.getMessage());
    }
  }
}
