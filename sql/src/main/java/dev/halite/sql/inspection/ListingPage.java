package dev.halite.sql.inspection;

import com.google.common.primitives.Ints;
import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.util.List;

/**
 * The part of a listing that a request asks for. Each page makes the listing afresh, so the cursor
 * is only a format version and the rows to skip: {@code L1.200}.
 */
record ListingPage(int skipped, int size) {
  private static final String FORMAT = "L1.";

  static ListingPage of(StatementRequest request) {
    String cursor = request.cursor() == null ? FORMAT + 0 : request.cursor();
    Integer skipped =
        cursor.startsWith(FORMAT) ? Ints.tryParse(cursor.substring(FORMAT.length())) : null;
    if (skipped == null || skipped < 0) {
      throw ErrorCode.BAD_REQUEST.error(
          "This cursor comes from another statement, or from a newer Halite. Start again without"
              + " it.");
    }
    return new ListingPage(skipped, request.pageSize());
  }

  StatementResult cutFrom(Listing listing) {
    int total = listing.rows().size();
    int end = (int) Math.min(total, (long) skipped + size);
    return new StatementResult(
        listing.headings(),
        listing.rows().subList(Math.min(skipped, end), end),
        end < total ? FORMAT + end : null,
        null,
        List.of(),
        StatementResult.Stats.NONE);
  }
}
