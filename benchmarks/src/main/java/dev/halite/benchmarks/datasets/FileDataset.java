package dev.halite.benchmarks.datasets;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Bytes;
import dev.halite.benchmarks.datasets.DatasetSchema.Column;
import dev.halite.benchmarks.datasets.DatasetSchema.Kind;
import dev.halite.benchmarks.harness.InputTopic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file, keyed by their position. Every column is indexed. After the last row, the
 * stream starts over with new keys: a row that came again unchanged would cost Halite next to
 * nothing, and its peers a whole update.
 *
 * @param json each row without its key
 */
public record FileDataset(DatasetSchema schema, List<byte[]> json) implements Dataset {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A column's role in the queries. */
  public enum Role {
    TEXT,
    TERM,
    NUMBER,
    TIME;

    private List<Kind> kinds() {
      return switch (this) {
        case TEXT, TERM -> List.of(Kind.KEYWORD);
        case NUMBER -> List.of(Kind.INTEGER, Kind.REAL);
        case TIME -> List.of(Kind.TIME);
      };
    }

    private double suitabilityOf(FileColumn column) {
      return switch (this) {
        case TEXT -> (double) column.spaces();
        case TERM -> -Math.abs(Math.log(column.distinctValues() / 1000.0));
        case NUMBER -> column.kind() == Kind.REAL ? 1 : 0;
        case TIME -> column.distinctValues();
      };
    }
  }

  /**
   * Roles that are not {@code given} go to the text column with the most words, the text column
   * with nearest to a thousand values, the first column of fractions or else of integers, and the
   * time column with the most values.
   */
  public static FileDataset read(Path file, Map<Role, String> given) throws IOException {
    FileColumns contents = FileColumns.read(file);
    Map<String, FileColumn> cells = contents.byName();
    Map<Role, String> roles = new EnumMap<>(Role.class);
    roles.putAll(given);
    for (Role role : Role.values()) {
      roles.put(role, choose(role, cells, roles));
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    cells.forEach(
        (name, column) -> {
          Kind kind = name.equals(roles.get(Role.TEXT)) ? Kind.TEXT : column.kind();
          String plain = name.replaceAll("[^A-Za-z0-9]", "");
          columns.put(
              name, new Column("c%d_%.40s".formatted(columns.size() + 1, plain), kind, true));
        });
    List<byte[]> json = new ArrayList<>();
    for (int row = 0; row < contents.rows(); row++) {
      Map<String, @Nullable Object> event = new LinkedHashMap<>();

      for (Map.Entry<String, Column> each : columns.entrySet()) {
        Column column = each.getValue();
        event.put(
            column.name(), requireNonNull(cells.get(each.getKey())).value(row, column.kind()));
      }
      json.add(JSON.writeValueAsBytes(event));
    }
    Function<Role, Column> columnOf = role -> requireNonNull(columns.get(roles.get(role)));
    return new FileDataset(
        new DatasetSchema(
            Stream.concat(Stream.of(DatasetSchema.KEY), columns.values().stream()).toList(),
            columnOf.apply(Role.TERM),
            columnOf.apply(Role.NUMBER),
            columnOf.apply(Role.TIME),
            columnOf.apply(Role.TEXT)),
        json);
  }

  private static String choose(Role role, Map<String, FileColumn> cells, Map<Role, String> taken) {
    String given = taken.get(role);
    List<Map.Entry<String, FileColumn>> suitable =
        cells.entrySet().stream()
            .filter(each -> role.kinds().contains(each.getValue().kind()))
            .filter(
                each ->
                    given == null
                        ? !taken.containsValue(each.getKey())
                        : given.equals(each.getKey()))
            .toList();
    checkArgument(
        !suitable.isEmpty(),
        "The queries need a column of the kind %s for the role %s, and the file has none%s. Its"
            + " columns are %s.",
        role.kinds(),
        role,
        given == null ? " left" : " called " + given,
        cells.keySet());
    return Collections.max(
            suitable, Comparator.comparingDouble(each -> role.suitabilityOf(each.getValue())))
        .getKey();
  }

  @Override
  public long rows() {
    return json.size();
  }

  @Override
  public long events() {
    return json.size();
  }

  @Override
  public InputTopic.Event event(long position) {
    byte[] row = json.get(Math.floorMod(position, json.size()));
    byte[] opening =
        ("{\"" + DatasetSchema.KEY.name() + "\":\"" + DatasetSchema.keyOf(position) + "\",")
            .getBytes(UTF_8);
    return new InputTopic.Event(
        position, Bytes.concat(opening, Arrays.copyOfRange(row, 1, row.length)));
  }
}
