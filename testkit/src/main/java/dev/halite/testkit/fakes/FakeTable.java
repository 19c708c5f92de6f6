package dev.halite.testkit.fakes;

import static java.util.stream.Collectors.joining;

import dev.halite.testkit.fakes.FakeNode.Reply;
import dev.halite.testkit.fakes.FakeNode.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Answers a fake node's requests as one table would. It keeps the lines that it is sent, and
 * refuses those that say "refuse".
 */
public final class FakeTable implements Function<Request, Reply> {
  private static final Pattern COLUMN =
      Pattern.compile(
          "(?:\n  |(?:ADD|ALTER) COLUMN )\"(.*)\" (?:TYPE )?([A-Z]+(?:\\([\\d, ]*\\))?)");

  private final Map<String, String> types = new LinkedHashMap<>();
  private final List<String> key = new ArrayList<>();
  private final List<String> lines = new CopyOnWriteArrayList<>();

  /**
   * Makes the table exist, with columns such as {@code "id INT"}, of which the first is the key.
   */
  public synchronized void define(String... columns) {
    defineKeyless(columns);
    key.add(types.keySet().iterator().next());
  }

  public synchronized void defineKeyless(String... columns) {
    for (String column : columns) {
      types.put(
          column.substring(0, column.lastIndexOf(' ')),
          column.substring(column.lastIndexOf(' ') + 1));
    }
  }

  public synchronized List<String> columns() {
    return types.entrySet().stream()
        .map(column -> column.getKey() + " " + column.getValue())
        .toList();
  }

  /** The accepted lines, with single quotes for double ones. */
  public List<String> lines() {
    return lines;
  }

  @Override
  public synchronized Reply apply(Request request) {
    if (!request.isSql()) {
      return write(request.body().lines().toList());
    }
    String sql = request.sql();
    if (sql.startsWith("DESCRIBE")) {
      return types.isEmpty() ? Reply.error(404, "NOT_FOUND") : describe();
    }
    for (Matcher column = COLUMN.matcher(sql); column.find(); ) {
      types.put(column.group(1), column.group(2));
    }
    if (sql.startsWith("CREATE") && sql.contains("PRIMARY KEY")) {
      key.addAll(
          List.of(
              sql.replaceFirst("(?s).*PRIMARY KEY \\(\"(.*)\"\\)\\)", "$1").split("\", \"", -1)));
    }
    return Reply.ok(
        "{\"columns\": [{\"name\": \"n\", \"type\": \"BIGINT\"}], \"rows\": [["
            + lines.size()
            + "]]}");
  }

  private Reply describe() {
    String rows =
        types.entrySet().stream()
            .map(
                column ->
                    "[\"%s\", \"%s\", %s]"
                        .formatted(
                            column.getKey(), column.getValue(), key.contains(column.getKey())))
            .collect(joining(","));
    return Reply.ok(
        """
        {"columns": [{"name": "COLUMN_NAME", "type": "VARCHAR"}, {"name": "TYPE", "type": "VARCHAR"},
          {"name": "IS_PRIMARY_KEY", "type": "BOOLEAN"}], "rows": [["hash32[id]", "INT", true], %s]}
        """
            .formatted(rows));
  }

  private Reply write(List<String> body) {
    List<String> accepted = new ArrayList<>();
    List<String> rejected = new ArrayList<>();
    for (int i = 0; i < body.size(); i++) {
      if (body.get(i).contains("refuse")) {
        rejected.add("{\"line\": " + (i + 1) + ", \"reason\": \"It does not fit.\"}");
      } else {
        accepted.add(body.get(i).replace('"', '\''));
      }
    }
    lines.addAll(accepted);
    return Reply.ok("{\"accepted\": " + accepted.size() + ", \"rejected\": " + rejected + "}");
  }
}
