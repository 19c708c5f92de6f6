package dev.halite.postgres.transactions;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.postgres.settings.ConnectionSettings;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection's transaction, with its settings. It is a block from BEGIN on. Otherwise it is a
 * batch: the statements of one query message, or those up to a Sync. Where a block refuses what it
 * cannot undo, a batch writes its held rows and goes on.
 */
public final class Transaction {
  private static final int MOST_SAVEPOINTS = 1_000;
  private static final int LONGEST_NAME = 256;

  private final Writes direct;
  private final HeldRows held;
  private final long mostBytes;
  private final Admitter admitter;
  private final List<Savepoint> savepoints = new ArrayList<>();
  private Status status = Status.IDLE;
  private ConnectionSettings settings;
  private ConnectionSettings settingsAtStart;
  private int applied;

  /** With the letter by which the protocol reports it. */
  public enum Status {
    IDLE('I'),
    BLOCK('T'),
    FAILED('E');

    private final char letter;

    Status(char letter) {
      this.letter = letter;
    }

    public char letter() {
      return letter;
    }
  }

  /** Runs the writing of held rows under the node's limits and the statement's deadline. */
  public interface Admitter {
    void run(Consumer<Deadline> work);
  }

  private record Savepoint(String name, int held, int applied, ConnectionSettings settings) {}

  /** Held rows are charged to {@code memory}, up to {@code mostBytes}. */
  public Transaction(
      Backend backend,
      Clock clock,
      ConnectionSettings settings,
      MemoryAccount memory,
      long mostBytes,
      Admitter admitter) {
    this.direct = backend.writes();
    this.held = new HeldRows(backend, clock, memory);
    this.settings = settings;
    this.settingsAtStart = settings;
    this.mostBytes = mostBytes;
    this.admitter = admitter;
  }

  public Status status() {
    return status;
  }

  public boolean isBlock() {
    return status != Status.IDLE;
  }

  public ConnectionSettings settings() {
    return settings;
  }

  public void change(ConnectionSettings changed) {
    settings = changed;
  }

  /** How many of its statements have taken effect, beyond what a rollback undoes. */
  public int applied() {
    return applied;
  }

  public boolean holdsRows() {
    return held.size() > 0;
  }

  public void requireUsable() {
    if (status == Status.FAILED) {
      throw SqlState.IN_FAILED_SQL_TRANSACTION.error(
          "An earlier statement of this transaction failed. Send ROLLBACK first.");
    }
  }

  public void begin() {
    status = Status.BLOCK;
  }

  /** Writes the held rows. The transaction ends even if that fails. */
  public void commit() {
    status = Status.IDLE;
    savepoints.clear();
    writeHeld();
    end(settings.afterTransaction());
  }

  /**
   * Discards the held rows. The transaction ends even if it had changed a definition, which is then
   * an error.
   */
  public void rollback() {
    int lasting = applied;
    held.truncate(0);
    end(settingsAtStart);
    refuseUndo(lasting);
  }

  /**
   * After an error, a block takes only a rollback, and so keeps only the rows that a savepoint
   * could bring back. A batch ends.
   */
  public void fail() {
    held.truncate(savepoints.isEmpty() ? 0 : savepoints.get(savepoints.size() - 1).held());
    if (isBlock()) {
      status = Status.FAILED;
    } else {
      end(settingsAtStart);
    }
  }

  public void savepoint(String name) {
    requireBlock("SAVEPOINT");
    if (savepoints.size() == MOST_SAVEPOINTS || name.length() > LONGEST_NAME) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A transaction has at most %d savepoints, with names of up to %d characters. RELEASE"
              + " some.",
          MOST_SAVEPOINTS, LONGEST_NAME);
    }
    savepoints.add(new Savepoint(name, held.size(), applied, settings));
  }

  public void release(String name) {
    savepoints.subList(find(name), savepoints.size()).clear();
  }

  public void rollbackTo(String name) {
    int position = find(name);
    Savepoint savepoint = savepoints.get(position);
    savepoints.subList(position + 1, savepoints.size()).clear();
    held.truncate(savepoint.held());
    settings = savepoint.settings();
    refuseUndo(applied - savepoint.applied());
    status = Status.BLOCK;
  }

  /** Refuses, or makes way for, a statement that reads a table or changes its definition. */
  public void beforeUsing(Table table) {
    if (held.holds(table)) {
      release(
          () ->
              SqlState.FEATURE_NOT_SUPPORTED.error(
                  "This transaction holds rows for %s, which no statement sees before they are"
                      + " written. COMMIT first, or turn on autocommit.",
                  table.name()));
    }
  }

  /** Refuses, or makes way for, an UPDATE or a DELETE. */
  public void beforeChangingRows() {
    release(
        () ->
            SqlState.FEATURE_NOT_SUPPORTED.error(
                "UPDATE and DELETE apply at once, so a transaction could not roll them back. Run"
                    + " them with autocommit, or write whole rows with UPSERT."));
  }

  /** Notes a statement that has applied at once. */
  public void noteApplied() {
    applied++;
  }

  /** Where new rows go. Those of a batch's only write need not be held. */
  public Writes inserts(boolean lastOfBatch) {
    return lastOfBatch && !isBlock() && held.size() == 0
        ? direct
        : (table, requestId, deadline) -> new HoldingWriter(table, deadline);
  }

  /** Where the rows of a COPY go that more will follow: a batch cannot hold them all. */
  public Writes bulkInserts() {
    if (isBlock()) {
      return inserts(false);
    }
    writeHeld();
    return direct;
  }

  /** An estimate of the memory that a held row takes. */
  public static long bytesOf(Mutation.Put put) {
    return HeldRows.bytesOf(put);
  }

  private void release(Supplier<HaliteException> refusal) {
    if (isBlock()) {
      throw refusal.get();
    }
    writeHeld();
  }

  private void writeHeld() {
    int statements = held.size();
    if (statements > 0) {
      admitter.run(deadline -> held.write(settings.ack(), deadline));
      applied += statements;
    }
  }

  private void end(ConnectionSettings after) {
    status = Status.IDLE;
    savepoints.clear();
    settings = after;
    settingsAtStart = after;
    applied = 0;
  }

  private int find(String name) {
    requireBlock("A savepoint");
    int position = Lists.transform(savepoints, Savepoint::name).lastIndexOf(name);
    if (position < 0) {
      throw SqlState.INVALID_SAVEPOINT.error(
          "There is no savepoint %.100s. Make it with SAVEPOINT.", name);
    }
    return position;
  }

  private void requireBlock(String subject) {
    if (!isBlock()) {
      throw SqlState.NO_ACTIVE_SQL_TRANSACTION.error(
          "%s needs a transaction. Send BEGIN first.", subject);
    }
  }

  private static void refuseUndo(int statements) {
    if (statements > 0) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "The held rows were discarded, but CREATE, ALTER and DROP apply at once. Statements that"
              + " stay applied: %d. Undo them with further statements.",
          statements);
    }
  }

  /**
   * Gathers one statement's rows. In a batch, it turns into a direct writer if they cannot be held.
   */
  private final class HoldingWriter implements Writes.Writer {
    private final Table table;
    private final Deadline deadline;
    private final List<Mutation> mutations = new ArrayList<>();
    private long bytes;
    private Writes.@Nullable Writer writer;

    HoldingWriter(Table table, Deadline deadline) {
      this.table = table;
      this.deadline = deadline;
    }

    @Override
    public void add(Mutation mutation) {
      if (writer != null) {
        writer.add(mutation);
        return;
      }
      mutations.add(mutation);
      HeldRows.putsOf(mutation).forEach(put -> bytes += bytesOf(put));
      if (mutation instanceof Mutation.InsertOrUpdate insert
          && !insert.onConflict().condition().equals(Expression.TRUE)) {
        writeDirectly(
            () ->
                SqlState.FEATURE_NOT_SUPPORTED.error(
                    "How many rows DO UPDATE with a WHERE changes is known only once they are"
                        + " written. Run it with autocommit."));
      } else if (held.bytes() + bytes > mostBytes) {
        writeDirectly(
            () ->
                ErrorCode.LIMIT_EXCEEDED.error(
                    "A transaction holds at most %d MB of rows, by query.max.bytes and the heap."
                        + " COMMIT more often, or turn on autocommit.",
                    mostBytes >> 20));
      }
    }

    @Override
    public WriteOutcome finish(Writes.Ack ack) {
      if (writer == null) {
        return new WriteOutcome(
            mutations.isEmpty() ? 0 : held.add(table, mutations, bytes, deadline), List.of());
      }
      WriteOutcome outcome = writer.finish(ack);
      applied += outcome.refusals().isEmpty() ? 1 : 0;
      return outcome;
    }

    private void writeDirectly(Supplier<HaliteException> refusal) {
      release(refusal);
      writer = direct.open(table, null, deadline);
      mutations.forEach(writer::add);
      mutations.clear();
    }
  }
}
