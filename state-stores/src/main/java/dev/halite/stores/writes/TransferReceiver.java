package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.mutations.Transfer;
import dev.halite.plan.mutations.Transfer.CopiedRow;
import dev.halite.serdes.rows.RowImage;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowDraft;
import dev.halite.stores.layout.CopyLedger;
import dev.halite.stores.layout.CopyLedger.Holder;
import dev.halite.stores.sources.SourceApplier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies what a table's partitions send to its shadow, or later to its successor. */
final class TransferReceiver {
  private final RowWriter writer;
  private final RowApplier rows;
  private final SourceApplier sources;
  private final CopyLedger ledger;

  TransferReceiver(RowWriter writer, WriteContext context, RowApplier rows, SourceApplier sources) {
    this.writer = writer;
    this.rows = rows;
    this.sources = sources;
    this.ledger = new CopyLedger(context.buffer());
  }

  /** {@code row} is the row that a {@link CopiedRow} names. */
  void apply(Transfer transfer, @Nullable Row row) {
    if (transfer instanceof CopiedRow copy) {
      receive(copy, requireNonNull(row));
    } else if (transfer instanceof Transfer.Loss loss) {
      ledger.addLoss(loss.reason());
    } else {
      sources.takeOver(transfer);
    }
  }

  void lose(List<Object> key, String reason) {
    ledger.addLoss(CopyLedger.lossOf(key, reason));
  }

  /** The first row to claim a key is stored. The others wait, since it may be about to leave. */
  private void receive(CopiedRow copy, Row row) {
    String owner = copy.owner();
    Holder holder = owner == null ? null : ledger.holderOf(row.key());
    if (owner == null || owner.isEmpty()) {
      if (holder == null) {
        write(copy, row);
      }
    } else if (holder == null) {
      if (copy.image() != null) {
        ledger.setHolder(row.key(), new Holder(owner, 0));
        write(copy, row);
      }
    } else if (!holder.owner().equals(owner)) {
      contend(copy, owner, row.key(), holder);
    } else {
      write(copy, row);
      if (copy.image() == null) {
        passOn(row.key(), holder);
      }
    }
  }

  private void contend(CopiedRow copy, String owner, byte[] rowKey, Holder holder) {
    if (copy.part() == 0) {
      int others = holder.contenders() - (ledger.takeContender(rowKey, owner).isEmpty() ? 0 : 1);
      ledger.setHolder(rowKey, new Holder(holder.owner(), others + (copy.image() == null ? 0 : 1)));
    }
    if (copy.image() != null) {
      ledger.addContender(rowKey, copy);
    }
  }

  private void passOn(byte[] rowKey, Holder leaving) {
    if (leaving.contenders() == 0) {
      ledger.setHolder(rowKey, null);
      return;
    }
    String next = ledger.anyContender(rowKey);
    ledger.setHolder(rowKey, new Holder(next, leaving.contenders() - 1));
    ledger.takeContender(rowKey, next).forEach(part -> write(part, writer.rows().read(rowKey)));
  }

  private void write(CopiedRow copy, Row row) {
    RowChange change;
    try {
      RowDraft draft = writer.draft(row, rows.now());
      if (copy.part() == 0) {
        draft.wipe();
      }
      if (copy.image() != null) {
        draft.restore(RowImage.decode(copy.image().bytes()));
      }
      change = writer.prepare(draft, rows.now());
      writer.check(change, copy.image() == null);
    } catch (RuntimeException e) {
      lose(copy.key(), rows.refusalFor(e).reason());
      return;
    }
    writer.write(change, rows.now(), rows.effects());
  }
}
