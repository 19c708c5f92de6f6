package dev.halite.cli.load;

import dev.halite.cli.files.FileValue;
import dev.halite.cli.files.InputFile;
import dev.halite.cli.files.RowHandler;
import dev.halite.cli.spelling.Spellings;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the files that profiles each column. Rows that the load will reject for lack of a
 * key do not count.
 */
final class FileProfiler {
  private static final int MAX_NEW_COLUMNS = 2_000;
  private static final Set<ColumnType.Kind> SPELLED =
      EnumSet.of(ColumnType.Kind.NUMBER, ColumnType.Kind.DATE, ColumnType.Kind.TIMESTAMP);

  private final Spellings spellings;
  private final List<String> key;
  private final FieldMapping mapping;
  private final boolean newTable;
  private final Map<String, ColumnProfile> profiles = new LinkedHashMap<>();
  private final Map<String, String> firstSpellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private boolean empty = true;
  private @Nullable String firstProblem;

  private FileProfiler(
      Spellings spellings, List<String> key, FieldMapping mapping, boolean newTable) {
    this.spellings = spellings;
    this.key = key;
    this.mapping = mapping;
    this.newTable = newTable;
  }

  /** Makes a column of every field, named by the field's first spelling. */
  static FileProfiler forNewTable(List<String> key, Spellings spellings) {
    return new FileProfiler(spellings, key, new FieldMapping(key), true);
  }

  /** Looks only at the table's columns of numbers and dates. */
  static FileProfiler forTable(TableSchema table, Spellings spellings) {
    FileProfiler profiler =
        new FileProfiler(spellings, table.key(), new FieldMapping(table.columns().keySet()), false);
    table
        .columns()
        .forEach(
            (column, type) -> {
              if (SPELLED.contains(type.kind())) {
                profiler.profiles.put(column, new ColumnProfile(spellings));
              }
            });
    return profiler;
  }

  void read(List<InputFile> files, UnaryOperator<InputStream> meter) throws IOException {
    for (InputFile file : files) {
      file.read(new Pass(file), meter);
    }
  }

  /** Whether the files had neither a header nor a row, readable or not. */
  boolean isEmpty() {
    return empty;
  }

  /** The first row that could not be read, and why. */
  Optional<String> firstProblem() {
    return Optional.ofNullable(firstProblem);
  }

  /** The profiles by column, in the order of the files. */
  Map<String, ColumnProfile> profiles() {
    return profiles;
  }

  private final class Pass implements RowHandler {
    private final InputFile file;
    private final Supplier<String> position = this::position;
    private Map<String, ColumnType> declaredTypes = Map.of();
    private List<String> fields = List.of();
    private List<@Nullable ColumnProfile> fieldProfiles = List.of();
    private List<Integer> keyFields = List.of();
    private long line = 1;

    Pass(InputFile file) {
      this.file = file;
    }

    @Override
    public void header(List<String> names, Map<String, ColumnType> types) {
      empty = false;
      declaredTypes = types;
      arrange(names);
    }

    @Override
    public void row(long line, List<String> names, List<FileValue> values) {
      empty = false;
      this.line = line;
      if (!names.equals(fields)) {
        arrange(names);
      }
      if (keyFields.size() < key.size()
          || keyFields.stream().anyMatch(field -> values.get(field).isNull())) {
        return;
      }
      for (int i = 0; i < values.size(); i++) {
        ColumnProfile profile = fieldProfiles.get(i);
        if (profile != null) {
          profile.observe(values.get(i), position);
        }
      }
    }

    @Override
    public void unreadable(long line, String reason) {
      // The load pass reports the unreadable row.
      empty = false;
      if (firstProblem == null) {
        firstProblem = file.position(line) + ": " + reason;
      }
    }

    @Override
    public void note(String message) {
      // The load pass prints the note.
    }

    private String position() {
      return file.position(line);
    }

    private void arrange(List<String> names) {
      fields = names;
      fieldProfiles = new ArrayList<>();
      keyFields = new ArrayList<>();
      List<@Nullable String> columns;
      try {
        columns = mapping.columnsOf(names);
      } catch (RejectedRow rejectedAgainByTheLoad) {
        return;
      }
      for (int i = 0; i < names.size(); i++) {
        String column = columns.get(i);
        if (column != null && key.contains(column)) {
          keyFields.add(i);
        }
        fieldProfiles.add(newTable ? newColumn(names.get(i)) : profiles.get(column));
      }
    }

    private @Nullable ColumnProfile newColumn(String field) {
      if (field.equals(TableSchema.DELETE_FIELD)) {
        return null;
      }
      if (key.isEmpty() && TableSchema.namesRowId(field)) {
        throw new LoadException(
            ("%s: The field '%s' has the name of the hidden row id of a table without a key. Rename"
                    + " it, or give a --key, which may be that field.")
                .formatted(position(), field));
      }
      String column = Objects.requireNonNullElse(firstSpellings.putIfAbsent(field, field), field);
      ColumnProfile profile =
          profiles.computeIfAbsent(column, unused -> new ColumnProfile(spellings));
      if (fieldProfiles.contains(profile)) {
        throw new LoadException(
            "%s: Two fields are named '%s', and column names ignore case. Rename one."
                .formatted(position(), field));
      }
      if (profiles.size() > MAX_NEW_COLUMNS) {
        throw new LoadException(
            "%s: The files have more than %d different fields. Create the table first, with the columns that you need."
                .formatted(position(), MAX_NEW_COLUMNS));
      }
      profile.declare(declaredTypes.get(field));
      return profile;
    }
  }
}
