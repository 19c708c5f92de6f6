package dev.halite.faults.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.faults.history.HistoryEvent.Claim;
import dev.halite.faults.history.HistoryEvent.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Histories that a correct cluster gives, and the same with one thing doctored. */
class CheckerTest {
  private final Checker checker = new Checker();
  private long requests;

  @Test
  void anyValueBetweenWhatWasPromisedAndWhatWasSentIsAccepted() {
    write(Outcome.VISIBLE);
    write(Outcome.DURABLE);
    write(Outcome.UNKNOWN);
    write(Outcome.REFUSED);

    read(Claim.CURRENT, 1);
    read(Claim.FRESH, 2);
    read(Claim.CURRENT, 3);
    read(Claim.STALE, 0);

    assertThat(checker.findings()).isEmpty();
  }

  @Test
  void aReadNeedNotShowAWriteThatWasAcknowledgedAfterItBegan() {
    checker.accept(new HistoryEvent.Asked(100, "node", "PRIMARY"));
    write(Outcome.VISIBLE);
    read(Claim.CURRENT, 1);

    checker.accept(new HistoryEvent.Answered(100, Claim.CURRENT, Map.of("hits", 0L)));

    assertThat(checker.findings()).isEmpty();
  }

  @Test
  void aLostWriteIsFound() {
    write(Outcome.VISIBLE);
    write(Outcome.VISIBLE);

    read(Claim.CURRENT, 1);

    assertThat(checker.findings())
        .containsExactly(
            "Read 3 on node through PRIMARY gave hits = 1, but 2 was acknowledged: a write is lost,"
                + " or the reply is partial or stale.");
  }

  @Test
  void aFreshReadThatMissesADurableWriteIsFound() {
    write(Outcome.DURABLE);

    read(Claim.FRESH, 0);

    assertThat(checker.findings()).singleElement().asString().contains("1 was acknowledged");
  }

  @Test
  void aWriteAppliedTwiceIsFoundEvenInAStaleReply() {
    write(Outcome.VISIBLE);

    read(Claim.CURRENT, 2);
    read(Claim.STALE, 2);

    assertThat(checker.findings()).hasSize(2).allMatch(finding -> finding.contains("twice"));
  }

  @Test
  void aRefusedWriteThatAppliedIsFound() {
    write(Outcome.REFUSED);

    read(Claim.CURRENT, 1);

    assertThat(checker.findings()).singleElement().asString().contains("after its refusal");
  }

  @Test
  void aValueThatWasReadAndThenVanishesIsFound() {
    write(Outcome.UNKNOWN);
    read(Claim.CURRENT, 1);

    read(Claim.CURRENT, 0);

    assertThat(checker.findings()).singleElement().asString().contains("back in time");
  }

  private void write(Outcome outcome) {
    checker.accept(new HistoryEvent.Sent(++requests, "hits", 1));
    checker.accept(new HistoryEvent.Settled(requests, outcome));
  }

  private void read(Claim claim, long value) {
    checker.accept(new HistoryEvent.Asked(++requests, "node", "PRIMARY"));
    checker.accept(new HistoryEvent.Answered(requests, claim, Map.of("hits", value)));
  }
}
