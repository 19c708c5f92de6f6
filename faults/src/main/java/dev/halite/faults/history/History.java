package dev.halite.faults.history;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Puts the events of all clients in one order, writes them to a file and has them checked. */
public final class History implements AutoCloseable {
  private final Checker checker = new Checker();
  private final PrintWriter file;
  private final Clock clock;
  private long requests;
  private long acknowledged;
  private long answered;

  public History(Path path, Clock clock) throws IOException {
    this.file = new PrintWriter(Files.newBufferedWriter(path), true);
    this.clock = clock;
  }

  /** Records that a write is about to be sent, and returns its number. */
  public synchronized long send(String tally, long amount) {
    add(new HistoryEvent.Sent(++requests, tally, amount));
    return requests;
  }

  public synchronized void settle(long write, HistoryEvent.Outcome outcome) {
    if (outcome == HistoryEvent.Outcome.VISIBLE || outcome == HistoryEvent.Outcome.DURABLE) {
      acknowledged++;
    }
    add(new HistoryEvent.Settled(write, outcome));
  }

  /** Records that a read is about to be sent, and returns its number. */
  public synchronized long ask(String node, String path) {
    add(new HistoryEvent.Asked(++requests, node, path));
    return requests;
  }

  public synchronized void answer(long read, HistoryEvent.Claim claim, Map<String, Long> tallies) {
    answered++;
    add(new HistoryEvent.Answered(read, claim, tallies));
  }

  /**
   * Records a reply that the caller has checked itself, since no write changes the right answer.
   */
  public synchronized void addChecked(boolean right, String reply) {
    requests++;
    answered++;
    add(right ? new HistoryEvent.Note(reply) : new HistoryEvent.Wrong(reply));
  }

  public synchronized void add(HistoryEvent event) {
    file.println(clock.instant() + " " + event);
    checker.accept(event);
  }

  public synchronized List<String> findings() {
    return checker.findings();
  }

  public synchronized String summary() {
    return "%d acknowledged writes and %d answered reads of %d requests"
        .formatted(acknowledged, answered, requests);
  }

  @Override
  public synchronized void close() {
    file.close();
  }
}
