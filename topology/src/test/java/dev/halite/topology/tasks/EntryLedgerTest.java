package dev.halite.topology.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.topology.requests.LedgerPosition;
import dev.halite.topology.requests.SentEntries;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class EntryLedgerTest {
  private static final long INDEX = 7;

  private final EntryLedger ledger = new EntryLedger();
  private final IntConsumer send = ledger.recorderOf(INDEX, 64);

  @Test
  void namesThePartitionsThatGotEntriesAfterAPosition() {
    send.accept(1);
    commit();
    LedgerPosition first = ledger.since(null).upTo();
    send.accept(2);
    commit();
    send.accept(3);
    commit();

    SentEntries later = ledger.since(first);

    assertThat(later.partitions()).isEqualTo(Map.of(INDEX, Set.of(2, 3)));
    assertThat(ledger.since(later.upTo()).partitions()).isEmpty();
  }

  @Test
  void aPositionNeverCoversAnEntryWhoseCommitHasNotEnded() {
    send.accept(1);
    ledger.prepare();
    LedgerPosition during = ledger.since(null).upTo();
    ledger.commit();

    assertThat(ledger.since(during).partitions()).isEqualTo(Map.of(INDEX, Set.of(1)));
  }

  @Test
  void knowsNothingOfWhatAnEarlierOwnerSent() {
    assertThat(ledger.since(null).partitions()).isNull();
    assertThat(ledger.since(new EntryLedger().since(null).upTo()).partitions()).isNull();
    assertThat(ledger.since(SentEntries.UNKNOWN.upTo()).partitions()).isNull();
  }

  private void commit() {
    ledger.prepare();
    ledger.commit();
  }
}
