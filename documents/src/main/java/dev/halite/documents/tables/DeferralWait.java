package dev.halite.documents.tables;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.rules.Deferrals;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a node's queries wait for the documents that an index's function has deferred. */
public final class DeferralWait {
  private static final Duration RECHECK = Duration.ofMillis(50);
  private static final int MOST_REMEMBERED = 10_000;

  private final Writes writes;

  /** For each search index and scope, how many deferred documents are known to have reached it. */
  private final Cache<IndexScope, Long> delivered =
      CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).build();

  private record IndexScope(long indexId, @Nullable String partition) {}

  public DeferralWait(Writes writes) {
    this.writes = writes;
  }

  /** Returns once the index shows every document in scope, or throws TIMEOUT. */
  void await(DatabaseScope scope, Index index, Supplier<Deferrals> readDeferrals) {
    Deadline deadline = scope.deadline();
    Deferrals state = readDeferrals.get();
    while (state.waiting()) {
      if (deadline.hasPassed() || deadline.remaining().compareTo(RECHECK.multipliedBy(4)) < 0) {
        throw ErrorCode.TIMEOUT.error(
            "Index %s of database %s has yet to index some documents, since its function runs away"
                + " or emits much on others. Try again, or mend the function; the node's log names"
                + " a document that it failed on.",
            index.name(), scope.database().name());
      }
      Uninterruptibles.sleepUninterruptibly(RECHECK);
      state = readDeferrals.get();
    }
    IndexScope indexScope = new IndexScope(index.id(), scope.partition());
    Long known = delivered.getIfPresent(indexScope);
    if (index.isRepartitioned() && state.finished() > (known == null ? 0 : known)) {
      // No writer waited for the deferred entries to reach the index, so wait with an empty write.
      Writes.Writer barrier =
          writes.open(scope.database().table(), UUID.randomUUID().toString(), deadline);
      barrier.spanAllPartitions();
      barrier.finish(Writes.Ack.VISIBLE);
      delivered.put(indexScope, state.finished());
    }
  }
}
