package dev.halite.sql.inspection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.FollowedTopics;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.tree.InspectionStatement.ShowRejects;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** SHOW SOURCES, SHOW CHANGE TOPICS, SHOW REJECTS and SHOW PAUSED RECORDS. */
final class SourceListings {
  private static final int DEFAULT_REJECTS = 100;
  private static final int MOST_REJECTS = 10_000;

  private SourceListings() {}

  static Listing sources(Sources sources, List<Table> tables, StatementRequest request) {
    Listing listing = new Listing(ListingColumns.SOURCES);
    Map<Long, Sources.Status> statuses = sources.statuses(tables, request.deadline());
    for (Table table : tables) {
      for (Source source : table.sources()) {
        Sources.Status status = requireNonNull(statuses.get(source.id()));
        listing.add(
            source.name(),
            table.name(),
            source.options().topic(),
            status.state(),
            status.lag(),
            status.accepted(),
            status.rejected(),
            seesRecords(table, request)
                ? status.message()
                : Redaction.message(table, source, status),
            status.ignoredFields());
      }
    }
    return listing;
  }

  /** Adds to SHOW SOURCES the topics that the database follows, and cannot make tables of yet. */
  static void addUnreadTopics(Listing sources, Catalog catalog, StatementRequest request) {
    String database = catalog.database(request.database());
    FollowedTopics followed = catalog.followed().get(database);
    if (followed != null) {
      boolean whole = request.permissions().allows(Permissions.Role.ADMIN, database);
      new TreeMap<>(followed.faults())
          .forEach(
              (topic, fault) -> {
                String name = followed.tableNameOf(topic);
                sources.add(
                    name,
                    name,
                    topic,
                    "WAITING",
                    0,
                    0,
                    0,
                    "The topic has no table yet." + (whole ? " " + fault : Redaction.ASK_AN_ADMIN),
                    0);
              });
    }
  }

  static Listing changeTopics(Sources sources, List<Table> tables, Deadline deadline) {
    Listing listing = new Listing(ListingColumns.CHANGE_TOPICS);
    for (Table table : tables) {
      String topic = table.options().changeTopic();
      if (topic != null) {
        Sources.Publishing publishing = sources.publishing(table, deadline);
        listing.add(
            table.name(),
            topic,
            publishing.failure() == null ? "RUNNING" : "RESTARTING",
            publishing.lag(),
            publishing.failure());
      }
    }
    return listing;
  }

  static Listing rejects(Sources sources, Table table, ShowRejects show, StatementRequest request) {
    Listing listing = new Listing(ListingColumns.REJECTS);
    boolean whole = seesRecords(table, request);
    for (Sources.Reject reject : sources.rejects(table, limit(show), request.deadline())) {
      listing.add(
          reject.topic(),
          reject.partition(),
          reject.offset(),
          whole ? reject.reason() : Redaction.reason(table, reject.reason()),
          whole ? shown(reject.payload()) : null,
          whole ? shown(reject.key()) : null);
    }
    return listing;
  }

  static Listing pausedRecords(Sources sources, Table table, StatementRequest request) {
    Listing listing = new Listing(ListingColumns.PAUSED_RECORDS);
    boolean whole = seesRecords(table, request);
    for (Source source : table.sources()) {
      BlockingRecord blocker = source.blocker();
      if (blocker != null) {
        Sources.RecordBytes record =
            whole ? sources.fetch(source, blocker, request.deadline()).orElse(null) : null;
        listing.add(
            source.name(),
            source.options().topic(),
            blocker.partition(),
            blocker.offset(),
            whole ? blocker.cause() : Redaction.reason(table, blocker.cause()),
            record == null ? null : shown(record.payload()),
            record == null ? null : shown(record.key()));
      }
    }
    return listing;
  }

  /** Only admins see raw records, which can have fields that the table does not expose. */
  private static boolean seesRecords(Table table, StatementRequest request) {
    return request.permissions().allows(Permissions.Role.ADMIN, table.database());
  }

  private static int limit(ShowRejects show) {
    if (show.limit() == null) {
      return DEFAULT_REJECTS;
    }
    Integer limit = Ints.tryParse(show.limit().text());
    if (limit == null || limit < 1 || limit > MOST_REJECTS) {
      throw show.limit()
          .locate(
              ErrorCode.INVALID_QUERY.error(
                  "SHOW REJECTS takes a LIMIT from 1 to %,d. For more, read the dead-letter topic.",
                  MOST_REJECTS));
    }
    return limit;
  }

  private static @Nullable String shown(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    return Utf8.isWellFormed(bytes)
        ? new String(bytes, UTF_8)
        : Base64.getEncoder().encodeToString(bytes);
  }
}
