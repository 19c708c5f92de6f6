package dev.halite.server.limits;

import dev.halite.serdes.bytes.ByteWriter;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random statements and records that are short to send, and costly to compute or to hold. */
final class CostlyStatements {
  private final Random random;

  CostlyStatements(long seed) {
    this.random = new Random(seed);
  }

  /** A valid statement on the table {@code u}, whose rows have the text {@code v}. */
  String statement() {
    return switch (random.nextInt(8)) {
      case 0 -> "SELECT " + list(() -> text("v", 3)) + " FROM u";
      case 1 -> "SELECT " + list(() -> text("'a'", 3));
      case 2 -> "SELECT id FROM u ORDER BY " + list(() -> text("v", 2));
      case 3 -> "SELECT id FROM u WHERE v IN (" + list(() -> text(any("v", "'a'"), 2)) + ")";
      case 4 ->
          "SELECT MAX(%s) FROM u GROUP BY %s".formatted(text("v", 2), list(() -> text("v", 2)));
      case 5 -> "UPSERT INTO u (id, a) VALUES " + list(() -> "(99, " + text("'a'", 2) + ")");
      case 6 ->
          "UPDATE u SET a = %s, b = %s, c = %s WHERE id = 1"
              .formatted(text("v", 3), text("v", 3), text("v", 3));
      default ->
          any("SELECT id FROM u WHERE ", "UPDATE u SET a = 'x' WHERE id = 1 AND ")
              + "%s %s '%%' || %s || 'b%%'"
                  .formatted(text("v", 2), any("LIKE", "ILIKE"), text("'a_'", 1));
    };
  }

  /** A JSON row of {@code u} of at most that many bytes. */
  String record(int id, int bytes) {
    String item = any("{}", "[]", "1", "1.5", "\"\"", "{\"a\":{}}", "[[[[]]]]", "1e1");
    int items = ((bytes - 40) / (item.length() + 1)) >> random.nextInt(3);
    return "{\"id\":%d,\"doc\":[%s0]}".formatted(id, (item + ",").repeat(items));
  }

  /** A schema, and a datum of it without the registry's header. */
  record AvroRecord(String schema, byte[] body) {}

  /**
   * A row of {@code u} with an array of up to 900,000 items, each written as one zero or as
   * nothing.
   */
  AvroRecord avroRecord() {
    String name = "n".repeat(1 << random.nextInt(12));
    String item =
        any(
            "{'type':'record','name':'I','fields':[{'name':'%s','type':'boolean'}]}",
            "{'type':'enum','name':'I','symbols':['%s']}",
            "{'type':'record','name':'I','fields':[{'name':'%s','type':'null'}]}",
            "{'type':'map','values':'int'}",
            "{'type':'long','logicalType':'timestamp-micros'}");
    int items = 900_000 >> random.nextInt(3);
    ByteWriter body = new ByteWriter(16).writeSigned(50).writeSigned(items);
    body.writeRaw(new byte[item.contains("'null'") ? 1 : items + 1]);
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'id','type':'int'},{'name':'doc','type':{'type':'array','items':%s}}]}";
    return new AvroRecord(
        schema.formatted(item.replace("%s", name)).replace('\'', '"'), body.toArray());
  }

  private String text(String leaf, int depth) {
    if (depth == 0) {
      return leaf;
    }
    String inner = text(leaf, depth - 1);
    return switch (random.nextInt(12)) {
      case 0 -> "REPLACE(%s, %s, %s)".formatted(inner, filler(), text(leaf, depth - 1));
      case 1 -> "CONCAT(%s, %s)".formatted(inner, text(leaf, depth - 1));
      case 2 -> any("UPPER(", "LOWER(", "REVERSE(", "HEX(") + inner + ")";
      case 3 -> "TRIM(%s, %s)".formatted(inner, text(leaf, depth - 1));
      case 4 -> "SPLIT_PART(%s, %s, -1)".formatted(inner, text(leaf, depth - 1));
      case 5 -> "CAST(%s(%s) AS VARCHAR)".formatted(any("TO_UTF8", "JSON_ARRAY", "TO_JSON"), inner);
      default ->
          "%s(%s, %s, %s)"
              .formatted(
                  any("LPAD", "RPAD"),
                  inner,
                  any("1000", "300000", "4000000", "16000000"),
                  filler());
    };
  }

  private String filler() {
    return any("'a'", "'a_'", "'€'", "'ß'", "'Σ'", "'😀'", "'%a'", "FROM_UTF8(X'01')");
  }

  private String list(Supplier<String> term) {
    return Stream.generate(term).limit(1L << random.nextInt(6)).collect(Collectors.joining(", "));
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
