package dev.halite.stores.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.values.Binary;
import dev.halite.plan.rules.Tally;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class TalliesAndLocationsTest {
  @Test
  void aTallyIsStoredAsDocumented() {
    Tally tally = new Tally(300, 1, 2);
    assertThat(HexFormat.of().formatHex(Tallies.encode(tally))).isEqualTo("01ac020102");
    assertThat(Tallies.decode(Tallies.encode(tally))).isEqualTo(tally);
  }

  @Test
  void entryLocationsAreStoredAsDocumented() {
    EntryLocations stored =
        new EntryLocations(
            false, 9, List.of(new EntryLocations.Location(3, new Binary(new byte[] {7}))));
    assertThat(HexFormat.of().formatHex(stored.encode())).isEqualTo("010009030107");
    assertThat(EntryLocations.decode(stored.encode())).isEqualTo(stored);
  }
}
