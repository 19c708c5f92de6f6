package dev.halite.documents.api;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.DeferralWait;
import dev.halite.plan.backend.Backend;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each request its scope and limits. */
final class DatabaseScopes {
  private final Backend backend;
  private final DeferralWait deferrals;
  private final Duration globalTimeout;
  private final Duration partitionTimeout;
  private final int partitionRows;
  private final long maxBytes;

  DatabaseScopes(Backend backend, Settings settings) {
    this.backend = backend;
    deferrals = new DeferralWait(backend.writes());
    globalTimeout = settings.get(Setting.DOCUMENT_TIMEOUT);
    partitionTimeout = settings.get(Setting.DOCUMENT_PARTITION_TIMEOUT);
    partitionRows = settings.get(Setting.DOCUMENT_PARTITION_ROWS_MAX);
    maxBytes = settings.get(Setting.QUERY_MAX_BYTES);
  }

  Deadline deadline() {
    return Deadline.after(globalTimeout);
  }

  /** A scope of the whole database, whose work continues if the client disconnects. */
  DatabaseScope global(DocumentRequest request, Database database) {
    return new DatabaseScope(
        backend,
        deferrals,
        database,
        null,
        new DatabaseScope.Limits(
            deadline().with(new MemoryAccount(request.reserve())),
            Integer.MAX_VALUE,
            maxBytes,
            request.reserve()));
  }

  /** Runs a query, and runs it again if a design document replaces an index meanwhile. */
  <T> T query(
      DocumentRequest request,
      Database first,
      @Nullable String partition,
      Function<DatabaseScope, T> query) {
    Duration timeout = partition == null ? globalTimeout : partitionTimeout;
    Deadline overall = Deadline.after(timeout, request.abandoned());
    for (Database next = first;
        ;
        next = Database.in(backend.definitions().current(), first.name())) {
      Database database = next;
      BooleanSupplier outdated = () -> database.isOutdatedBy(backend.definitions().lastKnown());
      Deadline deadline =
          Deadline.after(timeout, () -> overall.hasPassed() || outdated.getAsBoolean())
              .with(new MemoryAccount(request.reserve()));
      DatabaseScope.Limits limits =
          new DatabaseScope.Limits(
              deadline,
              partition == null ? Integer.MAX_VALUE : partitionRows,
              maxBytes,
              request.reserve());
      try {
        T result = query.apply(new DatabaseScope(backend, deferrals, database, partition, limits));
        if (!outdated.getAsBoolean()) {
          return result;
        }
      } catch (HaliteException failure) {
        if (!outdated.getAsBoolean()) {
          throw failure;
        }
      }
      overall.check();
    }
  }
}
