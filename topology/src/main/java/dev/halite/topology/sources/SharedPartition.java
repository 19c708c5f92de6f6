package dev.halite.topology.sources;

import dev.halite.config.limits.Deadline;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A partition of a user's topic, and the inboxes on one thread that are filled from it. A consumer
 * has one position in a partition. Inboxes at that position share each fetch, and the others take
 * turns until they have caught up with each other.
 */
final class SharedPartition {
  static final long NONE = -1;

  /** How long a turn lasts after its first fetch, and how long it waits for that fetch. */
  private static final Duration TURN = Duration.ofMillis(100);

  private static final Duration FIRST_FETCH = Duration.ofSeconds(2);

  private List<Inbox> inboxes = List.of();
  private long position = NONE;
  private Deadline turn = Deadline.after(Duration.ZERO);
  private boolean turnHasFetched;
  private Deadline rest = Deadline.after(Duration.ZERO);

  void fill(List<Inbox> current) {
    inboxes = current;
  }

  /** The offset to fetch now, or {@link #NONE}. */
  long choose(boolean isCrowded) {
    Inbox here = null;
    Inbox other = null;
    for (Inbox inbox : inboxes) {
      if (inbox.wantsMore(isCrowded)) {
        if (inbox.next() == position) {
          here = inbox;
        } else if (other == null || comesBefore(inbox, other)) {
          other = inbox;
        }
      }
    }
    if (here != null
        && (other == null || other.lag() == 0 || (here.lag() > 0 && !turn.hasPassed()))) {
      return position;
    }
    return other == null || isResting() ? NONE : other.next();
  }

  private static boolean comesBefore(Inbox inbox, Inbox other) {
    return (inbox.lag() > 0) != (other.lag() > 0)
        ? inbox.lag() > 0
        : inbox.filledAt() - other.filledAt() < 0;
  }

  /** The consumer's position, or {@link #NONE} while the partition is not assigned. */
  long position() {
    return position;
  }

  void movedTo(long offset) {
    position = offset;
    turn = Deadline.after(FIRST_FETCH);
    turnHasFetched = false;
  }

  /** Hands out the records from the position up to an offset. */
  void fetched(List<ConsumerRecord<byte[], byte[]>> records, long to, long end, boolean isCrowded) {
    for (Inbox inbox : inboxes) {
      inbox.noteEnd(end);

      if (inbox.wantsMore(isCrowded)) {
        inbox.offer(records, position, to);
      }
    }
    position = to;
    if (!turnHasFetched) {
      turnHasFetched = true;
      turn = Deadline.after(TURN);
    }
  }

  /** Notes that the partition lacks an offset. */
  void lost(long offset) {
    inboxes.forEach(inbox -> inbox.lost(offset));
  }

  /** Notes that Kafka has refused the partition, which is then left alone for a while. */
  void refused(String message, Duration pause) {
    inboxes.forEach(inbox -> inbox.noteFailure(message, pause.multipliedBy(2)));
    position = NONE;
    rest = Deadline.after(pause);
  }

  boolean isResting() {
    return !rest.hasPassed();
  }
}
