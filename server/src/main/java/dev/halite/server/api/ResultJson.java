package dev.halite.server.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.values.ValueJson;
import dev.halite.server.http.Replies;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.requests.StatementResult.Heading;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A statement's result as the body of a reply. */
final class ResultJson {
  private ResultJson() {}

  static byte[] of(
      StatementResult result,
      boolean numbersAsStrings,
      boolean listPartitions,
      Duration elapsed,
      MemoryAccount memory) {
    return Replies.object(
        memory,
        out -> {
          writeColumns(out, result.columns());
          writeRows(out, result, numbersAsStrings);
          out.writeStringField("cursor", result.cursor());
          if (result.affected() != null) {
            out.writeNumberField("affected", result.affected());
          }
          if (result.total() != null) {
            out.writeNumberField("total", result.total());
          }
          if (!result.facets().isEmpty()) {
            writeFacets(out, result.facets(), numbersAsStrings);
          }
          writeWarnings(out, result.warnings());
          writeStats(out, result.stats(), elapsed);
          if (listPartitions && result.stats().reach() != null) {
            writeReach(out, result.stats().reach());
          }
        });
  }

  /** The first row as an object, with a field for each column. */
  static byte[] firstRow(StatementResult result, boolean numbersAsStrings, MemoryAccount memory) {
    return Replies.object(
        memory,
        out -> {
          for (int position = 0; position < result.columns().size(); position++) {
            Heading column = result.columns().get(position);
            out.writeFieldName(column.name());
            ValueJson.write(
                out, result.rows().get(0).get(position), column.type(), numbersAsStrings);
          }
        });
  }

  private static void writeColumns(JsonGenerator out, List<Heading> columns) throws IOException {
    out.writeArrayFieldStart("columns");
    for (Heading column : columns) {
      out.writeStartObject();
      out.writeStringField("name", column.name());
      out.writeStringField("type", column.type().toString());
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private static void writeRows(JsonGenerator out, StatementResult result, boolean numbersAsStrings)
      throws IOException {
    List<Heading> columns = result.columns();
    out.writeArrayFieldStart("rows");
    for (List<@Nullable Object> row : result.rows()) {
      out.writeStartArray();
      for (int position = 0; position < columns.size(); position++) {
        ValueJson.write(out, row.get(position), columns.get(position).type(), numbersAsStrings);
      }
      out.writeEndArray();
    }
    out.writeEndArray();
  }

  private static void writeFacets(
      JsonGenerator out, List<StatementResult.Facet> facets, boolean numbersAsStrings)
      throws IOException {
    out.writeObjectFieldStart("facets");
    for (StatementResult.Facet facet : facets) {
      out.writeArrayFieldStart(facet.expression());
      for (List<Object> pair : facet.values()) {
        out.writeStartArray();
        ValueJson.write(out, pair.get(0), facet.type(), numbersAsStrings);
        ValueJson.write(out, pair.get(1));
        out.writeEndArray();
      }
      out.writeEndArray();
    }
    out.writeEndObject();
  }

  private static void writeWarnings(JsonGenerator out, List<StatementResult.Warning> warnings)
      throws IOException {
    out.writeArrayFieldStart("warnings");
    for (StatementResult.Warning warning : warnings) {
      out.writeStartObject();
      out.writeStringField("code", warning.code());
      out.writeStringField("message", warning.message());
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private static void writeStats(JsonGenerator out, StatementResult.Stats stats, Duration elapsed)
      throws IOException {
    out.writeObjectFieldStart("stats");
    out.writeStringField("index", stats.index());
    out.writeNumberField("partitionsRead", stats.partitionsRead());
    out.writeNumberField("partitionsTotal", stats.partitionsTotal());
    out.writeNumberField("timePartitionsRead", stats.timePartitionsRead());
    out.writeNumberField("timePartitionsTotal", stats.timePartitionsTotal());
    out.writeNumberField("rowsRead", stats.rowsRead());
    out.writeNumberField("elapsedMs", BigDecimal.valueOf(elapsed.toNanos() / 1000, 3));
    out.writeEndObject();
  }

  private static void writeReach(JsonGenerator out, StatementResult.Reach reach)
      throws IOException {
    out.writeObjectFieldStart("partitions");
    out.writeStringField("database", reach.database());
    out.writeStringField("table", reach.table());
    out.writeArrayFieldStart("hash");
    for (int partition : new TreeSet<>(reach.partitions())) {
      out.writeNumber(partition);
    }
    out.writeEndArray();
    StatementResult.Period period = reach.period();
    if (period != null) {
      out.writeStringField("timeFrom", period.from().toString());
      out.writeStringField("timeTo", period.to().toString());
      out.writeBooleanField("catchAll", period.catchAll());
    }
    out.writeEndObject();
  }
}
