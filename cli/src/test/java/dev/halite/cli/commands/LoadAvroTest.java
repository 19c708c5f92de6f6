package dev.halite.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadAvroTest extends LoadFixture {
  private static final Schema SCHEMA =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Sale", "fields": [
                {"name": "id", "type": "int"},
                {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}},
                {"name": "at", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]},
                {"name": "exact", "type": {"type": "long", "logicalType": "timestamp-nanos"}},
                {"name": "days", "type": {"type": "array", "items": ["null", {"type": "int", "logicalType": "date"}]}}]}
              """);

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
  void readsEveryCodecAndLogicalTypesAtAnyDepth(String codec) throws IOException {
    load("sales", file(codec), "--create", "--key", "id").assertDone();
    assertThat(table.columns())
        .containsExactly(
            "id INT", "price DECIMAL(6,2)", "at TIMESTAMP", "exact TIMESTAMP", "days JSON");
    assertThat(table.lines())
        .containsExactly(
            "{'id':1,'price':-0.01,'at':'1970-01-01T00:00:00.048491Z','exact':'1970-01-01T00:00:00Z','days':['1970-01-02',null]}");
  }

  @Test
  void aTimestampColumnCutsNanosecondsAndANumberColumnKeepsTheCount() throws IOException {
    table.define("id INT", "at BIGINT", "exact TIMESTAMP");

    load("sales", file("null"));

    assertThat(table.lines()).containsExactly("{'id':1,'at':48491,'exact':'1970-01-01T00:00:00Z'}");
  }

  @Test
  void aFileThatIsCutShortIsNoSuccess() throws IOException {
    byte[] whole = file("null");

    load("sales.avro", Arrays.copyOf(whole, whole.length - 20), "--create", "--key", "id")
        .assertFailed("cut short");
  }

  private static byte[] file(String codec) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      writer.setCodec(CodecFactory.fromString(codec)).create(SCHEMA, bytes);
      writer.append(
          new GenericRecordBuilder(SCHEMA)
              .set("id", 1)
              .set("price", ByteBuffer.wrap(new byte[] {-1}))
              .set("at", 48_491L)
              .set("exact", 1L)
              .set("days", Arrays.asList(1, null))
              .build());
    }
    return bytes.toByteArray();
  }
}
