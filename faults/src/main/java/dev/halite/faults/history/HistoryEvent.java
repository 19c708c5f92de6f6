package dev.halite.faults.history;

import java.util.Map;

/** A line of a history. A request is recorded before it is sent, and its result afterwards. */
public sealed interface HistoryEvent {
  /** What a write's sender has been promised. */
  enum Outcome {
    /** Every later read shows it. */
    VISIBLE,
    /** Every later fresh read shows it. */
    DURABLE,
    /** No read ever shows it. */
    REFUSED,
    /** It applies once or never. */
    UNKNOWN
  }

  /** What a reply claims to show. */
  enum Claim {
    /** Every visible and every durable write. */
    FRESH,
    /** Every visible write. */
    CURRENT,
    /** Any earlier state: it came with the warning STALE. */
    STALE
  }

  /** A write that raises a tally is about to be sent. */
  record Sent(long write, String tally, long amount) implements HistoryEvent {}

  /** The write has ended. */
  record Settled(long write, Outcome outcome) implements HistoryEvent {}

  /** A read is about to be sent. The replies of one access path never go back in time. */
  record Asked(long read, String node, String path) implements HistoryEvent {}

  /** The read got these sums. */
  record Answered(long read, Claim claim, Map<String, Long> tallies) implements HistoryEvent {}

  /** The read failed with a transient error. */
  record Unanswered(long read) implements HistoryEvent {}

  /** A violation that does not depend on earlier events. */
  record Wrong(String what) implements HistoryEvent {}

  /** A remark for whoever reads the history, such as a fault. */
  record Note(String text) implements HistoryEvent {}
}
