package dev.halite.config.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BudgetTest {
  private final AtomicLong claimed = new AtomicLong();
  private final AtomicBoolean abandoned = new AtomicBoolean();
  private final Budget request =
      Budget.of(
          Deadline.after(Duration.ofHours(1), abandoned::get)
              .with(new MemoryAccount(claimed::addAndGet)));

  @Test
  void aRequestClaimsOnlyLargeAmountsAndGivesThemBack() {
    request.claim(1000);
    assertThat(claimed).hasValue(0);

    request.keep(1 << 20);
    request.claim(8 << 20);
    assertThat(claimed).hasValueBetween(9 << 20, 10 << 20);
    request.releaseTo(1000);
    assertThat(claimed).hasValueBetween(1 << 20, 2 << 20);
    request.releaseAll();
    assertThat(claimed).hasValue(0);
  }

  @Test
  void aRequestWorksUntilItsDeadline() {
    request.spend(Integer.MAX_VALUE);
    abandoned.set(true);
    request.spend(1);
    assertThatThrownBy(() -> request.spend(1 << 20)).hasMessageContaining("did not finish");
  }

  @Test
  void eachRowOfAWriteHasTheSameBudget() {
    Budget write = Budget.ofRecord();
    for (int row = 0; row < 3; row++) {
      write.renew(Budget.RECORD_STEPS);
      write.claim(Budget.RECORD_BYTES);
      write.spend(200_000_000);
      assertThatThrownBy(() -> write.claim(1)).hasMessageContaining("64 MB");
      assertThatThrownBy(() -> write.spend(1)).hasMessageContaining("200,000,000 steps");
    }
  }
}
