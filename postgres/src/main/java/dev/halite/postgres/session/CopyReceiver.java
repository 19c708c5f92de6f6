package dev.halite.postgres.session;

import static java.util.stream.Collectors.joining;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.postgres.copy.CopyParser;
import dev.halite.postgres.syntax.ClientStatement;
import dev.halite.postgres.syntax.EngineSql;
import dev.halite.postgres.transactions.Transaction;
import dev.halite.postgres.types.PgType;
import dev.halite.postgres.types.TextFormat;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.writing.RowInserter;
import dev.halite.sql.writing.WriteRunner;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inserts the rows of a COPY FROM STDIN. One that fits a single portion is held like an INSERT, so
 * a bad line leaves nothing behind. Outside a block, a larger one is written a portion at a time.
 */
final class CopyReceiver {
  private static final long PORTION_BYTES = 32 << 20;

  private static final long CLAIM_BYTES = 64 << 10;

  private final EngineRequests engine;
  private final TextFormat format;
  private final List<Heading> columns;
  private final List<PgType> types;
  private final RowInserter inserter;
  private final CopyParser parser;
  private final MemoryAccount memory;
  private final MemoryAccount portionMemory;
  private final List<Mutation.Put> portion = new ArrayList<>();
  private long portionBytes;
  private long claimedBytes;
  private long count;
  private long written;

  CopyReceiver(
      ClientStatement.CopyIn copy,
      EngineRequests engine,
      TextFormat format,
      long mostLineBytes,
      MemoryAccount memory) {
    this.engine = engine;
    this.format = format;
    this.memory = memory;
    this.portionMemory = memory.child();
    this.columns =
        engine.describe(
            EngineSql.generated("SELECT " + copy.columns() + " FROM " + copy.table()), List.of());
    this.types = columns.stream().map(column -> PgType.of(column.type())).toList();
    String names =
        copy.columns().equals("*")
            ? columns.stream().map(column -> Names.quoted(column.name())).collect(joining(", "))
            : copy.columns();
    this.inserter =
        engine.inserter(
            EngineSql.generated("INSERT INTO " + copy.table() + " (" + names + ") VALUES (NULL)"));
    this.parser = new CopyParser(copy.format(), mostLineBytes, memory, this::add);
  }

  int columnCount() {
    return columns.size();
  }

  /** The rows that stay written if the COPY fails now. */
  long written() {
    return written;
  }

  /** Whether data has arrived that is not yet passed on. */
  boolean holdsData() {
    return !portion.isEmpty() || parser.isInLine();
  }

  void accept(ByteBuffer data) {
    parse(() -> parser.accept(data));
    if (portionBytes >= Math.min(PORTION_BYTES, engine.queryBytes() / 4)) {
      send(engine.transaction().bulkInserts(), !engine.transaction().isBlock());
    }
  }

  /** Returns the number of rows. */
  long finish() {
    parse(parser::finish);
    send(
        written > 0 ? engine.transaction().bulkInserts() : engine.transaction().inserts(false),
        written > 0);
    if (written > 0) {
      engine.transaction().noteApplied();
    }
    return count;
  }

  void close() {
    memory.release();
  }

  private void parse(Runnable step) {
    try {
      step.run();
    } catch (HaliteException invalid) {
      throw invalid
          .withPosition(null)
          .about("COPY " + inserter.table().name() + ", line " + parser.lineNumber());
    }
  }

  private void add(List<@Nullable String> texts) {
    if (texts.size() != columns.size()) {
      throw SqlState.BAD_COPY_FILE_FORMAT.error(
          "It has %d values for %d columns. Check the delimiter, or list the columns.",
          texts.size(), columns.size());
    }
    List<@Nullable Object> values = new ArrayList<>(texts.size());
    for (String text : texts) {
      try {
        values.add(text == null ? null : format.parse(text, types.get(values.size())));
      } catch (HaliteException invalid) {
        throw invalid.about("Column " + columns.get(values.size()).name());
      }
    }
    Mutation.Put put = inserter.put(values);
    portion.add(put);
    count++;
    portionBytes += Transaction.bytesOf(put);
    if (portionBytes - claimedBytes > CLAIM_BYTES) {
      portionMemory.claim(portionBytes - claimedBytes);
      claimedBytes = portionBytes;
    }
  }

  private void send(Writes target, boolean direct) {
    portionMemory.release();
    engine.run(
        deadline -> {
          Writes.Writer writer = target.open(inserter.table(), null, deadline);
          portion.forEach(writer::add);
          WriteOutcome outcome = writer.finish(engine.transaction().settings().ack());
          written += direct ? outcome.affected() : 0;
          if (!outcome.refusals().isEmpty()) {
            throw WriteRunner.refusal(
                inserter.table(), outcome, portion.size() - outcome.affected(), written);
          }
        });
    portion.clear();
    portionBytes = 0;
    claimedBytes = 0;
  }
}
