package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Coercion;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.rows.RowImage;
import dev.halite.stores.cells.CellAddress;
import dev.halite.stores.cells.CellLocator;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowDraft;
import dev.halite.stores.cells.RowSchema;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.cells.VersionRemoval;
import dev.halite.stores.cells.Versions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decides what one mutation does to each of its rows. */
final class RowEditor {

  private final RowView view;
  private final RowSchema schema;
  private final @Nullable RuleEnforcer enforcer;
  private final long now;
  private final Budget budget = Budget.ofRecord();
  private final @Nullable Field versionColumn;
  private final @Nullable BooleanSupplier condition;
  private final List<ValueReader> assignedValues = new ArrayList<>();

  private Mutation mutation;

  /** The row that the condition and the assignments read. */
  private @Nullable Row current;

  /** The effect of a mutation on one row. */
  enum Verdict {
    /** The draft is to be dropped. */
    IGNORED,
    /** There was no row to delete, but the tombstone is to be stored. */
    TOMBSTONE_ONLY,
    AFFECTED
  }

  /** With {@code versioned} false, VERSION_COLUMN rejects no write. */
  RowEditor(
      Mutation mutation,
      RowView view,
      @Nullable RuleEnforcer enforcer,
      long now,
      boolean versioned) {
    this.enforcer = enforcer;
    this.mutation = mutation;
    this.view = view;
    this.now = now;
    schema = view.schema();
    versionColumn = versioned ? schema.table().options().versionColumn() : null;
    if (mutation instanceof Mutation.Update update) {
      condition = compile(update.condition());
      for (Mutation.Assignment assignment : update.assignments()) {
        assignedValues.add(Evaluator.compile(assignment.value(), this::readerOf, budget));
      }
    } else if (mutation instanceof Mutation.InsertOrUpdate insert) {
      condition = compile(insert.onConflict().condition());
      for (Mutation.Assignment assignment : insert.onConflict().assignments()) {
        assignedValues.add(Evaluator.compile(assignment.value(), this::readerOf, budget));
      }
    } else if (mutation instanceof Mutation.Delete delete && delete.condition() != null) {
      condition = compile(delete.condition());
    } else {
      condition = null;
    }
  }

  /** Switches to another mutation and returns true, if the compiled expressions fit it. */
  boolean reuseFor(Mutation other) {
    if (mutation instanceof Mutation.InsertOrUpdate last
        && other instanceof Mutation.InsertOrUpdate next
        && last.onConflict().equals(next.onConflict())) {
      mutation = other;
    }
    return mutation == other;
  }

  Verdict edit(RowDraft draft, long steps) {
    budget.renew(steps);
    current = draft.before();
    boolean exists = view.exists(current);
    if (!exists && mutation instanceof Mutation.InsertOrUpdate) {
      return write(
          draft, false, proposed().cells(), Mutation.Mode.MERGE, checked(proposed().stamp()));
    } else if (condition != null && !(exists && condition.getAsBoolean())) {
      return Verdict.IGNORED;
    } else if (mutation instanceof Mutation.Put put) {
      if (exists && put.mode() == Mutation.Mode.INSERT) {
        throw ErrorCode.ALREADY_EXISTS.error(
            "A row with this key exists. To change it, use UPSERT or ON CONFLICT DO UPDATE.");
      }
      return exists && put.mode() == Mutation.Mode.IF_ABSENT
          ? Verdict.IGNORED
          : write(draft, exists, put.cells(), put.mode(), checked(put.stamp()));
    } else if (mutation instanceof Mutation.Update update) {
      return update(draft, update.assignments(), update.stamp());
    } else if (mutation instanceof Mutation.InsertOrUpdate insert) {
      return update(draft, insert.onConflict().assignments(), proposed().stamp());
    } else if (mutation instanceof Mutation.Restore restore) {
      draft.restore(RowImage.decode(restore.image().bytes()));
      return Verdict.AFFECTED;
    }
    return delete(draft, exists, (Mutation.Delete) mutation);
  }

  private Verdict update(
      RowDraft draft, List<Mutation.Assignment> assignments, Mutation.Stamp stamp) {
    return write(draft, true, cellsOf(assignments), Mutation.Mode.MERGE, checked(stamp));
  }

  private Verdict write(
      RowDraft draft,
      boolean exists,
      List<Mutation.Cell> sent,
      Mutation.Mode mode,
      Mutation.Stamp stamp) {
    List<Mutation.Cell> cells =
        enforcer == null ? sent : enforcer.cellsToWrite(draft.before(), sent);
    if (versionColumn != null
        && Versions.isLower(Versions.in(cells, versionColumn), storedVersion(draft, exists))) {
      return Verdict.IGNORED;
    }
    if (mode == Mutation.Mode.REPLACE) {
      draft.clearExcept(addressesOf(cells), stamp);
    }
    boolean wroteValue = false;
    for (Mutation.Cell cell : cells) {
      Object value = cell.value();
      if (value == null) {
        erase(draft, cell.field(), VersionRemoval.CLEAR, stamp);
      } else {
        CellLocator locator = schema.find(cell.field());
        if (locator != null) {
          draft.put(locator.address(), locator.widen(value), stamp);
          wroteValue = true;
        }
      }
    }
    if (!wroteValue) {
      draft.putKey(stamp);
    }
    return Verdict.AFFECTED;
  }

  private Verdict delete(RowDraft draft, boolean exists, Mutation.Delete delete) {
    Mutation.Stamp stamp = checked(delete.stamp());
    Object stored = storedVersion(draft, exists);
    Object version =
        enforcer == null ? delete.version() : enforcer.versionToRemember(draft.before(), delete);
    if (Versions.isLower(version, stored)) {
      return Verdict.IGNORED;
    }
    if (delete.targets().isEmpty()) {
      draft.delete(stamp, version != null ? version : stored);
    }
    for (Field target : delete.targets()) {
      erase(draft, target, VersionRemoval.DELETE, stamp);
    }
    return exists ? Verdict.AFFECTED : Verdict.TOMBSTONE_ONLY;
  }

  private void erase(RowDraft draft, Field field, VersionRemoval removal, Mutation.Stamp stamp) {
    if (field instanceof Field.WholeFamily family) {
      draft.eraseFamily(family.familyId(), removal, stamp);
    } else {
      CellLocator locator = schema.find(field);
      if (locator != null) {
        draft.erase(locator.address(), removal, stamp);
      }
    }
  }

  private Set<CellAddress> addressesOf(List<Mutation.Cell> cells) {
    Set<CellAddress> addresses = new HashSet<>();
    for (Mutation.Cell cell : cells) {
      CellLocator locator = cell.value() == null ? null : schema.find(cell.field());
      if (locator != null) {
        addresses.add(locator.address());
      }
    }
    return addresses;
  }

  private List<Mutation.Cell> cellsOf(List<Mutation.Assignment> assignments) {
    List<Mutation.Cell> cells = new ArrayList<>();
    for (int position = 0; position < assignedValues.size(); position++) {
      Field field = assignments.get(position).field();
      if (field instanceof Field.WholeFamily
          && assignments.get(position).value() instanceof Expression.Slot) {
        proposed().cells().stream().filter(cell -> cell.isWithin(field)).forEach(cells::add);
        continue;
      }
      Object value = assignedValues.get(position).read();
      CellLocator locator = value == null ? null : schema.find(field);
      try {
        cells.add(
            new Mutation.Cell(
                field, locator == null ? null : Coercion.toType(value, locator.type())));
      } catch (HaliteException e) {
        throw e.about("Column " + schema.table().nameOf(field));
      }
    }
    return cells;
  }

  /** The highest value of VERSION_COLUMN that the row has, or had when it was deleted. */
  private @Nullable Object storedVersion(RowDraft draft, boolean exists) {
    if (versionColumn == null) {
      return null;
    }
    Object live = exists ? view.readerOf(versionColumn).read(draft.before()) : null;
    return live == null || Versions.isLower(live, draft.deletedVersion())
        ? draft.deletedVersion()
        : live;
  }

  private Mutation.Stamp checked(Mutation.Stamp stamp) {
    if (stamp.millis() <= now) {
      return stamp;
    } else if (!stamp.explicit()) {
      return new Mutation.Stamp(now, false);
    } else if (stamp.millis() - now > Mutation.Stamp.MOST_MILLIS_AHEAD) {
      throw ErrorCode.INVALID_VALUE.error(
          "The timestamp %d is more than an hour ahead of the clock, which reads %d. Give"
              + " timestamps in epoch milliseconds.",
          stamp.millis(), now);
    }
    return stamp;
  }

  private BooleanSupplier compile(Expression expression) {
    ValueReader truth = Evaluator.compile(expression, this::readerOf, budget);
    return () -> truth.read() instanceof Boolean holds && holds;
  }

  /** The row that an insert proposes; {@link BatchApplier} gives each its own mutation. */
  private Mutation.Put proposed() {
    return ((Mutation.InsertOrUpdate) mutation).rows().get(0);
  }

  private @Nullable Object proposedValue(Field field) {
    Object value = null;
    Mutation.Cell wanted = new Mutation.Cell(field, null);
    for (Mutation.Cell cell : proposed().cells()) {
      if (wanted.isWithin(cell.field())) {
        value = cell.value();
      }
    }
    return value;
  }

  private ValueReader readerOf(Expression.Input input) {
    if (input instanceof Expression.Slot slot) {
      Field field =
          ((Mutation.InsertOrUpdate) mutation).onConflict().proposed().get(slot.position());
      return () -> proposedValue(field);
    }
    RowView.FieldReader reader = view.readerOf(((Expression.Reference) input).field());
    return () -> reader.read(requireNonNull(current));
  }
}
