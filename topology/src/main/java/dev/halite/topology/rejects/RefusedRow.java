package dev.halite.topology.rejects;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.halite.config.catalog.Table;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.mutations.Mutation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Renders a write that a table's task refused as a line that the rows route would take. */
public final class RefusedRow {
  private static final JsonFactory JSON = new JsonFactory();

  private RefusedRow() {}

  /** The reject's reason for a changed row that is too large to publish. */
  public static String tooLargeToPublish(long bytes) {
    return "The row was changed, but at " + bytes + " bytes it is too large for the CHANGE_TOPIC.";
  }

  public static byte[] keyAsJson(Table table, List<Object> key) {
    return asJson(
        table,
        key,
        new Mutation.Put(key, List.of(), Mutation.Mode.MERGE, new Mutation.Stamp(0, false)));
  }

  /** The key and, for a put or an insert of one row, the cells whose columns still exist. */
  public static byte[] asJson(Table table, List<Object> key, Mutation mutation) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      for (int position = 0; position < key.size(); position++) {
        json.writeFieldName(table.nameOf(table.key().parts().get(position).field()));
        ValueJson.write(json, key.get(position));
      }
      for (Mutation.Cell cell : cellsOf(mutation)) {
        if (table.has(cell.field())) {
          json.writeFieldName(table.nameOf(cell.field()));
          ValueJson.write(json, cell.value());
        }
      }
      if (mutation instanceof Mutation.Delete delete && delete.targets().isEmpty()) {
        json.writeBooleanField("_delete", true);
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static List<Mutation.Cell> cellsOf(Mutation mutation) {
    if (mutation instanceof Mutation.InsertOrUpdate insert) {
      return insert.rows().get(0).cells();
    }
    return mutation instanceof Mutation.Put put ? put.cells() : List.of();
  }
}
