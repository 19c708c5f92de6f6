package dev.halite.serdes.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Field;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.Feed;
import dev.halite.serdes.registry.FakeRegistry;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChangeEncoderTest {
  @AutoClose private final FakeRegistry registry = new FakeRegistry();

  private ChangeEncoder encoder(Table table, Format format) {
    return new ChangeEncoder(
        table.withOptions(new TableOptions(null, null, 1, null, 1, "out", format, null, false)),
        "out",
        registry.client());
  }

  /** A change to the row with the key 7, after a round trip through its logged form. */
  private static ChangeRecord changeOf(Table table, Function<Field, Object> row) {
    return ChangeRecord.decode(ChangeRecord.encode(table, List.of(7L), row));
  }

  @Test
  void theLoggedFormIsPinned() {
    Table table =
        new Catalog(2, List.of(), List.of())
            .apply(new CatalogChange.PutTable(new Feed(1, "id INT, a INT").table), 0)
            .tables()
            .get(0);
    assertThat(HexFormat.of().formatHex(ChangeRecord.encode(table, List.of(7L), field -> null)))
        .isEqualTo("01030101030e");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "AVRO"})
  void aSourceReadsBackWhatWasPublished(Format format) {
    Feed feed =
        new Feed(
                1,
                "id INT, price DECIMAL(8,2), at TIMESTAMP, day DATE, clock TIME, ratio FLOAT,"
                    + " doc JSON, raw VARBINARY, none BOOLEAN")
            .withFamily("seen", Type.DATE);
    Map<String, String> row =
        Map.of(
            "price",
            "-2.55",
            "at",
            "1969-12-31T23:59:59.048491Z",
            "day",
            "2010-12-01",
            "clock",
            "08:26:00.000001",
            "ratio",
            "0.1",
            "doc",
            "[1]",
            "raw",
            "AQI=");
    Table table = feed.table;
    ChangeRecord change =
        changeOf(
            table,
            field ->
                field instanceof Field.WholeFamily
                    ? new JsonText("{\"a\":\"2020-01-01\"}")
                    : Coercion.toType(row.get(table.nameOf(field)), table.typeOf(field)));
    ChangeRecord gone = changeOf(table, null);
    ChangeEncoder encoder = encoder(table, format);

    feed.withFormat(format, registry);
    assertThat(feed.read(encoder.key(change), encoder.value(change)))
        .isEqualTo(
            "MERGE [7] price=-2.55 at=1969-12-31T23:59:59.048491Z day=2010-12-01"
                + " clock=08:26:00.000001 ratio=0.1 doc=[1] raw=AQI= none=NULL seen:a=2020-01-01");
    assertThat(feed.read(encoder.key(gone), encoder.value(gone))).isEqualTo("DELETE [7]");
  }

  @ParameterizedTest
  @CsvSource({"JSON, infinity", "JSON, -infinity", "AVRO, infinity", "AVRO, -infinity"})
  void aSourceReadsBackTheEndsOfTime(Format format, String infinity) {
    Feed feed = new Feed(1, "id INT, at TIMESTAMP, day DATE, clock TIME");
    Table table = feed.table;
    ChangeRecord change =
        changeOf(
            table,
            field ->
                Coercion.toType(
                    table.typeOf(field).equals(Type.TIME) ? "24:00:00" : infinity,
                    table.typeOf(field)));
    ChangeEncoder encoder = encoder(table, format);
    feed.withFormat(format, registry);

    assertThat(feed.read(encoder.key(change), encoder.value(change)))
        .isEqualTo("MERGE [7] at=%s day=%1$s clock=24:00:00".formatted(infinity));
  }

  @Test
  void avroItselfReadsARowWithAwkwardNames() throws IOException {
    Table table = new Feed(1, "a b INT, a_b VARCHAR, 1st VARCHAR").table;
    ChangeRecord change = changeOf(table, field -> "x");
    assertThat(new String(encoder(table, Format.JSON).key(change), UTF_8)).isEqualTo("{\"a b\":7}");
    byte[] value = encoder(table, Format.AVRO).value(change);
    Schema schema = new Schema.Parser().parse(registry.schema(value[4]));
    assertThat(
            new GenericDatumReader<Object>(schema)
                .read(null, DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null)))
        .hasToString("{\"a_b\": 7, \"a_b_\": \"x\", \"_1st\": \"x\"}");
  }
}
