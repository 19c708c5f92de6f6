package dev.halite.faults.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows a history, and finds the replies that no correct cluster could have given. */
public final class Checker {
  private final Map<String, Long> possible = new HashMap<>();
  private final Map<String, Long> visible = new HashMap<>();
  private final Map<String, Long> durable = new HashMap<>();
  private final Map<String, Map<String, Long>> seenByPath = new HashMap<>();
  private final Map<Long, HistoryEvent.Sent> writes = new HashMap<>();
  private final Map<Long, Read> reads = new HashMap<>();
  private final List<String> findings = new ArrayList<>();

  /** A read under way, with what was known when it began. */
  private record Read(
      HistoryEvent.Asked asked,
      Map<String, Long> visible,
      Map<String, Long> durable,
      Map<String, Long> seen) {}

  public void accept(HistoryEvent event) {
    if (event instanceof HistoryEvent.Sent sent) {
      writes.put(sent.write(), sent);
      possible.merge(sent.tally(), sent.amount(), Long::sum);
    } else if (event instanceof HistoryEvent.Settled settled) {
      settle(requireNonNull(writes.remove(settled.write())), settled.outcome());
    } else if (event instanceof HistoryEvent.Asked asked) {
      reads.put(
          asked.read(),
          new Read(asked, Map.copyOf(visible), Map.copyOf(durable), Map.copyOf(seenBy(asked))));
    } else if (event instanceof HistoryEvent.Answered answer) {
      Read read = requireNonNull(reads.remove(answer.read()));
      answer.tallies().forEach((tally, value) -> check(read, answer.claim(), tally, value));
    } else if (event instanceof HistoryEvent.Unanswered unanswered) {
      reads.remove(unanswered.read());
    } else if (event instanceof HistoryEvent.Wrong wrong) {
      findings.add(wrong.what());
    }
  }

  public List<String> findings() {
    return List.copyOf(findings);
  }

  private void settle(HistoryEvent.Sent sent, HistoryEvent.Outcome outcome) {
    switch (outcome) {
      case VISIBLE -> {
        visible.merge(sent.tally(), sent.amount(), Long::sum);
        durable.merge(sent.tally(), sent.amount(), Long::sum);
      }
      case DURABLE -> durable.merge(sent.tally(), sent.amount(), Long::sum);
      case REFUSED -> possible.merge(sent.tally(), -sent.amount(), Long::sum);
      case UNKNOWN -> {}
    }
  }

  private void check(Read read, HistoryEvent.Claim claim, String tally, long value) {
    long most = possible.getOrDefault(tally, 0L);
    if (claim == HistoryEvent.Claim.STALE) {
      // A tally that starts below zero reads as zero in a store that has yet to restore its rows.
      if (value > Math.max(0, most)) {
        report(read, tally, value, "at most %d was sent: a write was applied twice", most);
      }
      return;
    }
    long least =
        (claim == HistoryEvent.Claim.FRESH ? read.durable() : read.visible())
            .getOrDefault(tally, 0L);
    long seen = read.seen().getOrDefault(tally, Long.MIN_VALUE);
    if (value > most) {
      report(
          read,
          tally,
          value,
          "at most %d was sent: a write was applied twice, or after its refusal",
          most);
    } else if (value < least) {
      report(
          read,
          tally,
          value,
          "%d was acknowledged: a write is lost, or the reply is partial or stale",
          least);
    } else if (value < seen) {
      report(read, tally, value, "%d had been read before: the reply went back in time", seen);
    } else {
      seenBy(read.asked()).merge(tally, value, Math::max);
    }
  }

  private Map<String, Long> seenBy(HistoryEvent.Asked asked) {
    return seenByPath.computeIfAbsent(asked.path(), path -> new HashMap<>());
  }

  private void report(Read read, String tally, long value, String violation, long bound) {
    HistoryEvent.Asked asked = read.asked();
    findings.add(
        "Read %d on %s through %s gave %s = %d, but %s."
            .formatted(
                asked.read(),
                asked.node(),
                asked.path(),
                tally,
                value,
                violation.formatted(bound)));
  }
}
