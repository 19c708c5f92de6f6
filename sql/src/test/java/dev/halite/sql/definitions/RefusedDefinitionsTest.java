package dev.halite.sql.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.statements.TestEngine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each refusal changes nothing, and its message holds the remedy. */
class RefusedDefinitionsTest {
  private final TestEngine engine =
      new TestEngine(
          "CREATE TABLE t (id INT PRIMARY KEY, a VARCHAR, b INT, c BIGINT, at TIMESTAMP, v BIGINT,"
              + " FAMILY f) WITH (TTL = '1d', TTL_COLUMN = at, VERSION_COLUMN = v)",
          "CREATE INDEX old ON t (b, f:x)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          (a INT, b INT, PRIMARY KEY (a, hash32(a), b))      | (hash32(a), a, b)
          (a INT, b INT, PRIMARY KEY (hash32(b), a))         | (hash32(b), b, a)
          (a INT, PRIMARY KEY (hash8(a), hash8(a), a))       | (hash8(a), a)
          (a INT, PRIMARY KEY (hash16(a), a))                | hash32(a)
          (a INT, PRIMARY KEY (a, a))                        | twice
          (a INT, PRIMARY KEY (aa))                          | Did you mean a?
          (_rowid INT)                                                          | hidden id
          (a INT PRIMARY KEY INFERRED)                                          | Remove INFERRED
          (a INT) WITH (KAFKA_TOPIC = 'x', ENVELOPE = 'debezium')               | no primary key
          (a INT, *)                                                            | no topic to infer
          (a INT PRIMARY KEY, b INT PRIMARY KEY)             | PRIMARY KEY (a, b)
          (a JSON PRIMARY KEY)                               | any type but JSON
          (a INT PRIMARY KEY, A INT)                         | already has
          (a INT PRIMARY KEY, b INT NOT NULL)                | Remove NOT NULL
          (a BIGNIT PRIMARY KEY)                             | Did you mean BIGINT?
          (a SERIAL PRIMARY KEY)                             | Halite numbers no rows
          (a INT PRIMARY KEY, b INTERVAL)                    | Store its seconds
          (a INT PRIMARY KEY, b TIME WITH TIME ZONE)         | Write TIME, or TIMESTAMPTZ
          (a DECIMAL(2,3) PRIMARY KEY)                       | DECIMAL(10,2)
          (a INT PRIMARY KEY) PARTITIONS 0                   | 1 to 1024
          (a INT PRIMARY KEY) PARTITIONS 99999999999         | 1 to 1024
          (a INT PRIMARY KEY) WITH (TTL = 30)                | '30d'
          (a INT PRIMARY KEY) WITH (TTL = '99999999999999d') | '30d'
          (a INT PRIMARY KEY) WITH (TLL = '1d')              | Did you mean TTL?
          (a INT PRIMARY KEY) WITH (TTL = '1d', ttl = '2d')  | twice
          (a INT PRIMARY KEY, b DATE) WITH (TTL_COLUMN = b)  | TTL = '30d'
          (a INT PRIMARY KEY) WITH (VERSION_COLUMN = a)      | primary key
          (a INT PRIMARY KEY) WITH (VALUE_FORMAT = 'avro')   | KAFKA_TOPIC
          (a INT PRIMARY KEY) WITH (KAFKA_TOPIC = 'a b')     | topic's name
          (a INT PRIMARY KEY) WITH (CHANGE_FORMAT = 'avro')  | CHANGE_TOPIC
          (a INT PRIMARY KEY) WITH (CHANGE_TOPIC = 'halite-catalog')            | cluster's own
          (a INT PRIMARY KEY) WITH (KAFKA_TOPIC = 'x', CHANGE_TOPIC = 'x')      | its own changes
          (a INT PRIMARY KEY) WITH (KAFKA_TOPIC = 'x', VALUE_FORMAT = 'none')   | 'json', 'avro'
          (a INT PRIMARY KEY) WITH (KAFKA_TOPIC = 'x', VERSION_FIELD = 'lsn')   | VERSION_COLUMN
          (PRIMARY KEY (a))                                                     | no topic to infer
          """)
  void refusesATable(String definition, String remedy) {
    assertRefused("CREATE TABLE u " + definition, remedy);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ON t (a) PARTITIONS 4                              | (hash32(a), a)
          ON t (a) PARTITION BY hash(a)                      | USING SEARCH
          ON t (a(type=text))                                | USING SEARCH
          ON t (f)                                           | f:city
          ON t (g:x)                                         | ADD FAMILY g
          ON t (a) WITH (indexState = BUILDING)              | 'active'
          USING SEARCH ON t (hash32(a), a)                   | PARTITION BY hash(a)
          USING SEARCH ON t (a) INCLUDE (b)                  | among its columns
          USING SEARCH ON t (b(type=text))                   | needs a VARCHAR
          USING SEARCH ON t (a(analyzer=english))            | a(type=text, analyzer=english)
          USING SEARCH ON t (a(type=text, analyzer=englsh))  | Did you mean english?
          USING SEARCH ON t (a) PARTITIONS 2 PARTITIONS 4    | once
          USING SEARCH ON t (a) PARTITION BY hash(a, b, c, _id)            | at most 3
          USING SEARCH ON t (a) PARTITION BY hash(a, b) PARTITIONS 8       | hash(a(salt_factor=1), b(salt_factor=2)) PARTITIONS 8
          USING SEARCH ON t (a) PARTITION BY hash(a(salt_factor=2), b(salt_factor=4)) PARTITIONS 48 | Write PARTITIONS 64.
          USING SEARCH ON t (a) PARTITION BY hash(a(salt_factor=2), b(salt_factor=4)) PARTITIONS 32 | b(salt_factor=3)) PARTITIONS 32
          USING SEARCH ON t (a) PARTITION BY hash(a(salt_factor=8), b(salt_factor=8))               | PARTITIONS 1024
          USING SEARCH ON t (a) PARTITION BY RANGE time(a)                 | Choose a TIMESTAMP
          USING SEARCH ON t (a) PARTITION BY RANGE time(c)                 | RANGE_TIME_PARTITION_START
          USING SEARCH ON t (a) WITH (RANGE_TIME_PARTITION_TTL = 9)        | PARTITION BY RANGE
          USING SEARCH ON t (a) PARTITION BY RANGE time(c) WITH (RANGE_TIME_PARTITION_START = 1, RANGE_TIME_PARTITION_INTERVAL = '1s') | INTERVAL = '43s'
          """)
  void refusesAnIndex(String definition, String remedy) {
    assertRefused("CREATE INDEX i " + definition, remedy);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          DROP COLUMN id                 | primary key
          DROP COLUMN b                  | DROP INDEX old ON t
          DROP COLUMN at                 | TTL_COLUMN
          DROP COLUMN v                  | VERSION_COLUMN
          DROP FAMILY f                  | DROP INDEX old ON t
          ALTER COLUMN id TYPE JSON      | any type but JSON
          ALTER COLUMN at TYPE VARCHAR   | TTL_COLUMN
          ALTER COLUMN v TYPE BOOLEAN    | VERSION_COLUMN
          SET PRIMARY KEY (id, v)        | VERSION_COLUMN
          SET PRIMARY KEY (f:x)          | declared columns
          SET PARTITIONS 0               | 1 to 1024
          CANCEL                         | nothing to cancel
          RENAME COLUMN a TO f           | already has
          ADD COLUMN d INT PRIMARY KEY   | Remove PRIMARY KEY
          SET (VERSION_COLUMN = c)       | cannot change
          SET (PARTITIONS = 4)           | no option PARTITIONS
          """)
  void refusesAnAlteration(String alteration, String remedy) {
    assertRefused("ALTER TABLE t " + alteration, remedy);
  }

  @Test
  void aTableThatIsBeingCopiedTakesNoOtherDefinitionUntilThatIsCancelled() {
    engine.run("ALTER TABLE t SET PARTITIONS 3 ASYNC");
    engine.run("ALTER TABLE t ADD COLUMN d INT");
    assertRefused("ALTER TABLE t DROP COLUMN d", "ALTER TABLE t CANCEL");
    assertRefused("ALTER TABLE t SET PARTITIONS 4", "SET PARTITIONS 3");
    assertRefused("DROP INDEX old ON t", "SHOW ALTERATIONS");
    engine.run("ALTER TABLE t CANCEL");
    engine.run("ALTER TABLE t DROP COLUMN d");
  }

  @Test
  void tellsWhatExistsFromWhatIsMissing() {
    engine.refusal(ErrorCode.ALREADY_EXISTS, "CREATE TABLE T (a INT PRIMARY KEY)");
    engine.refusal(ErrorCode.ALREADY_EXISTS, "CREATE INDEX OLD ON t (a)");
    engine.refusal(ErrorCode.ALREADY_EXISTS, "CREATE DATABASE `Default`");
    engine.refusal(ErrorCode.NOT_FOUND, "CREATE TABLE other.u (a INT PRIMARY KEY)");
    for (String missing :
        List.of("DATABASE %s x", "TABLE %s x", "INDEX %s x ON t", "SOURCE %s x ON t")) {
      engine.refusal(ErrorCode.NOT_FOUND, "DROP " + missing.replace("%s", ""));
      engine.run("DROP " + missing.replace("%s", "IF EXISTS"));
    }
  }

  private void assertRefused(String sql, String remedy) {
    assertThat(engine.refusal(ErrorCode.INVALID_DEFINITION, sql)).contains(remedy);
  }
}
