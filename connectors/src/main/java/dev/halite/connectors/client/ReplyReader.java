package dev.halite.connectors.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.connectors.client.Result.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the server's JSON. No exact number passes through a double. */
final class ReplyReader {
  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private ReplyReader() {}

  static Result result(byte[] body) throws IOException {
    ObjectNode reply = JSON.createObjectNode();
    int rowsStart = -1;
    try (JsonParser parser = JSON.createParser(body)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IOException("expected a JSON object");
      }
      for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("rows")) {
          // Values are read by their column's type, and the columns may come later.
          rowsStart = (int) parser.currentTokenLocation().getByteOffset();
          parser.skipChildren();
        } else {
          reply.set(field, JSON.readTree(parser));
        }
      }
    }
    List<Column> columns =
        reply
            .path("columns")
            .valueStream()
            .map(each -> new Column(each.path("name").asText(), each.path("type").asText()))
            .toList();
    return new Result(
        columns,
        rowsStart < 0 ? List.of() : rows(body, rowsStart, columns),
        reply.hasNonNull("affected") ? reply.path("affected").asLong() : null,
        reply.path("cursor").textValue(),
        reply
            .path("warnings")
            .valueStream()
            .map(
                each ->
                    new Result.Warning(each.path("code").asText(), each.path("message").asText()))
            .toList(),
        reply.path("stats"),
        reply.hasNonNull("total") ? reply.path("total").asLong() : null,
        facets(reply.path("facets")));
  }

  private static Map<String, List<Result.FacetValue>> facets(JsonNode facets) {
    Map<String, List<Result.FacetValue>> all = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> facet : facets.properties()) {
      all.put(
          facet.getKey(),
          facet
              .getValue()
              .valueStream()
              .map(pair -> new Result.FacetValue(plain(pair.path(0)), pair.path(1).asLong()))
              .toList());
    }
    return Collections.unmodifiableMap(all);
  }

  private static Object plain(JsonNode value) {
    return switch (value.getNodeType()) {
      case STRING -> value.asText();
      case BOOLEAN -> value.asBoolean();
      case NUMBER ->
          value.isIntegralNumber() && value.canConvertToLong()
              ? (Object) value.asLong()
              : value.decimalValue();
      default -> value;
    };
  }

  static WriteResult writeResult(byte[] body) throws IOException {
    JsonNode reply = JSON.readTree(body);
    if (!reply.has("accepted")) {
      throw new IOException("expected the field 'accepted'");
    }
    return new WriteResult(
        reply.path("accepted").asLong(),
        reply
            .path("rejected")
            .valueStream()
            .map(
                each ->
                    new WriteResult.Rejection(
                        each.path("line").asInt(), each.path("reason").asText()))
            .toList(),
        reply.path("moreRejected").asLong());
  }

  static HaliteClientException error(int status, byte[] body) throws IOException {
    JsonNode error = JSON.readTree(body).path("error");
    if (!error.has("code")) {
      throw new IOException("expected the field 'error'");
    }
    return new HaliteClientException(
        error.path("code").asText(),
        status,
        error.path("message").asText(),
        error.path("line").asInt(),
        error.path("column").asInt());
  }

  private static List<List<@Nullable Object>> rows(byte[] body, int start, List<Column> columns)
      throws IOException {
    List<String> types = columns.stream().map(Column::baseType).toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(body, start, body.length - start)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        List<@Nullable Object> row = new ArrayList<>(types.size());
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          if (row.size() == types.size()) {
            throw new IOException("a row has more values than there are columns");
          }
          row.add(value(parser, types.get(row.size())));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static @Nullable Object value(JsonParser parser, String type) throws IOException {
    if (parser.hasToken(JsonToken.VALUE_NULL)) {
      return null;
    }
    return switch (type) {
      case "JSON" -> JSON.readTree(parser);
      case "FLOAT", "DOUBLE" -> Double.valueOf(parser.getText());
      default ->
          switch (parser.currentToken()) {
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_INT ->
                type.equals("DECIMAL") ? parser.getDecimalValue() : (Object) parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
            default -> JSON.readTree(parser);
          };
    };
  }
}
