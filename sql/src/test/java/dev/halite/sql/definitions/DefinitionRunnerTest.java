package dev.halite.sql.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.Index.State;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Durations;
import dev.halite.config.values.Type;
import dev.halite.sql.statements.MemoryCatalog;
import dev.halite.sql.statements.TestEngine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DefinitionRunnerTest {
  private static final long DAY = Durations.DAY_MILLIS;

  private final TestEngine engine =
      new TestEngine("CREATE TABLE t (id INT PRIMARY KEY, a VARCHAR, b INT, at BIGINT)");

  @Test
  void showCreateTableMakesTheSameTableInAnotherDatabase() {
    List.of(
            """
            CREATE TABLE "o'dd ""name" (p BIGINT, `select` CHAR(3), _id INT, family TEXT,
              price DECIMAL(8,2), at TIMESTAMP, n BIGINT, FAMILY "text",
              FAMILY home (TYPE = DECIMAL(4,1), VERSIONS = 3, TTL = '36h'),
              PRIMARY KEY (hash8(p, `select`), `select` DESC, p)) PARTITIONS 3
            WITH (TTL = 'none', TTL_COLUMN = at, VERSIONS = 2, VERSION_COLUMN = 'n',
              TOMBSTONE_TTL = '500ms', CHANGE_TOPIC = 'out', CHANGE_FORMAT = avro,
              KAFKA_TOPIC = 'in', VALUE_FORMAT = 'avro', KEY_FORMAT = 'string')
            """,
            "CREATE INDEX a ON @ (price DESC, home:`a b`) INCLUDE (at) WITH (indexState=INACTIVE)",
            "CREATE INDEX b ON @ (hash64(n), n) WITH (indexState=DISABLED)",
            "CREATE INDEX c USING SEARCH ON @ (*) PARTITION BY hash(\"_id\")",
            """
            CREATE INDEX d USING SEARCH ON @ (family(type=text, analyzer=French), price)
            PARTITION BY hash(price(salt_factor=1), _id(salt_factor=2)) PARTITION BY RANGE time(n)
            WITH (RANGE_TIME_PARTITION_START=0, RANGE_TIME_PARTITION_INTERVAL='6h',
              RANGE_TIME_PARTITION_TTL='90', RANGE_TIME_PARTITION_MAX_OVERLAP='0s',
              RANGE_TIME_PARTITION_FIELD_TIMEUNIT='us')
            """,
            """
            CREATE SOURCE cdc ON @ WITH (KAFKA_TOPIC = 'cdc', ENVELOPE = 'debezium',
              VERSION_FIELD = 'source.lsn', ON_ERROR = 'pause', ON_UNKNOWN_FIELD = 'add',
              WRITE_MODE = 'merge_ignore_nulls', START_FROM = 'latest', TIMESTAMP_FIELD = 'ts')
            """,
            "CREATE SOURCE batch ON @ WITH (KAFKA_TOPIC = 'batch', VALUE_PATH = 'data.it''s')")
        .forEach(sql -> engine.run(sql.replace("@", "`o'dd \"name`")));
    Table original = engine.table("o'dd \"name");
    List<String> statements = engine.lines("SHOW CREATE TABLE `o'dd \"name`");

    engine.run("CREATE DATABASE copy");
    engine.database = "copy";
    statements.forEach(engine::run);

    assertThat(original.findColumn("family")).isPresent();
    assertThat(engine.table(original.name()))
        .usingRecursiveComparison()
        .ignoringFields(
            "id", "version", "database", "indexes.id", "sources.id", "sources.lineage.id")
        .isEqualTo(original);
  }

  @Test
  void aValuePathDoesNotGoWithChangeEvents() {
    engine.run("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = 's', VALUE_PATH = 'data')");
    assertThatThrownBy(() -> engine.run("ALTER SOURCE s ON t SET (ENVELOPE = 'debezium')"))
        .hasMessageContaining("Leave out VALUE_PATH");

    engine.run("ALTER SOURCE s ON t SET (ENVELOPE = 'debezium', VALUE_PATH = 'none')");
    assertThat(engine.table("t").findSource("s").orElseThrow().options().valuePath()).isNull();
  }

  @Test
  void readsSaltAndTimePartitioning() {
    engine.run(
        """
        CREATE INDEX i USING SEARCH ON t (a) PARTITION BY hash(a(salt_factor=2), _id(salt_factor=4))
        PARTITIONS 64 PARTITION BY RANGE time(at) WITH (indexState=ACTIVE,
        RANGE_TIME_PARTITION_START='30', RANGE_TIME_PARTITION_INTERVAL='7', RANGE_TIME_PARTITION_TTL='90')
        """);
    Field a = new Field.Declared(2);
    assertThat(index().layout())
        .isEqualTo(
            new IndexLayout.Search(
                List.of(new IndexLayout.SearchColumn(a, null)),
                List.of(new IndexLayout.PartitionKey(a, 2), new IndexLayout.PartitionKey(null, 4)),
                64,
                new TimePartitioning(
                    new Field.Declared(4),
                    TimeUnit.MILLISECONDS,
                    30 * DAY,
                    TestEngine.NOW - 30 * DAY,
                    7 * DAY,
                    90 * DAY,
                    DAY)));
  }

  @Test
  void givesAnIndexTwoPartitionsForEachNode() {
    engine.run("CREATE INDEX i USING SEARCH ON t (a)");
    assertThat(index().layout().partitions()).isEqualTo(6);
  }

  @Test
  void anIndexTakesANewIdOnlyWhenItMustBeFilledAgain() {
    engine.run("CREATE INDEX i ON t (a) ASYNC");
    long first = index().id();
    assertThat(index().state()).isEqualTo(State.BUILDING);
    engine.run("ALTER INDEX i ON t INACTIVE");
    assertThat(index()).extracting(Index::id, Index::state).containsExactly(first, State.INACTIVE);

    engine.run("ALTER INDEX i ON t REBUILD");
    long rebuilt = index().id();
    assertThat(rebuilt).isNotEqualTo(first);
    assertThat(index().state()).isEqualTo(State.INACTIVE);

    engine.run("ALTER INDEX i ON t DISABLED");
    engine.run("ALTER INDEX i ON t ACTIVE ASYNC");
    assertThat(index().id()).isNotEqualTo(rebuilt);
    assertThat(index())
        .extracting(Index::state, Index::goal)
        .containsExactly(State.BUILDING, State.ACTIVE);
  }

  @Test
  void aSourceTakesANewIdOnlyWhenItMoves() {
    engine.run("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = 'x', START_FROM = 'latest')");
    Source first = source();
    assertThat(first.startOffsets()).isEqualTo(Map.of(0, MemoryCatalog.END_OFFSET));
    engine.run("ALTER SOURCE s ON t PAUSE");
    engine.run("ALTER SOURCE s ON t SET (ON_ERROR = 'pause')");
    assertThat(source().pauseReason()).isNotNull();
    engine.run("ALTER SOURCE s ON t RESUME");
    assertThat(source())
        .usingRecursiveComparison()
        .ignoringFields("options.onError")
        .isEqualTo(first);

    engine.run("ALTER SOURCE s ON t RESUME FROM '1970-01-01 00:01:00'");
    assertThat(source().id()).isNotEqualTo(first.id());
    assertThat(source().startOffsets()).isEqualTo(Map.of(0, 60L));
    engine.run("ALTER SOURCE s ON t RESUME FROM 'earliest'");
    assertThat(source().startOffsets()).isEmpty();
    engine.refusal(ErrorCode.INVALID_DEFINITION, "ALTER SOURCE s ON t RESUME FROM 'soon'");
    engine.refusal(
        ErrorCode.INVALID_DEFINITION, "ALTER SOURCE s ON t SET (START_FROM = 'earliest')");
  }

  @Test
  void aSourceGoesToAnOffsetOnlyWhenThatIsSaid() {
    engine.run("CREATE SOURCE s ON t WITH (KAFKA_TOPIC = 'x')");
    Source first = source();
    assertThat(engine.refusal(ErrorCode.INVALID_DEFINITION, "ALTER SOURCE s ON t RESUME FROM 500"))
        .contains("ambiguous", "OFFSET 500");
    engine.run("ALTER SOURCE s ON t RESUME FROM OFFSET 500");
    assertThat(source().startOffsets()).isEqualTo(Map.of(0, 500L, 1, 500L));
    engine.run("ALTER SOURCE s ON t RESUME FROM OFFSET 700 PARTITION 0");
    assertThat(source().startOffsets()).isEqualTo(Map.of(0, 700L, 1, 4L));
    engine.run("ALTER SOURCE s ON t RESUME FROM 1700000000000");
    assertThat(source().startOffsets()).isEqualTo(Map.of(0, 1_700_000_000L));
    for (String refused : List.of("FROM OFFSET 700", "FROM OFFSET 1 PARTITION 2", "SKIP")) {
      engine.refusal(ErrorCode.INVALID_DEFINITION, "ALTER SOURCE s ON t RESUME " + refused);
    }
    assertThat(source().pauseReason()).isNull();
    assertThat(source().lineage()).isEqualTo(new Lineage(first.id(), 4, 0, 0));
  }

  @Test
  void epochUnitNamesColumnsOfTimesAndFollowsTheirRenaming() {
    engine.run(
        "CREATE TABLE u (id INT PRIMARY KEY, born TIMESTAMP) WITH (KAFKA_TOPIC = 'x', EPOCH_UNIT ="
            + " 'us, Born = s')");
    engine.run("ALTER TABLE u RENAME COLUMN born TO made");
    assertThat(DefinitionText.statements(engine.table("u")).get(0))
        .contains("EPOCH_UNIT = 'us, made=s'");
    for (String refused : List.of("minutes", "s, ms", "id=s", "nobody=s")) {
      engine.refusal(
          ErrorCode.INVALID_DEFINITION, "ALTER SOURCE u ON u SET (EPOCH_UNIT = '" + refused + "')");
    }
  }

  @Test
  void infersColumnsFromAvro() {
    engine.run("CREATE TABLE u (PRIMARY KEY (ID)) WITH (KAFKA_TOPIC = 'u', VALUE_FORMAT = 'avro')");
    assertThat(engine.table("u").columns())
        .containsExactly(
            new Column(1, "id", Type.BIGINT), Column.inferred(2, "total", Type.decimal(8, 2)));
    assertThat(engine.table("u").sources().get(0).options().keyFormat())
        .isEqualTo(SourceOptions.Format.AVRO);
  }

  @Test
  void aColumnKeepsItsIdThroughChangesAndNoOtherEverGetsIt() {
    List.of(
            "RENAME COLUMN b TO c",
            "ALTER COLUMN c TYPE BIGINT",
            "DROP COLUMN at",
            "ADD at DOUBLE PRECISION",
            "ADD FAMILY f (TTL = '1d')",
            "ALTER FAMILY f SET (TTL = 'none', VERSIONS = 2)")
        .forEach(alteration -> engine.run("ALTER TABLE t " + alteration));
    assertThat(engine.table("t").columns())
        .endsWith(new Column(3, "b", Type.BIGINT).renamed("c"), new Column(5, "at", Type.DOUBLE));
    assertThat(engine.table("t").families())
        .containsExactly(new Family(6, "f", Type.VARBINARY, 2, null));
  }

  @Test
  void theLoserOfARaceIsCheckedAgain() {
    engine.catalog.rival =
        new CatalogChange.PutTable(
            FieldDefinitions.withColumn(engine.table("t"), "d", Type.INT, false));
    engine.run("ALTER TABLE t ADD e INT");
    assertThat(engine.table("t").columns())
        .endsWith(new Column(5, "d", Type.INT), new Column(6, "e", Type.INT));
  }

  private Index index() {
    return engine.table("t").index("i");
  }

  private Source source() {
    return engine.table("t").sources().get(0);
  }
}
