package dev.halite.cli.load;

import dev.halite.cli.files.ExpectedColumns;
import dev.halite.cli.files.FileValue;
import dev.halite.cli.files.InputFile;
import dev.halite.cli.files.NameMatch;
import dev.halite.cli.files.RowHandler;
import dev.halite.cli.spelling.Spellings;
import dev.halite.config.keys.RowIds;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One load of files into one table. It returns when the rows are visible. */
public final class Loader {
  /** The files to load. Finding a file's header needs the names of the expected columns. */
  public interface Inputs {
    List<InputFile> inspect(ExpectedColumns expected) throws IOException;
  }

  private final HaliteClient client;
  private final Inputs inputs;
  private final Spellings spellings;
  private final LoadReport report;
  private final Clock clock;
  private @Nullable ColumnConventions conventions;

  public Loader(
      HaliteClient client, Inputs inputs, Spellings spellings, LoadReport report, Clock clock) {
    this.client = client;
    this.inputs = inputs;
    this.spellings = spellings;
    this.report = report;
    this.clock = clock;
  }

  public void load(String table) throws IOException {
    load(TableSchema.describe(client, table));
  }

  /** Creates the table first, unless it exists with the same key, or likewise without one. */
  public void createAndLoad(String table, NewTable definition) throws IOException {
    Optional<TableSchema> existing = TableSchema.find(client, table);
    if (existing.isPresent()) {
      List<String> key = existing.get().key();
      if (!key.stream()
          .map(NameMatch::letters)
          .toList()
          .equals(definition.key().stream().map(NameMatch::letters).toList())) {
        throw new LoadException(
            "Table %s exists, %s. Drop it, or leave out --create."
                .formatted(
                    table,
                    key.isEmpty()
                        ? "without a key"
                        : (definition.key().isEmpty() ? "with a key: " : "with another key: ")
                            + String.join(", ", key)));
      }
      report.note("Table " + table + " exists already; its columns and types stand.");
      load(existing.get());
      return;
    }
    List<InputFile> files = inputs.inspect(new ExpectedColumns(definition.key(), List.of()));
    FileProfiler profiler = FileProfiler.forNewTable(definition.key(), spellings);
    report.withProgress("Reading", files, meter -> profiler.read(files, meter));
    if (profiler.isEmpty()) {
      throw new LoadException(
          "%s %s empty, so there are no fields to make table %s from. Give a file with rows, or use CREATE TABLE."
              .formatted(
                  files.stream().map(InputFile::name).collect(Collectors.joining(", ")),
                  files.size() == 1 ? "is" : "are",
                  table));
    }
    if (profiler.profiles().isEmpty()) {
      throw new LoadException(
          "No row has a field to make table %s from.%s"
              .formatted(table, profiler.firstProblem().map(problem -> " " + problem).orElse("")));
    }
    conventions = new ColumnConventions(profiler.profiles(), files);
    TableSchema schema = definition.infer(table, profiler.profiles(), conventions, report::note);
    client.sql(schema.createStatement());
    report.created(schema.createStatement());
    upload(schema, files);
    if (!schema.isKeyless()) {
      noteRepeatedKeys(schema);
    }
  }

  private void load(TableSchema table) throws IOException {
    List<InputFile> files =
        inputs.inspect(new ExpectedColumns(table.key(), table.columns().keySet()));
    if (table.isKeyless()) {
      report.note(
          "Table "
              + table.name()
              + " has no primary key, so every row is added, even one that was loaded before.");
    }
    upload(table, files);
  }

  private void upload(TableSchema table, List<InputFile> files) throws IOException {
    RowConverter converter =
        new RowConverter(
            table,
            new ValueConverter(spellings, () -> conventions(table, files)),
            RowIds.ofRequest(null, () -> new byte[0], clock.millis()),
            report::note);
    try (Uploader uploader = new Uploader(client, table.name(), report)) {
      report.withProgress(
          "Loading",
          files,
          meter -> {
            for (InputFile file : files) {
              FileUpload upload = new FileUpload(file, converter, uploader);
              try {
                file.read(upload, meter);
              } catch (IOException damaged) {
                upload.flush();
                throw damaged;
              }
              upload.finish();
            }
          });

    } catch (IOException | RuntimeException e) {
      if (report.loaded() > 0) {
        report.note(
            "The load stopped with at least "
                + LoadReport.rows(report.loaded())
                + " written. Running it again "
                + (table.isKeyless() ? "adds them a second time." : "does no harm."));
      }
      throw e;
    }
    report.done(table.name());
  }

  private ColumnConventions conventions(TableSchema table, List<InputFile> files) {
    if (conventions == null) {
      FileProfiler profiler = FileProfiler.forTable(table, spellings);
      try {
        profiler.read(files, UnaryOperator.identity());
      } catch (IOException e) {
        throw new LoadException(String.valueOf(e.getMessage()));
      }
      conventions = new ColumnConventions(profiler.profiles(), files);
    }
    return conventions;
  }

  /** Warns if rows of a new table shared a key, since those replace each other silently. */
  private void noteRepeatedKeys(TableSchema table) {
    Object count =
        client.sql("SELECT COUNT(*) FROM " + HaliteClient.quote(table.name())).rows().get(0).get(0);
    if (count instanceof Long distinct && distinct < report.loaded()) {
      report.note(
          "The table has %s, since %s had the key (%s) of an earlier one and replaced it."
              .formatted(
                  LoadReport.rows(distinct),
                  LoadReport.rows(report.loaded() - distinct),
                  String.join(", ", table.key())));
    }
  }

  /** Gathers the rows of one file into batches. */
  private final class FileUpload implements RowHandler {
    private final InputFile file;
    private final RowConverter converter;
    private final Uploader uploader;
    private UploadBatch batch = new UploadBatch();
    private boolean empty = true;

    FileUpload(InputFile file, RowConverter converter, Uploader uploader) throws IOException {
      this.file = file;
      this.converter = converter;
      this.uploader = uploader;
    }

    @Override
    public void header(List<String> names, Map<String, ColumnType> types) {
      try {
        converter.expect(names);
      } catch (RejectedRow everyRow) {
        throw new LoadException(file.name() + ": " + everyRow.reason());
      }
    }

    @Override
    public void row(long line, List<String> names, List<FileValue> values) throws IOException {
      try {
        batch.add(line, converter.convert(names, values));
      } catch (RejectedRow rejected) {
        batch.reject(line, rejected.reason());
      }
      afterRow();
    }

    @Override
    public void unreadable(long line, String reason) throws IOException {
      batch.reject(line, reason);
      afterRow();
    }

    @Override
    public void note(String message) {
      report.note(file.name() + ": " + message);
    }

    void finish() throws IOException {
      flush();
      if (empty) {
        note("The file is empty: it has no rows.");
      }
    }

    void flush() throws IOException {
      uploader.send(file, batch);
      batch = new UploadBatch();
    }

    private void afterRow() throws IOException {
      empty = false;
      if (batch.isFull()) {
        flush();
      }
    }
  }
}
