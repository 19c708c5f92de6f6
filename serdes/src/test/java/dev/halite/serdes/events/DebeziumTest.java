package dev.halite.serdes.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.SourceOptions.OnError;
import dev.halite.config.sources.SourceOptions.WriteMode;
import org.junit.jupiter.api.Test;

class DebeziumTest {
  private final Feed feed = debezium(new Feed(1, "id INT, body VARCHAR, lsn BIGINT"));

  private static Feed debezium(Feed feed) {
    feed.envelope = Envelope.DEBEZIUM;
    feed.keyFormat = Format.JSON;
    return feed;
  }

  @Test
  void mirrorsEachOperation() {
    for (String operation : new String[] {"c", "r", "u"}) {
      assertThat(feed.read(null, "{'op': '" + operation + "', 'after': {'id': 1, 'body': 'x'}}"))
          .isEqualTo("MERGE [1] body=x");
    }
    assertThat(feed.read(null, "{'op': 'd', 'before': {'id': 1}}")).isEqualTo("DELETE [1]");
    assertThat(feed.read("{'id': 2}", "{'op': 'd', 'before': null}")).isEqualTo("DELETE [2]");
    assertThat(feed.read("{'id': 2}", null)).isEqualTo("DELETE [2]");
    assertThat(feed.read(null, "{'op': 't', 'source': {'lsn': 7}}")).isEqualTo("Truncate 7");
    assertThat(feed.read(null, "{'id': 1}")).contains("Paused", "ENVELOPE = 'flattened'");
    feed.onError = OnError.REJECT;
    assertThat(feed.read(null, "{'id': 1}")).contains("Rejected");
  }

  @Test
  void anUpdateOfTheKeyMovesTheRow() {
    assertThat(feed.read(null, "{'op': 'u', 'before': {'id': 1}, 'after': {'id': 2}}"))
        .isEqualTo("MERGE [2] leaving [1]");
  }

  @Test
  void aDeleteWithoutItsKeyPauses() {
    assertThat(feed.read(null, "{'op': 'd', 'before': {'id': null}}"))
        .contains("Paused", "REPLICA IDENTITY FULL");
  }

  @Test
  void anUnavailableValueIsLeftAsItIs() {
    String event = "{'op': 'u', 'after': {'id': 1, 'body': '__debezium_unavailable_value'}}";
    assertThat(feed.read(null, event)).isEqualTo("MERGE [1]");
    feed.writeMode = WriteMode.REPLACE;
    assertThat(feed.read(null, event)).isEqualTo("MERGE [1] lsn=NULL");
  }

  @Test
  void theVersionFieldOrdersDeletesToo() {
    feed.withVersionColumn("lsn");
    assertThat(feed.read(null, "{'op': 'd', 'before': {'id': 1, 'lsn': 4}}"))
        .isEqualTo("DELETE [1] v4");
    assertThat(feed.read(null, "{'op': 'd', 'before': {'id': 1, 'lsn': 0}}"))
        .isEqualTo("DELETE [1]");
    feed.versionField = "source.lsn";
    assertThat(feed.read(null, "{'op': 'c', 'after': {'id': 1, 'lsn': 1}, 'source': {'lsn': 8}}"))
        .isEqualTo("MERGE [1] lsn=8");
    assertThat(feed.read(null, "{'op': 'd', 'before': {'id': 1}, 'source': {'lsn': 9}}"))
        .isEqualTo("DELETE [1] v9");
    assertThat(feed.read(null, "{'op': 'c', 'after': {'id': 1}}")).contains("Paused", "source.lsn");
    assertThat(feed.read(null, "{'op': 'r', 'after': {'id': 1}, 'source': {'lsn': null}}"))
        .isEqualTo("MERGE [1]");
  }

  @Test
  void itsTypesConvertByName() {
    Feed typed =
        debezium(
            new Feed(
                1,
                "id INT, at TIMESTAMP, raw BIGINT, clock TIME, n DECIMAL(10,3),"
                    + " doc JSON, day DATE"));
    String fields =
        "[{'field': 'at', 'name': 'io.debezium.time.NanoTimestamp'},"
            + " {'field': 'raw', 'name': 'io.debezium.time.MicroTimestamp'},"
            + " {'field': 'clock', 'name': 'io.debezium.time.ZonedTime'}]";
    String after =
        "{'id': 1, 'at': 1048491007, 'raw': 5, 'clock': '10:00:00.048491+02:00',"
            + " 'n': {'scale': 2, 'value': 'AP8='}, 'doc': '[1, 2]', 'day': 2}";
    assertThat(
            typed.read(
                null,
                "{'schema': {'type': 'struct', 'fields': [{'field': 'after', 'fields': "
                    + fields
                    + "}]}, 'payload': {'op': 'c', 'after': "
                    + after
                    + "}}"))
        .isEqualTo(
            "MERGE [1] at=1970-01-01T00:00:01.048491Z raw=5 clock=08:00:00.048491 n=2.550 doc=[1,2]"
                + " day=1970-01-03");
  }

  @Test
  void anEnvelopeIsRecognisedUnlessItIsMeantAsARow() {
    String event = "{'op': 'c', 'after': {'id': 1}}";
    assertThat(new Feed(1, "id INT").read("{'id': 1}", event)).isEqualTo("MERGE [1]");
    assertThat(new Feed(1, "id INT, op VARCHAR").read("7", event)).isEqualTo("MERGE [7] op=c");
    assertThat(
            new Feed(1, "id INT, op VARCHAR")
                .read(null, "{'op': 'c', 'after': {'id': 1, 'op': 'x'}}"))
        .isEqualTo("MERGE [1] op=x");
    Feed plain = new Feed(1, "id INT");
    plain.envelope = Envelope.NONE;
    assertThat(plain.read(null, event)).contains("Rejected", "Key column id");
  }

  @Test
  void aRewrittenDeleteDeletesUnlessTheTableKeepsTheFlag() {
    String event = "{'id': 1, '__deleted': 'true'}";
    assertThat(new Feed(1, "id INT").read("{'id': 1}", event)).isEqualTo("DELETE [1]");
    assertThat(new Feed(1, "id INT, __deleted BOOLEAN").read("{'id': 1}", event))
        .isEqualTo("MERGE [1] __deleted=true");
  }

  @Test
  void aRecordsKeyIdentifiesARowOnlyInChangeEvents() {
    Feed own = new Feed(2, "customer INT, id INT");
    assertThat(own.read("{'id': 1}", "{'id': 1, 'customer': 7}")).isEqualTo("MERGE [7, 1]");
    own.envelope = Envelope.FLATTENED;
    assertThat(own.read("{'id': 1}", "{'id': 1, 'customer': 7}")).isEqualTo("MERGE [7, 1] of 1");
    assertThat(own.read("Struct{id=1}", null)).isEqualTo("DELETE [] of 1");
    assertThat(own.read("{'id': 1}", "{'id': 1, 'customer': null}"))
        .contains("Paused", "customer is NULL", "the key 1");
    assertThat(own.read("1", "{'id': 1, 'customer': null}")).contains("Paused", "customer is NULL");
    own.headers.put("__debezium.oldkey", "{'id': 9}");
    assertThat(own.read("{'id': 1}", "{'id': 1, 'customer': 7}"))
        .isEqualTo("MERGE [7, 1] of 1 paired with 9");
  }

  @Test
  void everyDatabaseGivesItsPlaceInItsLog() {
    assertThat(
            feed.read(
                null, "{'op': 't', 'source': {'lsn': null, 'sequence': '[\\'5\\',\\'6\\']'}}"))
        .isEqualTo("Truncate 6");
    assertThat(feed.read(null, "{'op': 't', 'source': {'file': 'bin.000002', 'pos': 4}}"))
        .isEqualTo("Truncate " + ((2L << 32) + 4));
  }

  @Test
  void aMongoCollectionIsMirroredWithPlainValues() {
    Feed mongo = new Feed(1, "_id VARCHAR, at TIMESTAMP, n BIGINT, more JSON");
    String id = "{'$oid': '596e275826f08b2730779e1f'}";
    String key = "{'id': " + quoted(id) + "}";
    String document =
        "{'_id': "
            + id
            + ", 'at': {'$date': 1000}, 'n': {'$numberLong': '9007199254740993'}, 'more': {'d':"
            + " {'$numberDecimal': '1.50'}, 'at': [{'$date': {'$numberLong': '0'}}]}}";
    assertThat(mongo.read(key, "{'op': 'c', 'after': " + quoted(document) + "}"))
        .isEqualTo(
            "REPLACE [596e275826f08b2730779e1f] at=1970-01-01T00:00:01Z n=9007199254740993"
                + " more={'d':1.50,'at':['1970-01-01T00:00:00Z']}");
    assertThat(mongo.read(key, "{'op': 'd', 'before': null, 'after': null}"))
        .isEqualTo("DELETE [596e275826f08b2730779e1f]");
    assertThat(mongo.read("{'id': " + quoted("'a'") + "}", null)).isEqualTo("DELETE [a]");
    assertThat(mongo.read(key, "{'op': 'u', 'after': null, 'source': {'connector': 'mongodb'}}"))
        .contains("Paused", "capture.mode");
  }

  private static String quoted(String json) {
    return "'" + json.replace("'", "\\'") + "'";
  }

  @Test
  void theTextNullDeletesOnlyInChangeEvents() {
    Feed flat = new Feed(1, "id INT");
    assertThat(flat.read("{'id': 1}", "null")).contains("Rejected", "ENVELOPE = 'flattened'");
    flat.envelope = Envelope.FLATTENED;
    assertThat(flat.read("{'id': 1}", "null")).isEqualTo("DELETE [1]");
  }

  @Test
  void aPlainRecordAmongChangeEventsStaysPlainAndAMalformedEnvelopePauses() {
    Feed mixed = new Feed(1, "id INT");
    assertThat(mixed.read("customer", "{'id': 1, '__deleted': false}"))
        .isEqualTo("MERGE [1] of customer");
    assertThat(mixed.read("customer", "{'id': 2}")).isEqualTo("MERGE [2]");
    assertThat(mixed.read("{'id': 3}", "{'op': 'C', 'after': {'id': 3}}"))
        .contains("Paused", "'C'");
  }

  @Test
  void aRowWithoutARecordKeyIsKnownByTheTablesKeyEvenAtZero() {
    Feed keyless = new Feed(1, "id INT");
    assertThat(
            keyless.read(
                "{'schema':null,'payload':null}",
                "{'op': 'u', 'before': {'id': 0}, 'after': {'id': 5}}"))
        .isEqualTo("MERGE [5] leaving [0]");
    keyless.envelope = Envelope.FLATTENED;
    assertThat(keyless.read((String) null, null)).contains("Paused", "rewrite");
  }

  @Test
  void aKeyThatWouldLoseItsSpellingPauses() {
    assertThat(feed.read("{'id': '7'}", "{'op': 'c', 'after': {'id': '7'}}"))
        .isEqualTo("MERGE [7]");
    assertThat(feed.read("{'id': '007'}", "{'op': 'c', 'after': {'id': '007'}}"))
        .contains("Paused", "VARCHAR");
  }
}
