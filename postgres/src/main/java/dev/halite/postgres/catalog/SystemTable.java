package dev.halite.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.halite.config.values.Coercion;
import dev.halite.postgres.types.JsonArrays;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.session.VirtualTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a virtual table, from {@code system-tables.txt}.
 *
 * @param defaults what a row has in each column that it does not set
 */
record SystemTable(
    PgSchema schema,
    String name,
    long oid,
    List<String> columns,
    List<PgType> types,
    List<@Nullable Object> defaults) {
  static final List<SystemTable> ALL = read();

  static Optional<SystemTable> find(PgSchema schema, String name) {
    return ALL.stream()
        .filter(table -> table.schema == schema && table.name.equalsIgnoreCase(name))
        .findFirst();
  }

  VirtualTable with(Stream<SystemRow> rows) {
    return new VirtualTable(
        columns, types.stream().map(PgType::type).toList(), rows.map(this::valuesOf).toList());
  }

  /** A row may have values for other tables too. */
  private List<@Nullable Object> valuesOf(SystemRow row) {
    List<@Nullable Object> values = new ArrayList<>(defaults);
    for (int i = 0; i < values.size(); i++) {
      Object value = row.get(columns.get(i));
      if (value != null) {
        values.set(
            i,
            value instanceof List<?> list
                ? JsonArrays.of(list)
                : Coercion.toType(value, types.get(i).type()));
      }
    }
    return values;
  }

  private static List<SystemTable> read() {
    try {
      String text =
          Resources.toString(Resources.getResource(SystemTable.class, "system-tables.txt"), UTF_8);
      return Splitter.onPattern("\n(?=\\w)")
          .splitToStream(text)
          .skip(1)
          .map(SystemTable::parse)
          .toList();
    } catch (IOException missing) {
      throw new UncheckedIOException(missing);
    }
  }

  private static SystemTable parse(String definition) {
    List<String> parts = Splitter.on(CharMatcher.anyOf(". \n")).limit(4).splitToList(definition);
    List<String> columns = new ArrayList<>();
    List<PgType> types = new ArrayList<>();
    List<@Nullable Object> defaults = new ArrayList<>();
    for (String column : Splitter.on(',').trimResults().split(parts.get(3))) {
      List<String> words = Splitter.on(' ').splitToList(column);
      PgType type = PgType.named(words.get(1)).orElseThrow();
      columns.add(words.get(0));
      types.add(type);
      defaults.add(
          words.size() == 2 ? null : Coercion.toType(words.get(2).replace("'", ""), type.type()));
    }
    return new SystemTable(
        PgSchema.valueOf(parts.get(0).toUpperCase(Locale.ROOT)),
        parts.get(1),
        Long.parseLong(parts.get(2)),
        columns,
        types,
        defaults);
  }
}
