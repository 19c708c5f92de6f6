package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadNestedTest extends LoadFixture {
  private Run loadJson(String text, String... flags) throws IOException {
    return load("a.json", text.replace('\'', '"'), flags);
  }

  @Test
  void dottedColumnsTakeNestedFields() throws IOException {
    table.define("id INT", "buyer.city VARCHAR");

    Run run =
        loadJson(
            """
            {'id': 1, 'buyer': {'city': 'Oslo', 'zip': 7}}
            {'id': 2, 'buyer': {'city': 'Oslo'}, 'buyer.city': 'Riga'}
            [{'id': 3, 'buyer': null}, {'id': 4, 'buyer': {}}]
            """);

    assertThat(run.err().lines()).singleElement().asString().contains("'buyer.zip' is left out");
    assertThat(table.lines())
        .containsExactly(
            "{'id':1,'buyer.city':'Oslo'}",
            "{'id':2,'buyer.city':'Riga'}",
            "{'id':3,'buyer.city':null}",
            "{'id':4}");
  }

  @Test
  void aNewTableMayHaveANestedKey() throws IOException {
    loadJson("{'buyer': {'id': 1, 'n': 2}}", "--create", "--key", "buyer.id").assertDone();
    assertThat(table.lines()).containsExactly("{'buyer':{'id':1,'n':2},'buyer.id':1}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s\n%s", "[%s,\n%s]"})
  void takesRowsFromBelowAPath(String layout) throws IOException {
    String text =
        layout.formatted(
            "{'id': 'e', 'a': {'x': [{}], 'b': {'id': 1}}}",
            "{'a.b': [{'id': 2}, {'id': 3}], 'z': {}}");
    loadJson(text, "--create", "--key", "id", "--value-path", "a.b").assertDone();
    assertThat(table.lines()).containsExactly("{'id':1}", "{'id':2}", "{'id':3}");
  }

  @Test
  void aLineThatIsBrokenOrLacksThePathGivesNoRows() throws IOException {
    table.define("id INT");

    Run run =
        loadJson("{'id': 1}\n{'a': [{'id': 2}, oops]}\n{'a': {'id': 3}}", "--value-path", "a");

    assertThat(run.err()).contains("line 1: There is nothing at", "line 2: Not readable");
    assertThat(table.lines()).containsExactly("{'id':3}");
    load("a.csv", "id\n1", "--value-path", "a").assertFailed("--value-path");
  }

  @Test
  void avroRowsBelowAPathKeepTheirTypes() throws IOException {
    Schema item = SchemaBuilder.record("Item").fields().requiredInt("id").endRecord();
    Schema batch =
        SchemaBuilder.record("Batch")
            .fields()
            .name("data")
            .type()
            .array()
            .items(item)
            .noDefault()
            .endRecord();
    List<GenericData.Record> items =
        Stream.of(1, 2).map(id -> new GenericRecordBuilder(item).set("id", id).build()).toList();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      writer
          .create(batch, bytes)
          .append(new GenericRecordBuilder(batch).set("data", items).build());
    }

    load("a.avro", bytes.toByteArray(), "--create", "--key", "id", "--value-path", "data")
        .assertDone();

    assertThat(table.columns()).containsExactly("id INT");
    assertThat(table.lines()).containsExactly("{'id':1}", "{'id':2}");
  }
}
