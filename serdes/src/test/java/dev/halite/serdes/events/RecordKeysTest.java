package dev.halite.serdes.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.TopicTraits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tombstone finds its row, whatever form the topic's keys have. */
class RecordKeysTest {
  private final Feed texts = new Feed(1, "id VARCHAR, n INT");
  private final Feed numbers = new Feed(1, "id BIGINT, n INT");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "8",
        "'8'",
        "{'id': 8}",
        "{'ID': '8'}",
        "Struct{id=8}",
        "{'schema': {'type': 'int32'}, 'payload': 8}",
        "\0\0\0\10",
        "\0\0\0\0\0\0\0\10"
      })
  void everyFormNamesTheRow(String key) {
    for (Format format : List.of(Format.STRING, Format.JSON)) {
      for (Feed feed : List.of(texts, numbers)) {
        feed.keyFormat = format;
        assertThat(feed.read(key, null)).as("before any other record").isEqualTo("DELETE [8]");
        assertThat(feed.read(key, "{'id': 8}")).isEqualTo("MERGE [8]");
        assertThat(feed.read(key, null)).isEqualTo("DELETE [8]");
        assertThat(feed.read(key, "{'n': 1}")).isEqualTo("MERGE [8] n=1");
      }
    }
  }

  @Test
  void aKeyOfSeveralColumnsNeedsNoFormat() {
    Feed composite = new Feed(2, "shop VARCHAR, n INT");
    assertThat(composite.read("Struct{shop=a,b c,n=2}", null)).isEqualTo("DELETE [a,b c, 2]");
    assertThat(composite.read("{'n': 2, 'shop': 'a'}", null)).isEqualTo("DELETE [a, 2]");
  }

  @Test
  void aKeyThatOnlyLooksLikeJsonIsTextOnceARecordHasShownThat() {
    texts.read("'a'", "{'id': '\\'a\\''}");
    assertThat(texts.read("'b'", null)).isEqualTo("DELETE [\"b\"]");
  }

  @Test
  void bytesThatAreDigitsTooAreAnIntegerOnceARecordHasShownThat() {
    assertThat(numbers.read("1234", null)).isEqualTo("DELETE [1234]");
    numbers.read("\0\0\0\7", "{'id': 7}");
    assertThat(numbers.read("1234", null)).isEqualTo("DELETE [" + 0x31323334 + "]");
  }

  @Test
  void aFieldOfAnotherNameIsTheKeyOnceARecordHasShownThat() {
    assertThat(numbers.read("{'userId': 5}", null)).contains("Rejected", "Key column id");
    numbers.read("{'userId': 7}", "{'id': 7}");
    assertThat(numbers.read("{'userId': 5}", null)).isEqualTo("DELETE [5]");
  }

  @Test
  void aSourceOfTheFirstReleaseKeepsTheKeysThatItStored() {
    texts.traits = new TopicTraits(false, TopicTraits.KeyForm.UNKNOWN, true, false);
    assertThat(texts.read("'a'", null)).isEqualTo("DELETE [a]; DELETE [\"a\"]");
    assertThat(texts.read("'a'", "{'n': 1}")).isEqualTo("MERGE [\"a\"] n=1");
    assertThat(texts.read("'a'", null)).isEqualTo("DELETE [\"a\"]");
  }
}
